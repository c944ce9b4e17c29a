// Package figure draws grids as heatmaps, and boxes on their photos as a sheet of tiles.
//
// Each is laid out once, as a drawing of rules, texts and pictures. Two small back
// ends turn a drawing into PNG or SVG.
package figure

import (
	"image"
	"io"

	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// MaxPanels is the most panels in a figure.
const MaxPanels = 36

// Figure says what to draw.
type Figure struct {
	// Titles has the title, and then others for a font that lacks its characters.
	Titles []string
	Panels []Panel
	Across int // the panels in a row; 0 leaves that to the layout
	Source Source

	Bounds  geom.Rect
	Axes    Axes
	Measure string // what a cell's value is
	One     int64  // the value that stands for 1
	IsCount bool   // it is a number of boxes
	Percent bool   // of each panel's Boxes, on one scale for all of a Kind
	Log     bool
	Photo   image.Image // that the grids span; it may be nil

	Note func(error)
}

// Panel tells of one grid. With no Names it has no heading.
type Panel struct {
	Names []Name
	Count string // Boxes in words
	Boxes int64
	Kind  int
}

// Name is some text, and another for a font that lacks its characters.
type Name struct{ Text, Fallback string }

// Axes is what the sides of the grids measure. The zero Axes count cells.
type Axes struct {
	Extent       *cover.Extent
	Across, Down string
}

// A Source returns, for each panel, the means of rows × cols tiles of its grid, row after row.
type Source func(rows, cols int) ([][]float64, error)

// WritePNG draws the figure with the Go font.
func (f *Figure) WritePNG(out io.Writer) error {
	s, err := f.layOut(true)
	if err != nil {
		return err
	}
	return s.writePNG(out)
}

// WriteSVG draws the figure with real text.
func (f *Figure) WriteSVG(out io.Writer) error {
	s, err := f.layOut(false)
	if err != nil {
		return err
	}
	return s.writeSVG(out)
}
