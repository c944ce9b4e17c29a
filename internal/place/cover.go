// One side of a box becomes a run of cells in three steps:
//
//  1. Its edges, as offsets from the axis's near end, in half-billionths so that
//     a box given by its centre stays whole.
//  2. An edge lies at offset·Cells / 2·length in the grid.
//  3. A bias before that division makes its floor the rounding that is wanted:
//     ceil(edge - ½) at both ends or, for touching, floor and ceil.

package place

import (
	"math/bits"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/wide"
)

// cover returns the first cell of a side and the one after its last. It is the
// fast twin of coverWide, for when 64 bits are enough.
func (r *Rules) cover(a *Axis, position, second int64) (first, end int, covers bool) {
	largest := geom.Magnitude(position) | geom.Magnitude(second) | geom.Magnitude(a.Near) | geom.Magnitude(a.Far) | Unit
	if over, product := bits.Mul64(largest, uint64(a.Cells)); over != 0 || product >= 1<<59 {
		return r.coverWide(a, position, second)
	}
	from := 2 * (position - r.Origin - a.Near)
	to := from + 2*second
	switch {
	case r.Shape == CentreSize:
		from, to = from-second, from+second
	case r.Shape == Corners && r.Inclusive:
		to += 2 * (Unit - position)
	case r.Shape == Corners:
		to -= 2 * position
	}
	length := a.Far - a.Near
	if length < 0 {
		from, to, length = -to, -from, -length
	}
	fromBias, toBias := length-1, length-1
	if r.Touched {
		fromBias, toBias = 0, 2*length-1
	}
	first, end = floorDiv(from*int64(a.Cells)+fromBias, 2*length), floorDiv(to*int64(a.Cells)+toBias, 2*length)
	return max(-Far, min(Far, first)), max(-Far, min(Far, end)), from != to && first != end
}

func floorDiv(n, d int64) int {
	sign := n >> 63
	return int(int64(uint64(n^sign)/uint64(d)) ^ sign)
}

func (r *Rules) coverWide(a *Axis, position, second int64) (first, end int, covers bool) {
	from, other := wide.Of(position).Sub(wide.Of(r.Origin)).Sub(wide.Of(a.Near)).Mul(2), wide.Of(second)
	to := from.Add(other.Mul(2))
	switch {
	case r.Shape == CentreSize:
		from, to = from.Sub(other), from.Add(other)
	case r.Shape == Corners && r.Inclusive:
		to = to.Add(wide.Of(Unit).Sub(wide.Of(position)).Mul(2))
	case r.Shape == Corners:
		to = to.Sub(wide.Of(position).Mul(2))
	}
	length := geom.Magnitude(a.Far - a.Near)
	if a.Far < a.Near {
		from, to = wide.Int{}.Sub(to), wide.Int{}.Sub(from)
	}
	fromBias, toBias := wide.Of(int64(length-1)), wide.Of(int64(length-1))
	if r.Touched {
		fromBias, toBias = wide.Int{}, toBias.Add(wide.Of(int64(length)))
	}
	firstCell := from.Mul(uint64(a.Cells)).Add(fromBias).Div(2 * length)
	endCell := to.Mul(uint64(a.Cells)).Add(toBias).Div(2 * length)
	return int(firstCell.Clamp(Far)), int(endCell.Clamp(Far)), from != to && firstCell != endCell
}
