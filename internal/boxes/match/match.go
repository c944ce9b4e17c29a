// Package match pairs the predictions on one image with its truth, as COCO's evaluation does, and then lets
// the predictions that are left take boxes of other labels. It is pure and exact, and knows no format.
package match

import (
	"cmp"
	"slices"
)

// Box is a labelled box. All the boxes of an image are in the same units.
type Box struct {
	Edges Edges
	Label int32
	Kind  Kind  // of truth
	Score int64 // of a prediction
}

// Kind is how a box of truth takes part.
type Kind uint8

const (
	Counted Kind = iota
	Ignored      // a prediction that matches only this box is dropped
	Crowd        // a prediction of its label that lies in it is dropped
)

// Fate is what became of a prediction.
type Fate uint8

const (
	Extra Fate = iota
	Matched
	Dropped
)

// Unmatched stands in place of the index of a box.
const Unmatched = -1

// Pairs is what became of the boxes of an image. A Counted box of truth is found if its
// prediction has its label, confused if its prediction has another label, and otherwise missed.
type Pairs struct {
	PredictionOf []int  // for each box of truth
	FateOf       []Fate // for each prediction
}

// Matcher works on one image at a time, and reuses its memory: a result is valid until the next call.
// Its time grows with the boxes and with the pairs that nearly match, not with truth × predictions.
type Matcher struct {
	truth, predictions []Box
	least              Share

	index  index
	order  []ranked // of the predictions
	result Pairs
}

// ranked is a prediction with its score, which spares sorting a look at each box.
type ranked struct {
	index int
	score int64
}

// Match pairs the boxes of an image, at an IoU of least or more.
func (m *Matcher) Match(truth, predictions []Box, least Share) Pairs {
	m.start(truth, predictions, least)
	for _, next := range m.order {
		p := next.index
		m.result.FateOf[p] = m.choose(p, false)
	}
	for _, next := range m.order {
		p := next.index
		if m.result.FateOf[p] == Extra {
			m.result.FateOf[p] = m.choose(p, true)
		}
	}
	return m.result
}

// Surest returns, for each box of truth, the best-scored prediction that meets it at an IoU of least or more.
// A prediction may serve several boxes, and a crowd has none.
func (m *Matcher) Surest(truth, predictions []Box, least Share) []int {
	m.start(truth, predictions, least)
	surest := m.result.PredictionOf
	for _, next := range m.order {
		p := next.index
		edges := &predictions[p].Edges
		for _, t := range m.index.near(edges, least) {
			if surest[t] != Unmatched || truth[t].Kind == Crowd {
				continue
			}
			if iou := iouOf(&truth[t].Edges, edges); iou.rough > 0 && iou.isAtLeast(least) {
				surest[t] = p
			}
		}
	}
	return surest
}

func (m *Matcher) start(truth, predictions []Box, least Share) {
	m.truth, m.predictions, m.least = truth, predictions, least
	m.index.build(truth)
	m.result.PredictionOf, m.result.FateOf, m.order = m.result.PredictionOf[:0], m.result.FateOf[:0], m.order[:0]
	for range truth {
		m.result.PredictionOf = append(m.result.PredictionOf, Unmatched)
	}
	for p := range predictions {
		m.result.FateOf = append(m.result.FateOf, Extra)
		m.order = append(m.order, ranked{p, predictions[p].Score})
	}
	byFallingScore := func(a, b ranked) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) }
	slices.SortFunc(m.order, byFallingScore)
}

// choose lets a prediction take the free box with the greatest IoU, or the later box of equals.
func (m *Matcher) choose(p int, takesAnyLabel bool) Fate {
	prediction := &m.predictions[p]
	best, isDropped := Unmatched, false
	var greatest ratio
	for _, t := range m.index.near(&prediction.Edges, m.least) {
		box := &m.truth[t]
		hasItsLabel := box.Label == prediction.Label
		switch {
		case m.result.PredictionOf[t] != Unmatched || !(hasItsLabel || takesAnyLabel):
		case box.Kind == Crowd:
			isDropped = isDropped || (hasItsLabel && shareIn(&prediction.Edges, &box.Edges).isAtLeast(m.least))
		case box.Kind == Ignored:
			isDropped = isDropped || iouOf(&box.Edges, &prediction.Edges).isAtLeast(m.least)
		default:
			iou := iouOf(&box.Edges, &prediction.Edges)
			if best == Unmatched || cmp.Or(iou.compare(&greatest), t-best) > 0 {
				best, greatest = t, iou
			}
		}
	}
	switch {
	case best != Unmatched && greatest.isAtLeast(m.least):
		m.result.PredictionOf[best] = p
		return Matched
	case isDropped:
		return Dropped
	}
	return Extra
}
