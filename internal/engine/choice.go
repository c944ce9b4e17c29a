package engine

import (
	"math"

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/engine/sparse"
)

// choice lets tests and benchmarks overrule useSparse.
type choice int

const (
	cheapest choice = iota
	byRows
	bySparse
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

// plane hands the grid to the sparse engine.
func (g *Grid) plane() sparse.Plane {
	return sparse.Plane{
		Bounds: g.Bounds(), Fill: g.start.Fill, Patches: g.Patches(), Len: g.log.len,
		Threads: g.threads(), Report: g.report,
	}
}
