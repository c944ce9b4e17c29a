package join

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rectsum/rectsum/internal/boxes"
)

// ClassCounts is the outcomes of one label.
type ClassCounts struct {
	Found, Confused, Missed, Extra int64
	// Mistaken is the predictions of the label that took truth of another label.
	Mistaken int64
}

// Confusion is how often truth of one label was taken for another label.
type Confusion struct {
	Truth, Predicted string
	Count            int64
}

// Count returns the outcomes by label, and the confusions with the commonest first.
func (o *Outcomes) Count() (byLabel map[string]*ClassCounts, confusions []Confusion) {
	byLabel = map[string]*ClassCounts{}
	names, confused := map[*label]string{}, map[Confusion]int64{}
	nameOf := func(box boxAt) string {
		l := o.sets[box.set].labelOf(o.recordOf(box))
		if _, isKnown := names[l]; !isKnown {
			names[l] = l.name()
			byLabel[names[l]] = cmp.Or(byLabel[names[l]], new(ClassCounts))
		}
		return names[l]
	}
	for box, outcome := range o.all {
		switch outcome {
		case boxes.Found:
			byLabel[nameOf(box)].Found++
		case boxes.Missed:
			byLabel[nameOf(box)].Missed++
		case boxes.Extra:
			byLabel[nameOf(box)].Extra++
		case boxes.Confused:
			pair := Confusion{Truth: nameOf(box), Predicted: nameOf(o.matches[box.index].prediction)}
			byLabel[pair.Truth].Confused++
			byLabel[pair.Predicted].Mistaken++
			confused[pair]++
		}
	}
	confusions = slices.Collect(maps.Keys(confused))
	for i, pair := range confusions {
		confusions[i].Count = confused[pair]
	}
	slices.SortFunc(confusions, func(a, b Confusion) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Truth, b.Truth), cmp.Compare(a.Predicted, b.Predicted))
	})
	return byLabel, confusions
}

// all yields each box that is to be placed, with its outcome.
func (o *Outcomes) all(yield func(boxAt, boxes.Outcome) bool) {
	for set, outcomes := range o.outcomes {
		for index, outcome := range outcomes {
			box := boxAt{int32(set), int32(index)}
			isUnwantedTruth := set == 0 && o.truth.image(o.recordOf(box).image).isUnwanted
			if !isUnwantedTruth && !yield(box, outcome) {
				return
			}
		}
	}
}

func (o *Outcomes) recordOf(box boxAt) *record { return o.sets[box.set].at(box.index) }

// Place hands the truth and the predictions to their sinks, which sinkFor gives by the name of the input.
func (o *Outcomes) Place(sinkFor func(name string) (boxes.Sink, error)) error {
	order := o.inOrder()
	p := &replay{sets: o.sets, count: len(order), isFirstTruth: true}
	p.nth = func(i int) (boxAt, boxes.Outcome) { return order[i], o.outcomes[order[i].set][order[i].index] }
	if o.truth.options.Matching.IsListed {
		p.matchOf = o.matchOf
	}
	return p.run(sinkFor, o.truth.options.Threads)
}

// inOrder starts with what may be invalid, so that an error comes before any line of a list. A list has the surest first.
func (o *Outcomes) inOrder() []boxAt {
	var with [boxes.Unusable + 1][]boxAt
	for box, outcome := range o.all {
		with[outcome] = append(with[outcome], box)
	}
	predicted := slices.Concat(with[boxes.Found], with[boxes.Confused], with[boxes.Extra])
	if o.truth.options.Matching.IsListed {
		slices.SortFunc(predicted, func(a, b boxAt) int {
			a, b = o.predictionOf(a), o.predictionOf(b)
			return cmp.Or(cmp.Compare(o.recordOf(b).score, o.recordOf(a).score), cmp.Compare(a.set, b.set), cmp.Compare(a.index, b.index))
		})
	}
	return slices.Concat(with[boxes.Unusable], with[boxes.NoOutcome], with[boxes.LeftOut], predicted, with[boxes.Missed])
}

// predictionOf returns a prediction itself, or the match of a box of truth.
func (o *Outcomes) predictionOf(box boxAt) boxAt {
	if box.set == 0 {
		return o.matches[box.index].prediction
	}
	return box
}

// matchOf returns what a listing shows beside a box, or nil if the box has no outcome that is listed.
func (o *Outcomes) matchOf(box boxAt, outcome boxes.Outcome) *boxes.Match {
	if outcome.String() == "" {
		return nil
	}
	m := &boxes.Match{OtherTruth: func() []boxes.Neighbour { return o.otherTruth(box) }}
	if outcome == boxes.Found || outcome == boxes.Confused {
		m.Prediction, m.IoU = new(o.neighbour(o.predictionOf(box))), o.matches[box.index].iou
	}
	return m
}

func (o *Outcomes) otherTruth(box boxAt) (others []boxes.Neighbour) {
	image := o.recordOf(box).image
	if box.set > 0 {
		image = o.sets[box.set].images[image].inTruth
	}
	for _, index := range o.truth.boxesOf[image] {
		other := boxAt{0, index}
		if n := o.neighbour(other); other != box && !n.Box.Absent && n.Box.Fault == nil {
			others = append(others, n)
		}
	}
	return others
}

func (o *Outcomes) neighbour(box boxAt) (n boxes.Neighbour) {
	s, r := o.sets[box.set], o.recordOf(box)
	s.fillBox(&n.Box, r)
	n.Counting = s.origins[r.origin].file.counting
	return n
}
