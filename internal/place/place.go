// Package place turns boxes into cells, exactly.
//
// Coordinates are whole billionths. An axis maps a stretch of them onto some
// cells; in those units a box [a, b) covers cell i when a ≤ i+½ < b or, if
// touching is enough, when it overlaps the cell by more than nothing. All
// arithmetic is in integers, so an edge on a border never slips to either side.
package place

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
)

const (
	// Places is the decimal places to which coordinates are read.
	Places = 9
	// Unit is the coordinate 1.
	Unit = 1_000_000_000
	// Far stands for any cell index that is further out.
	Far = 1 << 40
)

// Shape says what the four numbers of a box mean.
type Shape int

const (
	Corners    Shape = iota // x1 y1 x2 y2
	CornerSize              // x y w h
	CentreSize              // cx cy w h
)

// Box is four coordinates: two across, at 0 and 2, and two down, at 1 and 3.
type Box [4]int64

// Rules is how a file's boxes are read.
type Rules struct {
	Shape     Shape
	Origin    int64 // taken off every position: 0 or Unit
	Inclusive bool  // far corners are one unit further
	Touched   bool
}

// Axis maps the coordinates from Near to Far, either way round, onto the cells
// from 0 to Cells. They must differ, by no more than an int64 holds.
type Axis struct {
	Near, Far int64
	Cells     int
}

// Frame is an axis across and an axis down.
type Frame [2]Axis

// UnitFrame makes one unit one cell.
var UnitFrame = Frame{{0, Unit, 1}, {0, Unit, 1}}

// Place finds the cells that b covers on an endless grid, if it covers any.
// Edges past ±Far stop there, so the rectangle of a distant box can be Empty.
func (r *Rules) Place(b *Box, f *Frame) (cells geom.Rect, covers bool, err error) {
	var across, down bool
	if r.Shape == Corners && (b[2] < b[0] || b[3] < b[1]) || r.Shape != Corners && b[2]|b[3] < 0 {
		return cells, false, r.reversed(b)
	}
	cells.Left, cells.Right, across = r.cover(&f[0], b[0], b[2])
	cells.Top, cells.Bottom, down = r.cover(&f[1], b[1], b[3])
	return cells, across && down, nil
}

func (r *Rules) reversed(b *Box) error {
	axis := 1
	if r.Shape == Corners && b[2] < b[0] || r.Shape != Corners && b[2] < 0 {
		axis = 0
	}
	if r.Shape != Corners {
		return fmt.Errorf("the %s is %s; a size cannot be negative", [...]string{"width", "height"}[axis], Format(b[axis+2]))
	}
	return fmt.Errorf("%c2 is %s, less than %[1]c1, which is %[3]s; reversed corners are not swapped", "xy"[axis], Format(b[axis+2]), Format(b[axis]))
}

// MayBeFraction reports whether a coordinate is within -0.5..1.5, as fractions of
// an image are, with room for boxes that stick out.
func MayBeFraction(coordinate int64) bool { return -Unit/2 <= coordinate && coordinate <= Unit*3/2 }

// Format writes a coordinate for a message.
func Format(coordinate int64) string {
	text := decimal.ToPlaces(Places).Append(nil, coordinate)
	return string(bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte(".")))
}

// Parse reads a coordinate. Its error finishes a sentence, like decimal's.
func Parse(text []byte) (int64, error) {
	v, err := decimal.Parse(text, Places, decimal.Nearest)
	if err == decimal.ErrRange {
		err = ErrRange
	}
	return v, err
}

// ErrRange is for a coordinate whose billionths do not fit in 64 bits.
var ErrRange = errors.New("is past the limit on coordinates, ±9.2e9")
