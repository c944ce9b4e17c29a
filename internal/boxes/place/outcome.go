package place

import (
	"slices"

	"github.com/rectsum/rectsum/internal/boxes"
)

// Outcome is what matching predictions with their truth has made of a box.
type Outcome uint8

const (
	// NoOutcome is that of a box that took no part in a matching. If there is one, it is filtered.
	NoOutcome Outcome = iota
	Found
	Confused
	Missed
	Extra
	LeftOut  // it is filtered in any case
	Unusable // it cannot be matched, and placing it will tell why
)

// OutcomeNames has the names of Found to Extra.
var OutcomeNames = []string{"found", "confused", "missed", "extra"}

// String returns "" for any other.
func (o Outcome) String() string {
	if o < Found || o > Extra {
		return ""
	}
	return OutcomeNames[o-Found]
}

// Matching says that boxes have outcomes, and which are wanted.
type Matching struct {
	Wanted []string // all, if there are none
}

// filters reports whether the boxes with an outcome are left out.
func (m *Matching) filters(o Outcome) bool {
	if m == nil || o >= LeftOut {
		return o == LeftOut
	}
	return o == NoOutcome || (len(m.Wanted) > 0 && !slices.Contains(m.Wanted, o.String()))
}

// Match is the prediction that a box of truth is matched with.
type Match struct {
	Prediction Entry
	IoU        float64
}

// NewMatch takes a prediction of this File, as it would be placed.
func (f *File) NewMatch(box *boxes.Box, iou float64) *Match {
	named := f.placer.labels.withName(*box)
	e := Entry{hasBox: true, shape: box.Shape, numbers: box.Numbers, score: NoScore}
	e.label = &label{name: boxes.Canonical(string(named.Label)), id: string(named.ID)}
	e.context = &context{file: f, imageWidth: box.ImageWidth, imageHeight: box.ImageHeight}
	if box.HasScore {
		e.score = box.Score
	}
	return &Match{e, iou}
}

// Outcome returns the name of the box's, or "" if there is no matching.
func (e *Entry) Outcome() string { return e.outcome.String() }

// Match returns nil for a box that is not truth with a prediction.
func (e *Entry) Match() *Match { return e.context.match }

// Prediction returns the box itself if it is extra, or else its match, or nil.
func (e *Entry) Prediction() *Entry {
	switch {
	case e.outcome == Extra:
		return e
	case e.Match() != nil:
		return &e.Match().Prediction
	}
	return nil
}
