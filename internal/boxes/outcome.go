package boxes

// Outcome is what matching predictions with their truth has made of a box.
type Outcome uint8

const (
	// NoOutcome is for a box that took no part in a matching. If the run has a matching, the box is filtered.
	NoOutcome Outcome = iota
	Found
	Confused
	Missed
	Extra
	LeftOut  // the box is filtered in any run
	Unusable // the box cannot be matched, and placing it will tell why
)

// OutcomeNames has the names of Found to Extra.
var OutcomeNames = []string{"found", "confused", "missed", "extra"}

// String returns "" for an outcome that users do not see.
func (o Outcome) String() string {
	if o < Found || o > Extra {
		return ""
	}
	return OutcomeNames[o-Found]
}

// Match is what a listing shows beside a box that has an outcome.
type Match struct {
	Prediction *Neighbour // nil unless the box is truth that is found or confused
	IoU        float64
	// OtherTruth returns the rest of the truth on the box's image.
	OtherTruth func() []Neighbour
}

// Neighbour is another box of the same image, which may be from another file.
type Neighbour struct {
	Box      Box
	Counting Counting
}
