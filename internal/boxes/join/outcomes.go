package join

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/match"
)

// Matching is how predictions are matched with their truth.
type Matching struct {
	IoU      match.Share
	MinScore int64
	// OnlyPredicted says whether images with no prediction are left out. It is nil if the user has not said.
	OnlyPredicted *bool
	IsListed      bool // so the order of the boxes matters
}

// matching is a joining that goes on to outcomes.
type matching struct {
	*joining
	rules   Matching
	matches []pair // for each box of truth
}

type pair struct {
	prediction int32
	iou        float64
}

// PlaceOutcomes joins predictions to their truth, matches their boxes, and places those of both.
func PlaceOutcomes(predictions, truth *Set, o Options, rules Matching, sinkFor func(name string) (boxes.Sink, error)) error {
	m := &matching{joining: newJoining(predictions, truth, o), rules: rules, matches: make([]pair, truth.count)}
	if !truth.NamesImages() {
		return fmt.Errorf("%s names no images, so it cannot be the truth of %s", truth.Name, predictions.Name)
	}
	if err := m.join(); err != nil {
		return err
	}
	inTruth := make([]int32, len(predictions.images))
	for i, own := range predictions.images {
		inTruth[i] = own.inTruth
	}
	isCompared, err := m.comparedImages(inTruth)
	if err != nil {
		return m.refuse(err)
	}
	m.markPredictions()
	truthLabels, labels := m.vocabulary.indices(truth.labels), m.vocabulary.indices(predictions.labels)
	errs := make([]error, len(truth.images))
	m.eachImage(inTruth, func(f *frame, image int32, all []int32) {
		if isCompared[image] {
			f.truth.gather(truth, m.truthOf[image], truthLabels, truth.images[image].pixels)
			f.predictions.gather(predictions, m.takingPart(all), labels, truth.images[image].pixels)
			errs[image] = m.matchImage(f, image)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return m.refuse(err)
	}
	begun := map[*heldFile]*boxes.File{}
	for _, s := range []*Set{truth, predictions} {
		to, err := sinkFor(s.Name)
		if err := cmp.Or(err, s.begin(to, begun)); err != nil {
			return err
		}
	}
	return m.place(begun)
}

// comparedImages returns those of the splits in which predicted images lie.
func (m *matching) comparedImages(inTruth []int32) (isCompared []bool, err error) {
	isPredicted, hasPredictions := make([]bool, len(m.truth.images)), map[string]bool{}
	for _, image := range inTruth {
		if image != notFound {
			isPredicted[image], hasPredictions[m.truth.images[image].part.Split] = true, true
		}
	}
	withBoxes, predicted := 0, 0
	for i, image := range m.truth.images {
		isCompared = append(isCompared, hasPredictions[image.part.Split] || len(hasPredictions) == 0)
		if isCompared[i] && len(m.truthOf[i]) > 0 {
			withBoxes++
			if isPredicted[i] {
				predicted++
			}
		}
	}
	switch only := m.rules.OnlyPredicted; {
	case withBoxes == 0:
		return nil, fmt.Errorf("their images lie where %s has no boxes, so there is no truth to match them with", m.truth.Name)
	case only == nil && 2*predicted < withBoxes:
		const few = "only %d of the %d images with boxes in %s have a prediction, so the model may not have seen the others"
		return nil, remedy.SayIfOnlyPredicted.For(fmt.Errorf(few, predicted, withBoxes, m.truth.Name))
	case only != nil && *only:
		return isPredicted, nil
	}
	return isCompared, nil
}

// markPredictions leaves out those below the least score. The rest are Unusable until they are matched.
func (m *matching) markPredictions() {
	s := m.predictions
	for i := range s.count {
		r := s.at(i)
		isBelow := r.hasScore && r.score < m.rules.MinScore
		if r.outcome == boxes.NoOutcome && !isBelow && !r.isAbsent && !r.isIgnored {
			r.outcome = boxes.Unusable
		}
	}
}

func (m *matching) takingPart(all []int32) []int32 {
	s := m.predictions
	return slices.DeleteFunc(slices.Clone(all), func(i int32) bool {
		r := s.at(i)
		return r.outcome != boxes.Unusable || r.hasScore != s.hasScores || s.faultOf(r) != nil
	})
}

func (m *matching) matchImage(f *frame, image int32) error {
	if !f.unify() {
		found := m.truth.images[image]
		tooLarge := errors.New("its coordinates or sizes are too large to compare exactly")
		return fmt.Errorf("the image %s: %w", phrase.Quote(found.name.String()), cmp.Or(found.noPixels, tooLarge))
	}
	for _, i := range m.truthOf[image] {
		if r := m.truth.at(i); !r.isAbsent && !r.isIgnored && !r.isCrowd {
			r.outcome = boxes.Unusable
		}
	}
	pairs := f.matcher.Match(f.truth.boxes, f.predictions.boxes, m.rules.IoU)
	for t, p := range pairs.PredictionOf {
		box, index := &f.truth.boxes[t], f.truth.indices[t]
		r := m.truth.at(index)
		switch {
		case box.Kind == match.Crowd:
			continue
		case p == match.Unmatched:
			r.outcome = boxes.Missed
			continue
		case f.predictions.boxes[p].Label == box.Label:
			r.outcome = boxes.Found
		default:
			r.outcome = boxes.Confused
		}
		m.matches[index] = pair{f.predictions.indices[p], match.IoU(&box.Edges, &f.predictions.boxes[p].Edges)}
	}
	for p, fate := range pairs.FateOf {
		r := m.predictions.at(f.predictions.indices[p])
		r.outcome = boxes.NoOutcome
		if fate == match.Extra {
			r.outcome = boxes.Extra
		}
	}
	return nil
}

// place starts with what may be invalid, so that an error comes before any of a list.
func (m *matching) place(begun map[*heldFile]*boxes.File) error {
	for i := range m.truth.count {
		m.truth.at(i).hasScore = false // the least score is for predictions
	}
	order := m.inOrder()
	nth := func(i int) boxAt { return m.boxNumbered(order[i]) }
	return placeAll(m.options.Threads, len(order), nth, m.matchOf, begun, m.truth, m.predictions)
}

// inOrder returns all boxes by their outcomes, numbered through the truth and then the predictions. A list has the surest first.
func (m *matching) inOrder() []int32 {
	var with [boxes.Unusable + 1][]int32
	for number := range m.truth.count + m.predictions.count {
		outcome := m.boxNumbered(number).record().outcome
		with[outcome] = append(with[outcome], number)
	}
	predicted := slices.Concat(with[boxes.Found], with[boxes.Confused], with[boxes.Extra])
	if m.rules.IsListed {
		slices.SortFunc(predicted, func(a, b int32) int {
			a, b = m.predictionOf(a), m.predictionOf(b)
			return cmp.Or(cmp.Compare(m.predictions.at(b).score, m.predictions.at(a).score), cmp.Compare(a, b))
		})
	}
	return slices.Concat(with[boxes.Unusable], with[boxes.NoOutcome], with[boxes.LeftOut], predicted, with[boxes.Missed])
}

func (m *matching) boxNumbered(number int32) boxAt {
	if number < m.truth.count {
		return boxAt{m.truth, number}
	}
	return boxAt{m.predictions, number - m.truth.count}
}

func (m *matching) predictionOf(number int32) int32 {
	if number < m.truth.count {
		return m.matches[number].prediction
	}
	return number - m.truth.count
}

// matchOf returns nil unless the box is listed, and is truth that has a prediction.
func (m *matching) matchOf(box boxAt) *boxes.Match {
	outcome := box.record().outcome
	hasPrediction := outcome == boxes.Found || outcome == boxes.Confused
	if !m.rules.IsListed || !hasPrediction {
		return nil
	}
	var prediction boxes.Box
	r := m.predictions.at(m.matches[box.index].prediction)
	m.predictions.fillBox(&prediction, r)
	counting := m.predictions.sources[r.origin].file.counting
	return &boxes.Match{Prediction: &boxes.Neighbour{Box: prediction, Counting: counting}, IoU: m.matches[box.index].iou}
}
