package place

import (
	"fmt"
	"math/bits"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/skill"
)

// Batch is some boxes of one File, placed and counted but not yet on the grid.
type Batch struct {
	file      *File
	patches   []geom.Patch
	owners    []*label // of the patches, if labels are groups
	labels    labelCache
	tally     Tally
	fractions fractions
	remarks   [remarkBits]int64

	fault       error // the first
	beforeFault int   // patches
	isSkippable bool

	refusal       error // from the grid, for Add to return when the batch is refilled
	beforeRefusal int
}

// Reset makes b an empty batch for a file, keeping its memory. A batch serves one Placer.
func (b *Batch) Reset(f *File) {
	b.file, b.patches, b.owners = f, b.patches[:0], b.owners[:0]
	b.tally, b.fault, b.isSkippable = Tally{}, nil, false
	b.fractions = fractions{ruledOut: !f.watched}
	clear(b.remarks[:])
	b.labels.reset()
}

// Len returns the number of patches.
func (b *Batch) Len() int { return len(b.patches) }

// Add filters, places and counts a box. If it returns an error, the reader adds
// the box's position and hands it to Fail. Reading may then go on, which tells a
// stray bad row from an input that is being read in the wrong way.
func (b *Batch) Add(box *Box) error {
	f, tally := b.file, &b.tally
	var owner *label
	if f.Needs.Labels {
		owner = b.labels.find(box, &f.placer.labels)
		switch {
		case box.Absent && owner.kept: // it has no box that could make a group
		case !owner.isText && f.options.By == ByLabel && owner.kept:
			return b.first(owner.notTextError())
		default:
			tally = b.labels.tallyOf(owner)
		}
	}
	switch {
	case owner != nil && !owner.kept, box.Ignored:
		tally.Filtered++
		return nil
	case box.Absent:
		tally.absent++
		b.miss(&tally.Empty)
		return nil
	case f.options.MinScore != nil && box.Score < *f.options.MinScore:
		tally.Filtered++
		return nil
	case box.Fault != nil:
		return b.reject(box.Fault, tally)
	}
	for rest := uint8(box.Remarks); rest != 0; rest &= rest - 1 {
		b.remarks[bits.TrailingZeros8(rest)]++
	}
	cells, err := b.place(box, tally)
	switch {
	case err != nil:
		return b.reject(err, tally)
	case cells.Empty():
		return nil
	case b.refusal != nil && len(b.patches) == b.beforeRefusal:
		return b.first(b.refusal)
	}
	b.patches = append(b.patches, geom.Patch{})
	// Field by field: a whole Patch would be built in memory, and copying it would stall.
	p := &b.patches[len(b.patches)-1]
	p.Top, p.Left, p.Bottom, p.Right = int32(cells.Top), int32(cells.Left), int32(cells.Bottom), int32(cells.Right)
	p.Value = box.Value
	tally.Added++
	if f.options.By == ByLabel {
		b.owners = append(b.owners, owner)
	}
	return nil
}

// AddFault is Add for a row so bad that not even its label is known.
func (b *Batch) AddFault(fault error) error { return b.reject(fault, &b.tally) }

// Fail makes err the batch's fault, unless it has one.
func (b *Batch) Fail(err error) {
	if b.fault == nil {
		b.fault, b.beforeFault = err, len(b.patches)
	}
}

// Fault returns what Fail was first given.
func (b *Batch) Fault() error { return b.fault }

// reject counts a bad box, and returns its fault if that is to be reported.
func (b *Batch) reject(fault error, tally *Tally) error {
	tally.Invalid++
	// A fraction makes no bad row, and skipping it would hide the need for decimal places.
	isSkippable := !remedy.AllowDecimals.Offers(fault) && !b.file.options.Regions
	if b.fault != nil || isSkippable && b.file.options.SkipInvalid {
		return nil
	}
	b.isSkippable = isSkippable && !remedy.GiveExtent.Offers(fault)
	return fault
}

// first returns err unless the batch already has a fault.
func (b *Batch) first(err error) error {
	if b.fault != nil {
		return nil
	}
	return err
}

// miss counts a sound box that has no cells on the grid.
func (b *Batch) miss(count *int64) {
	*count++
	if b.file.options.Regions {
		b.patches = append(b.patches, geom.Patch{})
	}
}

// place returns a box's cells on the grid. If there are none, it counts the box.
func (b *Batch) place(box *Box, tally *Tally) (geom.Rect, error) {
	f := b.file
	var cells geom.Rect
	var err error
	covers := true
	switch {
	case box.Shape == Cells:
		cells, err = f.wholeCells(&box.Numbers)
	case !f.Needs.ImageSizes:
		cells, covers, err = f.rules.place(box, &f.frame)
	case box.ImageWidth <= 0 || box.ImageHeight <= 0:
		const noSize = "the image is %s by %s; its size must be more than 0"
		err = fmt.Errorf(noSize, Format(box.ImageWidth), Format(box.ImageHeight))
	default:
		image := Extent{Right: box.ImageWidth, Bottom: box.ImageHeight}.over(f.grid)
		cells, covers, err = f.rules.place(box, &image)
	}
	if err != nil {
		return geom.Rect{}, err
	}
	if !b.fractions.ruledOut {
		b.watchForFractions(box)
	}
	inside := cells.Intersect(f.grid)
	switch {
	case !covers:
		tally.countIfSizeless(box)
		b.miss(&tally.Empty)
		return geom.Rect{}, nil
	case f.grid.Empty():
		return cells, checkReach(cells)
	case inside.Empty():
		b.miss(&tally.Outside)
	case inside != cells:
		tally.Clipped++
	}
	return inside, nil
}

func checkReach(cells geom.Rect) error {
	edge := max(-cells.Top, -cells.Left, cells.Bottom, cells.Right)
	if edge <= geom.MaxEdge {
		return nil
	}
	return remedy.GiveExtent.For(fmt.Errorf("the box reaches %d cells from the origin, past the limit of 2^30", edge))
}

func (b *Batch) watchForFractions(box *Box) {
	isTinyImage := b.file.Needs.ImageSizes && MayBeFraction(box.ImageWidth) && MayBeFraction(box.ImageHeight)
	for _, c := range box.Numbers {
		b.fractions.ruledOut = b.fractions.ruledOut || !MayBeFraction(c)
		b.fractions.seen = b.fractions.seen || c%Unit != 0 && !isTinyImage
	}
}

// wholeCells returns the cells r1 c1 r2 c2, which must be on the grid unless they are a region.
func (f *File) wholeCells(corners *[4]int64) (geom.Rect, error) {
	rows, cols := f.grid.Bottom, f.grid.Right
	if f.grid.Empty() {
		rows, cols = geom.MaxEdge, geom.MaxEdge
	}
	origin := f.rules.origin / Unit
	r1, c1, r2, c2 := corners[0]-origin, corners[1]-origin, corners[2]-origin, corners[3]-origin
	if 0 <= r1 && r1 <= r2 && r2 < int64(rows) && 0 <= c1 && c1 <= c2 && c2 < int64(cols) {
		return geom.Rect{Top: int(r1), Left: int(c1), Bottom: int(r2 + 1), Right: int(c2 + 1)}, nil
	}
	s := skill.Skill{Type: skill.Heal, R1: r1, C1: c1, R2: r2, C2: c2}
	err := s.Check(rows, cols)
	if f.options.Regions {
		cell := func(i int) int { return clamp(int(corners[i])) - int(origin) }
		s.R1, s.C1, s.R2, s.C2 = corners[0], corners[1], corners[2], corners[3]
		return geom.Rect{Top: cell(0), Left: cell(1), Bottom: cell(2) + 1, Right: cell(3) + 1}, s.CheckOrder()
	}
	if origin != 0 {
		err = fmt.Errorf("with %d taken off for the origin, %w", origin, err)
	}
	return geom.Rect{}, err
}
