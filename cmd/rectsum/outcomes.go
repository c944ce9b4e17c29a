package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/match"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/load"
)

// defaultMinScore is that of predictions which are matched, as in Ultralytics.
const defaultMinScore = boxes.Unit / 4

// outcomeFlags is those that match predictions with their truth.
type outcomeFlags struct {
	wanted        []string
	iou           string
	onlyPredicted bool
}

func (o *outcomeFlags) register(c *cobra.Command) {
	choicesFlag(c, &o.wanted, "outcome", boxes.OutcomeNames, "match the last FILE with the truth before it, and keep this outcome; may be repeated")
	c.Flags().StringVar(&o.iou, "iou", "0.5", "a prediction matches at an IoU of `T` or more")
	c.Flags().BoolVar(&o.onlyPredicted, "only-predicted", false, "leave out the truth of images that have no prediction")
	underHeading(c, "Predictions and their truth")
}

// resolve comes after the request has its groups and its least score.
func (o *outcomeFlags) resolve(given func(flag string) bool, r *load.Request) error {
	if len(o.wanted) == 0 && !r.Place.By.Has(place.ByOutcome) {
		if given("iou") || given("only-predicted") {
			return errors.New("--iou and --only-predicted need --outcome or --by outcome")
		}
		return nil
	}
	iou, err := decimal.Parse([]byte(o.iou), boxes.Places, decimal.Exact)
	if err != nil || iou < 0 || iou > boxes.Unit {
		return fmt.Errorf("--iou %q is not a number from 0 to 1, with up to nine decimal places", o.iou)
	}
	if r.Place.MinScore == nil {
		r.Place.MinScore, r.Place.IsMinScoreImplied = new(int64(defaultMinScore)), true
	}
	r.Place.Matching = &place.Matching{Wanted: o.wanted}
	r.Matching = &join.Matching{IoU: match.Share(iou), MinScore: *r.Place.MinScore}
	if given("only-predicted") {
		r.Matching.OnlyPredicted = &o.onlyPredicted
	}
	return nil
}

// thresholds words those of a matching for a title, or returns "".
func thresholds(r *load.Request) string {
	m := r.Matching
	if m == nil {
		return ""
	}
	return fmt.Sprintf(", at IoU %s and score %s", boxes.Format(int64(m.IoU)), boxes.Format(m.MinScore))
}
