package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"

	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/engine/sparse"
	"github.com/rectsum/rectsum/internal/geom"
)

// ErrTooLarge means that a request is past one of the documented limits.
var ErrTooLarge = errors.New("too large")

// Grid is a Pile with bounds, laid over starting values. Reading changes
// neither, so reads may run concurrently.
type Grid struct {
	*Pile
	Board board.Board // of the Pile's size; nil for a constant start
	Fill  int64       // that constant; 0 with a Board

	Threads  int                    // 0 for one a CPU
	Progress func(fraction float64) // may be nil; called from any goroutine

	choice choice
}

// choice lets tests and benchmarks overrule useSparse.
type choice int

const (
	cheapest choice = iota
	byRows
	bySparse
)

// useSparse weighs a pass against the sparse engine, in units of one cell of a
// pass. BenchmarkChoice measures the constants.
func (g Grid) useSparse() bool {
	if g.Board != nil || g.dense != nil || g.choice == byRows {
		return false
	}
	const perRow, perCol, perPatch, perCrossing = 128, 8, 2048, 16
	rows, cols, k := float64(g.bounds.Rows()), float64(g.bounds.Cols()), float64(g.logged)
	return g.choice == bySparse || cols > board.MaxCols ||
		rows*cols+perRow*rows+perCol*cols > k*(perPatch+perCrossing*math.Sqrt(k))
}

// plane hands the grid to the sparse engine.
func (g Grid) plane() (sparse.Plane, error) {
	if !g.Fits(g.fillMagnitude()) {
		return sparse.Plane{}, ErrOverflow
	}
	return sparse.Plane{
		Bounds: g.bounds, Fill: g.Fill, Patches: g.Patches(), Len: g.logged,
		Threads: g.threads(), Report: g.report,
	}, nil
}

func (g Grid) fillMagnitude() uint64 { return geom.Magnitude(g.Fill) }

func (g Grid) threads() int { return cmp.Or(g.Threads, runtime.GOMAXPROCS(0)) }

// report tells how far the work is, and returns an error if it should stop.
func (g Grid) report(ctx context.Context, fraction float64) error {
	if g.Progress != nil {
		g.Progress(fraction)
	}
	return ctx.Err()
}

// Count returns the number of cells with a value in [lo, hi].
func (g Grid) Count(ctx context.Context, lo, hi int64) (int64, error) {
	if g.useSparse() {
		plane, err := g.plane()
		if err != nil {
			return 0, err
		}
		return plane.Count(ctx, lo, hi)
	}
	counts := make([]struct {
		n int64
		_ [56]byte // a cache line for each band
	}, g.bands())
	err := g.pass(ctx, len(counts), func(band, _ int, r row) error {
		counts[band].n += int64(r.count(lo, hi))
		return nil
	})
	if err != nil {
		return 0, err
	}
	var total int64
	for _, count := range counts {
		total += count.n
	}
	return total, nil
}

// EachRow calls visit with each row from the top down, until it returns an
// error. The cells are valid during the call.
func (g Grid) EachRow(ctx context.Context, visit func(row int, cells []int64) error) error {
	var scratch []int64
	return g.pass(ctx, 1, func(_, index int, r row) error {
		return visit(g.bounds.Top+index, board.As(r.cells(), &scratch))
	})
}
