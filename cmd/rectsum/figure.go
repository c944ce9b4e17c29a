package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/figure"
)

// pictureFlags is the flags of apply that say how a grid is drawn.
type pictureFlags struct {
	log, percent, bare bool
	over, title        string

	hasTitle bool
	photo    image.Image
}

func (p *pictureFlags) register(c *cobra.Command) {
	c.Flags().BoolVar(&p.log, "log", false, "colour on a logarithmic scale")
	c.Flags().BoolVar(&p.percent, "percent", false, "show the share of each panel's boxes; splits and inputs share a scale")
	c.Flags().StringVar(&p.over, "over", "", "draw on the photo in `IMAGE`, which the grid spans")
	c.Flags().StringVar(&p.title, "title", "", "write `TEXT` in place of the default title")
	c.Flags().BoolVar(&p.bare, "bare", false, "draw one pixel a cell and nothing else")
	underHeading(c, "Figures")
}

func (p *pictureFlags) resolve(c *cobra.Command, in *input, format string) error {
	given := c.Flags().Changed
	p.hasTitle = given("title")
	isFigure := format == "png" || format == "svg"
	switch {
	case p.percent && (!isFigure || p.bare):
		return errors.New("--percent applies only to a figure with a colour bar; write one with -o FILE.png")
	case p.percent && (in.request.Place.Scores || in.hasStartingValues()):
		return errors.New("--percent shows shares of boxes, so --scores, --board and --fill cannot be used with it")
	case !isFigure && (p.log || p.bare || p.hasTitle || given("over")):
		return errors.New("--log, --over, --title and --bare apply to pictures; write one with -o FILE.png")
	case given("over") && p.over == "":
		return errors.New("--over needs the name of a file")
	case p.bare && (format == "svg" || p.hasTitle || given("by")):
		return errors.New("--bare writes one grid as a PNG and nothing else, so not an SVG, --title or --by")
	}
	return nil
}

func (p *pictureFlags) readPhoto(in *input) (err error) {
	if p.over == "" {
		return nil
	}
	p.photo, err = photo.Read(p.over)
	if err == nil {
		in.request.Place.Photo = geom.Rect{Bottom: p.photo.Bounds().Dy(), Right: p.photo.Bounds().Dx()}
	}
	return err
}

func (p *pictureFlags) write(ctx context.Context, out io.Writer, format string, in *input, r *load.Result) error {
	options := &in.request.Place
	isCount := countsBoxes(in, r)
	switch {
	case len(r.Groups) == 0:
		return errors.New("there is no box, and so no label to draw a panel for")
	case p.percent && !isCount:
		return errors.New("--percent shows shares of boxes, so it does not apply to a problem or to values")
	}
	chosen := choosePanels(in, r)
	if chosen.leftOut != "" {
		const more = "the figure shows %s; --label picks others, and -o FILE.npz holds them all"
		options.Note(fmt.Errorf(more, chosen.leftOut))
	}
	f := figure.Figure{
		Titles: titles(in, r, &chosen), Panels: chosen.panels, Across: chosen.across,
		Bounds: r.Bounds, Axes: axes(options, r), Measure: measure(in, r, p.percent),
		One: options.Scale.One(), IsCount: isCount, Percent: p.percent, Log: p.log, Photo: p.photo, Note: options.Note,
	}
	if p.hasTitle {
		f.Titles = append([]string{p.title}, f.Titles...)
	}
	f.Source = func(rows, cols int) ([][]float64, error) {
		means := make([][]float64, len(chosen.groups))
		err := r.Only(chosen.groups).EachGrid(func(i int, grid *engine.Grid) (err error) {
			means[i], err = grid.Averages(ctx, rows, cols)
			return err
		})
		return means, err
	}
	switch {
	case p.bare:
		return f.WriteBare(out)
	case format == "svg":
		return f.WriteSVG(out)
	}
	return f.WritePNG(out)
}

// titles says what was read and how many boxes are drawn, first with the user's names and then without.
func titles(in *input, r *load.Result, chosen *panelChoice) []string {
	options := &in.request.Place
	count := countOf(chosen.boxes(), r.IsProblem)
	if options.Matching != nil && len(options.Matching.Wanted) > 0 {
		count += " " + strings.Join(options.Matching.Wanted, " or ")
	}
	if options.MinScore != nil && options.Matching == nil {
		count += ", none with a score below " + boxes.Format(*options.MinScore)
	}
	if chosen.leftOut != "" {
		count += " in " + chosen.leftOut
	} else if in.by.isSet() {
		count += ", by " + strings.ReplaceAll(in.by.String(), ",", " and ")
	}
	count += thresholds(&in.request, r)
	subject := phrase.List(shortNames(in.request.Paths), 3)
	if len(options.Labels) == 0 || in.by.keys.Has(place.Label) {
		return []string{subject + ": " + count, count}
	}
	labels := phrase.List(options.Labels, 5)
	return []string{subject + ", " + labels + ": " + count, labels + ": " + count, subject + ": " + count, count}
}

func axes(options *place.Options, r *load.Result) figure.Axes {
	switch {
	case options.Geometry.Extent != nil:
		return figure.Axes{Extent: options.Geometry.Extent, Across: "x", Down: "y"}
	case r.Scaled:
		fractions := cover.Extent{Right: boxes.Unit, Bottom: boxes.Unit}
		return figure.Axes{Extent: &fractions, Across: "x / width", Down: "y / height"}
	case !options.Photo.Empty() && !r.IsProblem:
		return figure.Axes{Extent: new(cover.ExtentOf(options.Photo)), Across: "x (pixels)", Down: "y (pixels)"}
	}
	return figure.Axes{}
}

// countsBoxes reports whether a cell's value is the number of boxes on it.
func countsBoxes(in *input, r *load.Result) bool {
	return !r.IsProblem && !r.Valued && !in.request.Place.Scores && !in.hasStartingValues()
}

// measure says what a cell's value is.
func measure(in *input, r *load.Result, isShare bool) string {
	options := &in.request.Place
	switch {
	case r.IsProblem:
		return "durability"
	case r.Valued || in.hasStartingValues():
		return "value"
	case options.Scores:
		return "sum of scores"
	}
	what := [...]string{place.WholeBox: "boxes", place.Centre: "centres", place.Bottom: "lower edges"}[options.Anchor]
	where := "per cell"
	if isShare {
		what, where = "share of the panel's "+what, "on a cell"
	}
	if options.Radius > 0 {
		where = fmt.Sprintf("within %d cells", options.Radius)
	}
	return what + " " + where
}
