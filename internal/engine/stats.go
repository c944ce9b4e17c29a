package engine

import (
	"context"
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/engine/kernel"
	"github.com/rectsum/rectsum/internal/wide"
)

// Stats describes the cells of a grid.
type Stats struct {
	Min, Max       int64
	MaxRow, MaxCol int // the first greatest cell in reading order
	Sum            wide.Int
	Positive       int64 // cells above zero, if asked for
	Histogram      []Bin // if asked for
}

// Extras are the parts of Stats that can cost more than the rest.
type Extras struct{ Positive, Histogram bool }

// Stats reads the grid once, since a board may be a pipe.
func (g Grid) Stats(ctx context.Context, extras Extras) (Stats, error) {
	if g.useSparse() {
		return g.sparseStats(ctx, extras)
	}
	parts := make([]Stats, g.bands())
	var tallies tallies
	if extras.Histogram {
		tallies = newTallies(len(parts), g.bounds.Cells())
	}
	for i := range parts {
		parts[i] = Stats{Min: math.MaxInt64, Max: math.MinInt64}
	}
	err := g.pass(ctx, len(parts), func(band, index int, r row) error {
		var t *tally
		if extras.Histogram {
			t = tallies[band]
		}
		cells := r.cells()
		if cells.Narrow != nil {
			return addRow(&parts[band], t, index, cells.Narrow)
		}
		return addRow(&parts[band], t, index, cells.Wide)
	})
	if err != nil {
		return Stats{}, err
	}
	s := parts[0]
	for _, part := range parts[1:] {
		if part.Max > s.Max {
			s.Max, s.MaxRow, s.MaxCol = part.Max, part.MaxRow, part.MaxCol
		}
		s.Min, s.Sum, s.Positive = min(s.Min, part.Min), s.Sum.Add(part.Sum), s.Positive+part.Positive
	}
	s.MaxRow, s.MaxCol = g.bounds.Top+s.MaxRow, g.bounds.Left+s.MaxCol
	s.Histogram, err = tallies.bins()
	return s, err
}

func addRow[T kernel.Lane](s *Stats, t *tally, row int, cells []T) error {
	least, greatest := kernel.Extremes(cells)
	if s.Min = min(s.Min, int64(least)); int64(greatest) > s.Max {
		s.Max, s.MaxRow, s.MaxCol = int64(greatest), row, slices.Index(cells, greatest)
	}
	// The halves of 2²⁶ cells cannot overflow, so only their totals need 128 bits.
	var upper, lower, positive int64
	for _, cell := range cells {
		upper += int64(cell) >> 32
		lower += int64(uint32(cell))
		positive -= -int64(cell) >> 63
	}
	s.Sum = s.Sum.Add(wide.Of(upper).Mul(1 << 32)).Add(wide.Of(lower))
	s.Positive += positive
	if t == nil {
		return nil
	}
	for _, cell := range cells {
		if err := t.add(int64(cell), 1); err != nil {
			return err
		}
	}
	return nil
}

func (g Grid) sparseStats(ctx context.Context, extras Extras) (s Stats, err error) {
	plane, err := g.plane()
	if err != nil {
		return s, err
	}
	s.Sum = wide.Of(g.Fill).Mul(uint64(g.bounds.Cells()))
	for p := range g.Patches() {
		s.Sum = s.Sum.Add(wide.Of(p.Value).Mul(uint64(p.Rect().Cells())))
	}
	e, err := plane.Extremes(ctx)
	if err != nil {
		return s, err
	}
	s.Min, s.Max, s.MaxRow, s.MaxCol = e.Min, e.Max, e.MaxRow, e.MaxCol
	if extras.Positive {
		if s.Positive, err = plane.Count(ctx, 1, math.MaxInt64); err != nil {
			return s, err
		}
	}
	if extras.Histogram {
		tallies := newTallies(plane.Threads, g.bounds.Cells())
		err = plane.EachValue(ctx, func(thread int, value, cells int64) error { return tallies[thread].add(value, cells) })
		if err == nil {
			s.Histogram, err = tallies.bins()
		}
	}
	return s, err
}
