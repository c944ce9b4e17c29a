// Some boxes cannot be placed as they are read. A survey only looks at them, and those of an input that is
// held must first be joined to another. Their batches fill baskets, and what is held comes back through Put.

package place

import (
	"errors"
	"math/bits"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/source"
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

// Put places some of them. fill adds them to the batch as a reader would, with positions from the file's start.
func (h Held) Put(fill func(*Batch)) error {
	p, in := h.File.placer, h.File.input
	in.newBasket, in.isJoined = nil, false
	p.input, p.where.input = in, in.index
	p.NextPart(h.Part)
	b := &p.replayed
	refill := func() {
		b.Reset(h.File)
		b.outcome = h.Outcome
		fill(b)
	}
	refill()
	return source.Locate(h.File.Commit(b, h.FileName, source.Start, refill), h.FileName, source.Start)
}

// IsNormalised reports whether its coordinates are fractions of their images.
func (f *File) IsNormalised() bool { return f.isNormalised }

// Edges returns left, top, right and bottom in half-billionths of the file's units, each stopped at ±limit.
func (f *File) Edges(shape boxes.Shape, numbers *[4]int64, limit int64) (edges [4]int64) {
	for i, edge := range f.edges(shape, numbers) {
		edges[i] = edge.Clamp(limit)
	}
	return edges
}
