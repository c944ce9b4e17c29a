package sparse

import (
	"math/bits"
	"slices"

	"github.com/rectsum/rectsum/internal/base/pages"
)

// sorter sorts entries by key. Sorting is the largest part of this engine's time,
// and spreading over buckets avoids a comparison sort's unpredictable branches.
type sorter struct {
	scratch []entry
	counts  []uint32 // a stack: the buckets of each depth
}

// fewEntries is where insertion overtakes another round of buckets.
const fewEntries = 20

func (s *sorter) sort(entries []entry) {
	s.scratch = slices.Grow(s.scratch[:0], len(entries))
	s.sortUsing(entries, s.scratch)
}

// sortUsing is sort with scratch memory that has room for the entries.
func (s *sorter) sortUsing(entries, scratch []entry) {
	if len(entries) > fewEntries {
		s.spread(entries, scratch)
	}
	for i := 1; i < len(entries); i++ {
		if e := entries[i]; e.key < entries[i-1].key {
			j := i
			for ; j > 0 && e.key < entries[j-1].key; j-- {
				entries[j] = entries[j-1]
			}
			entries[j] = e
		}
	}
}

// spread leaves every entry within fewEntries of its place.
func (s *sorter) spread(entries, scratch []entry) {
	least, greatest := entries[0].key, entries[0].key
	for _, e := range entries {
		least, greatest = min(least, e.key), max(greatest, e.key)
	}
	span := uint64(greatest - least)
	if span == 0 {
		return
	}
	shift := uint(max(0, bits.Len64(span)-min(11, bits.Len(uint(len(entries)))+1))) % 64
	bottom := len(s.counts)
	s.counts = append(s.counts, make([]uint32, span>>shift+1)...)
	next := s.counts[bottom:]
	for _, e := range entries {
		next[uint64(e.key-least)>>shift]++
	}
	var total, fullest uint32
	for i, n := range next {
		next[i], total, fullest = total, total+n, max(fullest, n)
	}
	scratch = scratch[:len(entries)]
	copy(scratch, entries)
	for _, e := range scratch {
		bucket := &next[uint64(e.key-least)>>shift]
		entries[*bucket] = e
		*bucket++
	}
	if shift > 0 && fullest > fewEntries {
		var start uint32
		for _, end := range next {
			if end-start > fewEntries {
				s.spread(entries[start:end], scratch)
			}
			start = end
		}
	}
	s.counts = s.counts[:bottom]
}

func newEntries(n int) []entry { return pages.Make[entry](n) }
