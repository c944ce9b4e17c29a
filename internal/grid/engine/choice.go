package engine

import (
	"math"

	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine/sparse"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// choice lets tests and benchmarks overrule useSparse.
type choice int

const (
	cheapest choice = iota
	byRows
	bySparse
	byOverlaps
)

// A difference array of up to smallCells costs so little that it is made as soon
// as more than fewPatches come.
const (
	smallCells = 1 << 21
	fewPatches = 1 << 10
)

// longestLog returns the number of patches past which a difference array serves better.
func (g *Grid) longestLog() int {
	bounds := g.start.Bounds
	cells := (bounds.Rows() + 1) * (bounds.Cols() + 1)
	asLargeAsArray := cells / (patchBytes / 8)
	switch {
	case g.options.KeepLog || bounds.Empty():
		return math.MaxInt
	case cells <= smallCells && !g.options.OneOfMany:
		return min(fewPatches, asLargeAsArray)
	}
	return asLargeAsArray
}

// isUniform reports whether every cell is known to hold the fill.
func (g *Grid) isUniform() bool {
	return g.start.Board == nil && g.dense == nil && g.log.len == 0 && g.choice == cheapest
}

// useSparse weighs a pass against the sparse engine, in units of one cell of a
// pass. BenchmarkChoice measures the constants.
func (g *Grid) useSparse() bool {
	if g.start.Board != nil || g.dense != nil || g.choice == byRows {
		return false
	}
	const perRow, perCol, perPatch, perCrossing = 128, 8, 2048, 16
	rows, cols, k := float64(g.Bounds().Rows()), float64(g.Bounds().Cols()), float64(g.log.len)
	crossings := min(math.Sqrt(k), rows, cols) // a thin grid cannot be cut more often than it has cells
	passCost := rows*cols + perRow*rows + perCol*cols
	return g.choice == bySparse || cols > board.MaxCols || passCost > k*(perPatch+perCrossing*crossings)
}

// The costs of sums, in units of one cell of a pass. BenchmarkSums measures them.
const (
	perOverlap = 8    // of one region with one patch
	perSlice   = 64   // of one region in one row
	perEdges   = 64   // of a patch, in a sweep
	perItem    = 1024 // patch or region, in the sparse engine
)

// wholeLog returns every patch, or nil if some are only in the difference array.
func (g *Grid) wholeLog() *patchLog {
	if g.dense != nil {
		return g.folded
	}
	return &g.log
}

// slicingCost is that of adding up the cells of each region, row by row.
func slicingCost(regions []geom.Patch, limit float64) (cost float64) {
	for i := 0; i < len(regions) && cost <= limit; i++ {
		r := regions[i].Rect()
		cost += float64(r.Rows()) * float64(perSlice+r.Cols())
	}
	return cost
}

// useOverlaps weighs a look at each patch for each region against the other ways. A board that
// has not been measured must be read whole, since any of its rows may overflow.
func (g *Grid) useOverlaps(regions []geom.Patch) bool {
	log, start := g.wholeLog(), g.start.Board
	if log == nil || !g.measured || (start != nil && !start.Seekable()) {
		return false
	}
	if g.choice != cheapest {
		return g.choice == byOverlaps
	}
	k, q := float64(log.len), float64(len(regions))
	cost := perOverlap * k * q
	others := float64(g.Bounds().Cells()) + perSlice*(float64(g.Bounds().Rows())+q) + perEdges*float64(g.log.len)
	if start != nil {
		cost += slicingCost(regions, others)
	} else if g.dense == nil {
		others = min(others, perItem*(k+q))
	}
	return cost <= others
}

// useSlices reports whether the regions cover so little that the totals of all columns are not worth keeping.
func (g *Grid) useSlices(regions []geom.Patch) bool {
	const perTotal = 4
	totals := perTotal * float64(g.Bounds().Cells())
	looks := perOverlap * float64(len(regions)) * float64(g.Bounds().Rows())
	return g.Bounds().Cols() <= board.MaxCols && looks+slicingCost(regions, totals) <= totals
}

// plane hands the grid to the sparse engine.
func (g *Grid) plane() sparse.Plane {
	return sparse.Plane{
		Bounds: g.Bounds(), Fill: g.start.Fill, Patches: g.Patches(), Len: g.log.len,
		Threads: g.threads(), Report: g.report,
	}
}
