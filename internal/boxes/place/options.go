package place

import (
	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Anchor is the point of a box that stands for it.
type Anchor int

const (
	WholeBox Anchor = iota
	Centre
	Bottom // the middle of its lower edge, as drawn
)

// Geometry is how coordinates become cells.
type Geometry struct {
	Extent    *cover.Extent
	Origin    *int64 // in whole units; nil for the format's own
	Inclusive *bool  // likewise
	Touched   bool
}

// Options say how boxes are filtered, placed and grouped.
type Options struct {
	Geometry Geometry
	Anchor   Anchor
	Radius   int
	// Photo is the pixels of a picture that the grid spans, or Empty.
	Photo geom.Rect
	// HasPhotos lets a box that names its image, and has no size for it, take the size of its photo.
	HasPhotos bool
	// Names is for the labels of any input that has only ids. It may be nil.
	Names *boxes.Classes

	Scale    decimal.Scale
	Scores   bool   // a box adds its score
	MinScore *int64 // in billionths
	// IsMinScoreImplied says that the user did not give it, so it need not apply to any input.
	IsMinScoreImplied bool
	Labels            []string
	Matching          *Matching // nil if boxes have no outcomes
	SkipInvalid       bool
	By                Grouping
	Listing           *Listing // nil if only grids are wanted

	// Regions makes every box one patch, which is empty if it has no cells on the
	// grid, and reads no values or image sizes.
	Regions bool
	// RegionsInFractions says that their x and y are fractions of an image.
	RegionsInFractions bool
	// Shared, unless it is nil, lets the settings of Geometry serve other inputs too. It
	// gathers those that have had an effect, for CheckShared.
	Shared map[remedy.Setting]bool

	Note func(error)
}

// use is whether a setting is set, and whether it would have an effect.
type use struct {
	setting      remedy.Setting
	set, applies bool
	needs        string
}

// geometrySettings is how many of the uses come from Geometry.
const geometrySettings = 4

func (o *Options) uses(t boxes.Traits) []use {
	hasBoxes := t.Shape != boxes.Cells
	hasOpenCorners := t.Shape == boxes.Corners && !t.Normalised
	isInclusive := o.Geometry.Inclusive != nil && *o.Geometry.Inclusive
	const needsBoxes = "boxes, not whole cells"
	return []use{
		{remedy.Extent, o.Geometry.Extent != nil, hasBoxes, needsBoxes},
		{remedy.Touched, o.Geometry.Touched, hasBoxes, needsBoxes},
		{remedy.Inclusive, isInclusive, hasOpenCorners, "the corners x1 y1 x2 y2, in pixels"},
		{remedy.Origin, o.Geometry.Origin != nil, !t.Problem && !t.Normalised, "a table, COCO or VOC"},
		{remedy.Anchor, o.Anchor != WholeBox, hasBoxes, needsBoxes},
		{remedy.Labels, len(o.Labels) > 0, t.Labelled, "labels"},
		{remedy.ByLabel, o.By.Has(Label), t.Labelled, "labels"},
		{remedy.ByInput, o.By.Has(Input), !t.Problem, "tables or data sets"},
		{remedy.BySplit, o.By.Has(Split), !t.Problem, "tables or data sets"},
		{remedy.Outcomes, o.Matching != nil, !t.Problem, "truth and predictions"},
		{remedy.Scores, o.Scores, !t.Problem, "scores"}, // of some input, which Finish checks
		{remedy.MinScore, o.MinScore != nil, !t.Problem, "scores"},
		{remedy.Skipping, o.SkipInvalid, !t.Problem, "a table or a data set"},
	}
}

// Check returns a *remedy.UnusedError if an option would have no effect on an input.
func (o *Options) Check(t boxes.Traits) error {
	for i, u := range o.uses(t) {
		if o.Shared != nil && i < geometrySettings {
			o.Shared[u.setting] = o.Shared[u.setting] || u.applies
		} else if u.set && !u.applies {
			return &remedy.UnusedError{Setting: u.setting, Input: t.Name, What: t.What, Needs: u.needs}
		}
	}
	return nil
}

// CheckShared is Check for the settings of Geometry, once all the inputs that share them are read.
func (o *Options) CheckShared(lastInput string) error {
	for _, u := range o.uses(boxes.Traits{})[:geometrySettings] {
		if u.set && !o.Shared[u.setting] {
			return &remedy.UnusedError{
				Setting: u.setting, Input: lastInput, What: "this or any other input", Needs: u.needs,
			}
		}
	}
	return nil
}

// rules keeps small boxes if nobody chose the grid, since their loss would then be our doing.
func (o *Options) rules(counting boxes.Counting, isDefaultGrid bool) cover.Rules {
	r := cover.Rules{Counting: counting, Radius: o.Radius}
	switch {
	case o.Anchor == Centre:
		r.Across, r.Down = cover.AtMiddle, cover.AtMiddle
	case o.Anchor == Bottom:
		r.Across, r.Down = cover.AtMiddle, cover.AtEnd
	case o.Geometry.Touched:
		r.Across, r.Down = cover.ByTouch, cover.ByTouch
	case isDefaultGrid:
		r.Across, r.Down = cover.ByCentresOrMiddle, cover.ByCentresOrMiddle
	}
	return r
}
