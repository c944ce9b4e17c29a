package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Sums returns the sum of each region. A region is empty or lies within the bounds,
// and its value is not used. A board is read once.
func (g *Grid) Sums(ctx context.Context, regions []geom.Patch) ([]wide.Int, error) {
	if len(regions)+g.log.len >= 1<<30 {
		return nil, fmt.Errorf("%w: there are more rectangles and regions than the limit of 2^30", ErrTooLarge)
	}
	// These are in units of one cell of a pass.
	const perRow, perRectangle = 16, 128
	cells, rectangles := g.Bounds().Cells(), g.log.len+len(regions)
	isVast := g.choice == cheapest && cells+perRow*g.Bounds().Rows() > perRectangle*rectangles
	isLogAlone := g.start.Board == nil && g.dense == nil
	switch {
	case g.useOverlaps(regions):
		return g.sumsByOverlaps(ctx, regions)
	case isLogAlone && (isVast || g.choice == bySparse || g.Bounds().Cols() > board.MaxCols):
		return g.plane().Sums(ctx, regions)
	case g.sumsFit() && cells <= min(8*len(regions), maxTableCells):
		return g.sumsByTable(ctx, regions)
	case g.useSlices(regions):
		return g.sumsBySlices(ctx, regions)
	}
	return g.sumsByRows(ctx, regions)
}

// sumsBySlices adds up the cells of each region as the rows go by, on all threads.
func (g *Grid) sumsBySlices(ctx context.Context, regions []geom.Patch) ([]wide.Int, error) {
	inBands := make([][]wide.Int, g.bands())
	for band := range inBands {
		inBands[band] = make([]wide.Int, len(regions))
	}
	err := g.pass(ctx, len(inBands), func(band, index int, r row) error {
		cells, sums := r.cells(), inBands[band]
		for i := range regions {
			region := regions[i].Rect().Within(g.Bounds())
			if region.Top <= index && index < region.Bottom && !region.Empty() {
				sums[i] = sums[i].Add(cells.Slice(region.Left, region.Cols()).Sum())
			}
		}
		return nil
	})
	for _, sums := range inBands[1:] {
		for i, sum := range sums {
			inBands[0][i] = inBands[0][i].Add(sum)
		}
	}
	return inBands[0], err
}

// sumsByTable spares many regions on a small grid the sorting that sumsByRows needs.
func (g *Grid) sumsByTable(ctx context.Context, regions []geom.Patch) ([]wide.Int, error) {
	table, err := g.Table(ctx)
	if err != nil {
		return nil, err
	}
	sums := pages.Make[wide.Int](len(regions))
	for i := range regions {
		sums[i] = wide.Of(table.Sum(regions[i].Rect()))
	}
	return sums, nil
}

// sumsByRows keeps the total of each column so far. A region is the totals of its
// columns at its bottom edge, less those at its top.
func (g *Grid) sumsByRows(ctx context.Context, regions []geom.Patch) ([]wide.Int, error) {
	bounds := g.Bounds()
	var edges []uint64 // the rows above each, then its region
	for i := range regions {
		if r := regions[i].Rect(); !r.Empty() {
			r = r.Within(bounds)
			edges = append(edges, uint64(r.Top)<<32|uint64(i), uint64(r.Bottom)<<32|uint64(i))
		}
	}
	slices.Sort(edges)
	for len(edges) > 0 && edges[0]>>32 == 0 {
		edges = edges[1:]
	}
	sums := make([]wide.Int, len(regions))
	var totals, before []wide.Int
	err := g.EachRow(ctx, func(row int, cells []int64) error {
		if totals == nil {
			totals, before = make([]wide.Int, len(cells)), make([]wide.Int, len(cells)+1)
		}
		for c, cell := range cells {
			totals[c] = totals[c].Add(wide.Of(cell))
		}
		isDue := func() bool { return len(edges) > 0 && int(edges[0]>>32) == row+1-bounds.Top }
		if isDue() {
			for c, total := range totals {
				before[c+1] = before[c].Add(total)
			}
		}
		for ; isDue(); edges = edges[1:] {
			i := uint32(edges[0])
			r := regions[i].Rect().Within(bounds)
			sums[i] = before[r.Right].Sub(before[r.Left]).Sub(sums[i]) // the top's is there by the time of the bottom
		}
		return nil
	})
	return sums, err
}
