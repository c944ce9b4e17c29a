package engine

import (
	"context"
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/kernel"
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
func (g *Grid) Stats(ctx context.Context, extras Extras) (Stats, error) {
	if g.isUniform() {
		return g.uniformStats(extras), ctx.Err()
	}
	if g.useSparse() {
		return g.sparseStats(ctx, extras)
	}
	bands := slices.Repeat([]Stats{{Min: math.MaxInt64, Max: math.MinInt64}}, g.bands())
	var histograms []histogram
	if extras.Histogram {
		histograms = g.newHistograms(len(bands))
	}
	err := g.pass(ctx, len(bands), func(band, index int, r row) error {
		var h *histogram
		if extras.Histogram {
			h = &histograms[band]
		}
		cells := r.cells()
		if cells.Narrow != nil {
			return addRow(&bands[band], h, index, cells.Narrow)
		}
		return addRow(&bands[band], h, index, cells.Wide)
	})
	if err != nil {
		return Stats{}, err
	}
	s := bands[0]
	for _, band := range bands[1:] {
		if band.Max > s.Max {
			s.Max, s.MaxRow, s.MaxCol = band.Max, band.MaxRow, band.MaxCol
		}
		s.Min = min(s.Min, band.Min)
		s.Sum = s.Sum.Add(band.Sum)
		s.Positive += band.Positive
	}
	s.MaxRow += g.Bounds().Top
	s.MaxCol += g.Bounds().Left
	s.Histogram, err = mergeHistograms(histograms)
	return s, err
}

// uniformStats is for the many groups that may have no boxes.
func (g *Grid) uniformStats(extras Extras) Stats {
	bounds, fill := g.Bounds(), g.start.Fill
	s := Stats{Min: fill, Max: fill, MaxRow: bounds.Top, MaxCol: bounds.Left}
	s.Sum = wide.Of(fill).Mul(uint64(bounds.Cells()))
	if fill > 0 {
		s.Positive = int64(bounds.Cells())
	}
	if extras.Histogram {
		s.Histogram = []Bin{{fill, int64(bounds.Cells())}}
	}
	return s
}

func addRow[T kernel.Lane](s *Stats, h *histogram, row int, cells []T) error {
	summary := kernel.Summarise(cells)
	if int64(summary.Greatest) > s.Max {
		s.Max, s.MaxRow, s.MaxCol = int64(summary.Greatest), row, slices.Index(cells, summary.Greatest)
	}
	s.Min = min(s.Min, int64(summary.Least))
	s.Sum = s.Sum.Add(summary.Sum)
	s.Positive += summary.Positive
	if h == nil {
		return nil
	}
	for _, cell := range cells {
		if err := h.add(int64(cell), 1); err != nil {
			return err
		}
	}
	return nil
}

func (g *Grid) sparseStats(ctx context.Context, extras Extras) (Stats, error) {
	plane := g.plane()
	e, err := plane.Extremes(ctx)
	if err != nil {
		return Stats{}, err
	}
	s := Stats{Min: e.Min, Max: e.Max, MaxRow: e.MaxRow, MaxCol: e.MaxCol}
	s.Sum = wide.Of(g.start.Fill).Mul(uint64(g.Bounds().Cells()))
	for p := range g.Patches() {
		s.Sum = s.Sum.Add(wide.Of(p.Value).Mul(uint64(p.Rect().Cells())))
	}
	if extras.Positive {
		s.Positive, err = plane.Count(ctx, 1, math.MaxInt64)
	}
	if err != nil || !extras.Histogram {
		return s, err
	}
	histograms := g.newHistograms(plane.Threads)
	err = plane.EachValue(ctx, func(thread int, value, cells int64) error {
		return histograms[thread].add(value, cells)
	})
	if err != nil {
		return Stats{}, err
	}
	s.Histogram, err = mergeHistograms(histograms)
	return s, err
}
