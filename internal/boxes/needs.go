package boxes

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
)

// Traits is what a file has, which decides the settings that apply to it.
type Traits struct {
	Name string // for messages
	What string // for messages, such as "a problem"

	Shape      Shape
	Origin     int64 // that the format counts from
	GivesEdges bool  // its reader has applied the Counting already
	HasNoRows  bool  // so it goes with inputs that are placed in any way

	ImageSized  bool
	NamesImages bool // its boxes say which image they are in
	Normalised  bool // its images are all 1 × 1
	Labelled    bool
	Scored      bool
	Valued      bool // it says what each box adds
	Problem     bool

	NoScore   string // what it writes for no score, if not nothing
	NamesFile string // a file on the disk that names its classes, and could name those of other inputs
	SizeLine  error  // a note on a line that was passed over, and may have given the grid's size
	// OfferSizes adds the remedy, if there is one, for its lack of image sizes.
	OfferSizes func(error) error
	// These are nil unless it is a table with unused columns that could hold labels, or scores.
	SpareLabels, SpareScores *Spare
}

// Spare is some unused columns of a table that could have one role.
type Spare struct {
	First      string   // the name of the first column
	Uses       []string // for each column, the fields that give it the role
	PassedOver string   // the fields that say that none has it
}

// Offer adds the remedy of taking the labels from one of the columns. A nil Spare has none.
func (s *Spare) Offer(err error) error { return s.OfferOr(func(err error) error { return err }, err) }

// OfferOr is Offer, but adds another remedy if there are no columns.
func (s *Spare) OfferOr(otherwise func(error) error, err error) error {
	if s == nil {
		return otherwise(err)
	}
	return remedy.UseLabelColumn.OneOf(s.Uses, err)
}

// Ask adds the remedies of using one of the columns, and of using none.
func (s *Spare) Ask(err error) error {
	return remedy.UseRoles.OneOf(append(slices.Clip(s.Uses), s.PassedOver), err)
}

// Needs is the fields of a Box that a Sink will look at, and that a reader must therefore fill.
type Needs struct {
	Labels             bool
	LabelsAffectResult bool // so a doubt about their names is a fault
	EveryLabel         bool // a box that lacks a label is invalid
	ChoosesLabels      bool // only some labels are wanted
	Sites              bool
	SitesAffectResult  bool // so a doubt about an image's name is a fault
	OwnIDs             bool // of annotations, in their Sites
	Images             bool // AddImage is to tell of each image, with or without boxes
	ImageSizes         bool
	PhotoSizes         bool // a box with an ImageWidth of 0 takes the size of its photo
	Values             bool // a box adds its own value, if it has one
	Scale              decimal.Scale

	Scores         bool
	FiltersByScore bool // so a bad score is a fault
	AddsScores     bool // a box's score is its value

	Origin    *int64 // in whole units; nil for the file's own
	Inclusive *bool  // nil for the file's own rule

	// ArePredictions says that a join will settle what the ids of classes mean, so a reader does not borrow names for them.
	ArePredictions bool
	// IsSurvey says that the boxes are only counted and compared, so a doubt about what they mean is no matter.
	IsSurvey bool
}

// Counting returns how positions are counted: as the user says, or else as the file does.
func (n *Needs) Counting(own Counting) Counting {
	return Counting{Origin: *cmp.Or(n.Origin, &own.Origin), Inclusive: *cmp.Or(n.Inclusive, &own.Inclusive)}
}

// CountingOf returns how the boxes of a file are counted, as its reader hands them over.
func (n *Needs) CountingOf(t Traits) Counting {
	if t.Normalised || t.GivesEdges {
		return Counting{}
	}
	counting := n.Counting(Counting{Origin: t.Origin})
	counting.Inclusive = counting.Inclusive && t.Shape == Corners
	return counting
}

// NoScore stands for a score that is missing or bad. No filter leaves such a box out, so any fault shows.
const NoScore = math.MaxInt64

// IsGraded reports whether a score is more than a flag of 0 or 1, such as MOT's truth has.
func IsGraded(score int64) bool { return score != 0 && score != Unit && score != NoScore }

// ReadScore gives a box its score, and also its value if boxes add their scores.
// Blank text is no score. The error finishes a sentence, as decimal's errors do.
func (n *Needs) ReadScore(box *Box, text []byte, spelling decimal.Spelling) (err error) {
	box.HasScore = len(bytes.TrimSpace(text)) > 0
	if !box.HasScore {
		return nil
	}
	box.Score, err = spelling.Parse(text, Places, decimal.Down)
	if err != nil {
		box.Score = NoScore
	}
	if !n.FiltersByScore {
		err = nil
	}
	if n.AddsScores && err == nil {
		box.Value, err = spelling.Parse(text, n.Scale.Places, n.Scale.Rounding)
	}
	if err != nil {
		box.Score = NoScore
	}
	return err
}
