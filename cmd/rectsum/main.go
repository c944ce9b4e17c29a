// Command rectsum adds a large batch of rectangles to a grid, exactly, and tells
// what the grid then holds.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// Exit statuses.
const (
	exitFailure   = 1
	exitUsage     = 2
	exitNotPassed = 3
	exitSignal    = 128 // plus the signal's number
)

// version is set when a release is built.
var version string

func main() {
	tuneCollector()
	meter := progress.New(os.Stderr, isTerminal(os.Stderr))
	watchSignals(meter)

	// Cobra would not report a failure to write its help, its version or completions.
	var cobraText bytes.Buffer
	root := newRoot(meter)
	root.SetOut(&cobraText)
	command, err := root.ExecuteC()
	if err == nil && cobraText.Len() > 0 {
		err = failed(printResult(meter, "", cobraText.Bytes()))
	}
	meter.Stop()
	_, isFailure := errors.AsType[failure](err)
	switch {
	case errors.Is(err, errNotPassed):
		os.Exit(exitNotPassed)
	case isFailure:
		meter.Say("%s", withHint(command, err))
		meter.Quote(optionsOf(command, err))
		if unbuilt, ok := errors.AsType[*run.BuildError](err); ok {
			meter.Quote(unbuilt.Messages)
		}
		os.Exit(exitFailure)
	case err != nil:
		meter.Say("%s (see %s --help)", strings.Join(strings.Fields(withHint(command, err)), " "), command.CommandPath())
		os.Exit(exitUsage)
	}
}

// tuneCollector puts off the first collection, as a short run is over before one could
// pay. In a long run the heap has few pointers, so collecting often is cheap and keeps
// the peak low. The limit bounds the heap until the cleanup runs, which can be late.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return // the user has chosen
	}
	debug.SetGCPercent(-1)
	usualLimit := debug.SetMemoryLimit(40 << 20)
	runtime.AddCleanup(new([32]byte), func(limit int64) {
		debug.SetGCPercent(20)
		debug.SetMemoryLimit(limit)
	}, usualLimit)
}

func newRoot(meter *progress.Meter) *cobra.Command {
	root := &cobra.Command{
		Use:   "rectsum",
		Short: "Add a large batch of rectangles to a grid, exactly",
		Long: `rectsum adds a large batch of rectangles to a grid, exactly, and tells what the
grid then holds. It reads "Undestroyed Buildings" problems (Programmers 92344),
tables of rectangles, and COCO, YOLO, Pascal VOC and MOT labels.`,
		Example: `  rectsum count problem.json
  rectsum check solution.py
  rectsum apply export.zip --by label -o classes.png`,
		Version:       findVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	commands := []*cobra.Command{
		newCount(meter), newStats(meter), newApply(meter), newSum(meter), newFind(meter),
		newCheck(meter), newExplain(meter), newGen(meter),
	}
	for _, command := range commands {
		command.Flags().SortFlags = false
		command.SetUsageFunc(groupedUsage)
	}
	root.AddCommand(commands...)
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

func (f failure) Unwrap() error { return f.error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

var errNotPassed = errors.New("the solution does not pass")

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// showsColour reports whether what is written to a path is seen on a terminal that allows colour.
func showsColour(path string) bool {
	isWanted := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return isWanted && output.IsStdout(path) && isTerminal(os.Stdout) && enableColour(os.Stdout)
}

// printResult writes a finished result to a file, or for "" to standard output.
func printResult(meter *progress.Meter, path string, text []byte) error {
	meter.Stop()
	return output.Write(path, func(out io.Writer) error {
		_, err := out.Write(text)
		return err
	})
}
