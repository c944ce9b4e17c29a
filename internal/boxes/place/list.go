package place

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/boxes/place/scores"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Listing asks for the boxes themselves, and says which are wanted. Filtered ones never are.
type Listing struct {
	States []State       // any, if there are none
	Region *cover.Extent // in the units of the axes, which its cells must overlap; it may be nil
	// AllOnGrid asks for just the boxes that have cells on the grid, wanted or not.
	AllOnGrid  bool
	WithScores bool
	// Take gets them in the order of the input. The slice is valid during the call.
	Take func(entries []Entry) error
}

// addListed is add, which also makes an entry. The label is nil if it is not known.
func (b *batch) addListed(box *boxes.Box, l *label) error {
	var outcome Tally
	err := b.add(box, &outcome)
	b.tally.add(outcome)
	if outcome.Filtered > 0 || b.fault != nil {
		return err
	}
	e := Entry{Line: b.site.Line, State: outcome.state(), numbers: box.Numbers, shape: box.Shape, label: l, outcome: b.outcome}
	e.score = scoreOf(box)
	e.hasBox = !box.Absent && e.State != Invalid
	if outcome.Added > 0 {
		p := &b.patches[len(b.patches)-1]
		e.cells = [4]int32{p.Top, p.Left, p.Bottom, p.Right}
	}
	// A box that lacks a score may yet turn out invalid.
	isUndecided := b.scores.AnyAssumed() && b.file.options.SkipInvalid
	isReported := err != nil // as the batch's fault
	if (b.file.keeps(&e) || isUndecided) && !isReported {
		e.context = b.contextOf(box, e.State)
		b.entries = append(b.entries, e)
		b.isUnlocated = true
	}
	return err
}

// keeps decides whether an entry is wanted, and reports whether the Listing is to get it.
func (f *file) keeps(e *Entry) bool {
	l := f.options.Listing
	isOnGrid := e.State == Added || e.State == Clipped
	isInRegion := l.Region == nil || !e.Cells().Intersect(f.region).Empty()
	e.IsWanted = e.outcome != boxes.Unusable && isInRegion && (len(l.States) == 0 || slices.Contains(l.States, e.State))
	if l.AllOnGrid {
		return isOnGrid
	}
	return e.IsWanted
}

// contextOf returns that of the entry before, if it is the same.
func (b *batch) contextOf(box *boxes.Box, state State) *context {
	c := context{
		file: b.file, part: b.part, id: b.site.ID, match: b.site.Match,
		counting: b.file.rules.Counting, imageWidth: box.ImageWidth, imageHeight: box.ImageHeight,
	}
	if state == Invalid {
		c.fault = b.rejected
	}
	if len(b.entries) > b.located {
		last := b.entries[len(b.entries)-1].context
		c.image = last.image
		if c.fault == nil && c == *last && isAbout(b.site, c.image) {
			return last
		}
	}
	c.image = photoName(b.site)
	return new(c)
}

func (b *batch) locateEntries(name string, start source.Position) {
	for ; b.located < len(b.entries); b.located++ {
		e := &b.entries[b.located]
		e.Line += start.Line - 1
		e.context.fileName = name
	}
}

// invalidateEntries is for boxes that turn out to lack a score among others.
func (b *batch) invalidateEntries() {
	for i := range b.entries {
		if e := &b.entries[i]; e.hasBox {
			spoilt := *e.context
			spoilt.fault = scores.ErrMissing
			e.State, e.hasBox, e.cells, e.context = Invalid, false, [4]int32{}, &spoilt
		}
	}
}

func (f *file) takeEntries(b *batch) error {
	if f.options.Listing == nil {
		return nil
	}
	kept := b.entries[:0]
	for i := range b.entries {
		if f.keeps(&b.entries[i]) {
			kept = append(kept, b.entries[i])
		}
	}
	return f.options.Listing.Take(kept)
}

// cellsOf returns the cells that a region overlaps.
func (f *file) cellsOf(region *cover.Extent) geom.Rect {
	axes := f.frame
	if f.needs.ImageSizes {
		axes = cover.WholeImage.Over(f.grid)
	}
	return axes.Overlapped(*region)
}
