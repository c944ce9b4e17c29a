//go:build slow

package solution

import (
	"runtime"
	"testing"

	"github.com/rectsum/rectsum/internal/teach/run"
)

func TestARunThatTakesAllMemoryIsACrash(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells the memory of a process")
	}
	const source = "def solution(b, s):\n  import time\n  keep = [b'x' * 10**8 for _ in range(22)]\n  time.sleep(3600)"
	got, err := runFile(t, "s.py", []byte(source))
	if err != nil || got.Ending != run.Crashed || got.Cause != run.Exhaustion || got.Text != "out of memory: stopped at 2 GB" {
		t.Errorf("%+v, %v", got, err)
	}
}
