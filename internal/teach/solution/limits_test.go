package solution

import (
	"runtime"
	"testing"
	"time"

	"github.com/rectsum/rectsum/internal/teach/run"
)

func TestARunTimesOutOnlyIfItHasHadItsCPU(t *testing.T) {
	const limit = 10 * time.Second
	for name, c := range map[string]struct {
		wall, cpu time.Duration
		want      bool
	}{
		"both are past":                {10, 10, true},
		"several threads, in time":     {9, 30, false},
		"a busy machine":               {59, 9, false},
		"it waits for ever":            {60, 1, true},
		"the CPU time is not known":    {10, 0, true},
		"not known, and still in time": {9, 0, false},
	} {
		if got := (usage{wall: c.wall * time.Second, cpu: c.cpu * time.Second}).isPast(limit); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestARunThatTakesAllMemoryIsACrash(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("only Linux tells the memory of a process, and it takes 2 GB")
	}
	const source = "def solution(b, s):\n  import time\n  keep = [b'x' * 10**8 for _ in range(22)]\n  time.sleep(3600)"
	got, err := runFile(t, "s.py", []byte(source))
	if err != nil || got.Ending != run.Crashed || got.Cause != run.Exhaustion || got.Text != "out of memory: stopped at 2 GB" {
		t.Errorf("%+v, %v", got, err)
	}
}
