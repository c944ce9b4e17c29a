package check

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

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
	if ctx.Err() == nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errTimedOut)) {
		report.IsCutShort = true
		return nil
	}
	return err
}

// search fills in a report as it goes, so that what it has found stays if it is cut short.
func (j *judge) search(ctx context.Context, report *Report) (err error) {
	failure := report.Failure
	isSlow := slices.ContainsFunc(j.seen, Result.timedOut)
	if !isSlow {
		report.IsCutShort, err = j.shrink(ctx, failure)
	}
	// A function that runs off its end may also loop for ever.
	mayBeUndefined := j.solution.CanInspect() && (!isSlow || failure.Problem.isSmall())
	if err == nil && mayBeUndefined {
		err = j.inspect(ctx, report)
	}
	if failure.Outcome.Cause == run.NoReturn {
		report.Mistake = noReturn
	}
	if err != nil || isSlow || report.Mistake != "" {
		return err
	}
	j.options.Progress("looking for the mistake", 0)
	report.Mistake, err = j.nameMistake(ctx)
	if err != nil || report.Mistake != "" {
		return err
	}
	return j.findLeads(ctx, report)
}

// findLeads is for a mistake that has no name.
func (j *judge) findLeads(ctx context.Context, report *Report) (err error) {
	report.noCount, report.pattern = j.noCount(), patternOf(j.seen)
	if report.Failure.Outcome.Cause == run.BadIndex {
		report.crashesAtFarEdges, err = j.crashesAtFarEdges(ctx, report.Failure.Outcome)
	}
	isWrongNumber := func(r Result) bool { return r.failed() && r.Outcome.Ending == run.Answered }
	if err == nil && slices.ContainsFunc(j.seen, isWrongNumber) {
		report.Changes, err = j.findChanges(ctx, report.Failure.Problem)
	}
	return err
}

// probe runs some small problems, which may leave the judge's ranges, so they help to explain a
// verdict and never decide one. It returns a result for each, or else an error, such as errTimedOut.
func (j *judge) probe(ctx context.Context, problems ...Problem) ([]Result, error) {
	results, err := j.runAll(ctx, problems, func(int) {})
	if err == nil && slices.ContainsFunc(results, Result.timedOut) {
		return nil, errTimedOut
	}
	return results, err
}
