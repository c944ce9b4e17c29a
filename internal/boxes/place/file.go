package place

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// file takes the batches of one file, or of one data set's label files.
type file struct {
	boxes.Remarks
	needs boxes.Needs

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
	region      geom.Rect // the cells of the Listing's region

	// Only Commit changes these, and the Remarks.
	fractions fractions
	strays    strays
	anyAdded  bool
	tally     Tally
}

func (f *file) NewBatch(site *boxes.Site) boxes.BatchSink { return &batch{site: site} }

// fractions tells whether the coordinates so far all look like fractions of a larger image.
type fractions struct{ seen, ruledOut bool }

// strays counts the boxes that lie outside the grid, and has the size of the image of the latest.
type strays struct{ count, imageWidth, imageHeight int64 }

// Commit puts the batch on the grid, or returns its first fault.
func (b *batch) Commit(name string, start source.Position, refill func()) error {
	f := b.file
	fillAndLocate := func() {
		refill()
		b.Locate(name, start)
	}
	b.Locate(name, start)
	if err := f.learnScores(b, fillAndLocate); err != nil {
		return err
	}
	f.Remarks.Add(&b.remarks)
	f.fractions.seen = f.fractions.seen || b.fractions.seen
	f.fractions.ruledOut = f.fractions.ruledOut || b.fractions.ruledOut
	f.anyAdded = f.anyAdded || len(b.patches) > 0
	if b.strays.count > 0 {
		f.strays = strays{f.strays.count + b.strays.count, b.strays.imageWidth, b.strays.imageHeight}
	}
	if f.mustWait(b) {
		f.input.keepWaiting(b)
		return nil
	}
	return f.take(b, fillAndLocate)
}

// address returns the group of the batch's boxes, but for their labels.
func (b *batch) address() address {
	by := b.file.options.By
	where := address{input: b.file.input.group}
	if by.Has(Split) {
		where.split = b.part.Split
	}
	if by.Has(ByOutcome) {
		where.outcome = b.outcome.String()
	}
	return where
}

// take hands the patches and tallies of a batch to their groups.
func (f *file) take(b *batch, refill func()) error {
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
func (f *file) takeLabels(b *batch) error {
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
		group, err := f.placer.groups.ofLabel(b.address(), l)
		if err != nil {
			return err
		}
		group.Tally.add(l.tally)
		b.tally.add(l.tally)
	}
	return nil
}

func (f *file) takePatches(b *batch) (added int, err error) {
	p, where := f.placer, b.address()
	if f.grid.Empty() {
		p.missed = p.missed.Union(b.missed)
		for i := range b.patches {
			p.reach = p.reach.Union(b.patches[i].Rect())
		}
	}
	if !f.isByLabel {
		group, err := p.groups.at(where)
		if err != nil {
			return 0, err
		}
		group.Tally.add(b.tally)
		return p.addTo(group, b.patches)
	}
	groups := b.labels.groupsAt(where)
	for i := range b.patches {
		owner := b.owners[i]
		if groups[owner] == nil {
			groups[owner], err = p.groups.ofLabel(where, b.labels.labels[owner])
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

// End refuses boxes whose units cannot be what the file says.
func (f *file) End() error { return cmp.Or(f.checkFractions(), f.checkImageSizes()) }

// checkImageSizes refuses boxes that all lie outside their images, as under a size that is only a placeholder.
func (f *file) checkImageSizes() error {
	areAllOutside := f.needs.ImageSizes && f.strays.count >= 2 && !f.anyAdded
	if !areAllOutside || f.isListed || f.options.Matching != nil {
		return nil
	}
	const outside = "%s: all %d boxes lie outside their own images, such as one that is declared to be %s by %s"
	return remedy.IgnoreSizes.For(fmt.Errorf(outside, f.name, f.strays.count, boxes.Format(f.strays.imageWidth), boxes.Format(f.strays.imageHeight)))
}

// checkFractions refuses boxes in fractions that would be placed as pixels.
func (f *file) checkFractions() error {
	if !f.fractions.seen || f.fractions.ruledOut {
		return nil
	}
	err := errors.New("every coordinate is within -0.5..1.5, so they look like fractions of an image")
	return remedy.UseExtent.Like("0,0,1,1", fmt.Errorf("%s: %w", f.name, err))
}
