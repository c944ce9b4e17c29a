package main

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
)

// beforeSignalExit is set by a command that has processes or files of its own to clear away.
var beforeSignalExit atomic.Pointer[func()]

// exitOnSignal does not wait for the work to notice, which may be blocked on a pipe.
func exitOnSignal(meter *progress.Meter) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup, and in a script's background job
			signal.Notify(signals, s)
		}
	}
	go func() {
		received := <-signals
		if clearAway := beforeSignalExit.Load(); clearAway != nil {
			(*clearAway)()
		}
		output.Abandon()
		meter.Stop()
		os.Exit(exitSignal + int(received.(syscall.Signal)))
	}()
}
