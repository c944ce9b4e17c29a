// Package figure draws a grid as a PNG.
package figure

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
)

const (
	// The longer side of the map has up to longSide pixels. The shorter is
	// stretched to shortSide, if it would be too thin to see.
	longSide  = 1024
	shortSide = 96
	maxCell   = 160 // pixels a side

	maxBareCells = 1 << 28
)

// Options says what to draw.
type Options struct {
	Bounds geom.Rect
	Extent *place.Extent // if set, the axes show the file's coordinates
	One    int64         // the cell value that stands for 1
	Log    bool
	Bare   bool // one pixel a cell and nothing else
}

// A Source returns the means of rows × cols tiles of the grid, row after row.
type Source func(rows, cols int) ([]float64, error)

// Write draws the grid.
func Write(out io.Writer, source Source, o Options) error {
	across, down := fit(o.Bounds.Cols(), o.Bounds), fit(o.Bounds.Rows(), o.Bounds)
	if o.Bare {
		if o.Bounds.Cells() > maxBareCells {
			return fmt.Errorf("the grid has %d cells, past the limit of 2^28 for --bare; without it they are averaged down", o.Bounds.Cells())
		}
		across, down = side{o.Bounds.Cols(), 1}, side{o.Bounds.Rows(), 1}
	}
	values, err := source(down.tiles, across.tiles)
	if err != nil {
		return err
	}
	for i := range values {
		values[i] /= float64(o.One)
	}
	t := &tiles{values, across, down, newScale(values, o.Log)}
	if o.Bare {
		return png.Encode(out, t)
	}
	figure, err := drawFigure(t, o)
	if err != nil {
		return err
	}
	return png.Encode(out, figure)
}

// side is one direction of the map.
type side struct{ tiles, pixelsPerTile int }

func (s side) pixels() int { return s.tiles * s.pixelsPerTile }

// fit enlarges cells by a whole factor, which keeps them crisp, or groups them.
func fit(cells int, grid geom.Rect) side {
	longer := max(grid.Rows(), grid.Cols())
	s := side{cells, min(maxCell, longSide/longer)}
	if longer > longSide {
		s = side{(cells*longSide + longer/2) / longer, 1}
	}
	if s.pixels() < shortSide {
		s.tiles = min(cells, shortSide)
		s.pixelsPerTile = (shortSide + s.tiles - 1) / s.tiles
	}
	return s
}

// tiles is the map itself, as an image.
type tiles struct {
	values       []float64
	across, down side
	scale
}

func (t *tiles) Bounds() image.Rectangle { return image.Rect(0, 0, t.across.pixels(), t.down.pixels()) }
func (t *tiles) ColorModel() color.Model { return color.RGBAModel }
func (t *tiles) Opaque() bool            { return true }

func (t *tiles) At(x, y int) color.Color {
	return t.colour(t.values[y/t.down.pixelsPerTile*t.across.tiles+x/t.across.pixelsPerTile])
}
