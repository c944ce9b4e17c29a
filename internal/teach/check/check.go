// Package check judges a solution of the problem, and shows what is wrong with one that fails.
package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/teach/solution"
)

// Solution is what is judged.
type Solution interface {
	Run(ctx context.Context, problem []byte, limit time.Duration) (solution.Outcome, error)
	RunsAtOnce() int
}

// Options are the choices for one judging.
type Options struct {
	Seed      uint64
	Quick     bool          // leave out the largest problems
	TimeLimit time.Duration // for each problem
	Progress  func(stage string, done float64)
}

// Verdict is the judge's word on a solution, or on one run of it.
type Verdict string

const (
	Passed  Verdict = "passed"
	Wrong   Verdict = "wrong"
	Crashed Verdict = "crashed"
	Slow    Verdict = "slow"
)

// Result is one run of the solution.
type Result struct {
	Problem Problem
	Want    int64
	Outcome solution.Outcome
}

func (r Result) verdict() Verdict {
	switch {
	case r.Outcome.Ending == solution.TimedOut:
		return Slow
	case r.Outcome.Ending == solution.Crashed:
		return Crashed
	case r.Outcome.Ending == solution.NoNumber || r.Outcome.Answer != r.Want:
		return Wrong
	}
	return Passed
}

func (r Result) failed() bool { return r.verdict() != Passed }

// Report is what a judging found.
type Report struct {
	Verdict Verdict
	Failure *Result // the smallest one found, unless it passed
	Mistake string  // the one that accounts for every result, or ""

	small, large []Result // those that ran, in order
	timeLimit    time.Duration
}

// judge is one judging under way.
type judge struct {
	solution Solution
	options  Options
	seen     []Result // the evidence for a diagnosis
}

// Judge runs a solution on small problems and then, if it gets them all right, on the
// largest. A failure is shrunk and diagnosed, unless time has run out on some problem.
func Judge(ctx context.Context, s Solution, options Options) (*Report, error) {
	j := &judge{solution: s, options: options}
	dealer := newDealer(options.Seed)
	report := &Report{Verdict: Passed, timeLimit: options.TimeLimit}
	var err error
	report.small, err = j.runSmall(ctx, dealer.small())
	if err == nil && !options.Quick && !slices.ContainsFunc(report.small, Result.failed) {
		report.large, err = j.runLarge(ctx, dealer)
	}
	if err != nil {
		return nil, err
	}
	j.seen = slices.Concat(report.small, report.large)
	first := slices.IndexFunc(j.seen, Result.failed)
	if first < 0 {
		return report, nil
	}
	report.Verdict = j.seen[first].verdict()
	failure := slices.MinFunc(j.with(report.Verdict), bySize)
	if len(j.with(Slow)) == 0 {
		failure, err = j.shrink(ctx, failure)
		if err != nil {
			return nil, err
		}
		report.Mistake, err = j.diagnose(ctx)
	}
	report.Failure = &failure
	return report, err
}

func bySize(a, b Result) int { return a.Problem.size() - b.Problem.size() }

// with returns the results seen that have a verdict.
func (j *judge) with(verdict Verdict) []Result {
	return slices.DeleteFunc(slices.Clone(j.seen), func(r Result) bool { return r.verdict() != verdict })
}

func (j *judge) run(ctx context.Context, p Problem, limit time.Duration) (Result, error) {
	outcome, err := j.solution.Run(ctx, p.lines(), limit)
	return Result{p, p.answer(), outcome}, err
}

var errTimedOut = errors.New("a run timed out")

// runSmall goes on after a failure, since what passes is evidence too.
func (j *judge) runSmall(ctx context.Context, problems []Problem) ([]Result, error) {
	started := func(i int) { j.options.Progress("checking accuracy", float64(i)/float64(len(problems))) }
	return j.runAll(ctx, problems, j.options.TimeLimit, started)
}

// runAll runs several problems at a time, and returns their results in order. The first timeout ends it.
func (j *judge) runAll(ctx context.Context, all []Problem, limit time.Duration, started func(int)) ([]Result, error) {
	results := make([]Result, len(all))
	runs, ctx := errgroup.WithContext(ctx)
	runs.SetLimit(j.solution.RunsAtOnce())
	for i, p := range all {
		runs.Go(func() error {
			result, err := j.run(ctx, p, limit)
			if err != nil {
				return err
			}
			results[i] = result
			if result.verdict() == Slow {
				return errTimedOut
			}
			return nil
		})
		started(i)
	}
	if err := runs.Wait(); err != nil && !errors.Is(err, errTimedOut) {
		return nil, err
	}
	return slices.DeleteFunc(results, func(r Result) bool { return r.Problem.Board == nil }), nil
}

// runLarge runs one problem at a time, so that the times mean something, and stops at a failure.
func (j *judge) runLarge(ctx context.Context, d dealer) (results []Result, err error) {
	for i, trial := range trials {
		j.options.Progress("checking efficiency", float64(i)/float64(len(trials)))
		result, err := j.run(ctx, trial.deal(d), j.options.TimeLimit)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
		if result.failed() {
			break
		}
	}
	return results, nil
}
