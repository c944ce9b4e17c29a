package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rectsum/rectsum/internal/teach/generate"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// Editable is a Solution whose source can be changed and run.
type Editable interface {
	Solution
	Source() string
	// Lab returns nil if many copies cannot be tried.
	Lab(ctx context.Context) (*mend.Lab, error)
	// Edited returns nil if the text does not build.
	Edited(ctx context.Context, text string) (run.Func, error)
}

// FindFix looks for a small change that makes a solution right, and adds it to the solution's report.
// The verdict stays as it is.
func FindFix(ctx context.Context, s Editable, report *Report, options Options) error {
	if !report.MayHaveFix() {
		return nil
	}
	progress := func(done float64) { options.Progress("looking for the line to change", done) }
	progress(0)
	lab, err := s.Lab(ctx)
	if lab == nil {
		return err
	}
	search := mend.Search{
		Source:   s.Source(),
		Language: s.Language(),
		Lab:      *lab,
		Problems: problemsToScreen(report, options.Seed),
		Progress: progress,
		Prove: func(ctx context.Context, text string) (bool, error) {
			return prove(ctx, s, text, report.Failure.Problem, options)
		},
	}
	report.Fix, err = search.Run(ctx)
	if errors.Is(err, mend.ErrTooLong) || errors.Is(err, mend.ErrOutOfTime) {
		report.whyUnsearched = err
		return nil
	}
	return err
}

// MayHaveFix is false unless the solution fails a small problem. No small change is proved to mend a failure of the largest.
func (r *Report) MayHaveFix() bool { return slices.ContainsFunc(r.small, Result.failed) }

// problemsToScreen has far more problems than a proof has, as they cost little in a lab. So an edit that is only nearly right goes no further.
func problemsToScreen(report *Report, seed uint64) (problems []mend.Problem) {
	all := slices.Concat([]Problem{report.Failure.Problem}, newDealer(seed).tiny(), []Problem{pastSixteenBits()})
	const mostCells = 400
	for _, r := range report.small {
		if r.failed() && r.Problem.rows()*r.Problem.cols() <= mostCells {
			all = append(all, r.Problem)
		}
	}
	for _, p := range all {
		problems = append(problems, mend.Problem{Lines: p.Lines(), Want: p.answer(), Rows: p.rows(), Cols: p.cols(), Skills: len(p.Skills)})
	}
	return problems
}

// tiny returns problems of every shape up to 6 × 6. Some have cells that end near 0, and others have any cells.
func (d dealer) tiny() (problems []Problem) {
	const count, mostSide, mostSkills = 150, 6, 6
	for i := range count {
		// The search ranks edits by the first problems, and a board of one row hides too much.
		leastSide := 1
		if i < count/5 {
			leastSide = 3
		}
		rows, cols := d.roll(leastSide, mostSide), d.roll(leastSide, mostSide)
		maxDegree := []int{3, 9, 9, generate.MaxDegree}[i%4]
		p := d.close(rows, cols, d.skills(d.roll(1, mostSkills), rows, cols, maxDegree))
		d.random.Shuffle(len(p.Skills), func(a, b int) { p.Skills[a], p.Skills[b] = p.Skills[b], p.Skills[a] })
		if i%3 == 2 {
			p.Board = filled(rows, cols, func() int64 { return int64(d.roll(1, maxDegree)) })
		}
		problems = append(problems, p)
	}
	return problems
}

// prove reports whether another text builds, and passes the failing problem and the small problems of two seeds.
func prove(ctx context.Context, s Editable, text string, failing Problem, options Options) (bool, error) {
	options.Progress("proving the change", 0)
	edited, err := s.Edited(ctx, text)
	if edited == nil || err != nil {
		return false, err
	}
	var problems []Problem
	isSeen := map[string]bool{}
	for _, p := range slices.Concat([]Problem{failing}, newDealer(options.Seed).small(), newDealer(options.Seed+1).small()) {
		if lines := string(p.Lines()); !isSeen[lines] {
			problems, isSeen[lines] = append(problems, p), true
		}
	}
	j := &judge{solution: editedSolution{s, edited}, options: options}
	results, err := j.runAll(ctx, problems, Result.failed, func(done float64) { options.Progress("proving the change", done) })
	if _, isUnloadable := errors.AsType[*run.BuildError](err); isUnloadable {
		return false, nil
	}
	return !slices.ContainsFunc(results, Result.failed), err
}

// editedSolution is a Solution that runs another text.
type editedSolution struct {
	Solution
	run run.Func
}

func (s editedSolution) Run(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	return s.run(ctx, problem, limit)
}
