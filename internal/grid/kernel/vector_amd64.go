//go:build !purego

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Vector says whether the assembly runs, here and in package scan. Tests turn
// it off to reach the plain twins.
var Vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

const vectorBytes = 32

// whole returns how many cells of row fill whole vectors.
func whole[T Lane](row []T) int {
	if !Vector {
		return 0
	}
	return len(row) &^ (vectorBytes/int(unsafe.Sizeof(row[0])) - 1)
}

// start returns the address of row, or nil for no row, having checked that the
// assembly may touch n cells of it.
func start[U, T Lane](row []T, n int) *U {
	if row == nil {
		return nil
	}
	_ = row[n-1]
	return (*U)(unsafe.Pointer(&row[0]))
}

func vectorAbove[T Lane](live, marks, board []T, sum, limit T) (done, above int, last T) {
	n := whole(live)
	switch {
	case n == 0:
		return 0, 0, sum
	case unsafe.Sizeof(sum) == 4:
		live, marks, board := start[int32](live, n), start[int32](marks, n), start[int32](board, n)
		above, last := above32(live, marks, board, n, int32(sum), int32(limit))
		return n, int(above), T(last)
	default:
		live, marks, board := start[int64](live, n), start[int64](marks, n), start[int64](board, n)
		above, last := above64(live, marks, board, n, int64(sum), int64(limit))
		return n, int(above), T(last)
	}
}

func vectorCells[T Lane](out, live, marks, board []T) (done int, last T) {
	n := whole(live)
	switch {
	case n == 0:
		return 0, 0
	case unsafe.Sizeof(last) == 4:
		live, marks, board := start[int32](live, n), start[int32](marks, n), start[int32](board, n)
		return n, T(cells32(live, marks, board, n, start[int32](out, n)))
	default:
		live, marks, board := start[int64](live, n), start[int64](marks, n), start[int64](board, n)
		return n, T(cells64(live, marks, board, n, start[int64](out, n)))
	}
}

func vectorExtremes[T Lane](cells []T) (done int, least, greatest T) {
	n := whole(cells)
	switch {
	case n == 0:
		return 0, cells[0], cells[0]
	case unsafe.Sizeof(least) == 4:
		least, greatest := extremes32(start[int32](cells, n), n)
		return n, T(least), T(greatest)
	default:
		least, greatest := extremes64(start[int64](cells, n), n)
		return n, T(least), T(greatest)
	}
}

// vectorSummary leaves 64-bit cells to the plain twin, as their sum needs more than a lane.
func vectorSummary[T Lane](cells []T) (done int, s Summary[T]) {
	n := whole(cells)
	if n == 0 || unsafe.Sizeof(s.Least) != 4 {
		return 0, Summary[T]{Least: cells[0], Greatest: cells[0]}
	}
	least, greatest, positive, sum := summary32(start[int32](cells, n), n)
	return n, Summary[T]{T(least), T(greatest), wide.Of(sum), int64(positive)}
}

func vectorAdd[T Lane](sums, terms []T) (done int) {
	done = whole(terms)
	if done == 0 {
		return 0
	}
	if unsafe.Sizeof(terms[0]) == 4 {
		add32(start[int32](sums, done), start[int32](terms, done), done)
	} else {
		add64(start[int64](sums, done), start[int64](terms, done), done)
	}
	return done
}

func vectorAddShort[T Lane](sums []T, terms []int16) (done int) {
	done = whole(sums)
	if done == 0 || unsafe.Sizeof(sums[0]) != 4 {
		return 0
	}
	addShort32(start[int32](sums, done), &terms[0], done)
	return done
}

// ahead is how many patches before it needs their marks the assembly fetches them, which Go cannot do.
const ahead = 12

func vectorMark[T Lane](marks []T, origin, stride int, patches []geom.Patch) (done int) {
	n := len(patches) - ahead
	if !Vector || unsafe.Sizeof(marks[0]) != 4 || n <= 0 {
		return 0
	}
	mark32(start[int32](marks, 1), origin, stride, &patches[0].Top, n, ahead)
	return n
}

func vectorMarkShort(marks []int16, origin, stride int, patches []geom.Patch) (done int) {
	n := len(patches) - ahead
	if !Vector || n <= 0 {
		return 0
	}
	return n - mark16(&marks[0], origin, stride, &patches[0].Top, n, ahead)
}

func vectorNarrow(to []int32, cells []int64) (done int) {
	done = whole(to[:len(cells)])
	if done > 0 {
		narrow(&to[0], &cells[0], done)
	}
	return done
}
