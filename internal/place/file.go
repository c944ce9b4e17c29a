package place

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place/cover"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// Needs is the parts of a Box that will be looked at, and so must be read.
type Needs struct {
	Labels     bool
	EveryLabel bool // a box that lacks one is invalid
	Sites      bool
	ImageSizes bool
	PhotoSizes bool // a box with an ImageWidth of 0 takes the size of its Site's photo
	Values     bool // a box adds its own value, if it has one
	Scores     bool // ReadScore takes them
	Scale      decimal.Scale
}

// File takes the batches of one input, or of one data set.
type File struct {
	Needs Needs

	placer  *Placer
	input   *input
	options Options
	name    string
	grid    geom.Rect // Empty if it is free to grow
	limits  geom.Rect // the grid, or else the plane
	rules   cover.Rules
	frame   cover.Frame

	watched     bool // its coordinates may turn out to be fractions
	usesScores  bool
	isListed    bool
	namesImages bool
	isByLabel   bool
	imageOf     func(file string) string
	region      geom.Rect // the cells of the Listing's

	// Only Commit changes these.
	fractions fractions
	tally     Tally
	remarks   [boxes.RemarkKinds]int64
}

// fractions tells whether the coordinates so far all look like fractions of a larger image.
type fractions struct{ seen, ruledOut bool }

// Begin starts an input.
func (p *Placer) Begin(t Traits) (*File, error) {
	o := &p.options
	if err := o.Check(t); err != nil {
		return nil, err
	}
	hasPhotos := p.input.mayTakeSizes && t.NamesImages && t.Shape != boxes.Cells
	p.usedPhotos = p.usedPhotos || hasPhotos
	scaled := (t.ImageSized || hasPhotos) && o.Geometry.Extent == nil && !o.Regions
	if p.first.Name == "" {
		p.first, p.scaled = t, scaled
	}
	if scaled != p.scaled {
		return nil, p.mixError(t)
	}
	p.valued = p.valued || t.Valued
	if t.Normalised && o.Geometry.Extent != nil && o.Geometry.Extent.IsInPixels() {
		p.fractionsUnderPixels = t.Name
	}
	if scaled && p.grid.Empty() {
		p.grid = geom.Rect{Bottom: cover.DefaultSide, Right: cover.DefaultSide}
	}
	f := &File{placer: p, input: p.input, options: *o, name: t.Name, grid: p.grid, rules: o.rules(t), frame: cover.UnitFrame}
	f.limits = f.grid
	if f.grid.Empty() {
		f.limits = geom.Plane
	}
	f.options.Scores = o.Scores && !t.Valued
	f.usesScores = f.options.Scores || o.MinScore != nil
	f.isByLabel = o.By.Has(Label)
	f.isListed = o.Listing != nil
	f.Needs = Needs{
		EveryLabel: len(o.Labels) > 0 || f.isByLabel, ImageSizes: scaled, PhotoSizes: scaled && hasPhotos,
		Values: !o.Regions, Scale: o.Scale,
	}
	f.Needs.Labels = f.Needs.EveryLabel || (f.isListed && t.Labelled)
	f.Needs.Sites = f.isListed || f.Needs.PhotoSizes
	f.Needs.Scores = t.Scored && (f.usesScores || f.listsScores())
	f.imageOf, f.namesImages = t.ImageOf, t.NamesImages
	f.watched = o.Geometry.Extent == nil && !t.Normalised && t.Shape != boxes.Cells
	f.input.offerNames = t.OfferNames
	p.beginScores(t)
	switch {
	case o.Geometry.Extent != nil:
		f.frame = o.Geometry.Extent.Over(p.grid)
	case !o.Photo.Empty():
		f.frame = cover.ExtentOf(o.Photo).Over(p.grid)
	}
	if o.Listing != nil && o.Listing.Region != nil {
		f.region = f.cellsOf(o.Listing.Region)
		p.regionDoubt = f.doubtRegion()
	}
	return f, nil
}

// NeedsSites reports whether every File will.
func (p *Placer) NeedsSites() bool { return p.options.Listing != nil }

// IsScaled reports whether the boxes so far are scaled to their images.
func (p *Placer) IsScaled() bool { return p.scaled }

func (p *Placer) mixError(t Traits) error {
	const mixed = "%s does not mix with %s: " +
		"the boxes of one are scaled to their images, those of the other are in cells"
	err := fmt.Errorf(mixed, t.Name, p.first.Name)
	inCells := p.first
	if p.scaled {
		inCells = t
	}
	if inCells.OfferSizes != nil {
		return inCells.OfferSizes(err)
	}
	return err
}

// Commit puts a batch on the grid, or returns its first fault. Its text was at start in the file of
// this name. Refill must fill the batch in the same way again: a batch does not know where each patch
// was written, so if the grid refuses one, the reader meets that refusal at the box and can say where.
func (f *File) Commit(b *Batch, name string, start source.Position, refill func()) error {
	fillAndLocate := func() {
		refill()
		b.Locate(name, start)
	}
	b.Locate(name, start)
	if err := f.learnScores(b, fillAndLocate); err != nil {
		return err
	}
	b.where = f.placer.where
	for i, n := range b.remarks {
		f.remarks[i] += n
	}
	f.fractions.seen = f.fractions.seen || b.fractions.seen
	f.fractions.ruledOut = f.fractions.ruledOut || b.fractions.ruledOut
	if f.mustHold(b) {
		f.input.hold(b)
		return nil
	}
	return f.take(b, fillAndLocate)
}

// take hands the patches and tallies of a batch to their groups.
func (f *File) take(b *Batch, refill func()) error {
	if b.fault != nil {
		b.patches = b.patches[:b.beforeFault]
	}
	if err := f.takeLabels(b); err != nil {
		return cmp.Or(b.fault, err)
	}
	if added, err := f.takePatches(b); err != nil {
		b.refusal, b.beforeRefusal = err, added
		refill()
		return cmp.Or(b.fault, err)
	}
	if err := f.takeEntries(b); err != nil {
		return err
	}
	f.placer.tally.add(b.tally)
	f.tally.add(b.tally)

	// If most rows are bad, the input is being read in the wrong way, and skipping them would hide that.
	if b.fault != nil && b.isSkippable && 2*f.tally.Invalid <= f.tally.Read() {
		return remedy.SkipInvalid.For(b.fault)
	}
	return b.fault
}

// takeLabels sees the labels that are new in a batch, and adds the labels' own tallies to their groups and to it.
func (f *File) takeLabels(b *Batch) error {
	for _, index := range b.labels.used {
		l := b.labels.labels[index]
		if !l.isCommitted {
			f.placer.labels.see(l)
			f.input.see(l)
		}
		l.isCommitted = true
		if !f.isByLabel || !l.kept {
			continue
		}
		group, err := f.placer.groups.ofLabel(b.where, l)
		if err != nil {
			return err
		}
		group.Tally.add(l.tally)
		b.tally.add(l.tally)
	}
	return nil
}

func (f *File) takePatches(b *Batch) (added int, err error) {
	p := f.placer
	if f.grid.Empty() {
		for i := range b.patches {
			p.reach = p.reach.Union(b.patches[i].Rect())
		}
	}
	if !f.isByLabel {
		group, err := p.groups.at(b.where)
		if err != nil {
			return 0, err
		}
		group.Tally.add(b.tally)
		return p.addTo(group, b.patches)
	}
	groups := b.labels.groupsAt(b.where)
	for i := range b.patches {
		owner := b.owners[i]
		if groups[owner] == nil {
			groups[owner], err = p.groups.ofLabel(b.where, b.labels.labels[owner])
			if err != nil {
				return i, err
			}
		}
		groups[owner].Tally.Added++
		if _, err := p.addTo(groups[owner], b.patches[i:i+1]); err != nil {
			return i, err
		}
	}
	return len(b.patches), nil
}

// Count returns the number of boxes committed with one remark.
func (f *File) Count(remark boxes.Remark) int64 { return f.remarks[bits.TrailingZeros8(uint8(remark))] }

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
