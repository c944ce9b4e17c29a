package boxes

import "github.com/rectsum/rectsum/internal/base/wide"

// Counting is how a file counts positions.
type Counting struct {
	Origin    int64 // in whole units, to take off every position
	Inclusive bool  // far corners are one unit further
}

// Edges returns left, top, right and bottom, in half-billionths so that a box given by its centre stays whole.
func (c Counting) Edges(shape Shape, n *[4]int64) (edges [4]wide.Int) {
	for side := range 2 {
		if shape == Cells {
			first, last := wide.Of(n[1-side]-c.Origin), wide.Of(n[3-side]-c.Origin+1)
			edges[side], edges[side+2] = first.Mul(2*Unit), last.Mul(2*Unit)
		} else {
			edges[side], edges[side+2] = c.Side(shape, n[side], n[side+2])
		}
	}
	return edges
}

// Side is Edges for one side of a box that is not given in cells.
func (c Counting) Side(shape Shape, position, second int64) (from, to wide.Int) {
	from = wide.Of(position).Sub(wide.Of(c.Origin * Unit)).Mul(2)
	other := wide.Of(second)
	to = from.Add(other.Mul(2))
	switch {
	case shape == CentreSize:
		from, to = from.Sub(other), from.Add(other)
	case shape == Corners && c.Inclusive:
		to = to.Add(wide.Of(Unit).Sub(wide.Of(position)).Mul(2))
	case shape == Corners:
		to = to.Sub(wide.Of(position).Mul(2))
	}
	return from, to
}
