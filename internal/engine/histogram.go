package engine

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

const maxBins = 1 << 20

var errBins = fmt.Errorf("%w: the histogram has more values than the limit of 2^20", ErrTooLarge)

// Bin is how many cells hold one value.
type Bin struct{ Value, Cells int64 }

// tally is one thread's histogram. Neighbouring cells have nearby values, so a
// table indexed by the low bits spares nearly every visit to the map.
type tally struct {
	recent  []Bin
	evicted map[int64]int64
}

func (t *tally) add(value, cells int64) error {
	bin := &t.recent[int(value)&(len(t.recent)-1)]
	if bin.Value == value {
		bin.Cells += cells
		return nil
	}
	old := *bin
	*bin = Bin{value, cells}
	return t.evict(old)
}

func (t *tally) evict(bin Bin) error {
	if bin.Cells > 0 {
		t.evicted[bin.Value] += bin.Cells
	}
	if len(t.evicted) > maxBins {
		return errBins
	}
	return nil
}

type tallies []*tally

func newTallies(n, cells int) tallies {
	all := make(tallies, n)
	for i := range all {
		all[i] = &tally{make([]Bin, 1<<min(18, bits.Len(uint(cells)))), map[int64]int64{}}
	}
	return all
}

// bins merges the tallies into a rising list.
func (all tallies) bins() ([]Bin, error) {
	total := tally{evicted: map[int64]int64{}}
	for _, t := range all {
		for value, cells := range t.evicted {
			t.recent = append(t.recent, Bin{value, cells})
		}
		for _, bin := range t.recent {
			if err := total.evict(bin); err != nil {
				return nil, err
			}
		}
	}
	var bins []Bin
	for value, cells := range total.evicted {
		bins = append(bins, Bin{value, cells})
	}
	slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(a.Value, b.Value) })
	return bins, nil
}
