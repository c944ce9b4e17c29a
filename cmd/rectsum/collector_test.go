package main

import (
	"runtime/debug"
	"testing"
)

func TestTheUsersCollectorSettingsStay(t *testing.T) {
	const percent, limit = 55, 900 << 20
	for name, value := range map[string]string{"GOGC": "55", "GOMEMLIMIT": "900MiB"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, value)
			// The runtime has read the environment already, so do as it would have.
			usualPercent := debug.SetGCPercent(percent)
			usualLimit := debug.SetMemoryLimit(limit)
			tuneCollector()
			gotPercent := debug.SetGCPercent(usualPercent)
			gotLimit := debug.SetMemoryLimit(usualLimit)
			if gotPercent != percent || gotLimit != limit {
				t.Errorf("the collector was set to %d%% and %d bytes", gotPercent, gotLimit)
			}
		})
	}
}
