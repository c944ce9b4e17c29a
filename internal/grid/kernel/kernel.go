// Package kernel holds the loops that touch every cell.
//
// An engine keeps one live row of steps: live[c] is how much greater cell c is
// than cell c-1. A kernel adds the next row of marks to it, takes its prefix
// sums, adds the board and uses the cells, all in one pass:
//
//	live  += marks     3  0 -3  2
//	prefix sums        3  3  0  2
//	+ board 1 1 1 1    4  4  1  3
//
// Sums wrap, which is harmless as long as the cells themselves fit their lanes.
// Each loop is written here in plain Go; on amd64 an AVX2 twin takes the whole
// vectors at the start of a row and leaves the rest to it.
package kernel

import (
	"unsafe"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

//go:generate go run -C ../../asmgen ./rows -out ../grid/kernel/rows_amd64.s -stubs ../grid/kernel/rows_amd64.go -pkg kernel

// Lane is the type of a cell during a pass.
type Lane interface{ int32 | int64 }

// Count adds marks to live and returns how many cells of that row lie in
// [lo, hi], where lo ≤ hi. Either of marks and board may be nil.
func Count[T Lane](live, marks, board []T, lo, hi T) int {
	// Starting the sums at least-lo moves the range to the bottom of the lane,
	// where one comparison tells whether a cell is in it.
	least := T(1) << (8*unsafe.Sizeof(lo) - 1)
	limit := hi - lo + least
	done, above, sum := vectorAbove(live, marks, board, least-lo, limit)
	return len(live) - above - plainAbove(live[done:], from(marks, done), from(board, done), sum, limit)
}

func plainAbove[T Lane](live, marks, board []T, sum, limit T) (above int) {
	addTo(live, marks)
	if board == nil {
		for _, step := range live {
			sum += step
			if sum > limit {
				above++
			}
		}
		return above
	}
	board = board[:len(live)]
	for c, step := range live {
		sum += step
		if sum+board[c] > limit {
			above++
		}
	}
	return above
}

// Cells adds marks to live and stores the cells of that row in out. Either of
// marks and board may be nil.
func Cells[T Lane](out, live, marks, board []T) {
	done, sum := vectorCells(out, live, marks, board)
	out, live = out[done:len(live)], live[done:]
	addTo(live, from(marks, done))
	for c, step := range live {
		sum += step
		out[c] = sum
	}
	addTo(out, from(board, done))
}

// Extremes returns the least and greatest of cells, which must not be empty.
func Extremes[T Lane](cells []T) (least, greatest T) {
	done, least, greatest := vectorExtremes(cells)
	for _, cell := range cells[done:] {
		least, greatest = min(least, cell), max(greatest, cell)
	}
	return least, greatest
}

// Summary describes a row of cells.
type Summary[T Lane] struct {
	Least, Greatest T
	Sum             wide.Int
	Positive        int64 // cells above zero
}

// Summarise describes 1 to 2²⁶ cells, none of which is the least of its type.
func Summarise[T Lane](cells []T) Summary[T] {
	done, s := vectorSummary(cells)
	if done == len(cells) {
		return s
	}
	least, greatest := Extremes(cells[done:])
	s.Least, s.Greatest = min(s.Least, least), max(s.Greatest, greatest)
	// The halves of so few cells cannot overflow, so only their totals need 128 bits.
	var upper, lower, positive int64
	for _, cell := range cells[done:] {
		upper += int64(cell) >> 32
		lower += int64(uint32(cell))
		positive -= -int64(cell) >> 63
	}
	s.Sum = s.Sum.Add(wide.Of(upper).Mul(1 << 32)).Add(wide.Of(lower))
	s.Positive += positive
	return s
}

// Add adds terms to sums.
func Add[T Lane](sums, terms []T) {
	done := vectorAdd(sums, terms)
	addTo(sums[done:], terms[done:])
}

// AddShort is Add for terms of 16 bits.
func AddShort[T Lane](sums []T, terms []int16) {
	done := vectorAddShort(sums[:len(terms)], terms)
	sums = sums[done:len(terms)]
	for c, term := range terms[done:] {
		sums[c] += T(term)
	}
}

// Mark adds the four marks of each patch to an array with one more row and column
// than the bounds, which must hold the patches.
func Mark[T Lane](marks []T, bounds geom.Rect, patches []geom.Patch) {
	stride := bounds.Cols() + 1
	origin := bounds.Top*stride + bounds.Left
	for i := vectorMark(marks, origin, stride, patches); i < len(patches); i++ {
		p := &patches[i]
		top, bottom, v := int(p.Top)*stride-origin, int(p.Bottom)*stride-origin, T(p.Value)
		left, right := int(p.Left), int(p.Right)
		marks[top+left] += v
		marks[top+right] -= v
		marks[bottom+left] -= v
		marks[bottom+right] += v
	}
}

// MarkShort is Mark for marks of 16 bits. It stops before a patch that would overflow one, and
// returns how many it has marked.
func MarkShort(marks []int16, bounds geom.Rect, patches []geom.Patch) (marked int) {
	stride := bounds.Cols() + 1
	origin := bounds.Top*stride + bounds.Left
	for i := vectorMarkShort(marks, origin, stride, patches); i < len(patches); i++ {
		p := &patches[i]
		top, bottom := int(p.Top)*stride-origin, int(p.Bottom)*stride-origin
		left, right := int(p.Left), int(p.Right)
		a, b, c, d := &marks[top+left], &marks[top+right], &marks[bottom+left], &marks[bottom+right]
		newA, newB, newC, newD := int64(*a)+p.Value, int64(*b)-p.Value, int64(*c)-p.Value, int64(*d)+p.Value
		if !isShort(newA) || !isShort(newB) || !isShort(newC) || !isShort(newD) {
			return i
		}
		*a, *b, *c, *d = int16(newA), int16(newB), int16(newC), int16(newD)
	}
	return len(patches)
}

func isShort(v int64) bool { return v == int64(int16(v)) }

// Narrow converts cells that fit in 32 bits.
func Narrow(to []int32, cells []int64) {
	done := vectorNarrow(to, cells)
	for c, cell := range cells[done:] {
		to[done+c] = int32(cell)
	}
}

func addTo[T Lane](sums, terms []T) {
	sums = sums[:len(terms)]
	for c, term := range terms {
		sums[c] += term
	}
}

// from is row[c:] for a row that may be nil.
func from[T Lane](row []T, c int) []T {
	if row == nil {
		return nil
	}
	return row[c:]
}
