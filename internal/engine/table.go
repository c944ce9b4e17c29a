package engine

import (
	"context"
	"fmt"
	"math"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/kernel"
	"github.com/rectsum/rectsum/internal/pages"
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
	t := &Table{bounds, pages.Make[int64](bounds.Cells())}
	var gains, losses uint64
	var above []int64
	err := g.eachRow(ctx, func(row int, cells []int64) error {
		sums := t.sums[(row-bounds.Top)*len(cells):][:len(cells)]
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
	if err != nil {
		return nil, err
	}
	return t, nil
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
