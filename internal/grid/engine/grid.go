// Package engine adds up rectangles and reads the resulting grid.
//
// A Grid holds patches, and reads its starting values only when it is read
// itself, so a board can stream. Patches go to a log, which is folded into a
// difference array once that pays. Each read then picks the dense, sweep or
// sparse engine.
package engine

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"runtime"

	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

var (
	// ErrOverflow means that the largest starting magnitude plus the magnitudes
	// of all rectangles is past 2⁶³-1, so a cell could wrap.
	ErrOverflow = errors.New("overflow: the values together could take a cell past 64 bits")
	// ErrTooLarge means that a request is past one of the documented limits.
	ErrTooLarge = errors.New("too large")
)

// Start is a grid before any rectangle is added.
type Start struct {
	Bounds geom.Rect   // Empty while they are not known
	Board  board.Board // of the bounds' size, or nil if every cell starts at Fill
	Fill   int64
}

// OnBoard returns the Start that is b, with its first cell at (0, 0).
func OnBoard(b board.Board) Start { return Start{Bounds: board.Bounds(b), Board: b} }

// magnitude returns the greatest absolute value, unless only a read of the board can tell.
func (s Start) magnitude() (magnitude uint64, known bool) {
	if measured, ok := s.Board.(board.Measured); ok {
		return measured.Magnitude(), true
	}
	return geom.Magnitude(s.Fill), s.Board == nil
}

// Options change how a Grid works, and never what it holds.
type Options struct {
	Threads   int                    // 0 for one a CPU
	Progress  func(fraction float64) // may be nil; it is called from any goroutine
	KeepLog   bool                   // never fold, so that Patches yields every patch
	SumsOften bool                   // keep a short log after it is folded, for the sums of a few regions
	OneOfMany bool                   // there are many grids, so memory must grow with the patches and not with the cells
}

// Grid is patches laid over starting values. Reading changes neither, so reads
// may run concurrently.
type Grid struct {
	magnitude uint64 // of the starting values, as far as they are known
	weight    uint64 // the sum of the patches' magnitudes
	foldAbove int    // patches
	dense     *dense
	log       patchLog
	folded    *patchLog // all that dense holds, while it is worth keeping

	start    Start
	measured bool // false if each row of the board must be measured as it is read
	options  Options
	choice   choice
}

// New returns a grid with no patches. If its bounds are not known yet, SetStart
// must come before any read.
func New(start Start, options Options) (*Grid, error) {
	g := &Grid{options: options, log: patchLog{oneOfMany: options.OneOfMany}}
	if err := g.SetStart(start); err != nil {
		return nil, err
	}
	return g, nil
}

// SetStart gives the bounds and values that were not known to New. The bounds
// must hold every patch, past and future.
func (g *Grid) SetStart(start Start) error {
	magnitude, known := start.magnitude()
	if !g.fits(magnitude) {
		return ErrOverflow
	}
	g.start = start
	g.magnitude, g.measured = magnitude, known
	g.foldAbove = g.longestLog()
	return nil
}

func (g *Grid) Start() Start      { return g.start }
func (g *Grid) Bounds() geom.Rect { return g.start.Bounds }

// fits is the overflow rule, for cells that start at this magnitude.
func (g *Grid) fits(magnitude uint64) bool { return magnitude+g.weight <= math.MaxInt64 }

// Add adds patches, none of them empty, in amortised O(1) each. It stops before
// one that overflows and returns how many it added.
func (g *Grid) Add(patches []geom.Patch) (added int, err error) {
	weight, room := g.weight, math.MaxInt64-g.magnitude
	for i := range patches {
		sum := weight + geom.Magnitude(patches[i].Value)
		if sum > room {
			patches, err = patches[:i], ErrOverflow
			break
		}
		weight = sum
	}
	g.weight = weight
	if g.dense == nil && g.log.len+len(patches) > g.foldAbove {
		g.fold()
	}
	if g.dense != nil {
		g.dense.add(patches, g.weight)
		g.keepFolded(patches)
	} else {
		g.log.append(patches)
	}
	return len(patches), err
}

// Absorb moves in the patches of a grid with the same bounds, and recycles it.
func (g *Grid) Absorb(other *Grid) error {
	defer other.Recycle()
	if g.weight+other.weight > math.MaxInt64-g.magnitude {
		return ErrOverflow
	}
	if other.dense == nil {
		for _, chunk := range other.log.chunks() {
			_, _ = g.Add(chunk) // they fit
		}
		return nil
	}
	g.weight += other.weight
	if g.dense == nil {
		g.fold()
	}
	g.dense.absorbed = append(append(g.dense.absorbed, other.dense), other.dense.absorbed...)
	g.folded = nil
	other.dense.absorbed = nil
	other.dense = nil
	return nil
}

// Recycle empties a grid that is done with, and lets the next reuse its memory.
func (g *Grid) Recycle() {
	if g.dense != nil {
		g.dense.recycle()
	}
	*g = Grid{}
}

func (g *Grid) fold() {
	g.dense = newDense(g.Bounds(), g.weight)
	for _, chunk := range g.log.chunks() {
		g.dense.add(chunk, g.weight)
	}
	if g.options.SumsOften {
		g.folded = new(g.log)
	}
	g.log = patchLog{}
}

// keepFolded drops the log once a pass over the array is quicker than one over it.
func (g *Grid) keepFolded(patches []geom.Patch) {
	switch {
	case g.folded == nil:
	case (g.folded.len+len(patches))*perOverlap > g.Bounds().Cells():
		g.folded = nil
	default:
		g.folded.append(patches)
	}
}

// Patches yields the patches that have not been folded, in order.
func (g *Grid) Patches() iter.Seq[*geom.Patch] { return g.log.all() }

// Load copies the starting values into memory, having checked that no cell can overflow.
func (g *Grid) Load() ([][]int64, error) {
	if g.start.Board == nil {
		return board.Filled(g.Bounds().Rows(), g.Bounds().Cols(), g.start.Fill), nil
	}
	cells, err := board.Load(g.start.Board)
	for _, row := range cells {
		if !g.fits(board.CellsOf(row).Magnitude()) {
			return nil, ErrOverflow
		}
	}
	return cells, err
}

// Alone returns a view of g that reads on one thread and reports no progress, for
// reading many grids at once.
func (g *Grid) Alone() *Grid {
	view := *g
	view.options.Threads, view.options.Progress = 1, nil
	return &view
}

func (g *Grid) threads() int { return cmp.Or(g.options.Threads, runtime.GOMAXPROCS(0)) }

// report tells how far the work is, and returns an error if it should stop.
func (g *Grid) report(ctx context.Context, fraction float64) error {
	if g.options.Progress != nil {
		g.options.Progress(fraction)
	}
	return ctx.Err()
}
