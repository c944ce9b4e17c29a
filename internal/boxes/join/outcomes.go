package join

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/match"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// Matching is how predictions are matched with their truth.
type Matching struct {
	IoU match.Share
	// OnlyPredicted says whether images with no prediction are left out. It is nil if the user has not said.
	OnlyPredicted *bool
	IsByInput     bool // so there may be several models
	IsListed      bool // so the order of the boxes matters
}

// Outcomes is what matching has made of one model's predictions, and of their truth.
type Outcomes struct {
	truth *Truth
	// These have the truth at index 0, and then each shard.
	sets     []*Set
	outcomes [][]boxes.Outcome

	matches []pair // for each box of truth
}

// pair is the prediction that a box of truth is matched with.
type pair struct {
	prediction boxAt
	iou        float64
}

// Match joins each FILE of predictions to the truth, and returns the outcomes of each model among the FILEs.
func (t *Truth) Match(files []*Set) (models []*Outcomes, err error) {
	if err := t.checkOrder(files[len(files)-1]); err != nil {
		return nil, err
	}
	var ways []*way
	for _, predictions := range files {
		if err := t.checkSpareColumns(predictions); err != nil {
			return nil, refusal(predictions, err)
		}
		left, err := t.locate(predictions)
		if err != nil {
			return nil, err
		}
		ways = append(ways, left[0])
	}
	waysOfModels, err := t.sortIntoModels(ways)
	if err != nil {
		return nil, err
	}
	for _, ways := range waysOfModels {
		shards, err := t.joinModel(ways, t.options.Note)
		if err != nil {
			return nil, err
		}
		o := &Outcomes{truth: t, sets: append([]*Set{t.set}, shards...), matches: make([]pair, t.set.count)}
		if err := o.match(ways); err != nil {
			return nil, refusal(shards[0], err)
		}
		models = append(models, o)
	}
	return models, nil
}

// Name returns the FILEs of the model.
func (o *Outcomes) Name() string {
	var names []string
	for _, shard := range o.sets[1:] {
		names = append(names, shard.Name)
	}
	return strings.Join(names, " + ")
}

// HasScores reports whether the least score applied to any prediction.
func (o *Outcomes) HasScores() bool { return slices.ContainsFunc(o.sets[1:], (*Set).HasScores) }

func (o *Outcomes) match(ways []*way) error {
	t := o.truth
	o.outcomes = [][]boxes.Outcome{make([]boxes.Outcome, t.set.count)}
	shardOf := make([]int32, len(t.set.images)) // 0 for an image with no prediction
	predictionsOn := make([][]int32, len(t.set.images))
	for i, shard := range o.sets[1:] {
		o.outcomes = append(o.outcomes, t.markPredictions(shard))
		indices, isPredicted := t.predictionsOn(shard, ways[i].inTruth)
		for image := range indices {
			if isPredicted[image] {
				shardOf[image], predictionsOn[image] = int32(1+i), indices[image]
			}
		}
	}
	isCompared, err := t.comparedImages(func(image int) bool { return shardOf[image] > 0 })
	if err != nil {
		return err
	}
	err = t.eachImage(func(f *frame, image int32) error {
		if !isCompared[image] {
			return nil
		}
		return o.matchImage(f, image, shardOf[image], predictionsOn[image])
	})
	if err == nil {
		o.note(isCompared)
	}
	return err
}

// markPredictions leaves out the predictions that take no part. The others are Unusable until they are matched.
func (t *Truth) markPredictions(s *Set) []boxes.Outcome {
	outcomes := slices.Repeat([]boxes.Outcome{boxes.Unusable}, int(s.count))
	for i := range s.count {
		if r := s.at(i); r.isBelow(t.options.MinScore) || r.isAbsent || r.isMarkedToLeaveOut || s.images[r.image].isUnwanted {
			outcomes[i] = boxes.LeftOut
		}
	}
	return outcomes
}

// comparedImages returns the images of the splits in which predicted images lie.
func (t *Truth) comparedImages(isPredicted func(image int) bool) (isCompared []bool, err error) {
	hasPredictions := map[string]bool{}
	for i, image := range t.set.images {
		if isPredicted(i) && !image.isUnwanted {
			hasPredictions[image.part.Split] = true
		}
	}
	only := t.options.Matching.OnlyPredicted
	withBoxes, predicted, anyIgnored := 0, 0, false
	for i, image := range t.set.images {
		isInSplit := !image.isUnwanted && (hasPredictions[image.part.Split] || len(hasPredictions) == 0)
		isCompared = append(isCompared, isInSplit && (isPredicted(i) || only == nil || !*only))
		if isCompared[i] && slices.ContainsFunc(t.boxesOf[i], t.set.counts) {
			withBoxes++
			predicted += count(isPredicted(i))
		}
		anyIgnored = anyIgnored || (isCompared[i] && image.hasBoxes)
	}
	const noTruth = "so there is no truth to match them with"
	switch {
	case withBoxes == 0 && anyIgnored:
		return nil, fmt.Errorf("their images lie where %s has only crowds and boxes that are marked to be ignored, %s", t.set.Name, noTruth)
	case withBoxes == 0:
		return nil, fmt.Errorf("their images lie where %s has no boxes, %s", t.set.Name, noTruth)
	case only == nil && 2*predicted < withBoxes:
		const few = "only %d of the %d images with boxes in %s have a prediction, so the model may not have seen the others"
		return nil, remedy.SayIfOnlyPredicted.For(fmt.Errorf(few, predicted, withBoxes, t.set.Name))
	}
	return isCompared, nil
}

// counts reports whether a box of truth can be found or missed.
func (s *Set) counts(i int32) bool { return !s.at(i).isAbsent && s.at(i).kind() == match.Counted }

func (o *Outcomes) matchImage(f *frame, image, shard int32, indices []int32) error {
	t, s := o.truth, o.sets[shard]
	ofTruth, ofPredictions := o.outcomes[0], o.outcomes[shard]
	takesPart := func(i int32) bool {
		return ofPredictions[i] == boxes.Unusable && s.at(i).hasScore == s.hasScores && s.faultOf(s.at(i)) == nil
	}
	if err := t.fill(f, image, s, indices, takesPart); err != nil {
		return err
	}
	if len(indices) > 0 && !o.comparesLabels(s) {
		f.forgetLabels()
	}
	for _, i := range t.boxesOf[image] {
		if t.set.counts(i) {
			ofTruth[i] = boxes.Unusable
		}
	}
	pairs := f.matcher.Match(f.truth.boxes, f.predictions.boxes, t.options.Matching.IoU)
	for i, p := range pairs.PredictionOf {
		box, index := &f.truth.boxes[i], f.truth.indices[i]
		switch {
		case box.Kind != match.Counted:
			continue
		case p == match.Unmatched:
			ofTruth[index] = boxes.Missed
			continue
		case f.predictions.boxes[p].Label == box.Label:
			ofTruth[index] = boxes.Found
		default:
			ofTruth[index] = boxes.Confused
		}
		o.matches[index] = pair{boxAt{shard, f.predictions.indices[p]}, match.IoU(&box.Edges, &f.predictions.boxes[p].Edges)}
	}
	for p, fate := range pairs.FateOf {
		ofPredictions[f.predictions.indices[p]] = outcomeOfFate[fate]
	}
	return nil
}

// outcomeOfFate tells matched predictions from dropped predictions, though placing filters both.
var outcomeOfFate = [...]boxes.Outcome{match.Extra: boxes.Extra, match.Matched: boxes.LeftOut, match.Dropped: boxes.NoOutcome}

func (o *Outcomes) comparesLabels(shard *Set) bool {
	return o.truth.set.hasLabels() && shard.hasLabels()
}

func (f *frame) forgetLabels() {
	for _, d := range []*side{&f.truth, &f.predictions} {
		for i := range d.boxes {
			d.boxes[i].Label = 0
		}
	}
}

// note says what the outcomes do not show: which truth was compared, and what was ignored.
func (o *Outcomes) note(isCompared []bool) {
	t := o.truth
	hasSplit, ignored, dropped := map[string]bool{}, 0, 0
	for image, indices := range t.boxesOf {
		hasSplit[t.set.images[image].part.Split] = hasSplit[t.set.images[image].part.Split] || isCompared[image]
		for _, i := range indices {
			ignored += count(isCompared[image] && t.set.at(i).kind() != match.Counted)
		}
	}
	for _, outcome := range slices.Concat(o.outcomes[1:]...) {
		dropped += count(outcome == outcomeOfFate[match.Dropped])
	}
	var facts []string
	if compared := without(splits.All[:], func(split string) bool { return !hasSplit[split] }); len(compared) > 0 {
		facts = append(facts, fmt.Sprintf("matched with %s of %s", phrase.List(compared, 3), t.set.Name))
	}
	if ignored > 0 {
		const ignoring = "ignored %d of the truth's boxes, as crowds or marked so, and %s on them"
		facts = append(facts, fmt.Sprintf(ignoring, ignored, phrase.Count(dropped, "prediction")))
	}
	if first := o.sets[1]; first.count > 0 && !o.comparesLabels(first) && (first.hasLabels() || t.set.hasLabels()) {
		facts = append(facts, "only one side has labels, so labels are not compared")
	}
	if o.sets[1].count > 0 && !o.HasScores() {
		facts = append(facts, "the predictions have no scores, so all of them count")
	}
	if facts != nil {
		t.options.Note(&source.Error{Name: o.Name(), Err: errors.New(strings.Join(facts, "; "))})
	}
}
