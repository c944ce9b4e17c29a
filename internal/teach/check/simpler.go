package check

import (
	"cmp"
	"iter"
	"slices"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// simplifications each yield problems that are simpler than one given, the boldest first.
var simplifications = []func(Problem) iter.Seq[Problem]{
	fewerRows, fewerColumns, fewerSkills, lowerDegrees, lowerCells, narrowerSkills,
}

// stretches yields the halves of 0..n, then the quarters and so on, but never the whole.
func stretches(n int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for length := n / 2; length >= 1; length /= 2 {
			for end := n; end > 0; end -= length {
				if !yield(max(0, end-length), end) {
					return
				}
			}
		}
	}
}

func fewerRows(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for start, end := range stretches(p.rows()) {
			closeUp := func(edge int32) int32 { return edge - min(max(edge-int32(start), 0), int32(end-start)) }
			cut := Problem{Board: slices.Concat(p.Board[:start], p.Board[end:])}
			for _, s := range p.Skills {
				s.Top, s.Bottom = closeUp(s.Top), closeUp(s.Bottom)
				if s.Top < s.Bottom {
					cut.Skills = append(cut.Skills, s)
				}
			}
			if len(cut.Skills) == 0 { // the judge gives at least one
				cut.Skills = []geom.Patch{{Bottom: 1, Right: 1, Value: 1}}
			}
			if !yield(cut) {
				return
			}
		}
	}
}

func fewerColumns(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for cut := range fewerRows(p.transposed()) {
			if !yield(cut.transposed()) {
				return
			}
		}
	}
}

func fewerSkills(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for start, end := range stretches(len(p.Skills)) {
			rest := slices.Concat(p.Skills[:start], p.Skills[end:])
			if !yield(p.endingAlikeWith(rest)) || !yield(Problem{p.Board, rest}) {
				return
			}
		}
	}
}

// endingAlikeWith returns a problem with other skills, whose cells make up for the difference as far as they can.
// A mistake often shows only where a cell ends at exactly 0 or 1.
func (p Problem) endingAlikeWith(skills []geom.Patch) Problem {
	board := p.final()
	changes := Problem{p.Board, skills}.changes()
	for r, row := range board {
		for c := range row {
			row[c] = inCellRange(row[c] - changes[r][c])
		}
	}
	return Problem{board, skills}
}

// lowered yields some numbers from 1 to below n.
func lowered(n int64) []int64 {
	candidates := slices.Compact([]int64{1, 2, n / 2, n - 1})
	return slices.DeleteFunc(candidates, func(v int64) bool { return v < 1 || v >= n })
}

func lowerDegrees(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for i, s := range p.Skills {
			sign := int64(cmp.Compare(s.Value, 0))
			for _, degree := range lowered(sign * s.Value) {
				skills := slices.Clone(p.Skills)
				skills[i].Value = sign * degree
				if !yield(p.endingAlikeWith(skills)) || !yield(Problem{p.Board, skills}) {
					return
				}
			}
		}
	}
}

func lowerCells(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		if !yield(Problem{filled(p.rows(), p.cols(), func() int64 { return 1 }), p.Skills}) {
			return
		}
		for r, row := range p.Board {
			for c, cell := range row {
				for _, value := range lowered(cell) {
					lower := p.clone()
					lower.Board[r][c] = value
					if !yield(lower) {
						return
					}
				}
			}
		}
	}
}

func narrowerSkills(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for i, s := range p.Skills {
			firstRow, firstColumn := s, s
			firstRow.Bottom = s.Top + 1
			firstColumn.Right = s.Left + 1
			for _, narrower := range []geom.Patch{firstRow, firstColumn} {
				skills := slices.Clone(p.Skills)
				skills[i] = narrower
				if narrower != s && !yield(Problem{p.Board, skills}) {
					return
				}
			}
		}
	}
}
