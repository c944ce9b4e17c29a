// Package check judges a solution of the problem, and shows what is wrong with one that fails.
package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// Solution is what is judged.
type Solution interface {
	Run(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error)
	RunsAtOnce() int
	Language() string
}

// Inspector is a Solution that may be built again, to tell more than a run does.
type Inspector interface {
	CanInspect() bool
	Trace(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error)
	Warnings(ctx context.Context) ([]string, error)
	// Filling returns nil if the toolchain cannot fill variables.
	Filling(ctx context.Context, with run.Fill) run.Func
}

// Options are the choices for one judging.
type Options struct {
	Seed      uint64
	Quick     bool          // leave out the largest problems
	NamesOnly bool          // look for no lead or picture
	TimeLimit time.Duration // for each problem
	Progress  func(stage string, done float64)
	// OnFailure may be nil. It gets a report that has its verdict, before the cause is looked for.
	OnFailure func(*Report)
}

// Verdict is the judge's word on a solution, or on one run of it.
type Verdict string

const (
	Passed  Verdict = "passed"
	Wrong   Verdict = "wrong"
	Crashed Verdict = "crashed"
	Slow    Verdict = "slow"
	Unbuilt Verdict = "unbuilt" // only among several files
)

// Result is one run of the solution.
type Result struct {
	Problem Problem
	Want    int64
	Outcome run.Outcome
}

func (r Result) verdict() Verdict {
	switch {
	case r.Outcome.Ending == run.TimedOut:
		return Slow
	case r.Outcome.Ending == run.Crashed:
		return Crashed
	case r.Outcome.Ending == run.NoNumber || r.Outcome.Answer != r.Want:
		return Wrong
	}
	return Passed
}

func (r Result) failed() bool   { return r.verdict() != Passed }
func (r Result) timedOut() bool { return r.verdict() == Slow }

// isCostly reports whether a run took all its time or all its memory, so that no more like it should follow.
func (r Result) isCostly() bool { return r.timedOut() || r.Outcome.Cause == run.Exhaustion }

func (r Result) isWrongNumber() bool { return r.failed() && r.Outcome.Ending == run.Answered }

// failsLike reports whether two runs fail in the same way, so that the one can stand for the other.
func (r Result) failsLike(other Result) bool {
	a, b := r.Outcome, other.Outcome
	return r.failed() && a.Ending == b.Ending && a.IsIndexError() == b.IsIndexError()
}

// Report is what a judging found.
type Report struct {
	Verdict  Verdict
	Failure  *Result       // the smallest one found, unless it passed
	Mistakes []string      // the one or two that account for every result
	Changes  *Changes      // if no mistake is named, and the solution acts as if its skills did something else
	Fix      []mend.Change // if FindFix has proved one

	// IsCutShort says that time ran out in a search for the cause, so that there might have been more to say.
	IsCutShort bool

	whyUnsearched     error    // for a fix: mend.ErrTooLong or mend.ErrOutOfTime
	unbuilt           string   // why
	findings          []string // of the compiler and its sanitizers
	crashesAtFarEdges bool     // and not away from them
	noCount           *Result  // whose answer is below zero, or more than its cells
	miscount          *Result  // of a board that no skill changes
	dependsOnOrder    bool     // of the skills
	pattern           *pattern // of all its answers
	language          string   // of the solution

	small     []Result    // those that ran, in order
	large     *efficiency // nil if nothing was timed
	timeLimit time.Duration
}

// ReportUnbuilt stands for that of a file which could not be judged. It has no Page.
func ReportUnbuilt(why string) *Report { return &Report{Verdict: Unbuilt, unbuilt: why} }

// judge is one judging under way.
type judge struct {
	solution  Solution
	inspector Inspector // nil if it is none, or cannot inspect
	options   Options
	seen      []Result // the evidence for a diagnosis
}

// Judge runs a solution on small problems and then, if it gets them all right, on the
// largest. Then it looks for the cause of a failure.
func Judge(ctx context.Context, s Solution, options Options) (*Report, error) {
	j := &judge{solution: s, options: options}
	if inspector, ok := s.(Inspector); ok && inspector.CanInspect() {
		j.inspector = inspector
	}
	dealer := newDealer(options.Seed)
	report := &Report{Verdict: Passed, timeLimit: options.TimeLimit, language: s.Language()}
	var err error
	report.small, err = j.runSmall(ctx, dealer.small())
	j.seen = slices.Clone(report.small)
	if err == nil && !options.Quick && !slices.ContainsFunc(report.small, Result.failed) {
		report.large, err = j.timeLargest(ctx, dealer)
	}
	if err != nil {
		return nil, err
	}
	if report.large != nil {
		j.seen = append(j.seen, report.large.trials...)
	}
	first := slices.IndexFunc(j.seen, Result.failed)
	if first < 0 {
		return report, nil
	}
	alike := slices.DeleteFunc(slices.Clone(j.seen), func(r Result) bool { return !r.failsLike(j.seen[first]) })
	failure := slices.MinFunc(alike, bySize)
	report.Verdict, report.Failure = failure.verdict(), &failure
	if options.OnFailure != nil {
		options.OnFailure(report)
	}
	return report, j.explain(ctx, report)
}

func bySize(a, b Result) int { return a.Problem.size() - b.Problem.size() }

func (j *judge) run(ctx context.Context, p Problem) (Result, error) {
	outcome, err := j.solution.Run(ctx, p.Lines(), j.options.TimeLimit)
	return Result{p, p.answer(), outcome}, err
}

var errCostly = errors.New("a run took all its time or memory")

// runSmall goes on after a failure, since what passes is evidence too.
func (j *judge) runSmall(ctx context.Context, problems []Problem) ([]Result, error) {
	return j.runAll(ctx, problems, Result.isCostly, func(done float64) { j.options.Progress("checking accuracy", done) })
}

// runAll runs several problems at a time, and returns their results in order, up to the first result that isLast.
// Such a run stops only the runs after it, so the results do not depend on which thread is quickest.
func (j *judge) runAll(ctx context.Context, all []Problem, isLast func(Result) bool, progress func(done float64)) ([]Result, error) {
	results := make([]Result, len(all))
	errs := make([]error, len(all))
	var runs errgroup.Group
	runs.SetLimit(j.solution.RunsAtOnce())
	for i, p := range all {
		own := ctx
		later, stopLater := context.WithCancel(own)
		defer stopLater()
		ctx = later
		runs.Go(func() error {
			errs[i] = own.Err()
			if errs[i] == nil {
				results[i], errs[i] = j.run(own, p)
			}
			if errs[i] != nil || isLast(results[i]) {
				stopLater()
			}
			return nil
		})
		progress(float64(i) / float64(len(all)))
	}
	_ = runs.Wait() // each run has kept its own error
	for i, result := range results {
		if errs[i] != nil {
			return nil, errs[i]
		}
		if isLast(result) {
			return results[:i+1], nil
		}
	}
	return results, nil
}
