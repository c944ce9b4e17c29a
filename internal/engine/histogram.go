package engine

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/rectsum/rectsum/internal/engine/pages"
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

func newHistograms(n, cells int) []histogram {
	all := make([]histogram, n)
	for i := range all {
		all[i] = histogram{pages.Make[Bin](1 << min(18, bits.Len(uint(cells)))), map[int64]int64{}}
	}
	return all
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
