//go:build !linux

package solution

import (
	"os"
	"time"
)

// groupCPU does not know.
func groupCPU(*os.Process) time.Duration { return 0 }
