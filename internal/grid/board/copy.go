package board

import (
	"math"
	"sync"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

// Integer is the types whose every value is an int64.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// cellsWorthThreads is the least that is copied on several.
const cellsWorthThreads = 1 << 18

// Copy returns equally long rows as one array, of 32 bits if they fit. It measures each row while that is in the cache.
func Copy[T Integer](rows [][]T) Measured {
	if narrow := copyAs[int32](rows, math.MaxInt32); narrow.magnitude <= math.MaxInt32 {
		return narrow
	}
	return copyAs[int64](rows, math.MaxUint64)
}

// copyAs gives up at a magnitude past greatest.
func copyAs[L kernel.Lane, T Integer](rows [][]T, greatest uint64) *flat {
	cols := len(rows[0])
	cells := pages.Unset[L](len(rows) * cols)
	f := &flat{cells: CellsOf(cells), cols: cols}
	threads := 0
	if len(cells) < cellsWorthThreads {
		threads = 1
	}
	var measuring sync.Mutex
	parallel.Ranges(threads, len(rows), func(first, end int) {
		var own uint64
		for r := first; r < end && own <= greatest; r++ {
			own = max(own, copyRow(cells[r*cols:], rows[r]))
		}
		measuring.Lock()
		defer measuring.Unlock()
		f.magnitude = max(f.magnitude, own)
	})
	return f
}

// copyRow returns the magnitude of the row, which may be more than its copy holds.
func copyRow[L kernel.Lane, T Integer](to []L, row []T) uint64 {
	to = to[:len(row)]
	var lost int64
	for c, cell := range row {
		to[c] = L(cell)
		lost |= int64(L(cell)) ^ int64(cell)
	}
	if lost != 0 {
		return math.MaxUint64
	}
	return magnitude(to)
}

// flat is a Board in one array.
type flat struct {
	cells     Cells
	cols      int
	magnitude uint64
}

func (f *flat) Size() (rows, cols int) { return f.cells.Len() / f.cols, f.cols }
func (f *flat) Seekable() bool         { return true }
func (f *flat) Magnitude() uint64      { return f.magnitude }

func (f *flat) From(row int) Reader {
	return func() (Cells, error) {
		row++
		return f.cells.Slice((row-1)*f.cols, f.cols), nil
	}
}
