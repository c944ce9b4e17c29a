package place

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Needs is the parts of a Box that will be looked at, and so must be read.
type Needs struct {
	Labels     bool
	UsesLabels bool // the result depends on them, so a doubt about their names is a fault
	EveryLabel bool // a box that lacks one is invalid
	Sites      bool
	UsesSites  bool // likewise
	Images     bool // AddImage is to tell of each, with or without boxes
	ImageSizes bool
	PhotoSizes bool // a box with an ImageWidth of 0 takes the size of its Site's photo
	Values     bool // a box adds its own value, if it has one
	Scores     bool // ReadScore takes them
	Scale      decimal.Scale
	// IsSurvey says that the boxes are only counted and compared, so a doubt about what they mean is no matter.
	IsSurvey bool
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

	watched           bool // its coordinates may turn out to be fractions
	usesScores        bool
	isListed          bool
	keepsScores       bool // even where they decide nothing
	namesImages       bool
	isNormalised      bool
	mayFilterOutcomes bool
	isByLabel         bool
	region            geom.Rect // the cells of the Listing's

	// Only Commit changes these.
	fractions fractions
	tally     Tally
	remarks   [boxes.RemarkKinds]int64
}

// fractions tells whether the coordinates so far all look like fractions of a larger image.
type fractions struct{ seen, ruledOut bool }

// Commit puts a batch on the grid, or returns its first fault. Its text was at start in the file of
// this name. Refill must fill the batch in the same way again: a batch does not know where each patch
// was written, so if the grid refuses one, the reader meets that refusal at the box and can say where.
func (f *File) Commit(b *Batch, name string, start source.Position, refill func()) error {
	fillAndLocate := func() {
		refill()
		b.Locate(name, start)
	}
	b.Locate(name, start)
	if b.basket != nil {
		f.takeRemarks(b)
		b.basket.Commit(f, b.part)
		return b.fault
	}
	if err := f.learnScores(b, fillAndLocate); err != nil {
		return err
	}
	b.where = f.placer.where
	if f.options.By.Has(ByOutcome) {
		b.where.outcome = b.outcome.String()
	}
	f.takeRemarks(b)
	f.fractions.seen = f.fractions.seen || b.fractions.seen
	f.fractions.ruledOut = f.fractions.ruledOut || b.fractions.ruledOut
	if f.mustWait(b) {
		f.input.keepWaiting(b)
		return nil
	}
	return f.take(b, fillAndLocate)
}

func (f *File) takeRemarks(b *Batch) {
	for i, n := range b.remarks {
		f.remarks[i] += n
	}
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
		p.missed = p.missed.Union(b.missed)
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

// ChoosesLabels reports whether only some are wanted.
func (f *File) ChoosesLabels() bool { return len(f.options.Labels) > 0 }

// Counting returns how to count the positions of a file that has this origin, and these far corners, of its own.
func (f *File) Counting(origin int64, inclusive bool) (int64, bool) {
	return f.options.Geometry.counting(origin, inclusive)
}

// End returns an error if the boxes as a whole cannot be what was meant.
func (f *File) End() error {
	if !f.fractions.seen || f.fractions.ruledOut {
		return nil
	}
	err := errors.New("every coordinate is within -0.5..1.5, so they look like fractions of an image")
	return remedy.UseExtent.Like("0,0,1,1", fmt.Errorf("%s: %w", f.name, err))
}
