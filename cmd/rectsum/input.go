package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/read"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

const scorePlaces = 6

var (
	methods = []string{"auto", "brute", "two-pass", "one-pass"}
	anchors = map[string]place.Anchor{"centre": place.Centre, "center": place.Centre, "bottom": place.Bottom}
)

// input is the flags that count, stats, apply, sum and find share, and the request that they make.
type input struct {
	request load.Request
	meter   *progress.Meter
	command *cobra.Command

	// These flags need more than storing.
	fields, splits                         []string
	fill, extent, minScore, method, anchor string
	decimalMark                            string
	header, inclusive, verbose             bool
	origin, decimals                       int
	by                                     grouping
	outcomes                               outcomeFlags
}

func newInput(meter *progress.Meter) *input {
	in := &input{meter: meter, method: methods[0]}
	r := &in.request
	r.Stage, r.Progress = meter.Stage, meter.Fraction
	r.Read.Config.Note, r.Read.Config.Progress = in.note, meter.Bytes
	r.Place.Note = in.note
	return in
}

// note hands one to the meter, apart from the place that it starts with.
func (in *input) note(err error) {
	text, place := withHint(in.command, err), ""
	if placed, ok := errors.AsType[*source.Error](err); ok && strings.HasPrefix(text, placed.Place()+": ") {
		place = placed.Place()
		text = text[len(place+": "):]
	}
	in.meter.Note(place, text)
}

func (in *input) registerProblem(c *cobra.Command) {
	in.command = c
	wholeFlag(c, &in.request.Problem, "problem", 1, math.MaxInt, "take the Nth of several problems, counted from 1")
}

// register adds the shared flags after the command's own.
func (in *input) register(c *cobra.Command) { in.registerShared(c, true) }

// registerForBoxes leaves out those that matter only to a problem, or to the cells' values.
func (in *input) registerForBoxes(c *cobra.Command) { in.registerShared(c, false) }

func (in *input) registerShared(c *cobra.Command, makesGrids bool) {
	r, f := &in.request, c.Flags()
	in.command = c
	underHeading(c, "Result")

	choiceFlag(c, &r.Read.From, "from", read.Formats(), "the input's format, if its content does not tell")
	f.StringArrayVar(&in.fields, "fields", nil,
		"the columns' `ROLES`, by position (_,x,y,w,h) or name (x1=West,y1=South)")
	f.BoolVar(&in.header, "header", false, "a first row of 0,1,2,3… is a header; --header=false says that it is data")
	choiceFlag(c, &in.decimalMark, "decimal-mark", []string{".", ","}, "the mark in tables that does not group thousands")
	f.StringArrayVar(&in.splits, "split", nil, "read only the split `NAME`: train, val or test; may be repeated")
	f.StringArrayVar(&r.Read.Parts, "part", nil, "of a folder or a zip, add only the parts at `PATH`; may be repeated")
	f.StringVar(&r.Read.Images, "images", "",
		"take image sizes from the photos in a folder or a zip, or for results from the COCO data set in `FILE`")
	f.StringVar(&r.Read.Names, "names", "", "take the names of classes from `FILE`: a list, or a YAML")
	if makesGrids {
		in.registerProblem(c)
	}
	f.BoolVar(&r.Place.SkipInvalid, "skip-invalid", false, "count bad rows and pass over them")
	f.BoolVar(&in.verbose, "verbose", false, "say how each part of the input is read")
	underHeading(c, "Reading")

	f.StringVar(&r.BoardPath, "board", "", "start from the board in `FILE`: NPY, JSON or delimited numbers")
	wholeFlag(c, &r.Size.Bottom, "rows", 1, geom.MaxEdge, "the grid's height, with --cols")
	wholeFlag(c, &r.Size.Right, "cols", 1, geom.MaxEdge, "the grid's width, with --rows")
	if makesGrids {
		f.StringVar(&in.fill, "fill", "", "start every cell at `V`, not 0")
	}
	wholeFlag(c, &in.decimals, "decimals", 0, decimal.MaxPlaces, "read and write values to N decimal places")
	underHeading(c, "The grid")

	f.StringArrayVar(&r.Place.Labels, "label", nil, "keep only boxes labelled `NAME`; may be repeated")
	f.StringVar(&in.minScore, "min-score", "", "keep only boxes that score `S` or more")
	f.BoolVar(&r.Place.Scores, "scores", false, "add each box's score, not 1; implies --decimals 6")
	underHeading(c, "Labels and scores")
	in.outcomes.register(c, r)

	geometry := &r.Place.Geometry
	f.StringVar(&in.extent, "extent", "", "the region that the grid spans: `L,T,R,B` (left, top, right, bottom)")
	wholeFlag(c, &in.origin, "origin", 0, 1, "1 for files that count positions from one")
	f.BoolVar(&in.inclusive, "inclusive", false, "x2 and y2 are the last pixels, not the edges past them")
	f.BoolVar(&geometry.Touched, "touched", false, "a box covers every cell it overlaps, not just their centres")
	choiceFlag(c, &in.anchor, "anchor", []string{"centre", "center", "bottom"}, "add a box only at this point of it")
	wholeFlag(c, &r.Place.Radius, "radius", 0, geom.MaxEdge, "with --anchor, add to the cells up to N from that point")
	underHeading(c, "From boxes to cells")

	if makesGrids {
		choiceFlag(c, &in.method, "method", methods, "how to add")
	}
	wholeFlag(c, &r.Read.Config.Threads, "threads", 0, 1024, "threads to use (default: one a CPU)")
}

// resolve completes the request but for its paths. Its errors are in the command line.
func (in *input) resolve(c *cobra.Command) error {
	r, given := &in.request, c.Flags().Changed
	switch {
	case given("rows") != given("cols"):
		return errors.New("--rows and --cols go together")
	case given("board") && r.BoardPath == "":
		return errors.New("--board needs the name of a file")
	case given("images") && r.Read.Images == "":
		return errors.New("--images needs the name of a file or a folder")
	case given("names") && r.Read.Names == "":
		return errors.New("--names needs the name of a file")
	case given("prediction-names") && r.PredictionNames == "":
		return errors.New("--prediction-names needs the name of a file")
	case given("board") && (given("rows") || given("fill")):
		return errors.New("--board gives the grid's size and values, " +
			"so --rows, --cols and --fill cannot be used with it")
	case given("board") && given("by"):
		return errors.New("--by makes several grids, so --board cannot be used with it")
	case given("radius") && !given("anchor"):
		return errors.New("--radius needs --anchor")
	case given("anchor") && r.Place.Geometry.Touched && c.Name() != "sum":
		return errors.New("--anchor makes a box a point, so --touched cannot be used with it")
	}
	if given("decimals") {
		r.Place.Scale = decimal.ToPlaces(in.decimals)
	} else if r.Place.Scores {
		r.Place.Scale = decimal.ToPlaces(scorePlaces)
	}
	if given("origin") {
		r.Place.Geometry.Origin = new(int64(in.origin))
	}
	if given("inclusive") {
		r.Place.Geometry.Inclusive = &in.inclusive
	}
	if given("header") {
		r.Read.Config.HasCountingHeader = &in.header
	}
	if given("decimal-mark") {
		r.Read.Config.DecimalMark = in.decimalMark[0]
	}
	if in.verbose {
		in.meter.ShowAllNotes()
		r.Read.Describe = func(line string) { in.meter.Say("%s", line) }
	}
	r.Method = textbook.Methods[in.method]
	r.Place.Anchor = anchors[in.anchor]
	r.Place.By = in.by.keys
	r.Read.BySplit = r.Place.By.Has(place.Split)
	for _, word := range in.splits {
		if splits.Named(word) == "" {
			return fmt.Errorf("--split %q is none of train, val and test", word)
		}
		r.Read.Splits = append(r.Read.Splits, splits.Named(word))
	}
	if err := in.parseValues(given); err != nil {
		return err
	}
	return in.outcomes.resolve(given, r)
}

func (in *input) parseValues(given func(flag string) bool) (err error) {
	r := &in.request
	if given("fill") {
		fill, err := r.Place.Scale.Parse([]byte(in.fill))
		if err != nil {
			return fmt.Errorf("--fill %q %w", in.fill, err)
		}
		r.Fill = &fill
	}
	if given("min-score") {
		least, err := decimal.Parse([]byte(in.minScore), boxes.Places, decimal.Exact)
		if err != nil {
			return fmt.Errorf("--min-score %q is not a number within ±9.2e9 "+
				"with up to nine decimal places", in.minScore)
		}
		r.Place.MinScore = &least
	}
	if given("extent") {
		extent, err := cover.ParseExtent(in.extent)
		if err != nil {
			return fmt.Errorf("--extent: %w", err)
		}
		r.Place.Geometry.Extent = &extent
	}
	r.Read.Fields, err = parseFields("--fields", in.fields)
	return err
}

func parseFields(flag string, values []string) (roles.Fields, error) {
	if values == nil {
		return roles.Fields{}, nil
	}
	fields, err := roles.ParseFields(strings.Join(values, ","))
	if err != nil {
		return fields, fmt.Errorf("%s: %w", flag, err)
	}
	return fields, nil
}

func (in *input) hasStartingValues() bool {
	r := &in.request
	return r.BoardPath != "" || (r.Fill != nil && *r.Fill != 0)
}

// setPaths gives the request its inputs: standard input, if none is named. The command reads others too.
func (in *input) setPaths(paths []string, awaited string, others ...string) (err error) {
	in.request.Paths, err = expandPatterns(paths)
	if err != nil {
		return err
	}
	if in.request.Matching != nil && len(in.request.Paths) < 2 {
		return errors.New("outcomes need two FILEs: the truth, and then the predictions")
	}
	if len(paths) == 0 {
		in.request.Paths = []string{"-"}
	}
	return in.checkStandardInput(awaited, others...)
}

func (in *input) checkStandardInput(awaited string, others ...string) error {
	r := &in.request
	all := slices.Concat([]string{r.BoardPath, r.Read.Images, r.Read.Names, r.PredictionNames}, r.Paths, others)
	first := slices.Index(all, "-")
	if first >= 0 && slices.Contains(all[first+1:], "-") {
		return errors.New("standard input can be read only once")
	}
	if first >= 0 && isTerminal(os.Stdin) {
		in.meter.Stop() // it would draw over the typing
		in.meter.Say("waiting for %s on standard input; "+
			"paste it and press Ctrl-D (on Windows, Ctrl-Z and Enter), or name a FILE", awaited)
	}
	return nil
}

const problemOrTable = "a problem or a table"
