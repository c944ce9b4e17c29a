// Package odd finds the boxes that lie furthest from where their label usually does.
//
// A box's crowd is the mean, over its cells, of how many boxes of its label cover each,
// itself included: a region sum of the label's grid, over the region's area. Its oddness
// is the lower median crowd of its label, divided by its own.
package odd

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// pageSize is how many entries are allocated at a time, so that growing copies none.
const pageSize = 1024

// Ranking gathers boxes, and then picks the oddest. The zero Ranking is empty.
type Ranking struct {
	pages   [][]place.Entry
	boxes   int
	byLabel map[string]*[]int // the index of each box, in order
}

// Add takes the next boxes, which all have cells.
func (r *Ranking) Add(entries []place.Entry) error {
	if r.byLabel == nil {
		r.byLabel = map[string]*[]int{}
	}
	for i := range entries {
		if r.boxes%pageSize == 0 {
			r.pages = append(r.pages, make([]place.Entry, pageSize))
		}
		*r.entry(r.boxes) = entries[i]
		indices := r.byLabel[entries[i].Label()]
		if indices == nil {
			indices = new([]int)
			r.byLabel[entries[i].Label()] = indices
		}
		*indices = append(*indices, r.boxes)
		r.boxes++
	}
	return nil
}

func (r *Ranking) entry(index int) *place.Entry { return &r.pages[index/pageSize][index%pageSize] }

// Ranked is a box and how odd it is.
type Ranked struct {
	Entry *place.Entry

	index   int
	oddness quotient
}

// Oddness returns the float nearest to it.
func (r *Ranked) Oddness() float64 { return r.oddness.nearest() }

// oddestFirst leaves equals in the order of the input.
func oddestFirst(a, b Ranked) int { return cmp.Or(b.oddness.compare(&a.oddness), a.index-b.index) }

// Oddest returns the first n of the wanted boxes, in O(K log K) plus the cost of each label's region sums.
func (r *Ranking) Oddest(ctx context.Context, bounds geom.Rect, n, threads int) ([]Ranked, error) {
	ofLabels := make([][]Ranked, len(r.byLabel))
	var group errgroup.Group
	group.SetLimit(cmp.Or(threads, runtime.GOMAXPROCS(0)))
	next := 0
	for _, indices := range r.byLabel {
		oddest := &ofLabels[next]
		next++
		group.Go(func() (err error) {
			*oddest, err = r.oddestOfLabel(ctx, bounds, *indices, n)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all := slices.Concat(ofLabels...)
	slices.SortFunc(all, oddestFirst)
	return all[:min(n, len(all))], nil
}

func (r *Ranking) oddestOfLabel(ctx context.Context, bounds geom.Rect, indices []int, n int) ([]Ranked, error) {
	patches := make([]geom.Patch, len(indices))
	for i, index := range indices {
		patches[i] = r.entry(index).Cells().With(1)
	}
	sums, err := sumsOver(ctx, bounds, patches)
	if err != nil {
		return nil, err
	}
	crowdOf := func(box int) crowd { return crowd{sums[box], patches[box].Rect().Cells()} }
	sorted := sortByCrowd(len(patches), crowdOf)
	usual := crowdOf(sorted[(len(sorted)-1)/2].box).reduced()
	oddest := make([]Ranked, 0, min(n, len(sorted)))
	for i := 0; i < len(sorted) && len(oddest) < n; i++ {
		index := indices[sorted[i].box]
		if r.entry(index).IsWanted {
			oddness := divide(&usual, crowdOf(sorted[i].box).reduced())
			oddest = append(oddest, Ranked{r.entry(index), index, oddness})
		}
	}
	return oddest, nil
}

// sumsOver returns for each patch the sum, over its cells, of the grid that they all make.
func sumsOver(ctx context.Context, bounds geom.Rect, patches []geom.Patch) ([]wide.Int, error) {
	grid, err := engine.New(engine.Start{Bounds: bounds}, engine.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	defer grid.Recycle()
	if _, err := grid.Add(patches); err != nil {
		return nil, err
	}
	return grid.Sums(ctx, patches)
}
