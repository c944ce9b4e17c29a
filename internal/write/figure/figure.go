// Package figure draws grids as heatmaps.
//
// A figure is laid out once, as a sheet of rules, texts and pictures. Two small back
// ends turn a sheet into PNG or SVG.
package figure

import (
	"image"
	"io"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
)

// MaxPanels is the most panels in a figure.
const MaxPanels = 36

// Figure says what to draw.
type Figure struct {
	// Titles has the title, and then others for a font that lacks its characters.
	Titles []string
	Panels []Panel
	Source Source

	Bounds  geom.Rect
	Axes    Axes
	Measure string // what a cell's value is
	One     int64  // the value that stands for 1
	Log     bool
	Photo   image.Image // that the grids span; it may be nil

	Note func(error)
}

// Panel is the heading of one grid. The zero Panel has none.
type Panel struct {
	Name     string
	Fallback string // for a font that lacks the name's characters
	Count    string
}

// Axes is what the sides of the grids measure. The zero Axes count cells.
type Axes struct {
	Extent       *place.Extent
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

// heatmap is the tiles of one panel.
type heatmap struct {
	values []float64
	tiles  image.Point
	scale  scale
}

func (f *Figure) heatmaps(tiles image.Point) ([]heatmap, error) {
	panels, err := f.Source(tiles.Y, tiles.X)
	if err != nil {
		return nil, err
	}
	maps := make([]heatmap, len(panels))
	var anyNegative, anyPositive bool
	for i, values := range panels {
		for j := 0; j < len(values) && f.One != 1; j++ {
			values[j] /= float64(f.One)
		}
		maps[i] = heatmap{values, tiles, newScale(values, f.Log)}
		anyNegative = anyNegative || maps[i].scale.least < 0
		anyPositive = anyPositive || maps[i].scale.greatest > 0
	}
	for i := range maps {
		maps[i].scale.signed = anyNegative && anyPositive // so that a colour has one sign in every panel
	}
	return maps, nil
}

// picture returns the heatmap at a size that is no less than its tiles'.
func (m *heatmap) picture(size image.Point) *image.Paletted {
	picture := image.NewPaletted(image.Rectangle{Max: size}, m.scale.palette())
	tileOf := make([]int, size.X)
	for x := range tileOf {
		tileOf[x] = (2*x + 1) * m.tiles.X / (2 * size.X)
	}
	indices, indexed := make([]uint8, m.tiles.X), -1
	for y := range size.Y {
		if row := (2*y + 1) * m.tiles.Y / (2 * size.Y); row != indexed {
			m.scale.index(indices, m.values[row*m.tiles.X:])
			indexed = row
		}
		pixels := picture.Pix[y*picture.Stride:][:size.X]
		for x, tile := range tileOf {
			pixels[x] = indices[tile]
		}
	}
	return picture
}

// outlineSpecks draws a square around each tile that is not 0, if they are so few and
// so small that a reader would miss them.
func (m *heatmap) outlineSpecks(picture *image.Paletted) {
	const mostSpecks, speckSize, reach = 16, 4, 10
	size := picture.Rect.Size()
	var specks []image.Point
	for i := 0; i < len(m.values) && len(specks) <= mostSpecks; i++ {
		if m.values[i] != 0 {
			specks = append(specks, image.Pt(i%m.tiles.X*size.X/m.tiles.X, i/m.tiles.X*size.Y/m.tiles.Y))
		}
	}
	if len(specks) > mostSpecks || size.X > speckSize*m.tiles.X || size.Y > speckSize*m.tiles.Y {
		return
	}
	for _, speck := range specks {
		for along := -reach; along <= reach; along++ {
			for _, offset := range [...]image.Point{{along, -reach}, {along, reach}, {-reach, along}, {reach, along}} {
				if at := speck.Add(offset); picture.ColorIndexAt(at.X, at.Y) == zeroIndex {
					picture.SetColorIndex(at.X, at.Y, inkIndex)
				}
			}
		}
	}
}
