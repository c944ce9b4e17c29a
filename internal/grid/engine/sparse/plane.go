// Package sparse reads a grid that starts from a constant, in time that depends
// on the number of patches and not on the area.
package sparse

import (
	"context"
	"iter"
	"math"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Plane is a grid. |Fill| plus the patches' magnitudes must fit in an int64.
type Plane struct {
	Bounds  geom.Rect
	Fill    int64
	Patches iter.Seq[*geom.Patch]
	Len     int // of Patches
	Threads int
	// Report is told the progress now and then; an error from it stops the work.
	Report func(ctx context.Context, fraction float64) error
}

// Count returns the number of cells with a value in [lo, hi], in O(K^1.5).
// Parts whose bounds settle the answer are not opened, which makes unions and
// most random inputs far cheaper than that.
func (p Plane) Count(ctx context.Context, lo, hi int64) (int64, error) {
	counts := make([]int64, p.Threads)
	err := p.walk(ctx, func(w *walker, q part) (settled bool, err error) {
		least, greatest := q.valueBounds()
		switch {
		case greatest < lo || hi < least || hi < lo:
			return true, nil // none of its cells count
		case lo <= least && greatest <= hi:
			counts[w.thread] += q.along.length() * q.across.length()
		case len(q.marks) == 0:
			along, across := w.levels(q)
			counts[w.thread] += atLeast(along, across, lo)
			if hi < math.MaxInt64 {
				counts[w.thread] -= atLeast(along, across, hi+1)
			}
		default:
			return false, nil
		}
		return true, nil
	})
	if err != nil {
		return 0, err
	}
	var total int64
	for _, count := range counts {
		total += count
	}
	return total, nil
}

// atLeast counts the cells whose two levels add up to threshold or more.
func atLeast(along, across []entry, threshold int64) (cells int64) {
	var height int64
	rest := len(across)
	for _, level := range along {
		for rest > 0 && level.key+across[rest-1].key >= threshold {
			rest--
			height += across[rest].value
		}
		cells += level.value * height
	}
	return cells
}

// EachValue accounts for every cell in some call of visit, in no order and with
// values repeated. That takes O(K^1.5) if the cells hold few different values
// and O(K²) at worst. Calls with the same thread do not overlap.
func (p Plane) EachValue(ctx context.Context, visit func(thread int, value, cells int64) error) error {
	return p.walk(ctx, func(w *walker, q part) (settled bool, err error) {
		if len(q.marks) > 0 {
			return false, nil
		}
		along, across := w.levels(q)
		along, across = combine(along), combine(across)
		for i, a := range along {
			if i%256 == 255 && ctx.Err() != nil {
				return true, ctx.Err()
			}
			for _, b := range across {
				if err := visit(w.thread, a.key+b.key, a.value*b.value); err != nil {
					return true, err
				}
			}
		}
		return true, nil
	})
}
