// Package board is the starting values of a grid, read a row at a time so that
// they need not fit in memory.
package board

import (
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

// MaxCols is the limit on a row that is held in memory.
const MaxCols = 1 << 26

// A Board is a matrix with at least one cell.
type Board interface {
	Size() (rows, cols int)
	// Seekable reports whether From may be called for any row, more than once
	// and concurrently. If not, it is called once, for row 0.
	Seekable() bool
	From(row int) Reader
}

// Measured is a Board that knows its greatest absolute value without being read.
type Measured interface {
	Board
	Magnitude() uint64
}

// A Reader returns the next row, which is valid until the next call.
type Reader func() (Cells, error)

// Bounds returns the grid that b covers.
func Bounds(b Board) geom.Rect {
	rows, cols := b.Size()
	return geom.Rect{Bottom: rows, Right: cols}
}

// CheckSize returns an error if a board of this size is past a limit.
func CheckSize(rows, cols int) error {
	switch {
	case cols > MaxCols:
		return fmt.Errorf("the board has %d columns, past the limit of 2^26", cols)
	case rows > geom.MaxEdge:
		return fmt.Errorf("the board has %d rows, past the limit of 2^30", rows)
	}
	return nil
}

// Cells is a run of cells in one of two widths; the other slice is nil.
type Cells struct {
	Narrow []int32
	Wide   []int64
}

// CellsOf wraps cells without copying.
func CellsOf[T kernel.Lane](cells []T) Cells {
	narrow, _ := any(cells).([]int32)
	long, _ := any(cells).([]int64)
	return Cells{narrow, long}
}

func (c Cells) Len() int { return len(c.Narrow) + len(c.Wide) }

// Slice returns n cells, starting at first.
func (c Cells) Slice(first, n int) Cells {
	if c.Narrow != nil {
		return Cells{Narrow: c.Narrow[first : first+n]}
	}
	return Cells{Wide: c.Wide[first : first+n]}
}

// Magnitude returns the greatest absolute value.
func (c Cells) Magnitude() uint64 {
	if c.Narrow != nil {
		return magnitude(c.Narrow)
	}
	return magnitude(c.Wide)
}

func magnitude[T kernel.Lane](cells []T) uint64 {
	least, greatest := kernel.Extremes(cells)
	return max(geom.Magnitude(int64(least)), geom.Magnitude(int64(greatest)))
}

// Sum returns that of 1 to 2²⁶ cells, none of which is the least int64.
func (c Cells) Sum() wide.Int {
	if c.Narrow != nil {
		return kernel.Summarise(c.Narrow).Sum
	}
	return kernel.Summarise(c.Wide).Sum
}

// As returns the cells in lanes of type T, which they must fit. If that takes a
// copy, it is made in scratch.
func As[T kernel.Lane](c Cells, scratch *[]T) []T {
	if same, _ := any(c.Narrow).([]T); same != nil {
		return same
	}
	if same, _ := any(c.Wide).([]T); same != nil {
		return same
	}
	*scratch = pages.Resize(*scratch, c.Len())
	if to := CellsOf(*scratch); to.Narrow != nil {
		kernel.Narrow(to.Narrow, c.Wide)
	} else {
		widen(to.Wide, c.Narrow)
	}
	return *scratch
}

func widen(to []int64, from []int32) {
	to = to[:len(from)]
	for i, cell := range from {
		to[i] = int64(cell)
	}
}

// Matrix is a Board over rows that the caller holds.
type Matrix [][]int64

func (m Matrix) Size() (rows, cols int) { return len(m), len(m[0]) }
func (m Matrix) Seekable() bool         { return true }

func (m Matrix) From(row int) Reader {
	return func() (Cells, error) {
		row++
		return Cells{Wide: m[row-1]}, nil
	}
}

// Filled returns a matrix whose every cell is fill.
func Filled(rows, cols int, fill int64) Matrix {
	cells := slices.Repeat([]int64{fill}, rows*cols)
	return slices.Collect(slices.Chunk(cells, cols))
}

// Load copies b into memory. It grows with the rows, as a file may declare more than it has.
func Load(b Board) (m Matrix, err error) {
	rows, _ := b.Size()
	var scratch []int64
	for next := b.From(0); len(m) < rows; {
		cells, err := next()
		if err != nil {
			return nil, err
		}
		m = append(m, slices.Clone(As(cells, &scratch)))
	}
	return m, nil
}
