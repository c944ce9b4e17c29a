package check

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/rectsum/rectsum/internal/grid/skill"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// Each search for a cause is bounded by its number of runs, so that a report is the same on any machine.
// Time only stops a search that has gone wrong: after a minute, or the time of so many problems if that is longer.
const (
	leastSearchTime = time.Minute
	searchProblems  = 6
)

// explain says as much as it can of why a solution fails.
func (j *judge) explain(ctx context.Context, report *Report) error {
	const longestLimit = math.MaxInt64 / searchProblems
	searching, cancel := context.WithTimeout(ctx, max(leastSearchTime, searchProblems*min(j.options.TimeLimit, longestLimit)))
	defer cancel()
	err := j.search(searching, report)
	if ctx.Err() == nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errCostly)) {
		report.IsCutShort = true
		return nil
	}
	return err
}

// search fills in a report as it goes, so that what it has found stays if it is cut short.
func (j *judge) search(ctx context.Context, report *Report) (err error) {
	failure := report.Failure
	isCostly := slices.ContainsFunc(j.seen, Result.isCostly)
	if !isCostly && report.large != nil {
		if isNamed, err := j.tryFullArray(ctx, report); isNamed || err != nil {
			return err
		}
	}
	if !isCostly {
		report.IsCutShort, err = j.shrink(ctx, failure)
	}
	// A function that runs off its end may also loop for ever.
	mayBeUndefined := j.inspector != nil && (!isCostly || failure.Problem.isSmall())
	if err == nil && mayBeUndefined {
		err = j.inspect(ctx, report)
	}
	if err != nil || isCostly || report.Mistakes != nil {
		return err
	}
	j.options.Progress("looking for the mistake", 0)
	report.Mistakes, err = j.nameMistakes(ctx)
	if err != nil || report.Mistakes != nil || j.options.NamesOnly {
		return err
	}
	return j.findLeads(ctx, report)
}

// tryFullArray is for a solution that fails only the largest problems. An array of exactly the judge's largest side
// fails on a skill that reaches the end of that side, but neither on one that stops short nor on a shorter side.
func (j *judge) tryFullArray(ctx context.Context, report *Report) (isNamed bool, err error) {
	// A mark past the end of a row of C++ lands in the next row, so the wide board has two.
	wide := func(cols, reach int) Problem {
		return written(filled(2, cols, func() int64 { return 1 }), skill.Heal, 0, 0, 0, reach-1, 1)
	}
	tall := func(rows, reach int) Problem { return wide(rows, reach).transposed() }
	for _, shape := range []func(length, reach int) Problem{tall, wide} {
		results, err := j.probe(ctx, shape(side, side), shape(side, side-1), shape(side-1, side-1))
		if err != nil {
			return false, err
		}
		if overrun := results[0]; overrun.failed() && !slices.ContainsFunc(results[1:], Result.failed) {
			report.Verdict, report.Failure, report.Mistakes = overrun.verdict(), &overrun, []string{noSpareRow}
			return true, nil
		}
	}
	return false, nil
}

// findLeads is for a mistake that has no name.
func (j *judge) findLeads(ctx context.Context, report *Report) (err error) {
	report.noCount, report.pattern = noCountAmong(j.seen), patternOf(j.seen)
	if report.Failure.Outcome.Cause == run.BadIndex {
		report.crashesAtFarEdges, err = j.crashesAtFarEdges(ctx, report.Failure.Outcome)
	}
	if err != nil || !slices.ContainsFunc(j.seen, Result.isWrongNumber) {
		return err
	}
	if report.Changes, err = j.findChanges(ctx, report.Failure.Problem); err != nil {
		return err
	}
	if report.dependsOnOrder, err = j.dependsOnOrder(ctx, *report.Failure); err != nil || report.Changes != nil {
		return err
	}
	report.miscount, err = j.miscount(ctx)
	return err
}

// probe runs some small problems, which may leave the judge's ranges, so they help to explain a
// verdict and never decide one. It returns a result for each, or else an error, such as errCostly.
func (j *judge) probe(ctx context.Context, problems ...Problem) ([]Result, error) {
	results, err := j.runAll(ctx, problems, Result.isCostly, func(float64) {})
	if err == nil && slices.ContainsFunc(results, Result.isCostly) {
		return nil, errCostly
	}
	return results, err
}
