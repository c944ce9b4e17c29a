package place

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/wide"
)

// DefaultSide is the longer side of a grid that scaled boxes get by default.
const DefaultSide = 512

// Extent is the region of a file's coordinates that the grid spans.
type Extent struct{ Left, Top, Right, Bottom int64 }

// ParseExtent reads LEFT,TOP,RIGHT,BOTTOM.
func ParseExtent(text string) (Extent, error) {
	var n [4]int64
	fields := strings.Split(text, ",")
	if len(fields) != len(n) {
		return Extent{}, errors.New("it takes four numbers, LEFT,TOP,RIGHT,BOTTOM")
	}
	for i, field := range fields {
		var err error
		if n[i], err = Parse([]byte(strings.TrimSpace(field))); err != nil {
			return Extent{}, fmt.Errorf("%q %w", field, err)
		}
	}
	for i := range 2 {
		if length := uint64(max(n[i], n[i+2]) - min(n[i], n[i+2])); length == 0 || length > math.MaxInt64 {
			return Extent{}, errors.New("its width and height must be more than 0 and at most 9.2e9")
		}
	}
	return Extent{n[0], n[1], n[2], n[3]}, nil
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
