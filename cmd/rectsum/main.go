// Command rectsum adds a large batch of rectangles to a grid, exactly, and tells
// what the grid then holds.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
	exitSignal  = 128 // plus the signal's number
)

// version is set when a release is built.
var version string

func main() {
	// A short run is over before collecting could pay. In a long one the heap has
	// few pointers, so collecting often is cheap and keeps the peak low.
	debug.SetGCPercent(800)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, 10)
	meter := progress.New(os.Stderr, isTerminal(os.Stderr))
	exitOnSignal(meter)

	command, err := newRoot(meter).ExecuteC()
	meter.Stop()
	if _, failed := errors.AsType[failure](err); failed {
		meter.Say("%v", err)
		os.Exit(exitFailure)
	} else if err != nil {
		meter.Say("%s (see %s --help)", strings.Join(strings.Fields(err.Error()), " "), command.CommandPath())
		os.Exit(exitUsage)
	}
}

// exitOnSignal does not wait for the work to notice, which may be blocked on a pipe.
func exitOnSignal(meter *progress.Meter) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		received := <-signals
		output.Abandon()
		meter.Stop()
		os.Exit(exitSignal + int(received.(syscall.Signal)))
	}()
}

func newRoot(meter *progress.Meter) *cobra.Command {
	root := &cobra.Command{
		Use:   "rectsum",
		Short: "Add a large batch of rectangles to a grid, exactly",
		Long: `rectsum adds a large batch of rectangles to a grid, exactly, and tells what the
grid then holds. It reads "Undestroyed Buildings" problems (Programmers 92344),
tables of rectangles, and COCO, YOLO and MOT labels.`,
		Example: `  rectsum count problem.json
  rectsum explain problem.json
  rectsum apply instances_val2017.json --label person -o heat.png`,
		Version:       findVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newCount(meter), newStats(meter), newApply(meter), newExplain(meter), newGen(meter))
	for _, command := range root.Commands() {
		command.Flags().SortFlags = false
	}
	return root
}

func findVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return version
}

// failure is an error in doing the work. Any other error is in the command line.
type failure struct{ error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// printResult writes a finished result to a file, or for "" to standard output.
func printResult(meter *progress.Meter, path, text string) error {
	meter.Stop()
	return output.Write(path, func(out io.Writer) error {
		_, err := fmt.Fprint(out, text)
		return err
	})
}
