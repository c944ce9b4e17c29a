// An overlap is a box of truth with a prediction over it. Overlaps are the evidence for every
// doubt: predictions that are joined rightly have many, and mostly give them the truth's class.

package join

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/match"
)

const (
	// overlapIoU is the IoU that makes an overlap, unless boxes are matched at less.
	overlapIoU = match.Whole / 2
	// enoughToJudge is how many boxes, or overlaps, it takes to call a reading bad.
	enoughToJudge = 10
	// boxesPerOverlap is the most boxes that rightly joined predictions have for each overlap.
	boxesPerOverlap = 4
)

// overlaps is what a way shows.
type overlaps struct {
	predictionOver []int32 // for each box of truth, or notFound
	count          int

	truthBoxes, predictedBoxes int   // in the predicted images
	fault                      error // of the first image whose boxes cannot be compared
}

func (t *Truth) overlapsOf(w *way) *overlaps {
	if w.overlaps != nil {
		return w.overlaps
	}
	s, least := w.predictions, overlapIoU
	if t.options.Matching != nil {
		least = min(least, t.options.Matching.IoU)
	}
	t.measureFor(w)
	predictionsOn, isPredicted := t.predictionsOn(s, w.inTruth)
	passes := func(i int32) bool { return !s.at(i).isBelow(t.options.MinScore) && !s.at(i).isMarkedToLeaveOut }
	o := &overlaps{predictionOver: slices.Repeat([]int32{notFound}, int(t.set.count))}
	var all, truthBoxes, predictedBoxes atomic.Int64
	o.fault = t.eachImage(func(f *frame, image int32) error {
		if !isPredicted[image] {
			return nil
		}
		if err := t.fill(f, image, s, predictionsOn[image], passes); err != nil {
			return err
		}
		overlapped, uncrowded := 0, 0
		for i, surest := range f.matcher.Surest(f.truth.boxes, f.predictions.boxes, least) {
			uncrowded += count(f.truth.boxes[i].Kind != match.Crowd)
			if surest != match.Unmatched {
				o.predictionOver[f.truth.indices[i]] = f.predictions.indices[surest]
				overlapped++
			}
		}
		all.Add(int64(overlapped))
		truthBoxes.Add(int64(uncrowded))
		predictedBoxes.Add(int64(len(f.predictions.boxes)))
		return nil
	})
	o.count, o.truthBoxes, o.predictedBoxes = int(all.Load()), int(truthBoxes.Load()), int(predictedBoxes.Load())
	w.overlaps = o
	return o
}

// predictionsOn returns, for each image of the truth, the indices of its predictions and whether the predictions name it.
func (t *Truth) predictionsOn(predictions *Set, inTruth []int32) (indices [][]int32, isPredicted []bool) {
	isPredicted = make([]bool, len(t.set.images))
	for _, found := range inTruth {
		if found != notFound {
			isPredicted[found] = true
		}
	}
	return predictions.groupBoxes(len(isPredicted), func(own int32) int32 { return inTruth[own] }), isPredicted
}

// measureFor finds the sizes of the images that a way finds, if one side lacks a size that is needed.
func (t *Truth) measureFor(w *way) {
	s := w.predictions
	lacksSize := func(i image) bool { return !i.size.isKnown() }
	needsSizes := s.isScaled || s.areFractions || t.image(0).isNormalised
	if needsSizes && (slices.ContainsFunc(s.images, lacksSize) || slices.ContainsFunc(t.set.images, lacksSize)) {
		t.measure(w.inTruth)
	}
}

func (o *overlaps) areTooFew() bool {
	fewer := min(o.truthBoxes, o.predictedBoxes)
	return fewer >= enoughToJudge && boxesPerOverlap*o.count < fewer
}

// checkOverlaps refuses predictions that seldom lie on their truth, unless the user has said how they are joined.
func (t *Truth) checkOverlaps(w *way) error {
	o := t.overlapsOf(w)
	if !o.areTooFew() || t.options.JoinBy != "" {
		return nil
	}
	const few = "only %d of the %d boxes that %s has in their images lie under one of the %d predictions, " +
		"so these are probably the predictions for other images, or are in other units"
	return remedy.AcceptJoin.Like(string(w.key), fmt.Errorf(few, o.count, o.truthBoxes, t.set.Name, o.predictedBoxes))
}
