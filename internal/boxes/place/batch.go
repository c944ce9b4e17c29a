package place

import (
	"errors"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/scores"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// batch is some boxes of one file, placed and counted but not yet on the grid.
type batch struct {
	file *file
	site *boxes.Site

	part       *boxes.Part
	outcome    boxes.Outcome // of all its boxes
	isFiltered bool          // by that outcome

	patches   []geom.Patch
	owners    []int32 // the labels of the patches, by index, if labels are groups
	labels    labelCache
	tally     Tally
	missed    geom.Rect // around the boxes that cover no cell
	fractions fractions
	strays    strays
	remarks   boxes.Remarks
	scores    scores.Batch
	photoSize photoSize

	// These are for a Listing.
	rejected error // the fault of the latest invalid box
	entries  []Entry
	located  int // how many of the entries

	fault       error // the first
	beforeFault int   // how many patches came before it
	isSkippable bool
	isUnlocated bool // something in it has a position that Locate has yet to complete

	refusal       error // from the grid, for Add to return when the batch is refilled
	beforeRefusal int
}

func (b *batch) Empty(of boxes.FileSink, part *boxes.Part, outcome boxes.Outcome) {
	f := of.(*file)
	b.file, b.part, b.outcome = f, part, outcome
	b.isFiltered = f.options.Matching.filters(outcome)
	b.patches, b.owners = b.patches[:0], b.owners[:0]
	b.entries, b.located = b.entries[:0], 0
	b.tally, b.missed = Tally{}, geom.Nowhere
	b.fault, b.isSkippable = nil, false
	b.fractions = fractions{ruledOut: !f.watched}
	b.scores = f.input.scores.StartBatch()
	b.remarks, b.strays = boxes.Remarks{}, strays{}
	b.labels.reset()
}

// Add filters, places and counts a box.
func (b *batch) Add(box *boxes.Box) error {
	switch {
	case box.IsUnreadable && b.file.isListed:
		return b.addListed(box, nil)
	case box.IsUnreadable:
		return b.reject(box.Fault, &b.tally)
	case b.file.usesScores:
		return b.addScored(box)
	case b.file.needs.LabelsAffectResult || b.file.isListed:
		return b.addLabelled(box)
	}
	return b.add(box, &b.tally)
}

func (b *batch) addAny(box *boxes.Box) error {
	if b.file.needs.LabelsAffectResult || b.file.isListed {
		return b.addLabelled(box)
	}
	return b.add(box, &b.tally)
}

func (b *batch) addLabelled(box *boxes.Box) error {
	isGrouped, cache := b.file.isByLabel, &b.labels
	low, high, slot := cache.slotFor(cache.spelling(box))
	var index int32
	var kept bool
	if slot != nil && slot.low == low && slot.high == high {
		index, kept = slot.index, slot.kept
	} else {
		index = cache.find(box, &b.file.placer.labels)
		l := cache.labels[index]
		kept = l.kept
		switch {
		case box.Absent && kept:
			// It has no box that could make a group, so the label stays unused.
		case l.notText != nil && isGrouped && kept:
			return b.first(l.notText)
		case !l.isCommitted:
			cache.use(index)
		case slot != nil:
			*slot = settledLabel{low, high, index, kept}
		}
	}
	if !kept {
		b.tally.Filtered += 1 + box.Others
		return nil
	}
	if box.Ignored && len(b.file.options.Labels) > 0 {
		box.Ignored = false // its class is asked for by name
	}
	if b.file.isListed {
		return b.addListed(box, cache.labels[index])
	}
	if !isGrouped || box.Absent {
		return b.add(box, &b.tally)
	}
	// Commit counts the added by their owners, so that it seldom has to look at a label.
	var outcome Tally
	err := b.add(box, &outcome)
	isAdded := outcome.Added > 0
	if isAdded {
		b.owners = append(b.owners, index)
		b.tally.Added++
	}
	if !isAdded || outcome.Clipped > 0 {
		outcome.Added = 0
		cache.use(index).tally.add(outcome)
	}
	return err
}

func (b *batch) add(box *boxes.Box, tally *Tally) error {
	f := b.file
	switch {
	case b.isFiltered && !box.IsUnreadable:
		tally.Filtered += 1 + box.Others
		return nil
	case box.Ignored:
		tally.ignored++
		tally.Filtered++
		return nil
	case box.Absent:
		tally.absent++
		b.miss(&tally.Empty)
		return nil
	case f.options.MinScore != nil && box.HasScore && box.Score < *f.options.MinScore:
		tally.Filtered++
		return nil
	case box.Fault != nil:
		return b.reject(box.Fault, tally)
	}
	if box.Remarks != 0 {
		b.remarks.See(box)
	}

	var cells geom.Rect
	var err error
	covers := true
	switch {
	case box.Shape == boxes.Cells:
		cells, err = f.wholeCells(&box.Numbers)
	case f.needs.ImageSizes:
		cells, covers, err = b.placeInImage(box)
	case f.options.RegionsInFractions:
		cells, covers, err = f.placeFractions(box)
	default:
		cells, covers, err = f.rules.Place(box, &f.frame)
	}
	if err == nil && covers && f.grid.Empty() {
		err = checkReach(cells)
	}
	if err != nil {
		return b.reject(err, tally)
	}
	if !b.fractions.ruledOut {
		b.watchForFractions(box)
	}

	inside := cells.Intersect(f.limits)
	switch {
	case !covers:
		tally.countIfSizeless(box)
		b.missed = b.missed.Union(cells)
		b.miss(&tally.Empty)
		return nil
	case inside.Empty():
		b.strays = strays{b.strays.count + 1, box.ImageWidth, box.ImageHeight}
		b.miss(&tally.Outside)
		return nil
	case b.refusal != nil && len(b.patches) == b.beforeRefusal:
		return b.first(b.refusal)
	case inside != cells:
		tally.Clipped++
	}
	tally.Added++
	b.patches = append(b.patches, geom.Patch{})
	// Field by field: a whole Patch would be built in memory, and copying it would stall.
	p := &b.patches[len(b.patches)-1]
	p.Top, p.Left, p.Bottom, p.Right = int32(inside.Top), int32(inside.Left), int32(inside.Bottom), int32(inside.Right)
	p.Value = box.Value
	return nil
}

// Fail makes err the batch's fault, unless it has one.
func (b *batch) Fail(err error) {
	switch {
	case errors.Is(err, errWhereUnscored):
		b.scores.FirstFault, b.isUnlocated = err, true
	case b.fault == nil:
		b.fault, b.beforeFault, b.isUnlocated = err, len(b.patches), true
	}
}

func (b *batch) IsUnlocated() bool { return b.isUnlocated }

func (b *batch) Locate(name string, start source.Position) {
	b.fault = source.Locate(b.fault, name, start)
	b.scores.FirstFault = source.Locate(b.scores.FirstFault, name, start)
	b.locateEntries(name, start)
	b.isUnlocated = false
}

// reject counts a bad box, and returns its fault if that is to be reported.
func (b *batch) reject(fault error, tally *Tally) error {
	tally.Invalid++
	b.rejected = fault
	skip := remedy.SkipOf(fault)
	if b.file.options.Regions {
		skip = remedy.NeverSkip // the lines of their sums would shift
	}
	isSkipped := skip != remedy.NeverSkip && b.file.options.SkipInvalid
	if b.fault != nil || isSkipped {
		return nil
	}
	b.isSkippable = skip == remedy.MaySkip
	return fault
}

// first returns err unless the batch already has a fault.
func (b *batch) first(err error) error {
	if b.fault != nil {
		return nil
	}
	return err
}

// miss counts a sound box that has no cells on the grid.
func (b *batch) miss(count *int64) {
	*count++
	if b.file.options.Regions {
		b.patches = append(b.patches, geom.Patch{})
	}
}

func (b *batch) watchForFractions(box *boxes.Box) {
	isTinyImage := b.file.needs.ImageSizes && boxes.MayBeFraction(box.ImageWidth) && boxes.MayBeFraction(box.ImageHeight)
	for _, c := range box.Numbers {
		b.fractions.ruledOut = b.fractions.ruledOut || !boxes.MayBeFraction(c)
		b.fractions.seen = b.fractions.seen || (c%boxes.Unit != 0 && !isTinyImage)
	}
}
