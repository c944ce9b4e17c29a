package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/solution"
)

// judging is the command check.
type judging struct {
	meter    *progress.Meter
	options  check.Options
	seed     int
	language string
	asJSON   bool
	saveTo   string

	args      []string
	isCommand bool   // args is a command, and not source files
	isClass   bool   // args is several files, or has a folder
	place     string // of the file at hand among those, for progress
}

func newCheck(meter *progress.Meter) *cobra.Command {
	j := &judging{meter: meter, seed: 1, options: check.Options{TimeLimit: 10 * time.Second}}
	c := &cobra.Command{
		Use:   "check [flags] {FILE... | FOLDER | -- COMMAND...}",
		Short: "Judge your own solution, and show what is wrong with it",
		Long: `Check runs your solution(board, skill) on small problems and on the judge's
largest. If it fails, you get the line to change, where a small change is proved to
mend it, and the smallest failing problem that can be found. A classic mistake is
named. For another, you see what your solution does to each cell. Your file is never
changed. Lines to change are looked for in Python, JavaScript, Java and C++.

FILE is Python, JavaScript, Java, Kotlin, C++ or Go, built by the tools on your PATH.
Several FILEs, or a FOLDER of them, get a line each: verdict, mistakes, lines to change.
A COMMAND reads "N M K", the board and the skills as lines of numbers, and prints
its answer last. There is no sandbox: check only code that you would run yourself.

The exit status is 0 if it passes, 3 if not, and 1 if it cannot be built or loaded.`,
		Example: `  rectsum check solution.py
  rectsum check --quick --lang ko Solution.java -o failing.json
  rectsum check --quick submissions
  rectsum check -- ruby solution.rb`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := j.settle(c, args); err != nil {
				return err
			}
			if j.isClass {
				return failed(j.runClass(c.Context()))
			}
			return failed(j.run(c.Context()))
		},
	}
	c.Flags().BoolVar(&j.options.Quick, "quick", false, "check accuracy alone, without the largest problems")
	c.Flags().Var(duration{&j.options.TimeLimit}, "time-limit", "the time that one problem may take")
	wholeFlag(c, &j.seed, "seed", 0, math.MaxInt, "which problems")
	languageFlag(c, &j.language)
	c.Flags().BoolVar(&j.asJSON, "json", false, "print the report as one line of JSON")
	c.Flags().StringVarP(&j.saveTo, "output", "o", "", "save a failing problem to `FILE`, as JSON")
	return c
}

// settle checks the command line.
func (j *judging) settle(c *cobra.Command, args []string) (err error) {
	j.isCommand = c.ArgsLenAtDash() == 0
	if !j.isCommand {
		args, err = expandPatterns(args)
	}
	j.args = args
	j.isClass = !j.isCommand && (len(args) > 1 || slices.ContainsFunc(args, isFolder))
	j.options.Seed = uint64(j.seed)
	j.options.Progress = func(stage string, done float64) {
		j.meter.Stage(j.place + stage)
		j.meter.Fraction(done)
	}
	switch {
	case err != nil:
		return err
	case len(args) == 0:
		return errors.New("check needs the file of a solution, or -- and a command")
	case j.isClass && !solution.IsSource(args[0]) && infoOf(args[0]) == nil:
		return fmt.Errorf("%s is no file of a solution; for a command, put -- before it", args[0])
	case j.isClass && c.Flags().Changed("output"):
		return errors.New("-o saves one failing problem, so it needs a single FILE")
	case j.saveTo == "" && c.Flags().Changed("output"):
		return errors.New("-o needs the name of a file")
	case slices.ContainsFunc(args, func(path string) bool { return guard.New(j.saveTo).Is(infoOf(path)) }):
		return fmt.Errorf("-o would replace the solution, %s", j.saveTo)
	}
	return nil
}

func (j *judging) run(ctx context.Context) error {
	report, err := j.judgeUntilSignal(ctx, j.args)
	if err != nil {
		return j.translate(err)
	}
	wording := check.Wording{
		Name:       strings.Join(j.args, " "),
		Language:   check.Languages[j.language],
		SaveOption: "-o FILE",
		TimeOption: "--time-limit",
	}
	var saveErr error
	if report.Failure != nil && j.saveTo != "" {
		saveErr = printResult(j.meter, j.saveTo, report.Failure.Problem.JSON())
		if saveErr == nil && !output.IsStdout(j.saveTo) {
			wording.Explain = "rectsum explain " + j.languageFlag() + quoteForShell(j.saveTo)
		}
	}
	text := report.JSON()
	if !j.asJSON {
		text = []byte(report.Page(wording).As(pageFormat(destination{})))
	}
	err = cmp.Or(printResult(j.meter, "", text), saveErr)
	if err == nil && report.Verdict != check.Passed {
		return errNotPassed
	}
	return err
}

// languageFlag is for the commands that we suggest.
func (j *judging) languageFlag() string {
	if j.language == "en" {
		return ""
	}
	return "--lang " + j.language + " "
}

// translate words the errors of a solution's file as the report would be.
func (j *judging) translate(err error) error {
	unbuilt, isUnbuilt := errors.AsType[*run.BuildError](err)
	if !isUnbuilt || j.language != "ko" {
		return err
	}
	text := unbuilt.Korean
	if remedy.GiveCommand.Offers(err) {
		text += ". 다른 언어는 rectsum check " + j.languageFlag() + "-- COMMAND 꼴로 채점하세요"
	}
	return &run.BuildError{Summary: text, Messages: unbuilt.Messages}
}

// judgeUntilSignal makes a signal wait until the solution's processes and files are gone.
func (j *judging) judgeUntilSignal(ctx context.Context, args []string) (*check.Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cleared := make(chan struct{})
	beforeSignalExit.Store(new(func() {
		cancel()
		<-cleared
	}))
	needSignals()
	report, err := j.judge(ctx, args)
	close(cleared)
	if ctx.Err() != nil {
		select {} // the signal's own status is on its way
	}
	return report, err
}

func (j *judging) judge(ctx context.Context, args []string) (*check.Report, error) {
	j.options.Progress("building", 0)
	s, err := j.build(ctx, args)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	report, err := check.Judge(ctx, s, j.options)
	if err != nil {
		return nil, err
	}
	return report, check.FindFix(ctx, s, report, j.options)
}

func (j *judging) build(ctx context.Context, args []string) (*solution.Solution, error) {
	if j.isCommand {
		return solution.OfCommand(args)
	}
	return solution.OfFile(ctx, args[0])
}
