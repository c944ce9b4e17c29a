// The least and greatest cells come from a sweep down the rows where something
// changes. The live row is a list of steps, one for each column where some patch
// starts or ends, and a tree over it keeps the extremes of its prefix sums.

package sparse

import (
	"context"
	"math"
	"math/bits"
)

// Extremes is the least and greatest value, and the first greatest cell in
// reading order.
type Extremes struct {
	Min, Max       int64
	MaxRow, MaxCol int
}

// Extremes takes O(K log K).
func (p Plane) Extremes(ctx context.Context) (Extremes, error) {
	var s sorter
	columns, ranks := p.compress(&s)
	edges := newEntries(2 * p.Len)[:0] // (row<<32 | patch, value)
	for patch := range p.Patches {
		i := int64(len(edges) / 2)
		edges = append(edges, entry{int64(patch.Top)<<32 | i, patch.Value})
		edges = append(edges, entry{int64(patch.Bottom)<<32 | i, -patch.Value})
	}
	s.sort(edges)

	live := make(tree, 2<<bits.Len(uint(len(columns)-1)))
	live.add(0, p.Fill)
	e := Extremes{Min: math.MaxInt64, Max: math.MinInt64}
	for row, done := p.Bounds.Top, 0; row < p.Bounds.Bottom; row = int(edges[done].key >> 32) {
		for ; done < len(edges) && int(edges[done].key>>32) == row; done++ {
			if done%(1<<14) == 0 {
				if err := p.Report(ctx, float64(done)/float64(len(edges))); err != nil {
					return e, err
				}
			}
			patch, value := uint32(edges[done].key), edges[done].value
			live.add(int(ranks[2*patch]), value)
			if right := int(ranks[2*patch+1]); right < len(columns) {
				live.add(right, -value)
			}
		}
		e.Min = min(e.Min, live[1].least)
		if live[1].greatest > e.Max {
			e.Max, e.MaxRow, e.MaxCol = live[1].greatest, row, columns[live.firstGreatest()]
		}
		if done == len(edges) {
			break
		}
	}
	return e, ctx.Err()
}

// compress returns the columns at which a value can change, and the index there
// of each patch's left and right edge. The grid's right edge is one past the end.
func (p Plane) compress(s *sorter) (columns []int, ranks []uint32) {
	sides := newEntries(2 * p.Len)[:0] // (column, index in ranks)
	for patch := range p.Patches {
		i := int64(len(sides))
		sides = append(sides, entry{int64(patch.Left), i}, entry{int64(patch.Right), i + 1})
	}
	s.sort(sides)
	columns, ranks = []int{p.Bounds.Left}, make([]uint32, len(sides))
	for _, side := range sides {
		if int(side.key) != columns[len(columns)-1] {
			columns = append(columns, int(side.key))
		}
		ranks[side.value] = uint32(len(columns) - 1)
	}
	if last := len(columns) - 1; columns[last] == p.Bounds.Right {
		columns = columns[:last]
	}
	return columns, ranks
}

// tree is a complete binary tree with its root at 1. A node describes the prefix
// sums of the steps below it.
type tree []struct{ sum, least, greatest int64 }

func (t tree) add(step int, value int64) {
	i := len(t)/2 + step
	value += t[i].sum
	t[i].sum, t[i].least, t[i].greatest = value, value, value
	for i /= 2; i > 0; i /= 2 {
		left, right := &t[2*i], &t[2*i+1]
		t[i].sum = left.sum + right.sum
		t[i].least, t[i].greatest = min(left.least, left.sum+right.least), max(left.greatest, left.sum+right.greatest)
	}
}

func (t tree) firstGreatest() int {
	i := 1
	for i < len(t)/2 {
		i *= 2
		if t[i].greatest < t[i/2].greatest {
			i++
		}
	}
	return i - len(t)/2
}
