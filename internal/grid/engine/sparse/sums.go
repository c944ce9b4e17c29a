// A mark w at (y, x) gives w·(Y−y)·(X−x) to the cells before a later point (Y, X), so
// those cells add up to
//
//	X·Y·Σw − X·Σwy − Y·Σwx + Σwxy
//
// over the marks before that point, and four points give a region. A sweep down the rows
// keeps the four sums in a Fenwick tree over the columns. One tree for all the columns
// would miss the cache at every step, so they are cut into about √n strips: one sweep
// counts the marks in earlier strips, and a sweep of each strip those within it.

package sparse

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// item is a patch or a region, counted from the plane's first cell.
type item struct {
	ys, xs [2]uint32
	value  int64     // of a patch
	strips [2]uint32 // of its left and right side
}

// summing is the work of Sums. The regions are the first items.
type summing struct {
	items      []item
	regions    int
	sides      []entry // (column, twice the item plus 1 for its right side), in order
	stripShift int
}

// Sums returns the sum of each region, which is empty or within the bounds, in O((K+Q) log(K+Q)).
func (p Plane) Sums(ctx context.Context, regions []geom.Patch) ([]wide.Int, error) {
	s := p.newSumming(regions)
	var edges []entry
	var sorting errgroup.Group
	sorting.SetLimit(p.Threads)
	sorting.Go(func() error { edges = s.sorted(func(it *item) [2]uint32 { return it.ys }); return nil })
	sorting.Go(func() error { s.cutStrips(); return nil })
	_ = sorting.Wait() // neither fails

	// Sweep 0 goes across the strips. It is the longest, so it starts first.
	sweeps := 1 + (len(s.sides)+1<<s.stripShift-1)>>s.stripShift
	parts := make([][]wide.Int, min(p.Threads, maxSumThreads, sweeps))
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for i := range parts {
		parts[i] = pages.Make[wide.Int](len(regions))
		w := stripWorker{summing: s, sums: parts[i]}
		group.Go(func() (err error) {
			for sweep := int(taken.Add(1)) - 1; sweep < sweeps && err == nil; sweep = int(taken.Add(1)) - 1 {
				if sweep == 0 {
					err = w.sweepAcross(ctx, edges, sweeps-1)
					continue
				}
				w.sweepStrip(sweep - 1)
				err = p.Report(ctx, float64(sweep)/float64(sweeps))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	sums := parts[0]
	for i := range sums {
		it := &s.items[i]
		sums[i] = sums[i].Add(wide.Of(p.Fill).Mul(uint64(it.ys[1]-it.ys[0]) * uint64(it.xs[1]-it.xs[0])))
		for _, part := range parts[1:] {
			sums[i] = sums[i].Add(part[i])
		}
	}
	return sums, nil
}

// maxSumThreads is where the sweep across the strips takes longer than all the others.
const maxSumThreads = 3

func (p Plane) newSumming(regions []geom.Patch) *summing {
	s := &summing{items: pages.Make[item](len(regions) + p.Len)[:0], regions: len(regions)}
	add := func(patch *geom.Patch) {
		var r geom.Rect
		if !patch.Rect().Empty() {
			r = patch.Rect().Within(p.Bounds)
		}
		ys, xs := [2]uint32{uint32(r.Top), uint32(r.Bottom)}, [2]uint32{uint32(r.Left), uint32(r.Right)}
		s.items = append(s.items, item{ys: ys, xs: xs, value: patch.Value})
	}
	for i := range regions {
		add(&regions[i])
	}
	for patch := range p.Patches {
		add(patch)
	}
	return s
}

// sorted returns both ends of every item along one axis.
func (s *summing) sorted(ends func(*item) [2]uint32) []entry {
	entries := newEntries(2 * len(s.items))
	for i := range s.items {
		at := ends(&s.items[i])
		entries[2*i], entries[2*i+1] = entry{int64(at[0]), int64(2 * i)}, entry{int64(at[1]), int64(2*i + 1)}
	}
	new(sorter).sortUsing(entries, newEntries(len(entries)))
	return entries
}

// cutStrips gives each strip equally many sides. Ties may fall either way, as a mark
// in a point's own row or column gives it nothing.
func (s *summing) cutStrips() {
	s.sides = s.sorted(func(it *item) [2]uint32 { return it.xs })
	s.stripShift = (bits.Len(uint(len(s.sides))) + 1) / 2
	for i, side := range s.sides {
		s.items[side.value/2].strips[side.value%2] = uint32(i >> s.stripShift)
	}
}

// stripWorker is one thread's memory.
type stripWorker struct {
	summing *summing
	sums    []wide.Int
	sorter  sorter
	tree    fenwick
	corners []entry
	values  []int64    // of a strip's sides, at their top corners
	found   []wide.Int // for those of them that are a region's
}

// sweepAcross counts the marks in the strips left of each corner of a region.
func (w *stripWorker) sweepAcross(ctx context.Context, edges []entry, strips int) error {
	s, tree := w.summing, make(fenwick, strips+1)
	// Fetching some items before working on them lets their cache misses overlap.
	var fetched [256]item
	for some := range slices.Chunk(edges, len(fetched)) {
		for i, edge := range some {
			fetched[i] = s.items[edge.value/2]
		}
		for i, edge := range some {
			it, y, isBottom := &fetched[i], uint64(edge.key), edge.value%2 == 1
			left, right := uint64(it.xs[0]), uint64(it.xs[1])
			if region := int(edge.value / 2); region < s.regions {
				band := tree.before(it.strips[1], y, right).Sub(tree.before(it.strips[0], y, left))
				w.sums[region] = addOrSubtract(w.sums[region], band, isBottom)
				continue
			}
			v := it.value * (1 - 2*(edge.value%2))
			tree.mark(it.strips[0], y, left, v)
			tree.mark(it.strips[1], y, right, -v)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// sweepStrip counts the marks of one strip for the corners in it.
func (w *stripWorker) sweepStrip(strip int) {
	s := w.summing
	sides := s.sides[strip<<s.stripShift : min((strip+1)<<s.stripShift, len(s.sides))]
	w.corners, w.values = w.corners[:0], w.values[:0]
	for i, side := range sides {
		it := &s.items[side.value/2]
		w.corners = append(w.corners, entry{int64(it.ys[0]), int64(2 * i)}, entry{int64(it.ys[1]), int64(2*i + 1)})
		w.values = append(w.values, it.value*(1-2*(side.value%2)))
	}
	w.sorter.sort(w.corners)
	w.tree = append(w.tree[:0], make(fenwick, len(sides)+1)...)
	w.found = append(w.found[:0], make([]wide.Int, len(sides))...)
	for _, corner := range w.corners {
		i := uint32(corner.value / 2)
		y, x := uint64(corner.key), uint64(sides[i].key)
		if int(sides[i].value/2) < s.regions {
			w.found[i] = addOrSubtract(w.found[i], w.tree.before(i, y, x), corner.value%2 == 1)
		} else {
			w.tree.mark(i, y, x, w.values[i]*(1-2*(corner.value%2)))
		}
	}
	for i, side := range sides {
		if region := int(side.value / 2); region < s.regions {
			w.sums[region] = addOrSubtract(w.sums[region], w.found[i], side.value%2 == 1)
		}
	}
}

func addOrSubtract(sum, term wide.Int, adds bool) wide.Int {
	if adds {
		return sum.Add(term)
	}
	return sum.Sub(term)
}
