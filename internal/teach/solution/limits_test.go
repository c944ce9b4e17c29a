package solution

import (
	"testing"
	"time"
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
