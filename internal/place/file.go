package place

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/remedy"
)

// Needs is the parts of a Box that will be looked at, and so must be read.
type Needs struct {
	Labels     bool
	ImageSizes bool
	Values     bool // a box adds its own value, if it has one
	Scores     bool // a box must have a score, which ReadScore takes
	Scale      decimal.Scale
}

// File takes the batches of one input, or of one data set.
type File struct {
	Needs Needs

	placer  *Placer
	options Options
	name    string
	grid    geom.Rect // Empty if it is free to grow
	limits  geom.Rect // the grid, or else the plane
	rules   rules
	frame   frame
	watched bool // its coordinates may turn out to be fractions

	// Only Commit changes these.
	fractions fractions
	tally     Tally
	remarks   [remarkBits]int64
}

// fractions tells whether the coordinates so far all look like fractions of a larger image.
type fractions struct{ seen, ruledOut bool }

// Begin starts an input.
func (p *Placer) Begin(t Traits) (*File, error) {
	o := &p.options
	if err := o.Check(t); err != nil {
		return nil, err
	}
	scaled := t.ImageSized && o.Geometry.Extent == nil && !o.Regions
	if p.firstFile == "" {
		p.firstFile, p.scaled = t.Name, scaled
	}
	if scaled != p.scaled {
		const mixed = "%s does not mix with %s: " +
			"the boxes of one are scaled to their images, those of the other are in cells"
		return nil, fmt.Errorf(mixed, t.Name, p.firstFile)
	}
	p.valued = p.valued || t.Valued
	if t.Normalised && o.Geometry.Extent != nil && o.Geometry.Extent.isInPixels() {
		p.fractionsUnderPixels = t.Name
	}
	if scaled && p.grid.Empty() {
		p.grid = geom.Rect{Bottom: DefaultSide, Right: DefaultSide}
	}
	f := &File{placer: p, options: *o, name: t.Name, grid: p.grid, rules: o.rules(t), frame: unitFrame}
	f.limits = f.grid
	if f.grid.Empty() {
		f.limits = geom.Plane
	}
	f.Needs = Needs{
		Labels: len(o.Labels) > 0 || o.By == ByLabel, ImageSizes: scaled,
		Values: !o.Regions, Scores: o.Scores || o.MinScore != nil, Scale: o.Scale,
	}
	f.watched = o.Geometry.Extent == nil && !t.Normalised && t.Shape != Cells
	switch {
	case o.Geometry.Extent != nil:
		f.frame = o.Geometry.Extent.over(p.grid)
	case !o.Photo.Empty():
		f.frame = ExtentOf(o.Photo).over(p.grid)
	}
	return f, nil
}

// ReadScore gives a box its score, and with that its value if boxes add their
// scores. Its error finishes a sentence, like decimal's.
func (f *File) ReadScore(box *Box, text []byte, spelling decimal.Spelling) (err error) {
	if f.options.MinScore != nil {
		box.Score, err = spelling.Parse(text, Places, decimal.Down)
	}
	if f.options.Scores && err == nil {
		box.Value, err = spelling.Parse(text, f.options.Scale.Places, f.options.Scale.Rounding)
	}
	if err != nil {
		box.Score = NoScore
	}
	return err
}

// Commit puts a batch on the grid, or returns its first fault. If the grid refuses
// a patch, refill must fill the batch in the same way again, which finds the box at fault.
func (f *File) Commit(b *Batch, refill func()) error {
	if b.fault != nil {
		b.patches = b.patches[:b.beforeFault]
	}
	if err := f.commitLabels(b); err != nil {
		return cmp.Or(b.fault, err)
	}
	if added, err := f.commitPatches(b); err != nil {
		b.refusal, b.beforeRefusal = err, added
		refill()
		return cmp.Or(b.fault, err)
	}
	if f.options.By != ByLabel {
		f.currentGroup().Tally.add(b.tally)
	}
	f.placer.tally.add(b.tally)
	f.tally.add(b.tally)
	for i, n := range b.remarks {
		f.remarks[i] += n
	}
	f.fractions.seen = f.fractions.seen || b.fractions.seen
	f.fractions.ruledOut = f.fractions.ruledOut || b.fractions.ruledOut

	// If most rows are bad, the input is being read in the wrong way, and skipping them would hide that.
	if b.fault != nil && b.isSkippable && 2*f.tally.Invalid <= f.tally.Read() {
		return remedy.SkipInvalid.For(b.fault)
	}
	return b.fault
}

func (f *File) currentGroup() *Group { return f.placer.groups[len(f.placer.groups)-1] }

// commitLabels finds the group of each label in the batch, and moves the labels'
// tallies into the batch's own.
func (f *File) commitLabels(b *Batch) error {
	cache := &b.labels
	cache.groups = append(cache.groups, make([]*Group, len(cache.labels)-len(cache.groups))...)
	for _, index := range cache.used {
		l := cache.labels[index]
		if !l.isCommitted {
			f.placer.labels.see(l)
		}
		l.isCommitted = true
		if f.options.By != ByLabel || !l.kept {
			continue
		}
		group, err := f.placer.groupOf(l)
		if err != nil {
			return err
		}
		cache.groups[index] = group
		group.Tally.add(l.tally)
		b.tally.add(l.tally)
	}
	return nil
}

func (f *File) commitPatches(b *Batch) (added int, err error) {
	p := f.placer
	if f.grid.Empty() {
		for i := range b.patches {
			p.reach = p.reach.Union(b.patches[i].Rect())
		}
	}
	if f.options.By != ByLabel {
		return p.addTo(f.currentGroup(), b.patches)
	}
	for i := range b.patches {
		group := b.labels.groups[b.owners[i]]
		group.Tally.Added++
		if _, err := p.addTo(group, b.patches[i:i+1]); err != nil {
			return i, err
		}
	}
	return len(b.patches), nil
}

// Count returns the number of boxes committed with one remark.
func (f *File) Count(remark Remark) int64 { return f.remarks[bits.TrailingZeros8(uint8(remark))] }

// HasOwnOrigin reports whether positions count from where the format says, as the caller has not chosen.
func (f *File) HasOwnOrigin() bool { return f.options.Geometry.Origin == nil }

// End returns an error if the boxes as a whole cannot be what was meant.
func (f *File) End() error {
	if !f.fractions.seen || f.fractions.ruledOut {
		return nil
	}
	err := errors.New("every coordinate is within -0.5..1.5, so they look like fractions of an image")
	return remedy.SpreadFractions.For(fmt.Errorf("%s: %w", f.name, err))
}
