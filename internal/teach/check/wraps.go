// In Python, a prefix sum that starts at index 0 adds d[-1], which is the far end and no error. What lies
// there depends on the size of the array, on which sum comes first, and on how far each loop goes.

package check

import "github.com/rectsum/rectsum/internal/teach/textbook"

// sumLoops is a pair of loops over an array of marks.
type sumLoops struct {
	adds               func(d textbook.Matrix, r, c int) int64
	firstRow, firstCol int
	short              int // how many rows and columns they leave out at the end
}

func (l sumLoops) sum(d textbook.Matrix) {
	for r := l.firstRow; r < len(d)-l.short; r++ {
		for c := l.firstCol; c < len(d[r])-l.short; c++ {
			d[r][c] += l.adds(d, r, c)
		}
	}
}

func wrapped(d textbook.Matrix, r, c int) int64 { return d[(r+len(d))%len(d)][(c+len(d[0]))%len(d[0])] }

func leftOf(d textbook.Matrix, r, c int) int64 { return wrapped(d, r, c-1) }
func above(d textbook.Matrix, r, c int) int64  { return wrapped(d, r-1, c) }

func aboveAndLeft(d textbook.Matrix, r, c int) int64 {
	return above(d, r, c) + leftOf(d, r, c) - wrapped(d, r-1, c-1)
}

func wrapping() (effects []effect) {
	for _, array := range []struct{ spare, short int }{{1, 0}, {1, 1}, {0, 0}} {
		effects = append(effects, summingIn(array.spare, sumLoops{adds: aboveAndLeft, short: array.short}))
		for _, first := range []struct{ row, col int }{{0, 0}, {0, 1}, {1, 0}} {
			along := sumLoops{adds: leftOf, firstCol: first.col, short: array.short}
			down := sumLoops{adds: above, firstRow: first.row, short: array.short}
			effects = append(effects, summingIn(array.spare, along, down), summingIn(array.spare, down, along))
		}
	}
	return effects
}

// summingIn has an array with one spare row and column, or with none and so without the marks that lie there.
func summingIn(spare int, passes ...sumLoops) effect {
	return func(p Problem) forecast {
		diff := textbook.NewMatrix(p.rows()+spare, p.cols()+spare)
		textbook.Add(diff, textbook.Differences(p.Board, p.Skills))
		for _, loops := range passes {
			loops.sum(diff)
		}
		return forecast{changes: diff}
	}
}
