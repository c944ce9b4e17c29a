package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/teach/solution"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// The names of the known mistakes.
const (
	countsZeros  = "counts-zeros"
	endsExcluded = "ends-excluded"
	clamps       = "clamps"
	typesSwapped = "types-swapped"
	fourthMark   = "fourth-mark"
	overwrites   = "overwrites"
	noSpareRow   = "no-spare-row"
	sidesSwapped = "sides-swapped"
)

// A model is a solution that makes one mistake in one way.
type model func(Problem) (answer int64, crashes bool)

func models() map[string][]model {
	all := map[string][]model{
		countsZeros:  {countingZeros},
		endsExcluded: {excluding(1, 1), excluding(1, 0), excluding(0, 1)},
		clamps:       {clamping},
		typesSwapped: {changing(func(s *geom.Patch) { s.Value = -s.Value })},
		fourthMark:   {marking(0, 0), marking(0, -1)},
		overwrites:   {keepingLastSkill},
		noSpareRow:   {lacking(true, true), lacking(true, false), lacking(false, true)},
	}
	for assigned := 1; assigned < 1<<4; assigned++ {
		all[overwrites] = append(all[overwrites], marking(assigned, 1))
	}
	return all
}

func countingZeros(p Problem) (int64, bool) {
	p.Skills = append(slices.Clone(p.Skills), geom.Patch{Bottom: int32(p.rows()), Right: int32(p.cols()), Value: 1})
	return p.answer(), false
}

func changing(change func(*geom.Patch)) model {
	return func(p Problem) (int64, bool) {
		p = p.clone()
		for i := range p.Skills {
			change(&p.Skills[i])
		}
		return p.answer(), false
	}
}

func excluding(rows, cols int32) model {
	return changing(func(s *geom.Patch) {
		s.Bottom -= rows
		s.Right -= cols
	})
}

// visit calls step for each cell of each skill, in order.
func visit(cells textbook.Matrix, skills []geom.Patch, step func(cell *int64, value int64)) {
	for _, s := range skills {
		for r := s.Top; r < s.Bottom; r++ {
			for c := s.Left; c < s.Right; c++ {
				step(&cells[r][c], s.Value)
			}
		}
	}
}

func clamping(p Problem) (int64, bool) {
	board := p.clone().Board
	visit(board, p.Skills, func(cell *int64, value int64) { *cell = max(0, *cell+value) })
	return int64(textbook.Standing(board)), false
}

func keepingLastSkill(p Problem) (int64, bool) {
	changes := textbook.NewMatrix(p.rows(), p.cols())
	visit(changes, p.Skills, func(cell *int64, value int64) { *cell = value })
	textbook.Add(changes, p.Board)
	return int64(textbook.Standing(changes)), false
}

// marking assigns the marks whose bits are set, where it should add them, and multiplies the fourth.
func marking(assigned int, fourth int64) model {
	return func(p Problem) (int64, bool) {
		diff := textbook.NewMatrix(p.rows()+1, p.cols()+1)
		for _, s := range p.Skills {
			marks := textbook.Marks(s)
			marks[3].Value *= fourth
			for i, m := range marks {
				if assigned>>i&1 == 1 {
					diff[m.Row][m.Col] = 0
				}
				diff[m.Row][m.Col] += m.Value
			}
		}
		textbook.SumBoth(diff)
		board := p.clone().Board
		textbook.Add(board, diff)
		return int64(textbook.Standing(board)), false
	}
}

func lacking(spareRow, spareColumn bool) model {
	return func(p Problem) (int64, bool) {
		return p.answer(), slices.ContainsFunc(p.Skills, func(s geom.Patch) bool {
			return spareRow && int(s.Bottom) == p.rows() || spareColumn && int(s.Right) == p.cols()
		})
	}
}

func (m model) accountsFor(results []Result) bool {
	for _, r := range results {
		answer, crashes := m(r.Problem)
		isAnswer := r.Outcome.Ending == solution.Answered && r.Outcome.Answer == answer
		if crashes && r.verdict() != Crashed || !crashes && !isAnswer {
			return false
		}
	}
	return true
}

// diagnose returns the one mistake that accounts for every result seen, or "".
func (j *judge) diagnose(ctx context.Context) (string, error) {
	var fitting []string
	for name, ways := range models() {
		if slices.ContainsFunc(ways, func(m model) bool { return m.accountsFor(j.seen) }) {
			fitting = append(fitting, name)
		}
	}
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	isSwapped, err := j.failsOnOneShape(ctx)
	if len(fitting) == 0 && isSwapped {
		return sidesSwapped, err
	}
	return "", err
}

// failsOnOneShape reports whether the solution fails only on tall boards, or only on wide ones.
// To rule out chance, it must pass some of those problems once they are turned or made square.
func (j *judge) failsOnOneShape(ctx context.Context) (bool, error) {
	failures := slices.DeleteFunc(slices.Clone(j.seen), func(r Result) bool { return !r.failed() })
	slices.SortStableFunc(failures, bySize)
	lean := func(r Result) int { return cmp.Compare(r.Problem.rows(), r.Problem.cols()) }
	sizes := map[[2]int]bool{}
	var probes []Problem
	for _, r := range failures {
		if lean(r) == 0 || lean(r) != lean(failures[0]) {
			return false, nil
		}
		p := r.Problem
		size := [2]int{p.rows(), p.cols()}
		if !sizes[size] && min(p.rows(), p.cols()) > 1 {
			sizes[size] = true
			probes = append(probes, p.transposed(), p.squared())
		}
	}
	if len(sizes) < 2 {
		return false, nil
	}
	for _, p := range probes[:min(len(probes), 8)] {
		result, err := j.run(ctx, p, j.options.TimeLimit)
		if err != nil || result.failed() {
			return false, err
		}
	}
	return true, nil
}
