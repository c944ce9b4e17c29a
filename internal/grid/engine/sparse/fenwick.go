package sparse

import "github.com/rectsum/rectsum/internal/base/wide"

// moments is the four sums over some marks. Σw may wrap on the way, but over all the
// marks before a point it is no more than a cell holds.
type moments struct {
	w           int64
	wy, wx, wxy wide.Int
}

func (m *moments) add(other *moments) {
	m.w += other.w
	m.wy = m.wy.Add(other.wy)
	m.wx = m.wx.Add(other.wx)
	m.wxy = m.wxy.Add(other.wxy)
}

// fenwick is a Fenwick tree of moments. Its first entry is not used.
type fenwick []moments

// mark adds w at (y, x) to a slot.
func (f fenwick) mark(slot uint32, y, x uint64, w int64) {
	wy := wide.Of(w).Mul(y)
	m := moments{w, wy, wide.Of(w).Mul(x), wy.Mul(x)}
	for i := int(slot) + 1; i < len(f); i += i & -i {
		f[i].add(&m)
	}
}

// before returns what the marks in the slots before one give to the cells before (y, x).
func (f fenwick) before(slot uint32, y, x uint64) wide.Int {
	var m moments
	for i := slot; i > 0; i &= i - 1 {
		m.add(&f[i])
	}
	return wide.Of(m.w).Mul(y).Sub(m.wy).Mul(x).Sub(m.wx.Mul(y)).Add(m.wxy)
}
