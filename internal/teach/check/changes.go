// A solution returns only a count, but its final board can be worked out from outside.
// Keep the skills, and start every cell far below zero but a few. Start those so that
// they would end at 1 - k: the count then says how many the solution has raised by k or
// more, beyond what it should. Bisecting on k, and on the cells, gives each one's error.

package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

const (
	// largestError and farBelow keep every value within 16 bits.
	largestError = 1 << 12
	farBelow     = -4 * largestError

	pictureSide = 4
	// The search has so many runs, and starts on no new problem once it has used a third. A solution that has a
	// picture seldom needs more than two runs for each problem before that one.
	pictureRuns = 180
	otherBoards = 12 // that a picture must predict
)

// Changes is what some skills should do to each cell, and what a solution acts as if they did.
type Changes struct {
	Skill textbook.Matrix `json:"skill"`
	Want  textbook.Matrix `json:"want"`
	Got   textbook.Matrix `json:"got"`

	problem Problem
}

// isUncounted reports whether a cell did not stand however high it started.
func (c *Changes) isUncounted(row, col int) bool {
	return c.Got[row][col]-c.Want[row][col] == -largestError
}

func (c *Changes) anyUncounted() bool { return c.cellsWhere(c.isUncounted) != nil }

// picturedProblems has few skills on a board that can show a pattern: inner ones, those on each edge,
// some that meet, and then the failing problem's own.
func picturedProblems(failing Problem) []Problem {
	const attack, heal = 1, 2
	var problems []Problem
	for _, skills := range [][]int{
		{attack, 1, 1, 2, 2, 5}, {heal, 1, 1, 2, 2, 5}, {attack, 1, 2, 1, 2, 5}, {attack, 2, 1, 2, 2, 5},
		{attack, 0, 1, 1, 2, 5}, {attack, 1, 0, 2, 1, 5}, {attack, 2, 1, 3, 2, 5}, {attack, 1, 2, 2, 3, 5},
		{attack, 0, 0, 3, 3, 5}, {attack, 0, 0, 1, 1, 5, heal, 1, 1, 2, 2, 2},
		{attack, 1, 1, 2, 2, 5, attack, 1, 1, 2, 2, 2},
	} {
		problems = append(problems, written(textbook.NewMatrix(pictureSide, pictureSide), skills...))
	}
	if failing.FitsAPage() {
		roomier := textbook.NewMatrix(max(pictureSide, failing.rows()), max(pictureSide, failing.cols()))
		problems = append(problems, Problem{roomier, failing.Skills}, failing)
	}
	return problems
}

// findChanges returns the first picture that differs from the truth and predicts the solution, or nil.
func (j *judge) findChanges(ctx context.Context, failing Problem) (*Changes, error) {
	runs := &runBudget{slots: make(chan struct{}, j.solution.RunsAtOnce())}
	for _, p := range picturedProblems(failing) {
		changes, err := newProber(j, p, runs).picture(ctx)
		switch {
		case err == nil:
			return changes, nil
		case !errors.Is(err, errNoPicture):
			return nil, err
		case runs.used.Load() > pictureRuns/3:
			return nil, nil
		}
	}
	return nil, nil
}

var errNoPicture = errors.New("the solution does not act as if these skills made some other changes")

// runBudget is the runs of a search for a picture. Their number does not depend on how many overlap.
type runBudget struct {
	used  atomic.Int64
	slots chan struct{}
}

// prober works out the changes that a solution makes for the skills of one problem.
type prober struct {
	judge     *judge
	runs      *runBudget
	problem   Problem
	want, got textbook.Matrix
}

type cell struct{ row, col int }

func newProber(j *judge, p Problem, runs *runBudget) *prober {
	return &prober{j, runs, p, p.changes(), p.changes()}
}

// both does two halves of a search at the same time. Each goes on to its own end, so that no race decides anything.
func both(first, second func() error) error {
	var firstErr error
	var group sync.WaitGroup
	group.Go(func() { firstErr = first() })
	secondErr := second()
	group.Wait()
	if errors.Is(firstErr, errNoPicture) {
		return cmp.Or(secondErr, firstErr) // any other error says more
	}
	return cmp.Or(firstErr, secondErr)
}

func (p *prober) picture(ctx context.Context) (*Changes, error) {
	var all []cell
	for r := range p.problem.rows() {
		for c := range p.problem.cols() {
			all = append(all, cell{r, c})
		}
	}
	if err := p.findErrors(ctx, all, -largestError, largestError); err != nil {
		return nil, err
	}
	if slices.EqualFunc(p.got, p.want, slices.Equal) {
		return nil, errNoPicture
	}
	return &Changes{p.problem.SkillRows(), p.want, p.got, p.problem}, p.checkOnOtherBoards(ctx)
}

// findErrors sets what the solution does to some cells, whose errors are all from least to most.
func (p *prober) findErrors(ctx context.Context, cells []cell, least, most int64) error {
	switch {
	case len(cells) == 0:
		return nil
	case least == largestError, most == -largestError && p.isWholeBoard(cells):
		return errNoPicture // a cell stands however low it starts, or none ever does
	case least == most:
		for _, c := range cells {
			p.got[c.row][c.col] += least
		}
		return nil
	}
	pivot := pivotOf(least, most)
	n, err := p.countRaised(ctx, cells, pivot)
	if err != nil {
		return err
	}
	raised, others, err := p.separate(ctx, cells, pivot, n)
	if err != nil {
		return err
	}
	return both(
		func() error { return p.findErrors(ctx, raised, pivot, most) },
		func() error { return p.findErrors(ctx, others, least, pivot-1) },
	)
}

func (p *prober) isWholeBoard(cells []cell) bool {
	return len(cells) == p.problem.rows()*p.problem.cols()
}

// pivotOf returns a value above least, and up to most. It works outwards from 0, as errors are mostly small.
func pivotOf(least, most int64) int64 {
	middle := (least + most + 1) >> 1
	switch {
	case least >= 0:
		return min(middle, 4*least+1)
	case most < 0:
		return max(middle, 4*most+1, least+1)
	}
	return 0
}

// countRaised returns how many of some cells have an error of k or more.
func (p *prober) countRaised(ctx context.Context, cells []cell, k int64) (int, error) {
	board := filled(p.problem.rows(), p.problem.cols(), func() int64 { return farBelow })
	for _, c := range cells {
		board[c.row][c.col] = 1 - k - p.want[c.row][c.col]
	}
	outcome, err := p.run(ctx, board)
	n := outcome.Answer
	if err == nil && (outcome.Ending != run.Answered || n < 0 || n > int64(len(cells))) {
		err = errNoPicture
	}
	return int(n), err
}

func (p *prober) run(ctx context.Context, board textbook.Matrix) (run.Outcome, error) {
	p.runs.slots <- struct{}{}
	defer func() { <-p.runs.slots }()
	used := p.runs.used.Add(1)
	if used > pictureRuns {
		return run.Outcome{}, errNoPicture
	}
	p.judge.options.Progress("working out what it does to each cell", float64(used)/pictureRuns)
	results, err := p.judge.probe(ctx, Problem{board, p.problem.Skills})
	if err != nil {
		return run.Outcome{}, err
	}
	return results[0].Outcome, nil
}

// separate finds which n of some cells countRaised has counted.
func (p *prober) separate(ctx context.Context, cells []cell, k int64, n int) (raised, others []cell, err error) {
	switch {
	case n < 0 || n > len(cells):
		return nil, nil, errNoPicture
	case n == 0:
		return nil, cells, nil
	case n == len(cells):
		return cells, nil, nil
	}
	first, second := cells[:len(cells)/2], cells[len(cells)/2:]
	inFirst, err := p.countRaised(ctx, first, k)
	if err == nil && p.isWholeBoard(cells) {
		err = p.confirmRaised(ctx, second, k, n-inFirst)
	}
	if err != nil {
		return nil, nil, err
	}
	var moreRaised, moreOthers []cell
	err = both(
		func() (err error) {
			raised, others, err = p.separate(ctx, first, k, inFirst)
			return err
		},
		func() (err error) {
			moreRaised, moreOthers, err = p.separate(ctx, second, k, n-inFirst)
			return err
		},
	)
	return slices.Concat(raised, moreRaised), slices.Concat(others, moreOthers), err
}

// confirmRaised finds out early that the counts of two halves do not add up, as under "count = 1".
// The search would otherwise spend all its runs on such a solution.
func (p *prober) confirmRaised(ctx context.Context, cells []cell, k int64, want int) error {
	n, err := p.countRaised(ctx, cells, k)
	if err == nil && n != want {
		return errNoPicture
	}
	return err
}

// checkOnOtherBoards uses cells that end near 0 by one account or the other.
// Half of the boards are within the judge's ranges.
func (p *prober) checkOnOtherBoards(ctx context.Context) error {
	p.runs.used.Add(otherBoards)
	d := newDealer(0)
	var probes []Problem
	for i := range otherBoards {
		board := textbook.NewMatrix(p.problem.rows(), p.problem.cols())
		for r, row := range board {
			for c := range row {
				change := [...]int64{p.got[r][c], p.got[r][c], p.want[r][c], -int64(d.roll(1, 999))}[d.roll(0, 3)]
				row[c] = int64(d.roll(0, 1)) - change
				if i%2 == 0 {
					row[c] = inCellRange(row[c])
				}
				if p.got[r][c]-p.want[r][c] == -largestError {
					row[c] = int64(d.roll(1, 999)) // it should never stand
				}
			}
		}
		probes = append(probes, Problem{board, p.problem.Skills})
	}
	results, err := p.judge.probe(ctx, probes...)
	var predicted model = func(r Result) bool { return forecast{changes: p.got}.allows(r, stands) }
	if err == nil && !predicted.accountsFor(results) {
		return errNoPicture
	}
	return err
}
