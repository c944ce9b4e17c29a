package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/match"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/load"
)

// outcomeFlags is the flags that join predictions to their truth, and match them.
type outcomeFlags struct {
	wanted        []string
	iou, joinBy   string
	classOffset   int
	onlyPredicted bool
}

func (o *outcomeFlags) register(c *cobra.Command, r *load.Request) {
	choicesFlag(c, &o.wanted, "outcome", boxes.OutcomeNames, "match the later FILEs with the truth in the first, and keep this outcome; may be repeated")
	c.Flags().StringVar(&o.iou, "iou", "0.5", "a prediction matches at an IoU of `T` or more")
	c.Flags().BoolVar(&o.onlyPredicted, "only-predicted", false, "leave out the truth of images that have no prediction")
	choiceFlag(c, &o.joinBy, "join-by", []string{string(join.ByID), string(join.ByName)}, "what predictions call their images by")
	wholeFlag(c, &o.classOffset, "class-offset", -math.MaxInt32, math.MaxInt32, "add N to the class ids of predictions")
	c.Flags().StringVar(&r.PredictionNames, "prediction-names", "", "take the model's own classes from `FILE`: a list, or a YAML")
	underHeading(c, "Predictions and their truth")
}

// resolve comes after the request has its groups and its least score.
func (o *outcomeFlags) resolve(given func(flag string) bool, r *load.Request) error {
	r.JoinBy = join.Key(o.joinBy)
	if given("class-offset") {
		r.Read.ClassOffset = new(int64(o.classOffset))
	}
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
		r.Place.MinScore, r.Place.IsMinScoreImplied = new(int64(load.DefaultMinScore)), true
	}
	r.Place.Matching = &place.Matching{Wanted: o.wanted}
	r.Matching = &join.Matching{IoU: match.Share(iou), IsByInput: r.Place.By.Has(place.Input)}
	if given("only-predicted") {
		r.Matching.OnlyPredicted = &o.onlyPredicted
	}
	return nil
}

// thresholds words the least IoU and the least score of a matching for a title, or returns "".
func thresholds(request *load.Request, r *load.Result) string {
	if request.Matching == nil {
		return ""
	}
	text := ", at IoU " + boxes.Format(int64(request.Matching.IoU))
	if slices.ContainsFunc(r.Models, (*join.Outcomes).HasScores) {
		text += " and score " + boxes.Format(*request.Place.MinScore)
	}
	return text
}
