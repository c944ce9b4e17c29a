// Package cover finds the cells that a box covers.
//
// An axis maps a stretch of coordinates onto some cells. In those units a box
// [a, b) covers cell i when a ≤ i+½ < b or, if touching is enough, when it overlaps
// the cell by more than nothing. All arithmetic is in integers, so an edge on a
// border never slips to either side. One side of a box takes three steps:
//
//  1. Its edges, as offsets from the axis's near end, in half-billionths so that
//     a box given by its centre stays whole.
//  2. An edge lies at offset·Cells / 2·length in the grid.
//  3. A bias before that division makes its floor the rounding that is wanted:
//     ceil(edge - ½) at both ends or, for touching, floor and ceil.
package cover

import (
	"fmt"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// remotest stands for any cell index that is further out.
const remotest = 1 << 40

// axis maps the coordinates from near to far, either way round, onto the cells
// from 0 to cells. They must differ, by no more than an int64 holds.
type axis struct {
	near, far int64
	cells     int
}

// Frame is an axis across and an axis down.
type Frame [2]axis

// UnitFrame makes one unit one cell.
var UnitFrame = Frame{{0, boxes.Unit, 1}, {0, boxes.Unit, 1}}

// ImageFrame lays an image of some size over a grid that starts at (0, 0).
func ImageFrame(width, height int64, grid geom.Rect) Frame {
	return Frame{{0, width, grid.Right}, {0, height, grid.Bottom}}
}

// Overlapped returns the cells that a region overlaps. A side of no length has the cell under it.
func (f *Frame) Overlapped(region Extent) (cells geom.Rect) {
	side := func(a *axis, from, to int64) (first, end int) {
		by := ByTouch
		if from == to {
			by = AtMiddle
		}
		first, end, _ = new(Rules).cover(by, a, boxes.Corners, min(from, to), max(from, to))
		return first, end
	}
	cells.Left, cells.Right = side(&f[0], region.Left, region.Right)
	cells.Top, cells.Bottom = side(&f[1], region.Top, region.Bottom)
	return cells
}

// Rule is which cells a side of a box gets.
type Rule uint8

const (
	ByCentres         Rule = iota // those whose centres it covers
	ByCentresOrMiddle             // those, or if there are none and it has a length, the one under its middle
	ByTouch                       // those that it overlaps
	AtMiddle                      // the one under its middle; on a border, the one after
	AtEnd                         // the one under its end; on a border, the one before
)

// Rules is how a file's boxes are placed.
type Rules struct {
	boxes.Counting
	Across, Down Rule
	Radius       int
}

// Place finds the cells that b covers on an endless grid, if it covers any.
// Edges past ±remotest stop there, so the rectangle of a distant box can be Empty.
func (r *Rules) Place(b *boxes.Box, f *Frame) (cells geom.Rect, covers bool, err error) {
	n := &b.Numbers
	if isReversed(b.Shape, n[0], n[2]) || isReversed(b.Shape, n[1], n[3]) {
		return cells, false, reversedError(b)
	}
	var across, down bool
	cells.Left, cells.Right, across = r.cover(r.Across, &f[0], b.Shape, n[0], n[2])
	cells.Top, cells.Bottom, down = r.cover(r.Down, &f[1], b.Shape, n[1], n[3])
	return cells, across && down, nil
}

func isReversed(shape boxes.Shape, position, second int64) bool {
	if shape == boxes.Corners {
		return second < position
	}
	return second < 0
}

func reversedError(b *boxes.Box) error {
	side := 1
	if isReversed(b.Shape, b.Numbers[0], b.Numbers[2]) {
		side = 0
	}
	position, second := boxes.Format(b.Numbers[side]), boxes.Format(b.Numbers[side+2])
	if b.Shape != boxes.Corners {
		return fmt.Errorf("the %s is %s; a size cannot be negative", [...]string{"width", "height"}[side], second)
	}
	const reversed = "%c2 is %s, less than %[1]c1, which is %[3]s; reversed corners are not swapped"
	return fmt.Errorf(reversed, "xy"[side], second, position)
}

// cover returns the first cell of a side and the one after its last. It is the
// fast twin of coverWide, for when 64 bits are enough.
func (r *Rules) cover(by Rule, a *axis, shape boxes.Shape, position, second int64) (first, end int, covers bool) {
	largest := geom.Magnitude(position) | geom.Magnitude(second) | geom.Magnitude(a.near) | geom.Magnitude(a.far) | boxes.Unit
	if over, product := bits.Mul64(largest, uint64(a.cells)); over != 0 || product >= 1<<58 {
		return r.coverWide(by, a, shape, position, second)
	}
	from := 2 * (position - r.Origin*boxes.Unit - a.near)
	to := from + 2*second
	switch {
	case shape == boxes.CentreSize:
		from, to = from-second, from+second
	case shape == boxes.Corners && r.Inclusive:
		to += 2 * (boxes.Unit - position)
	case shape == boxes.Corners:
		to -= 2 * position
	}
	length := a.far - a.near
	if length < 0 {
		from, to, length = -to, -from, -length
	}
	cell := func(offset, bias int64) int { return floorDiv(offset*int64(a.cells)+bias, 2*length) }
	switch by {
	case ByCentres, ByCentresOrMiddle:
		first, end = cell(from, length-1), cell(to, length-1)
		if first == end && from != to && by == ByCentresOrMiddle {
			return r.around(cell((from+to)/2, 0))
		}
	case ByTouch:
		first, end = cell(from, 0), cell(to, 2*length-1)
	case AtMiddle:
		return r.around(cell((from+to)/2, 0))
	case AtEnd:
		return r.around(cell(to, -1))
	}
	return Clamp(first), Clamp(end), from != to && first != end
}

func floorDiv(n, d int64) int {
	sign := n >> 63
	return int(int64(uint64(n^sign)/uint64(d)) ^ sign)
}

// Clamp brings a remote cell near enough that sums of its kind cannot overflow.
func Clamp(cell int) int { return max(-remotest, min(remotest, cell)) }

// around returns the cells within the radius of one.
func (r *Rules) around(cell int) (first, end int, covers bool) {
	return Clamp(cell) - r.Radius, Clamp(cell) + r.Radius + 1, true
}

func (r *Rules) coverWide(by Rule, a *axis, shape boxes.Shape, position, second int64) (first, end int, covers bool) {
	from, to := r.Side(shape, position, second)
	near := wide.Of(a.near).Mul(2)
	from, to = from.Sub(near), to.Sub(near)
	length := geom.Magnitude(a.far - a.near)
	if a.far < a.near {
		from, to = wide.Int{}.Sub(to), wide.Int{}.Sub(from)
	}
	cell := func(offset, bias wide.Int) wide.Int { return offset.Mul(uint64(a.cells)).Add(bias).Div(2 * length) }
	underHalf := wide.Of(int64(length - 1))
	var firstCell, endCell wide.Int
	switch by {
	case ByCentres, ByCentresOrMiddle:
		firstCell, endCell = cell(from, underHalf), cell(to, underHalf)
		if firstCell == endCell && from != to && by == ByCentresOrMiddle {
			return r.coverWide(AtMiddle, a, shape, position, second)
		}
	case ByTouch:
		firstCell, endCell = cell(from, wide.Int{}), cell(to, underHalf.Add(wide.Of(int64(length))))
	case AtMiddle:
		return r.around(int(cell(from.Add(to).Div(2), wide.Int{}).Clamp(remotest)))
	case AtEnd:
		return r.around(int(cell(to, wide.Of(-1)).Clamp(remotest)))
	}
	return int(firstCell.Clamp(remotest)), int(endCell.Clamp(remotest)), from != to && firstCell != endCell
}
