// Package geom holds the one rectangle convention used inside rectsum: rows
// grow downwards, and the bottom and right edges are excluded.
package geom

// MaxEdge bounds every edge of a grid, so that a count of cells fits in 64 bits.
const MaxEdge = 1 << 30

// Rect is rows Top to Bottom-1 of columns Left to Right-1.
type Rect struct{ Top, Left, Bottom, Right int }

// Plane is the largest grid.
var Plane = Rect{-MaxEdge, -MaxEdge, MaxEdge, MaxEdge}

// Nowhere adds nothing to a Union within the Plane.
var Nowhere = Rect{MaxEdge, MaxEdge, -MaxEdge, -MaxEdge}

func (r Rect) Rows() int   { return r.Bottom - r.Top }
func (r Rect) Cols() int   { return r.Right - r.Left }
func (r Rect) Cells() int  { return r.Rows() * r.Cols() }
func (r Rect) Empty() bool { return r.Bottom <= r.Top || r.Right <= r.Left }

// Intersect returns the cells in both r and s, which may be Empty.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{max(r.Top, s.Top), max(r.Left, s.Left), min(r.Bottom, s.Bottom), min(r.Right, s.Right)}
}

// Union returns the smallest rectangle that holds both r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{min(r.Top, s.Top), min(r.Left, s.Left), max(r.Bottom, s.Bottom), max(r.Right, s.Right)}
}

// Within returns r as counted from the first cell of grid.
func (r Rect) Within(grid Rect) Rect {
	return Rect{r.Top - grid.Top, r.Left - grid.Left, r.Bottom - grid.Top, r.Right - grid.Left}
}

// With returns the patch that adds value to r, which must lie in Plane.
func (r Rect) With(value int64) Patch {
	return Patch{int32(r.Top), int32(r.Left), int32(r.Bottom), int32(r.Right), value}
}

// Patch is a rectangle and the value it adds, packed because there are millions.
type Patch struct {
	Top, Left, Bottom, Right int32
	Value                    int64
}

func (p Patch) Rect() Rect { return Rect{int(p.Top), int(p.Left), int(p.Bottom), int(p.Right)} }

// Magnitude returns |v|, which for the least int64 needs the unsigned type.
func Magnitude(v int64) uint64 {
	sign := v >> 63
	return uint64((v ^ sign) - sign)
}
