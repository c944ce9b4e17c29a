package rectsum

import (
	"context"
	"math/big"

	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Sums returns the exact sum of the cells in each region. A part off the grid adds
// nothing, and a reversed region gives a [*RectError]. For K rectangles and Q regions it
// takes O(K + cells + Q log Q), or O((K+Q) log(K+Q)) on a vast grid that started from a constant.
// A few regions take only O(K) each, plus their own cells if the grid started from a
// matrix, so it is cheap to ask between calls of Add.
func (g *Grid) Sums(ctx context.Context, regions []Rect) ([]*big.Int, error) {
	if g.Bounds() == (Rect{}) {
		return nil, errZeroGrid
	}
	inside := make([]geom.Patch, len(regions))
	for i, r := range regions {
		if err := r.checkOrder(); err != nil {
			return nil, err
		}
		if part := geom.Rect(r).Intersect(g.engine.Bounds()); !part.Empty() {
			inside[i] = part.With(0)
		}
	}
	sums, err := g.engine.Sums(ctx, inside)
	if err != nil {
		return nil, err
	}
	exact := make([]*big.Int, len(sums))
	for i, sum := range sums {
		exact[i] = sum.Big()
	}
	return exact, nil
}

// Table is a snapshot of a [Grid] that gives any cell, or the sum of any region, in
// O(1). It is safe for concurrent use. The zero Table has no cells.
type Table struct {
	table engine.Table
}

// Table returns a snapshot, which later calls of Add do not change. It takes O(K + cells)
// and 8 bytes a cell. More than 2²⁸ cells give [ErrTooLarge], and [ErrOverflow] means that
// the cells of one sign add up to more than 2⁶³−1, so that a sum could pass 64 bits.
func (g *Grid) Table(ctx context.Context) (*Table, error) {
	if g.Bounds() == (Rect{}) {
		return nil, errZeroGrid
	}
	table, err := g.engine.Table(ctx)
	if err != nil {
		return nil, err
	}
	return &Table{*table}, nil
}

// At returns the cell at row and col, or 0 off the grid, in O(1).
func (t *Table) At(row, col int) int64 {
	return t.Sum(Rect{row, col, row + 1, col + 1}) // an edge that wraps makes it reversed
}

// Sum returns the sum of the cells of r that lie within the grid, or 0 if r is
// reversed. It takes O(1) and allocates nothing.
func (t *Table) Sum(r Rect) int64 {
	if t == nil {
		return 0
	}
	return t.table.Sum(geom.Rect(r))
}
