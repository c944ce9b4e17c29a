package place

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/boxes"
)

// label is a label as one batch knows it.
type label struct {
	name, id     string
	kept         bool
	isNamed      bool  // by a list of classes, though the name may be a number
	hasGivenName bool  // which is the caller's
	notText      error // unless it is UTF-8
	isCommitted  bool  // with an earlier batch

	isUsed bool  // Commit has to look at it
	tally  Tally // of the batch's boxes that were not added whole, if labels are groups
}

// labelCache is the labels that a batch has met, by their spelling. Looking there
// takes no lock, and spares most boxes the search for a canonical name.
type labelCache struct {
	labels  []*label
	indices map[string]int32
	settled []settledLabel // a hash table
	used    []int32
	key     []byte

	// Only Commit touches these.
	groups []*Group // by index, as far as they have been looked up
	where  address  // of those groups
}

// settledLabel is all that most boxes need to know of a short label that has been
// committed. The map and the label itself would be three more misses of the cache.
type settledLabel struct {
	low, high uint64 // its bytes, and in the last one its length plus 1
	index     int32
	kept      bool
}

const settledBits = 11

func (c *labelCache) reset() {
	for _, index := range c.used {
		c.labels[index].tally, c.labels[index].isUsed = Tally{}, false
	}
	c.used = c.used[:0]
	if len(c.labels) > MaxGroups/4 {
		*c = labelCache{} // labels that are all different must not fill the memory
	}
}

func (c *labelCache) spelling(box *boxes.Box) []byte {
	if len(box.ID) == 0 {
		return box.Label
	}
	c.key = append(append(append(slices.Grow(c.key[:0], 16), box.Label...), 0), box.ID...)
	return c.key
}

// slotFor returns a label's key and its place in the table, which is nil for a long one. It
// reads past the label into its capacity, as copying would stall the load that follows.
func (c *labelCache) slotFor(spelling []byte) (low, high uint64, slot *settledLabel) {
	n := uint(len(spelling))
	if n >= 16 || cap(spelling) < 16 || c.settled == nil {
		return 0, 0, nil
	}
	low, high = binary.LittleEndian.Uint64(spelling[:8]), binary.LittleEndian.Uint64(spelling[8:16])
	low &= 1<<(8*n) - 1
	high = high&(1<<(8*max(n, 8)-64)-1) | uint64(n+1)<<56
	const golden = 0x9E3779B97F4A7C15
	i := (low*golden ^ high) * golden >> (64 - settledBits)
	for range 3 {
		slot = &c.settled[i]
		isMatch := slot.low == low && slot.high == high
		isFree := slot.high == 0
		if isMatch || isFree {
			break
		}
		i = (i + 1) % (1 << settledBits)
	}
	return low, high, slot
}

// find returns the index of a box's label.
func (c *labelCache) find(box *boxes.Box, choice *labelChoice) int32 {
	spelling := c.spelling(box)
	if index, found := c.indices[string(spelling)]; found {
		return index
	}
	named := choice.withName(*box)
	l := &label{name: boxes.Canonical(string(named.Label)), id: string(named.ID), isNamed: named.IsNamed, notText: named.LabelFault}
	if l.notText == nil && !utf8.Valid(named.Label) {
		l.notText = fmt.Errorf("the label %.48q is not UTF-8; save the file that holds it as UTF-8", l.name)
	}
	l.hasGivenName = named.IsNamed && !box.IsNamed
	l.kept = len(choice.wanted) == 0 || choice.wants(l.name) || (l.id != "" && choice.wants(l.id))
	if c.indices == nil {
		c.indices, c.settled = map[string]int32{}, make([]settledLabel, 1<<settledBits)
	}
	index := int32(len(c.labels))
	c.labels = append(c.labels, l)
	c.indices[string(spelling)] = index
	return index
}

// groupsAt returns a place for the group of each label.
func (c *labelCache) groupsAt(where address) []*Group {
	if where != c.where {
		clear(c.groups)
		c.where = where
	}
	c.groups = append(c.groups, make([]*Group, len(c.labels)-len(c.groups))...)
	return c.groups
}

// use returns a label for Commit to look at.
func (c *labelCache) use(index int32) *label {
	l := c.labels[index]
	if !l.isUsed {
		l.isUsed = true
		c.used = append(c.used, index)
	}
	return l
}
