package rectsum

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Rect is rows Top to Bottom-1 of columns Left to Right-1. Unlike image.Rect, its
// corners are never swapped: a reversed Rect is an error.
type Rect struct{ Top, Left, Bottom, Right int }

// RectOf returns the pixels of an image's rectangle, in O(1): y is the row and x the column.
func RectOf(r image.Rectangle) Rect {
	return Rect{Top: r.Min.Y, Left: r.Min.X, Bottom: r.Max.Y, Right: r.Max.X}
}

func (r Rect) checkOrder() error {
	if r.Bottom < r.Top || r.Right < r.Left {
		return &RectError{r, fmt.Errorf("%w: its corners are reversed", ErrInvalid)}
	}
	return nil
}

// Grid is a matrix of integers to which rectangles are added. Reading does not
// consume it, so more may follow. Reads may run at the same time as each other,
// but not as Add. Make one with [New], [NewFilled] or [FromMatrix].
type Grid struct {
	engine *engine.Grid
}

// Stats describes the cells of a Grid.
type Stats struct {
	Min, Max       int64
	MaxRow, MaxCol int // the first cell, in reading order, that holds Max
	Sum            *big.Int
}

var errZeroGrid = fmt.Errorf("%w: a Grid must come from New, NewFilled or FromMatrix", ErrInvalid)

// New returns a grid of zeros, in O(1). The bounds must hold at least one cell
// and have every edge within ±2³⁰; Top and Left may be negative.
func New(bounds Rect) (*Grid, error) { return NewFilled(bounds, 0) }

// NewFilled is like [New], but every cell starts at v.
func NewFilled(bounds Rect, v int64) (*Grid, error) {
	r := geom.Rect(bounds)
	switch {
	case r.Empty():
		return nil, &RectError{bounds, fmt.Errorf("%w: a grid needs at least one cell", ErrInvalid)}
	case r.Intersect(geom.Plane) != r:
		return nil, &RectError{bounds, fmt.Errorf("%w: the edges of a grid lie within ±2^30", ErrTooLarge)}
	}
	return newGrid(engine.Start{Bounds: r, Fill: v})
}

// FromMatrix returns a grid that starts as a copy of cells, with its first cell
// at (0, 0). The rows must be equally long, with 1 to 2²⁶ cells. The copy takes
// O(cells), and 4 bytes a cell if they all fit in 32 bits.
func FromMatrix[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](cells [][]T) (*Grid, error) {
	if err := checkMatrix(cells); err != nil {
		return nil, err
	}
	return newGrid(engine.OnBoard(board.Copy(cells)))
}

func checkMatrix[T any](cells [][]T) error {
	if len(cells) == 0 || len(cells[0]) == 0 {
		return fmt.Errorf("%w: the board has no cells", ErrInvalid)
	}
	for r, row := range cells {
		if len(row) != len(cells[0]) {
			const ragged = "%w: board[%d] has %d cells, but board[0] has %d"
			return fmt.Errorf(ragged, ErrInvalid, r, len(row), len(cells[0]))
		}
	}
	if err := board.CheckSize(len(cells), len(cells[0])); err != nil {
		return fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	return nil
}

func newGrid(start engine.Start) (*Grid, error) {
	g, err := engine.New(start, engine.Options{SumsOften: true})
	if err != nil {
		return nil, err
	}
	return &Grid{g}, nil
}

// Bounds returns the cells that the grid covers.
func (g *Grid) Bounds() Rect {
	if g == nil || g.engine == nil {
		return Rect{}
	}
	return Rect(g.engine.Bounds())
}

// Add adds v to every cell of r that lies within the grid, in amortised O(1).
// It returns a [*RectError], and leaves the grid as it was, if r is reversed
// ([ErrInvalid]) or a cell could then exceed 64 bits ([ErrOverflow]).
func (g *Grid) Add(r Rect, v int64) error {
	if g.Bounds() == (Rect{}) {
		return errZeroGrid
	}
	if err := r.checkOrder(); err != nil {
		return err
	}
	inside := geom.Rect(r).Intersect(g.engine.Bounds())
	if inside.Empty() {
		return nil
	}
	if _, err := g.engine.Add([]geom.Patch{inside.With(v)}); err != nil {
		return &RectError{r, err}
	}
	return nil
}

// Count returns the number of cells with a value in [min, max], which is 0 if
// min > max. For K rectangles it takes O(K + cells), or O(K^1.5) if that is less
// and the grid started from a constant.
func (g *Grid) Count(ctx context.Context, min, max int64) (int64, error) {
	if g.Bounds() == (Rect{}) {
		return 0, errZeroGrid
	}
	return g.engine.Count(ctx, min, max)
}

// Stats returns the extremes and the exact sum. It takes O(K + cells), or
// O(K log K) on a vast grid that started from a constant.
func (g *Grid) Stats(ctx context.Context) (Stats, error) {
	if g.Bounds() == (Rect{}) {
		return Stats{}, errZeroGrid
	}
	s, err := g.engine.Stats(ctx, engine.Extras{})
	if err != nil {
		return Stats{}, err
	}
	return Stats{s.Min, s.Max, s.MaxRow, s.MaxCol, s.Sum.Big()}, nil
}

// EachRow calls visit with each row from the top down, in O(K + cells), and
// returns the first error from it. The row is in grid coordinates, and cells[0]
// is in column Bounds().Left. The slice is reused after the call, and visit must
// not call Add. A grid more than 2²⁶ columns wide gives [ErrTooLarge].
func (g *Grid) EachRow(ctx context.Context, visit func(row int, cells []int64) error) error {
	switch {
	case g.Bounds() == (Rect{}):
		return errZeroGrid
	case visit == nil:
		return fmt.Errorf("%w: visit is nil", ErrInvalid)
	}
	return g.engine.EachRow(ctx, visit)
}
