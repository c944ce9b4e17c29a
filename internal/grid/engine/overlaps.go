// A few regions need no grid. Each patch adds its value once for each cell that it shares with a
// region, and the start adds those of its own cells that the region covers.

package engine

import (
	"context"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

func (g *Grid) sumsByOverlaps(ctx context.Context, regions []geom.Patch) ([]wide.Int, error) {
	sums := make([]wide.Int, len(regions))
	chunks := g.wholeLog().chunks()
	for i, region := range regions {
		if err := g.report(ctx, float64(i)/float64(len(regions))); err != nil {
			return nil, err
		}
		if region.Rect().Empty() {
			continue
		}
		sum, err := g.startIn(ctx, region.Rect())
		if err != nil {
			return nil, err
		}
		for _, chunk := range chunks {
			sum = sum.Add(overlaps(chunk, region))
		}
		sums[i] = sum
	}
	return sums, ctx.Err()
}

// overlaps branches, as most patches miss a small region, and most meet a large one.
func overlaps(patches []geom.Patch, region geom.Patch) (sum wide.Int) {
	for i := range patches {
		p := &patches[i]
		rows := int(min(p.Bottom, region.Bottom)) - int(max(p.Top, region.Top))
		cols := int(min(p.Right, region.Right)) - int(max(p.Left, region.Left))
		if rows|cols >= 0 {
			sum = sum.Add(wide.Of(p.Value).Mul(uint64(rows * cols)))
		}
	}
	return sum
}

// startIn returns the sum of the starting values in a region.
func (g *Grid) startIn(ctx context.Context, region geom.Rect) (sum wide.Int, err error) {
	const rowsPerLook = 256
	if g.start.Board == nil {
		return wide.Of(g.start.Fill).Mul(uint64(region.Cells())), nil
	}
	region = region.Within(g.Bounds())
	next := g.start.Board.From(region.Top)
	for row := range region.Rows() {
		cells, err := next()
		if err == nil && row%rowsPerLook == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return sum, err
		}
		sum = sum.Add(cells.Slice(region.Left, region.Cols()).Sum())
	}
	return sum, nil
}
