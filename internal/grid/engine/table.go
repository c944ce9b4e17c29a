package engine

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

const maxTableCells = 1 << 28

var errTableOverflow = fmt.Errorf("%w, or the sum of a region", ErrOverflow)

// Table holds for each cell the sum of those at or above and left of it. Four such
// sums give any region's, as four marks give a patch.
type Table struct {
	bounds geom.Rect
	sums   []int64
}

// Table takes O(K + cells). It fails if the cells of one sign add up to more than 64 bits hold.
func (g *Grid) Table(ctx context.Context) (*Table, error) {
	bounds := g.Bounds()
	if bounds.Cells() > maxTableCells {
		return nil, fmt.Errorf("%w: a table of %d cells is past the limit of 2^28", ErrTooLarge, bounds.Cells())
	}
	t := &Table{bounds, pages.Unset[int64](bounds.Cells())}
	fill := g.fillChecking
	if g.sumsFit() {
		fill = g.fillInBands
	}
	if err := fill(ctx, t); err != nil {
		return nil, err
	}
	return t, nil
}

// sumsFit reports whether the grid's bounds alone show that no sum of cells can pass 64 bits.
func (g *Grid) sumsFit() bool {
	over, greatest := bits.Mul64(g.magnitude+g.weight, uint64(g.Bounds().Cells()))
	return g.measured && over == 0 && greatest <= math.MaxInt64
}

func (t *Table) row(index int) []int64 { return t.sums[index*t.bounds.Cols():][:t.bounds.Cols()] }

// fillInBands lets each band start from zero, and then adds to its rows the last one above it.
func (g *Grid) fillInBands(ctx context.Context, t *Table) error {
	type progress struct {
		end            int
		above, scratch []int64
	}
	bands := make([]progress, g.bands())
	err := g.pass(ctx, len(bands), func(band, index int, r row) error {
		b := &bands[band]
		kernel.Cells(t.row(index), board.As(r.cells(), &b.scratch), nil, b.above)
		b.above, b.end = t.row(index), index+1
		return nil
	})
	for i := 1; i < len(bands) && err == nil; i++ {
		above := bands[i-1]
		parallel.Ranges(g.threads(), bands[i].end-above.end, func(first, end int) {
			for index := first; index < end; index++ {
				kernel.Add(t.row(above.end+index), above.above)
			}
		})
		err = ctx.Err()
	}
	return err
}

// fillChecking is the plain twin, which looks for an overflow at every cell.
func (g *Grid) fillChecking(ctx context.Context, t *Table) error {
	var gains, losses uint64
	var above []int64
	return g.eachRow(ctx, func(row int, cells []int64) error {
		sums := t.row(row - t.bounds.Top)
		var left int64
		for c, cell := range cells {
			gains += uint64(max(cell, 0))
			losses += uint64(max(-cell, 0))
			if gains|losses > math.MaxInt64 {
				return errTableOverflow
			}
			left += cell
			sums[c] = left
		}
		if above != nil {
			kernel.Add(sums, above)
		}
		above = sums
		return nil
	})
}

// Sum returns the sum of the part of r that is on the grid, in O(1).
func (t *Table) Sum(r geom.Rect) int64 {
	r = r.Intersect(t.bounds)
	if r.Empty() {
		return 0
	}
	r = r.Within(t.bounds)
	return t.before(r.Bottom, r.Right) - t.before(r.Top, r.Right) - t.before(r.Bottom, r.Left) + t.before(r.Top, r.Left)
}

// before returns the sum of the first rows of the first columns.
func (t *Table) before(rows, cols int) int64 {
	if rows == 0 || cols == 0 {
		return 0
	}
	return t.sums[(rows-1)*t.bounds.Cols()+cols-1]
}
