// A pass takes the rows of a grid past a visitor, in parallel bands where the
// board allows. The dense and sweep engines differ only in how they step the
// live row. A band starts in 32-bit lanes if they are provably enough, and goes
// on in 64-bit lanes from the first row of the board that needs them.

package engine

import (
	"cmp"
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

// bandCells is the least work worth a thread. Tests lower it.
var bandCells = 1 << 21

// A stepper moves the live row down to row: it changes the live row itself, or
// returns marks for the kernel to add.
type stepper[T kernel.Lane] func(row int) (marks []T)

// row is the row that a pass has reached. A visitor calls exactly one of its
// methods, once, because either also adds the marks.
type row interface {
	count(lo, hi int64) int
	cells() board.Cells
}

// A visitor gets the rows of each band in order, counted from the grid's top.
type visitor func(band, index int, r row) error

// bands returns how many bands a reduction should use.
func (g *Grid) bands() int {
	if g.start.Board != nil && !g.start.Board.Seekable() {
		return 1
	}
	least := bandCells
	if !g.measured {
		least = max(1, bandCells/8) // rows cost more when they must be measured and converted
	}
	return max(1, min(g.threads(), g.Bounds().Rows(), g.Bounds().Cells()/least))
}

func (g *Grid) pass(ctx context.Context, bands int, visit visitor) error {
	rows := g.Bounds().Rows()
	var done atomic.Int64
	var group sync.WaitGroup
	errs := make([]error, bands)
	for i := range bands {
		b := band{grid: g, index: i, row: rows * i / bands, end: rows * (i + 1) / bands, visit: visit, done: &done}
		if i < bands-1 {
			group.Go(func() { errs[i] = b.run(ctx) })
		} else {
			errs[i] = b.run(ctx)
		}
	}
	group.Wait()
	return cmp.Or(errs...) // the topmost, so the message does not depend on timing
}

type band struct {
	grid            *Grid
	index, row, end int
	visit           visitor
	done            *atomic.Int64 // rows, over all bands

	read      board.Reader
	start     board.Cells // the board's current row
	magnitude uint64      // of the starting values, or of start alone if that is not known
}

func (b *band) run(ctx context.Context) error {
	b.magnitude = b.grid.magnitude
	if b.grid.start.Board != nil {
		b.read = b.grid.start.Board.From(b.row)
	}
	if err := cmp.Or(ctx.Err(), b.readBoard()); err != nil {
		return err
	}
	if err := visitRows[int32](ctx, b, math.MaxInt32); err != nil {
		return err
	}
	if err := visitRows[int64](ctx, b, math.MaxInt64); err != nil {
		return err
	}
	if b.row < b.end {
		return ErrOverflow
	}
	return nil
}

func (b *band) readBoard() (err error) {
	if b.read == nil || b.row == b.end {
		return nil
	}
	b.start, err = b.read()
	if err == nil && !b.grid.measured {
		b.magnitude = b.start.Magnitude()
	}
	return err
}

// visitRows goes on for as long as no cell can exceed greatest.
func visitRows[T kernel.Lane](ctx context.Context, b *band, greatest T) error {
	g := b.grid
	fits := func() bool { return b.row < b.end && b.magnitude+g.weight <= uint64(greatest) }
	if !fits() {
		return nil
	}
	cols := g.Bounds().Cols()
	r := &liveRow[T]{live: pages.Make[T](cols + 1)[:cols], greatest: greatest}
	r.live[0] = T(g.start.Fill)
	var step stepper[T]
	if g.dense != nil {
		step = denseSteps(g.dense, r.live, b.row)
	} else {
		step = sweepSteps(g, r.live, b.row, b.end)
	}
	var scratch []T
	rowsPerReport := 1 + 1<<20/(cols+64)
	for unreported := 0; fits(); unreported++ {
		if unreported == rowsPerReport {
			unreported = 0
			done := b.done.Add(int64(rowsPerReport))
			if err := g.report(ctx, float64(done)/float64(g.Bounds().Rows())); err != nil {
				return err
			}
		}
		r.marks = step(b.row)
		if b.read != nil {
			r.start = board.As(b.start, &scratch)
		}
		if err := b.visit(b.index, b.row, r); err != nil {
			return err
		}
		b.row++
		if err := b.readBoard(); err != nil {
			return err
		}
	}
	return nil
}

type liveRow[T kernel.Lane] struct {
	live, marks, start, out []T
	greatest                T
}

func (r *liveRow[T]) count(lo, hi int64) int {
	lo, hi = max(lo, -int64(r.greatest)), min(hi, int64(r.greatest))
	if lo > hi {
		lo, hi = -int64(r.greatest)-1, -int64(r.greatest)-1 // no cell is this low
	}
	return kernel.Count(r.live, r.marks, r.start, T(lo), T(hi))
}

func (r *liveRow[T]) cells() board.Cells {
	if r.out == nil {
		r.out = pages.Make[T](len(r.live))
	}
	kernel.Cells(r.out, r.live, r.marks, r.start)
	return board.CellsOf(r.out)
}
