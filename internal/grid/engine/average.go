package engine

import (
	"context"
	"sort"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/board"
)

// Averages cuts the grid into rows × cols tiles of whole cells, as evenly as can
// be, and returns the mean of each, row after row. There must be no more tiles
// than cells either way. Sums are exact, so a tile of zeros is exactly 0.
func (g *Grid) Averages(ctx context.Context, rows, cols int) ([]float64, error) {
	means := pages.Make[float64](rows * cols)[:0]
	if rows*cols == g.Bounds().Cells() && cols <= board.MaxCols && g.choice != bySparse {
		err := g.EachRow(ctx, func(_ int, cells []int64) error {
			row := means[len(means):][:cols]
			for c, cell := range cells {
				row[c] = float64(cell)
			}
			means = means[:len(means)+cols]
			return nil
		})
		return means, err
	}
	ys, xs := cuts(g.Bounds().Rows(), rows), cuts(g.Bounds().Cols(), cols)
	addTileRow := func(sums []wide.Int) {
		r := len(means) / cols
		for c, sum := range sums[:cols] {
			means = append(means, sum.Float()/float64((ys[r+1]-ys[r])*(xs[c+1]-xs[c])))
		}
	}
	sumTiles := g.sumTilesByRows
	isVast := g.start.Board == nil && g.dense == nil && g.Bounds().Cells() > 16*rows*cols
	if g.choice == bySparse || (g.choice == cheapest && isVast) {
		sumTiles = g.sumTilesByPatches
	}
	err := sumTiles(ctx, ys, xs, addTileRow)
	return means, err
}

// cuts returns the edges of the tiles along one side.
func cuts(cells, tiles int) []int {
	edges := make([]int, tiles+1)
	for i := range edges {
		edges[i] = i * cells / tiles
	}
	return edges
}

func (g *Grid) sumTilesByRows(ctx context.Context, ys, xs []int, emit func([]wide.Int)) error {
	sums := make([]wide.Int, len(xs)-1)
	return g.EachRow(ctx, func(row int, cells []int64) error {
		for c, sum := range sums {
			for _, cell := range cells[xs[c]:xs[c+1]] {
				sum = sum.Add(wide.Of(cell))
			}
			sums[c] = sum
		}
		if row-g.Bounds().Top+1 == ys[1] {
			emit(sums)
			clear(sums)
			ys = ys[1:]
		}
		return nil
	})
}

// sumTilesByPatches takes O(K log tiles + tiles), whatever the area. A mark
// covers all that lies below and right of it: part of its own tile's height, and
// all of each tile's further down, and likewise across. So a tile's sum is
//
//	own + width·Σleft + height·Σabove + width·height·Σabove-left
//
// where each mark is weighted by the parts of its own tile that it covers.
func (g *Grid) sumTilesByPatches(ctx context.Context, ys, xs []int, emit func([]wide.Int)) error {
	type weights struct {
		own, across, down wide.Int
		whole             int64
	}
	cols := len(xs) - 1
	tiles := make([]weights, (len(ys)-1)*cols)
	mark := func(y, x tilePosition, v int64) {
		if y.rest > 0 && x.rest > 0 {
			t, across := &tiles[y.tile*cols+x.tile], wide.Of(v).Mul(y.rest)
			t.own = t.own.Add(across.Mul(x.rest))
			t.across = t.across.Add(across)
			t.down = t.down.Add(wide.Of(v).Mul(x.rest))
			t.whole += v
		}
	}
	mark(locate(ys, 0), locate(xs, 0), g.start.Fill)
	for p := range g.Patches() {
		r := p.Rect().Within(g.Bounds())
		top, bottom := locate(ys, r.Top), locate(ys, r.Bottom)
		left, right := locate(xs, r.Left), locate(xs, r.Right)
		mark(top, left, p.Value)
		mark(top, right, -p.Value)
		mark(bottom, left, -p.Value)
		mark(bottom, right, p.Value)
	}
	above, sums := make([]weights, cols), make([]wide.Int, cols)
	for r := range len(ys) - 1 {
		var left wide.Int
		var aboveLeft int64
		for c, t := range tiles[r*cols:][:cols] {
			height, width := uint64(ys[r+1]-ys[r]), uint64(xs[c+1]-xs[c])
			beside := left.Mul(width).Add(above[c].down.Mul(height))
			sums[c] = t.own.Add(beside).Add(wide.Of(aboveLeft).Mul(width * height))
			left = left.Add(t.across)
			aboveLeft += above[c].whole
			above[c].down = above[c].down.Add(t.down)
			above[c].whole += t.whole
		}
		emit(sums)
	}
	return ctx.Err()
}

// tilePosition is a position along one side: its tile, and the cells from it to that
// tile's end, which is 0 only at the grid's far edge.
type tilePosition struct {
	tile int
	rest uint64
}

func locate(edges []int, position int) tilePosition {
	end := min(sort.SearchInts(edges, position+1), len(edges)-1)
	return tilePosition{end - 1, uint64(edges[end] - position)}
}
