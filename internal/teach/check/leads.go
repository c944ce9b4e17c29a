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
		trace, err = j.solution.Trace(ctx, report.Failure.Problem.lines(), j.options.TimeLimit)
		return err
	})
	builds.Go(func() (err error) {
		warnings, err = j.solution.Warnings(ctx)
		return err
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
	return err
}

// saysNeverReturns knows the warning of GCC and of Clang on a function that has no return at all.
func saysNeverReturns(warning string) bool {
	return strings.Contains(warning, "no return statement") || strings.Contains(warning, "does not return a value\n")
}

// crashesAtFarEdges reports whether skills on the last row or column crash where the failure did,
// while on the same board skills away from them get past that line.
func (j *judge) crashesAtFarEdges(ctx context.Context, failure run.Outcome) (bool, error) {
	const side, inner, last = 6, 2, 5
	crashesThere := func(bottom, right int) (bool, error) {
		board := filled(side, side, func() int64 { return 5 })
		outcome, err := j.whereItEnds(ctx, written(board, 1, 1, 1, bottom, right, 2, 2, 1, 1, bottom, right, 1))
		return outcome.Ending == run.Crashed && outcome.Line == failure.Line, err
	}
	if crashes, err := crashesThere(inner, inner); crashes || err != nil {
		return false, err
	}
	for _, corner := range [][2]int{{last, last}, {last, inner}, {inner, last}} {
		if crashes, err := crashesThere(corner[0], corner[1]); crashes || err != nil {
			return crashes, err
		}
	}
	return false, nil
}

// whereItEnds runs a problem in the way that tells the line of a crash.
func (j *judge) whereItEnds(ctx context.Context, p Problem) (run.Outcome, error) {
	if j.solution.CanInspect() {
		trace, err := j.solution.Trace(ctx, p.lines(), j.options.TimeLimit)
		if trace.Ending == run.Crashed || err != nil {
			return trace, err
		}
	}
	results, err := j.probe(ctx, p)
	if err != nil {
		return run.Outcome{}, err
	}
	return results[0].Outcome, nil
}

// noCount returns the smallest result whose answer no count of buildings could be, or nil.
func (j *judge) noCount() (smallest *Result) {
	for i, r := range j.seen {
		cells := int64(r.Problem.rows() * r.Problem.cols())
		isNoCount := r.Outcome.Ending == run.Answered && (r.Outcome.Answer < 0 || r.Outcome.Answer > cells)
		if isNoCount && (smallest == nil || bySize(r, *smallest) < 0) {
			smallest = &j.seen[i]
		}
	}
	return smallest
}

// A pattern is something that every answer of a solution has in common, and that right answers do not.
type pattern struct {
	holds func(answer int64, p Problem) bool
	lead  func(*Language) string
}

var patterns = []pattern{
	{
		func(answer int64, p Problem) bool { return answer == int64(p.rows()*p.cols()) },
		func(l *Language) string { return l.everyCell },
	},
	{
		func(answer int64, _ Problem) bool { return answer <= 1 },
		func(l *Language) string { return l.atMostOne },
	},
	{
		func(answer int64, p Problem) bool { return answer <= int64(max(p.rows(), p.cols())) },
		func(l *Language) string { return l.atMostOneSide },
	},
}

// patternOf returns the first that all the results have, or nil.
func patternOf(results []Result) *pattern {
	for i, p := range patterns {
		breaks := func(r Result) bool {
			return r.Outcome.Ending != run.Answered || !p.holds(r.Outcome.Answer, r.Problem)
		}
		if !slices.ContainsFunc(results, breaks) {
			return &patterns[i]
		}
	}
	return nil
}
