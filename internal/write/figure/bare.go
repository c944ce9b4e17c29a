package figure

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/grid/board"
)

const maxBareCells = 1 << 28

// WriteBare draws the first panel as a PNG with nothing around it: one pixel a cell,
// or else on the photo at its own size.
func (f *Figure) WriteBare(out io.Writer) error {
	tiles := image.Pt(f.Bounds.Cols(), f.Bounds.Rows())
	if f.Photo != nil {
		size := f.Photo.Bounds().Size()
		maps, err := f.heatmaps(image.Pt(min(tiles.X, size.X), min(tiles.Y, size.Y)))
		if err != nil {
			return err
		}
		return encodePNG(out, blend(maps[0].picture(size), resize(f.Photo, size)))
	}
	if f.Bounds.Cells() > maxBareCells {
		err := fmt.Errorf("the grid has %d cells, past the limit of 2^28 for a bare picture", f.Bounds.Cells())
		return remedy.DrawFigure.For(err)
	}
	if max(tiles.X, tiles.Y) > board.MaxCols {
		err := fmt.Errorf("the grid is %d x %d, past the limit of 2^26 on a side of a bare picture", tiles.Y, tiles.X)
		return remedy.DrawFigure.For(err)
	}
	maps, err := f.heatmaps(tiles)
	if err != nil {
		return err
	}
	picture := image.NewRGBA(image.Rectangle{Max: tiles})
	previous, colour := math.NaN(), color.RGBA{}
	for i, v := range maps[0].values {
		if v != previous {
			previous, colour = v, maps[0].scale.bareColour(v)
		}
		*(*[4]uint8)(picture.Pix[4*i:]) = [4]uint8{colour.R, colour.G, colour.B, colour.A}
	}
	return encodePNG(out, picture)
}
