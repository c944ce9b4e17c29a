package engine

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/rectsum/rectsum/internal/base/pages"
)

const maxBins = 1 << 20

var errBins = fmt.Errorf("%w: the histogram has more values than the limit of 2^20", ErrTooLarge)

// Bin is how many cells hold one value.
type Bin struct{ Value, Cells int64 }

// histogram is one thread's bins. Neighbouring cells have nearby values, so a
// table indexed by the low bits spares nearly every visit to the map.
type histogram struct {
	recent  []Bin
	evicted map[int64]int64
}

func (g *Grid) newHistograms(n int) []histogram {
	const mostBits = 18
	size := 1 << min(mostBits, bits.Len64(g.mostValues()))
	all := make([]histogram, n)
	for i := range all {
		all[i] = histogram{pages.Make[Bin](size), map[int64]int64{}}
	}
	return all
}

// mostValues bounds how many different values the cells hold, so that a small group clears only a small table.
func (g *Grid) mostValues() uint64 {
	most := uint64(g.Bounds().Cells())
	if g.start.Board != nil {
		return most
	}
	most = min(most, g.weight+1)
	if g.dense == nil {
		stretches := uint64(2*g.log.len + 1) // into which the patches' edges cut a row or a column
		most = min(most, stretches*stretches)
	}
	return most
}

func (h *histogram) add(value, cells int64) error {
	bin := &h.recent[int(value)&(len(h.recent)-1)]
	if bin.Value != value && bin.Cells > 0 {
		h.evicted[bin.Value] += bin.Cells
		bin.Cells = 0
	}
	bin.Value = value
	bin.Cells += cells
	if len(h.evicted) > maxBins {
		return errBins
	}
	return nil
}

// mergeHistograms returns all the bins as one rising list.
func mergeHistograms(all []histogram) ([]Bin, error) {
	var bins []Bin
	for _, h := range all {
		used := slices.DeleteFunc(h.recent, func(bin Bin) bool { return bin.Cells == 0 })
		bins = append(bins, used...)
		for value, cells := range h.evicted {
			bins = append(bins, Bin{value, cells})
		}
	}
	slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(a.Value, b.Value) })
	merged := bins[:0]
	for _, bin := range bins {
		last := len(merged) - 1
		if last >= 0 && merged[last].Value == bin.Value {
			merged[last].Cells += bin.Cells
		} else {
			merged = append(merged, bin)
		}
	}
	if len(merged) > maxBins {
		return nil, errBins
	}
	return merged, nil
}
