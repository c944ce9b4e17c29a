package cover

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// DefaultSide is the longer side of a grid that scaled boxes get by default.
const DefaultSide = 512

// Extent is the region of a file's coordinates that the grid spans.
type Extent struct{ Left, Top, Right, Bottom int64 }

// WholeImage is the extent of scaled boxes.
var WholeImage = Extent{Right: boxes.Unit, Bottom: boxes.Unit}

// ParseRegion reads LEFT,TOP,RIGHT,BOTTOM.
func ParseRegion(text string) (Extent, error) {
	var n [4]int64
	fields := strings.Split(text, ",")
	if len(fields) != len(n) {
		return Extent{}, errors.New("it takes four numbers, LEFT,TOP,RIGHT,BOTTOM")
	}
	for i, field := range fields {
		var err error
		n[i], err = boxes.Parse([]byte(field), decimal.Spelling{})
		if err != nil {
			return Extent{}, fmt.Errorf("%q %w", field, err)
		}
	}
	return Extent{n[0], n[1], n[2], n[3]}, nil
}

// ParseExtent is ParseRegion for one that a grid can span.
func ParseExtent(text string) (Extent, error) {
	e, err := ParseRegion(text)
	if err != nil {
		return e, err
	}
	for _, ends := range [][2]int64{{e.Left, e.Right}, {e.Top, e.Bottom}} {
		length := uint64(max(ends[0], ends[1]) - min(ends[0], ends[1]))
		if length == 0 || length > math.MaxInt64 {
			return Extent{}, errors.New("its width and height must be more than 0 and at most 9.2e9")
		}
	}
	return e, nil
}

// ExtentOf returns the extent whose units are the cells of a grid that starts at (0, 0).
func ExtentOf(grid geom.Rect) Extent {
	return Extent{Right: int64(grid.Cols()) * boxes.Unit, Bottom: int64(grid.Rows()) * boxes.Unit}
}

// MayBeFractions reports whether all its edges can be fractions of an image.
func (e Extent) MayBeFractions() bool {
	least, most := min(e.Left, e.Top, e.Right, e.Bottom), max(e.Left, e.Top, e.Right, e.Bottom)
	return boxes.MayBeFraction(least) && boxes.MayBeFraction(most)
}

// IsLikeAPhoto reports whether it starts at 0, and is as large as the pixels of one.
func (e Extent) IsLikeAPhoto() bool {
	const fewestPixels = 100
	return e.Left == 0 && e.Top == 0 && min(e.Right, e.Bottom) >= fewestPixels*boxes.Unit
}

// Over returns the frame that lays e over a grid.
func (e Extent) Over(grid geom.Rect) Frame {
	return Frame{{e.Left, e.Right, grid.Cols()}, {e.Top, e.Bottom, grid.Rows()}}
}

// DefaultGrid returns the grid with e's proportions and DefaultSide.
func (e Extent) DefaultGrid() geom.Rect {
	width, height := geom.Magnitude(e.Right-e.Left), geom.Magnitude(e.Bottom-e.Top)
	longer := max(width, height)
	side := func(length uint64) int {
		rounded := wide.Of(int64(length)).Mul(DefaultSide).Add(wide.Of(int64(longer / 2))).Div(longer)
		return max(1, int(rounded.Clamp(DefaultSide)))
	}
	return geom.Rect{Bottom: side(height), Right: side(width)}
}
