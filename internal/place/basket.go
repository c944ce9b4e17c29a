package place

import (
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/source"
)

// A Basket takes the boxes of a Batch as they are read, in place of a grid.
type Basket interface {
	Reset()
	// Add may keep nothing that its arguments point to.
	Add(box *boxes.Box, site *Site)
	// Locate says that the text of the boxes since its last call was at start in the file of this name.
	Locate(name string, start source.Position)
	// Commit is called for each batch in the order of the input, and one at a time.
	Commit(part *Part)
}

// NewSurvey returns a Placer that only shows baskets what some files hold. It has no need to Finish.
func NewSurvey(newBasket func() Basket) *Placer {
	p := New(Options{Note: func(error) {}}, geom.Rect{}, nil)
	p.newBasket = newBasket
	return p
}

// IsSurvey is the same as in the Needs of its Files.
func (p *Placer) IsSurvey() bool { return p.newBasket != nil }

func (p *Placer) beginSurvey(t Traits) *File {
	needs := Needs{Labels: t.Labelled, Sites: true, Scores: t.Scored, IsSurvey: true}
	return &File{Needs: needs, placer: p, input: p.input, name: t.Name, keepsScores: true}
}

func (b *Batch) addToBasket(box *boxes.Box) {
	b.forBasket = *box // a copy, or each reader's own box would have to live on the heap
	b.basket.Add(&b.forBasket, &b.site)
	b.isUnlocated = true
}
