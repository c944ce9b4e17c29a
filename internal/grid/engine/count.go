package engine

import (
	"context"
	"fmt"

	"github.com/rectsum/rectsum/internal/grid/board"
)

// Count returns the number of cells with a value in [lo, hi].
func (g *Grid) Count(ctx context.Context, lo, hi int64) (int64, error) {
	if g.useSparse() {
		return g.plane().Count(ctx, lo, hi)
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
func (g *Grid) EachRow(ctx context.Context, visit func(row int, cells []int64) error) error {
	if cols := g.Bounds().Cols(); cols > board.MaxCols {
		return fmt.Errorf("%w: rows of %d columns are past the limit of 2^26", ErrTooLarge, cols)
	}
	return g.eachRow(ctx, visit)
}

func (g *Grid) eachRow(ctx context.Context, visit func(row int, cells []int64) error) error {
	var scratch []int64
	return g.pass(ctx, 1, func(_, index int, r row) error {
		return visit(g.Bounds().Top+index, board.As(r.cells(), &scratch))
	})
}
