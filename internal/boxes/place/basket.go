// Some boxes cannot be placed as they are read. A survey only looks at them, and those of an input that is
// held must first be joined to another. Their batches fill baskets, and what is held comes back as Held.

package place

import (
	"errors"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// A Basket takes the boxes of a Batch as they are read, in place of a grid.
type Basket interface {
	Reset()
	// Add may keep nothing that its arguments point to, but for an ID.
	Add(box *boxes.Box, site *Site)
	// Blame says where the Fault of the latest box is, and words it in full.
	Blame(at source.Position, fault error)
	// Locate says that the text of the boxes since its last call was at start in the file of this name.
	Locate(name string, start source.Position)
	// Commit is called for each batch in the order of the input, and one at a time.
	Commit(file *File, part *Part)
}

// NewSurvey returns a Placer that only shows baskets what some files hold. It has no need to Finish.
func NewSurvey(newBasket func() Basket) *Placer {
	p := New(Options{Note: func(error) {}}, geom.Rect{}, nil)
	p.isSurvey, p.input.newBasket = true, newBasket
	return p
}

// IsSurvey is the same as in the Needs of its Files.
func (p *Placer) IsSurvey() bool { return p.isSurvey }

func (p *Placer) beginSurvey(t Traits) *File {
	needs := Needs{Labels: t.Labelled, Sites: true, Scores: t.Scored, IsSurvey: true}
	return &File{Needs: needs, placer: p, input: p.input, name: t.Name, keepsScores: true}
}

// Hold sends the boxes of this input to baskets. If it is to be joined, its own parts give no splits.
func (p *Placer) Hold(newBasket func() Basket, isJoined bool) {
	p.input.newBasket, p.input.isJoined = newBasket, isJoined
}

func (b *Batch) addToBasket(box *boxes.Box) error {
	b.forBasket = *box // a copy, or each reader's own box would have to live on the heap
	b.basket.Add(&b.forBasket, &b.site)
	b.isUnlocated = true
	if box.Fault == nil {
		b.countRemarks(box)
	}
	b.awaitsBlame = box.Fault != nil && !box.Absent
	if !b.awaitsBlame {
		return nil
	}
	return b.forBasket.Fault // so that the reader says where it is
}

func (b *Batch) countRemarks(box *boxes.Box) {
	for rest := uint8(box.Remarks); rest != 0; rest &= rest - 1 {
		b.remarks[bits.TrailingZeros8(rest)]++
	}
}

func (b *Batch) blame(err error) {
	b.awaitsBlame = false
	if placed, ok := errors.AsType[*source.Error](err); ok {
		b.basket.Blame(placed.At, placed.Err)
	}
}

// AddImage tells of the image of the latest Site, which may have no boxes. A reader calls it if its File Needs them.
func (b *Batch) AddImage(width, height int64, fault error) {
	b.forBasket = boxes.Box{Absent: true, IsOnlyImage: true, ImageWidth: width, ImageHeight: height, Fault: fault}
	b.basket.Add(&b.forBasket, &b.site)
	b.isUnlocated = true
}

// Held is what some boxes that were held have in common.
type Held struct {
	File     *File
	Part     *Part
	FileName string
	Outcome  Outcome
}

// Release ends the holding of a File's input, so that its batches are placed.
func (f *File) Release() { f.input.newBasket, f.input.isJoined = nil, false }

// Reset readies a batch for some of them, which are added as a reader would, with positions from the file's start.
func (h Held) Reset(b *Batch) {
	b.Reset(h.File)
	b.part, b.outcome = h.Part, h.Outcome
}

// Commit is that of their File.
func (h Held) Commit(b *Batch, refill func()) error {
	p, in := h.File.placer, h.File.input
	p.input, p.where.input = in, in.index
	p.NextPart(h.Part)
	return source.Locate(h.File.Commit(b, h.FileName, source.Start, refill), h.FileName, source.Start)
}

// IsNormalised reports whether its coordinates are fractions of their images.
func (f *File) IsNormalised() bool { return f.isNormalised }

// Edges returns left, top, right and bottom in half-billionths of the file's units, each stopped at ±limit.
func (f *File) Edges(shape boxes.Shape, n *[4]int64, limit int64) (left, top, right, bottom int64) {
	if shape == boxes.Cells {
		e := f.edges(shape, n)
		return e[0].Clamp(limit), e[1].Clamp(limit), e[2].Clamp(limit), e[3].Clamp(limit)
	}
	x1, x2 := f.rules.Edges(shape, n[0], n[2])
	y1, y2 := f.rules.Edges(shape, n[1], n[3])
	return x1.Clamp(limit), y1.Clamp(limit), x2.Clamp(limit), y2.Clamp(limit)
}
