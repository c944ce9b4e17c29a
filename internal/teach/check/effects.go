package check

import (
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// An effect is what a solution makes of the skills of a problem.
type effect func(Problem) forecast

// forecast is a crash, or the change to each cell. With neither, anything may happen.
type forecast struct {
	changes textbook.Matrix // which may have a spare row and column
	crashes bool
}

func (f forecast) allows(r Result, isCounted rule) bool {
	switch {
	case f.crashes:
		return r.verdict() == Crashed
	case f.changes == nil:
		return true
	}
	var count int64
	for row, starts := range r.Problem.Board {
		for col, start := range starts {
			if isCounted(start, f.changes[row][col]) {
				count++
			}
		}
	}
	return r.gave(count)
}

func rightEffect(p Problem) forecast { return forecast{changes: p.changes()} }

// endingAs returns the changes that take the board to some cells, whose memory they reuse.
func (p Problem) endingAs(cells textbook.Matrix) forecast {
	for r, starts := range p.Board {
		for c, start := range starts {
			cells[r][c] -= start
		}
	}
	return forecast{changes: cells}
}

// markingBoard makes the marks on the board itself.
func markingBoard(p Problem) forecast {
	marked := p.clone().Board
	textbook.Add(marked, textbook.Differences(p.Board, p.Skills))
	textbook.SumBoth(marked)
	return p.endingAs(marked)
}

func misreading(change func(*geom.Patch)) effect {
	return func(p Problem) forecast {
		p.Skills = slices.Clone(p.Skills)
		for i := range p.Skills {
			change(&p.Skills[i])
		}
		return rightEffect(p)
	}
}

// scaling multiplies what attacks do, and what heals do.
func scaling(attacks, heals int64) effect {
	return misreading(func(s *geom.Patch) { s.Value = attacks*min(s.Value, 0) + heals*max(s.Value, 0) })
}

func excluding(rows, cols int32) effect {
	return misreading(func(s *geom.Patch) {
		s.Bottom -= rows
		s.Right -= cols
	})
}

// visit sets each cell of each skill, in order.
func visit(cells textbook.Matrix, skills []geom.Patch, next func(cell, value int64) int64) textbook.Matrix {
	for _, s := range skills {
		for r := s.Top; r < s.Bottom; r++ {
			for c := s.Left; c < s.Right; c++ {
				cells[r][c] = next(cells[r][c], s.Value)
			}
		}
	}
	return cells
}

func clamping(p Problem) forecast {
	return p.endingAs(visit(p.clone().Board, p.Skills, func(cell, value int64) int64 { return max(0, cell+value) }))
}

// assigning has an effect for each choice of the four marks, and for assigning to the changes or to the board.
func assigning() (effects []effect) {
	for assigned := 1; assigned < 1<<4; assigned++ {
		effects = append(effects, marking(assigned, 1))
	}
	replace := func(_, value int64) int64 { return value }
	return append(effects,
		func(p Problem) forecast {
			return forecast{changes: visit(textbook.NewMatrix(p.rows(), p.cols()), p.Skills, replace)}
		},
		func(p Problem) forecast { return p.endingAs(visit(p.clone().Board, p.Skills, replace)) },
	)
}

// marking assigns the marks whose bits are set, where it should add them, and multiplies the fourth.
func marking(assigned int, fourth int64) effect {
	return func(p Problem) forecast {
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
		return forecast{changes: diff}
	}
}

func summing(sums ...func(textbook.Matrix)) effect {
	return func(p Problem) forecast {
		diff := textbook.Differences(p.Board, p.Skills)
		for _, sum := range sums {
			sum(diff)
		}
		return forecast{changes: diff}
	}
}

// summingWithoutDiagonal allows any result once its sums pass 32 bits, where languages differ.
func summingWithoutDiagonal(p Problem) forecast {
	diff := textbook.Differences(p.Board, p.Skills)
	for row := range diff {
		for col := range diff[row] {
			diff[row][col] += diff.At(row-1, col) + diff.At(row, col-1)
			if geom.Magnitude(diff[row][col]) > math.MaxInt32/2 {
				return forecast{}
			}
		}
	}
	return forecast{changes: diff}
}

func lacking(spareRow, spareColumn bool) effect {
	return func(p Problem) forecast {
		overruns := func(s geom.Patch) bool {
			return (spareRow && int(s.Bottom) == p.rows()) || (spareColumn && int(s.Right) == p.cols())
		}
		if slices.ContainsFunc(p.Skills, overruns) {
			return forecast{crashes: true}
		}
		return rightEffect(p)
	}
}
