package place

import (
	"slices"

	"github.com/rectsum/rectsum/internal/boxes"
)

// Matching says that boxes have outcomes, and which are wanted.
type Matching struct {
	Wanted []string // all, if there are none
}

// filters reports whether the boxes with an outcome are left out. A nil Matching is a run without outcomes.
func (m *Matching) filters(o boxes.Outcome) bool {
	if m == nil || o >= boxes.LeftOut {
		return o == boxes.LeftOut
	}
	return o == boxes.NoOutcome || (len(m.Wanted) > 0 && !slices.Contains(m.Wanted, o.String()))
}

// Outcome returns the name of the box's outcome, or "" if the run has none.
func (e *Entry) Outcome() string { return e.outcome.String() }

// Match returns the prediction that a box of truth is matched with, and their IoU. It is nil for any other box.
func (e *Entry) Match() (prediction *Entry, iou float64) {
	match := e.context.match
	if match == nil || match.Prediction == nil {
		return nil, 0
	}
	return e.beside(match.Prediction), match.IoU
}

// Prediction returns the box itself if it is extra, or else its match, or nil.
func (e *Entry) Prediction() *Entry {
	if e.outcome == boxes.Extra {
		return e
	}
	prediction, _ := e.Match()
	return prediction
}

// beside makes an entry of another box on the same image.
func (e *Entry) beside(other *boxes.Neighbour) *Entry {
	box, file := &other.Box, e.context.file
	named := file.placer.labels.withName(*box)
	return &Entry{
		hasBox: true, shape: box.Shape, numbers: box.Numbers, score: scoreOf(box),
		label:   &label{name: boxes.Canonical(string(named.Label)), id: string(named.ID)},
		context: &context{file: file, counting: other.Counting, imageWidth: box.ImageWidth, imageHeight: box.ImageHeight},
	}
}

func scoreOf(box *boxes.Box) int64 {
	if box.HasScore {
		return box.Score
	}
	return boxes.NoScore
}

// OtherTruth returns the rest of the truth on the box's image, if the run has outcomes.
func (e *Entry) OtherTruth() (others []*Entry) {
	if e.context.match == nil {
		return nil
	}
	for _, other := range e.context.match.OtherTruth() {
		others = append(others, e.beside(&other))
	}
	return others
}
