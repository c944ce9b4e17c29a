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

package place

import (
	"fmt"
	"math/bits"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/wide"
)

// remotest stands for any cell index that is further out.
const remotest = 1 << 40

// axis maps the coordinates from near to far, either way round, onto the cells
// from 0 to cells. They must differ, by no more than an int64 holds.
type axis struct {
	near, far int64
	cells     int
}

// frame is an axis across and an axis down.
type frame [2]axis

// unitFrame makes one unit one cell.
var unitFrame = frame{{0, Unit, 1}, {0, Unit, 1}}

// rule is which cells a side of a box gets.
type rule uint8

const (
	byCentres rule = iota // those whose centres it covers
	byTouch               // those that it overlaps
	atMiddle              // the one under its middle; on a border, the one after
	atEnd                 // the one under its end; on a border, the one before
)

// rules is how a file's boxes are placed.
type rules struct {
	origin       int64 // in whole units, to take off every position
	inclusive    bool  // far corners are one unit further
	across, down rule
	radius       int
}

// place finds the cells that b covers on an endless grid, if it covers any.
// Edges past ±remotest stop there, so the rectangle of a distant box can be Empty.
func (r *rules) place(b *Box, f *frame) (cells geom.Rect, covers bool, err error) {
	n := &b.Numbers
	if isReversed(b.Shape, n[0], n[2]) || isReversed(b.Shape, n[1], n[3]) {
		return cells, false, reversedError(b)
	}
	var across, down bool
	cells.Left, cells.Right, across = r.cover(r.across, &f[0], b.Shape, n[0], n[2])
	cells.Top, cells.Bottom, down = r.cover(r.down, &f[1], b.Shape, n[1], n[3])
	return cells, across && down, nil
}

func isReversed(shape Shape, position, second int64) bool {
	if shape == Corners {
		return second < position
	}
	return second < 0
}

func reversedError(b *Box) error {
	side := 1
	if isReversed(b.Shape, b.Numbers[0], b.Numbers[2]) {
		side = 0
	}
	position, second := Format(b.Numbers[side]), Format(b.Numbers[side+2])
	if b.Shape != Corners {
		return fmt.Errorf("the %s is %s; a size cannot be negative", [...]string{"width", "height"}[side], second)
	}
	const reversed = "%c2 is %s, less than %[1]c1, which is %[3]s; reversed corners are not swapped"
	return fmt.Errorf(reversed, "xy"[side], second, position)
}

// cover returns the first cell of a side and the one after its last. It is the
// fast twin of coverWide, for when 64 bits are enough.
func (r *rules) cover(by rule, a *axis, shape Shape, position, second int64) (first, end int, covers bool) {
	largest := geom.Magnitude(position) | geom.Magnitude(second) | geom.Magnitude(a.near) | geom.Magnitude(a.far) | Unit
	if over, product := bits.Mul64(largest, uint64(a.cells)); over != 0 || product >= 1<<58 {
		return r.coverWide(by, a, shape, position, second)
	}
	from := 2 * (position - r.origin*Unit - a.near)
	to := from + 2*second
	switch {
	case shape == CentreSize:
		from, to = from-second, from+second
	case shape == Corners && r.inclusive:
		to += 2 * (Unit - position)
	case shape == Corners:
		to -= 2 * position
	}
	length := a.far - a.near
	if length < 0 {
		from, to, length = -to, -from, -length
	}
	cell := func(offset, bias int64) int { return floorDiv(offset*int64(a.cells)+bias, 2*length) }
	switch by {
	case byCentres:
		first, end = cell(from, length-1), cell(to, length-1)
	case byTouch:
		first, end = cell(from, 0), cell(to, 2*length-1)
	case atMiddle:
		return r.around(cell((from+to)/2, 0))
	case atEnd:
		return r.around(cell(to, -1))
	}
	return clamp(first), clamp(end), from != to && first != end
}

func floorDiv(n, d int64) int {
	sign := n >> 63
	return int(int64(uint64(n^sign)/uint64(d)) ^ sign)
}

func clamp(cell int) int { return max(-remotest, min(remotest, cell)) }

// around returns the cells within the radius of one.
func (r *rules) around(cell int) (first, end int, covers bool) {
	return clamp(cell) - r.radius, clamp(cell) + r.radius + 1, true
}

// edges returns those of one side, in half-billionths and counted from 0.
func (r *rules) edges(shape Shape, position, second int64) (from, to wide.Int) {
	from = wide.Of(position).Sub(wide.Of(r.origin * Unit)).Mul(2)
	other := wide.Of(second)
	to = from.Add(other.Mul(2))
	switch {
	case shape == CentreSize:
		from, to = from.Sub(other), from.Add(other)
	case shape == Corners && r.inclusive:
		to = to.Add(wide.Of(Unit).Sub(wide.Of(position)).Mul(2))
	case shape == Corners:
		to = to.Sub(wide.Of(position).Mul(2))
	}
	return from, to
}

func (r *rules) coverWide(by rule, a *axis, shape Shape, position, second int64) (first, end int, covers bool) {
	from, to := r.edges(shape, position, second)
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
	case byCentres:
		firstCell, endCell = cell(from, underHalf), cell(to, underHalf)
	case byTouch:
		firstCell, endCell = cell(from, wide.Int{}), cell(to, underHalf.Add(wide.Of(int64(length))))
	case atMiddle:
		return r.around(int(cell(from.Add(to).Div(2), wide.Int{}).Clamp(remotest)))
	case atEnd:
		return r.around(int(cell(to, wide.Of(-1)).Clamp(remotest)))
	}
	return int(firstCell.Clamp(remotest)), int(endCell.Clamp(remotest)), from != to && firstCell != endCell
}
