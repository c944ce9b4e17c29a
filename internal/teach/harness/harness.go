// Package harness has the programs that call a learner's solution, one for each language, and fits
// a copy of the solution to its harness. It starts no process, so the page uses the same files.
package harness

import (
	"embed"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Files has the harnesses by their names.
var Files, _ = fs.Sub(embedded, "files") // the name is valid
