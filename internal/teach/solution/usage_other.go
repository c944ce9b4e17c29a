//go:build !linux

package solution

import "os"

// usageOf does not know.
func usageOf(*os.Process) usage { return usage{} }
