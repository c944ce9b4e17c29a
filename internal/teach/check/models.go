package check

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// A model is one way of making a mistake. It reports whether a solution that makes it could end like this.
type model func(Result) bool

func (m model) accountsFor(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return !m(r) })
}

func (r Result) gave(answer int64) bool {
	return r.Outcome.Ending == run.Answered && r.Outcome.Answer == answer
}

func answering(count func(Problem) int64) model {
	return func(r Result) bool { return r.gave(count(r.Problem)) }
}

// standingAfter counts the cells that stand once some changes, which may have a spare row and column, are added.
func (p Problem) standingAfter(changes textbook.Matrix) int64 {
	board := p.clone().Board
	textbook.Add(board, changes)
	return int64(textbook.Standing(board))
}

func standingFrom(least int64) model {
	return answering(func(p Problem) int64 {
		shift := geom.Patch{Bottom: int32(p.rows()), Right: int32(p.cols()), Value: 1 - least}
		return Problem{p.Board, append(slices.Clone(p.Skills), shift)}.answer()
	})
}

func countDestroyed(p Problem) int64 { return int64(p.rows()*p.cols()) - p.answer() }

func countFromZeros(p Problem) int64 { return int64(textbook.Standing(p.changes())) }

// returningNothing may do so on only some paths.
func returningNothing(r Result) bool { return r.Outcome.ReturnedNothing() || r.gave(r.Want) }

func (r Result) printedAnswer() bool {
	numbers := strings.FieldsFunc(r.Outcome.Printed, func(c rune) bool { return !unicode.IsDigit(c) })
	return slices.Contains(numbers, strconv.FormatInt(r.Want, 10))
}

// countingWhere has its own test of whether a building stands, given its start and its change.
func countingWhere(stands func(start, change int64) bool) model {
	return answering(func(p Problem) (standing int64) {
		for r, changes := range p.changes() {
			for c, change := range changes {
				if stands(p.Board[r][c], change) {
					standing++
				}
			}
		}
		return standing
	})
}

func isNotZero(start, change int64) bool { return start+change != 0 }

// sixteenBits has a model for each number that may be too narrow: the changes, the cells, or the count.
func sixteenBits() []model {
	return []model{
		countingWhere(func(start, change int64) bool { return start+int64(int16(change)) > 0 }),
		countingWhere(func(start, change int64) bool { return start+int64(uint16(change)) > 0 }),
		countingWhere(func(start, change int64) bool { return int16(start+change) > 0 }),
		answering(func(p Problem) int64 { return int64(int16(p.answer())) }),
	}
}

// countSummedBoard makes the marks on the board itself.
func countSummedBoard(p Problem) int64 {
	marked := textbook.Differences(p.Board, p.Skills)
	for r, row := range p.Board {
		for c, cell := range row {
			marked[r][c] += cell
		}
	}
	textbook.SumBoth(marked)
	return Problem{Board: textbook.NewMatrix(p.rows(), p.cols())}.standingAfter(marked)
}

func changing(change func(*geom.Patch)) model {
	return answering(func(p Problem) int64 {
		p = p.clone()
		for i := range p.Skills {
			change(&p.Skills[i])
		}
		return p.answer()
	})
}

func withSign(sign int64) model {
	return changing(func(s *geom.Patch) { s.Value = sign * max(s.Value, -s.Value) })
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

func countClamped(p Problem) int64 {
	board := p.clone().Board
	visit(board, p.Skills, func(cell *int64, value int64) { *cell = max(0, *cell+value) })
	return int64(textbook.Standing(board))
}

func countLastSkills(p Problem) int64 {
	changes := textbook.NewMatrix(p.rows(), p.cols())
	visit(changes, p.Skills, func(cell *int64, value int64) { *cell = value })
	return p.standingAfter(changes)
}

func countAssignedBoard(p Problem) int64 {
	board := p.clone().Board
	visit(board, p.Skills, func(cell *int64, value int64) { *cell = value })
	return int64(textbook.Standing(board))
}

// marking assigns the marks whose bits are set, where it should add them, and multiplies the fourth.
func marking(assigned int, fourth int64) model {
	return answering(func(p Problem) int64 {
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
		return p.standingAfter(diff)
	})
}

// assigningMarks has a model for each choice of the four.
func assigningMarks() (models []model) {
	for assigned := 1; assigned < 1<<4; assigned++ {
		models = append(models, marking(assigned, 1))
	}
	return models
}

func summing(sum func(textbook.Matrix)) model {
	return answering(func(p Problem) int64 {
		diff := textbook.Differences(p.Board, p.Skills)
		sum(diff)
		return p.standingAfter(diff)
	})
}

// summingWithoutDiagonal allows any result once its sums pass 32 bits, where languages differ.
func summingWithoutDiagonal(r Result) bool {
	diff := textbook.Differences(r.Problem.Board, r.Problem.Skills)
	for row := range diff {
		for col := range diff[row] {
			diff[row][col] += diff.At(row-1, col) + diff.At(row, col-1)
			if geom.Magnitude(diff[row][col]) > math.MaxInt32/2 {
				return true
			}
		}
	}
	return r.gave(r.Problem.standingAfter(diff))
}

func lacking(spareRow, spareColumn bool) model {
	return func(r Result) bool {
		overruns := func(s geom.Patch) bool {
			return (spareRow && int(s.Bottom) == r.Problem.rows()) || (spareColumn && int(s.Right) == r.Problem.cols())
		}
		if slices.ContainsFunc(r.Problem.Skills, overruns) {
			return r.verdict() == Crashed
		}
		return r.gave(r.Want)
	}
}
