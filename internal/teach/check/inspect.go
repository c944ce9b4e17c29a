package check

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// inspect adds to a report what the compiler and its sanitizers say of the solution's own lines.
func (j *judge) inspect(ctx context.Context, report *Report) error {
	j.options.Progress("building with sanitizers", 0)
	var trace run.Outcome
	var warnings []string
	var builds errgroup.Group
	builds.Go(func() (err error) {
		trace, err = j.inspector.Trace(ctx, report.Failure.Problem.Lines(), j.options.TimeLimit)
		return err
	})
	builds.Go(func() (err error) {
		warnings, err = j.inspector.Warnings(ctx)
		return err
	})
	var zeroed run.Func
	builds.Go(func() error {
		zeroed = j.inspector.Filling(ctx, run.Zeros)
		return nil
	})
	err := builds.Wait()
	outcome := &report.Failure.Outcome
	if trace.Ending == run.Crashed {
		report.findings = append(report.findings, trace.Text)
		outcome.Line = trace.Line
		if trace.Cause != run.OtherCause {
			outcome.Cause = trace.Cause
		}
	}
	report.findings = append(report.findings, warnings...)
	if trace.Ending != run.Crashed && slices.ContainsFunc(warnings, saysNeverReturns) {
		outcome.Cause = run.NoReturn // which a toolchain without sanitizers shows only so
	}
	switch {
	case outcome.Cause == run.NoReturn:
		report.Mistakes = []string{noReturn}
	case err == nil && zeroed != nil:
		report.Mistakes, err = j.nameUnsetVariable(ctx, zeroed)
	}
	return err
}

// nameUnsetVariable names it if zeros in new variables mend every failure, and a pattern does not. The
// pattern rules out that the second build merely lays its memory out in a luckier way.
func (j *judge) nameUnsetVariable(ctx context.Context, zeroed run.Func) ([]string, error) {
	const mostRuns = 64
	failures := slices.DeleteFunc(slices.Clone(j.seen), func(r Result) bool { return !r.failed() })
	failures = failures[:min(len(failures), mostRuns)]
	if fails, err := j.failsAnyOf(ctx, zeroed, failures); fails || err != nil {
		return nil, err
	}
	patterned := j.inspector.Filling(ctx, run.Pattern)
	if patterned == nil {
		return nil, ctx.Err()
	}
	if fails, err := j.failsAnyOf(ctx, patterned, failures); !fails || err != nil {
		return nil, err
	}
	return []string{unsetVariable}, nil
}

func (j *judge) failsAnyOf(ctx context.Context, build run.Func, earlier []Result) (fails bool, err error) {
	for _, r := range earlier {
		r.Outcome, err = build(ctx, r.Problem.Lines(), j.options.TimeLimit)
		if err != nil || r.failed() {
			return true, err
		}
	}
	return false, nil
}

// saysNeverReturns knows the warning of GCC and of Clang on a function that has no return at all.
func saysNeverReturns(warning string) bool {
	return strings.Contains(warning, "no return statement") || strings.Contains(warning, "does not return a value\n")
}
