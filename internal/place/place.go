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
	"github.com/rectsum/rectsum/internal/wide"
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
	Origin    int64 // taken off every position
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

// Place returns the cells that b covers on an endless grid, if it covers any.
// Edges past ±Far stop there, so the rectangle of a distant box can be Empty.
func (r *Rules) Place(b *Box, f *Frame) (cells geom.Rect, covers bool, err error) {
	var edges [2][2]int
	covers = true
	for i := range edges {
		from, to := r.span(b[i], b[i+2])
		if to.Less(from) || r.Shape == Corners && b[i+2] < b[i] {
			return cells, false, r.reversed(i, b)
		}
		first, end := f[i].cover(from, to, r.Touched)
		covers = covers && from != to && first != end
		edges[i] = [2]int{int(first.Clamp(Far)), int(end.Clamp(Far))}
	}
	return geom.Rect{Top: edges[1][0], Left: edges[0][0], Bottom: edges[1][1], Right: edges[0][1]}, covers, nil
}

// span returns one side of a box in half-billionths, which keeps centres whole.
func (r *Rules) span(position, second int64) (from, to wide.Int) {
	from, other := wide.Of(position).Sub(wide.Of(r.Origin)).Mul(2), wide.Of(second)
	switch r.Shape {
	case CornerSize:
		return from, from.Add(other.Mul(2))
	case CentreSize:
		return from.Sub(other), from.Add(other)
	}
	if r.Inclusive {
		other = other.Add(wide.Of(Unit))
	}
	return from, other.Sub(wide.Of(r.Origin)).Mul(2)
}

func (r *Rules) reversed(axis int, b *Box) error {
	if r.Shape != Corners {
		return fmt.Errorf("the %s is %s; a size cannot be negative", [...]string{"width", "height"}[axis], Format(b[axis+2]))
	}
	return fmt.Errorf("%c2 is %s, less than %[1]c1, which is %[3]s; reversed corners are not swapped", "xy"[axis], Format(b[axis+2]), Format(b[axis]))
}

// cover returns the first cell of a span and the one after its last.
func (a *Axis) cover(from, to wide.Int, touched bool) (first, end wide.Int) {
	near, length := wide.Of(a.Near).Mul(2), geom.Magnitude(a.Far-a.Near)
	if a.Near < a.Far {
		from, to = from.Sub(near), to.Sub(near)
	} else {
		from, to = near.Sub(to), near.Sub(from)
	}
	// An edge lies at offset·Cells / 2·length. Adding before the division makes
	// its floor the rounding that is wanted: ceil(edge - ½), or else floor and ceil.
	fromBias, toBias := wide.Of(int64(length-1)), wide.Of(int64(length-1))
	if touched {
		fromBias, toBias = wide.Int{}, toBias.Add(wide.Of(int64(length)))
	}
	return from.Mul(uint64(a.Cells)).Add(fromBias).Div(2 * length), to.Mul(uint64(a.Cells)).Add(toBias).Div(2 * length)
}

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
