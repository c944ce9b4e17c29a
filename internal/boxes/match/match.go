// Package match pairs the predictions on one image with its truth, as COCO's evaluation does, and then lets
// those left over take boxes of other labels. It is pure and exact, and knows no format.
package match

import (
	"cmp"
	"slices"
)

// Box is a labelled one. All those of an image are in the same units.
type Box struct {
	Edges   Edges
	Label   int32
	Score   int64 // of a prediction
	IsCrowd bool  // of truth
}

// Unmatched stands in place of a prediction.
const Unmatched = -1

// Pairs is what became of the boxes of an image. A box of truth is found if its
// prediction has its label, confused if that has another, and otherwise missed or a crowd.
type Pairs struct {
	PredictionOf []int  // for each box of truth
	IsExtra      []bool // for each prediction: it matches nothing, and lies in no crowd
}

// Boxes matches those of an image, at an IoU of least or more. It takes O(truth × predictions).
func Boxes(truth, predictions []Box, least Share) Pairs {
	pairs := Pairs{slices.Repeat([]int{Unmatched}, len(truth)), make([]bool, len(predictions))}
	var free, crowds []int
	for t, box := range truth {
		if box.IsCrowd {
			crowds = append(crowds, t)
		} else {
			free = append(free, t)
		}
	}
	take := func(p int, anyLabel bool) (isTaken bool) {
		best := bestAmong(free, truth, &predictions[p], anyLabel, least)
		if best != Unmatched {
			pairs.PredictionOf[free[best]] = p
			free = slices.Delete(free, best, best+1)
		}
		return best != Unmatched
	}
	var leftOver []int
	for _, p := range byFallingScore(predictions) {
		liesIn := func(t int) bool {
			return truth[t].Label == predictions[p].Label && shareIn(&predictions[p].Edges, &truth[t].Edges).isAtLeast(least)
		}
		if !take(p, false) && !slices.ContainsFunc(crowds, liesIn) {
			leftOver = append(leftOver, p)
		}
	}
	for _, p := range leftOver {
		pairs.IsExtra[p] = !take(p, true)
	}
	return pairs
}

// byFallingScore returns indices, with equals in their own order.
func byFallingScore(predictions []Box) []int {
	order := make([]int, len(predictions))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(predictions[b].Score, predictions[a].Score), a-b) })
	return order
}

// bestAmong returns the index in free of the box with the greatest IoU, the later of equals, if that is enough.
func bestAmong(free []int, truth []Box, prediction *Box, anyLabel bool, least Share) (best int) {
	best = Unmatched
	var greatest ratio
	for i, t := range free {
		box := &truth[t]
		if (box.Label != prediction.Label && !anyLabel) || (least > 0 && !box.Edges.meets(&prediction.Edges)) {
			continue
		}
		if overlap := iouOf(&box.Edges, &prediction.Edges); best == Unmatched || overlap.compare(&greatest) >= 0 {
			best, greatest = i, overlap
		}
	}
	if best == Unmatched || !greatest.isAtLeast(least) {
		return Unmatched
	}
	return best
}

// Surest returns the prediction with the best score among those that have an IoU of least or more with a box.
func Surest(box *Box, predictions []Box, least Share) (surest int) {
	surest = Unmatched
	for p := range predictions {
		other := &predictions[p]
		isSurer := surest == Unmatched || other.Score > predictions[surest].Score
		if isSurer && box.Edges.meets(&other.Edges) && iouOf(&box.Edges, &other.Edges).isAtLeast(least) {
			surest = p
		}
	}
	return surest
}
