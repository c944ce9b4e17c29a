package main

import (
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
)

// beforeSignalExit is set by a command that has processes or files of its own to clear away.
var beforeSignalExit atomic.Pointer[func()]

// needSignals returns once signals are watched, for a command that is about to make files or processes.
var needSignals func()

// watchSignals waits until the run has proved long, or needSignals is called, as watching
// takes a thread of its own. Until then a signal simply ends the process.
func watchSignals(meter *progress.Meter) {
	needSignals = sync.OnceFunc(func() { exitOnSignal(meter) })
	time.AfterFunc(20*time.Millisecond, needSignals)
}

// exitOnSignal does not wait for the work to notice, which may be blocked on a pipe.
func exitOnSignal(meter *progress.Meter) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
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
