package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/photo"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/write/figure"
)

// pictureFlags is the flags of apply that say how a grid is drawn.
type pictureFlags struct {
	log, bare   bool
	over, title string

	hasTitle bool
	photo    image.Image
}

func (p *pictureFlags) register(c *cobra.Command) {
	c.Flags().BoolVar(&p.log, "log", false, "colour on a logarithmic scale")
	c.Flags().StringVar(&p.over, "over", "", "draw on the JPEG or PNG in `IMAGE`, which the grid spans")
	c.Flags().StringVar(&p.title, "title", "", "write `TEXT` in place of the default title")
	c.Flags().BoolVar(&p.bare, "bare", false, "draw one pixel a cell and nothing else")
	underHeading(c, "Figures")
}

func (p *pictureFlags) resolve(c *cobra.Command, format string) error {
	given := c.Flags().Changed
	p.hasTitle = given("title")
	switch {
	case format != "png" && format != "svg" && (p.log || p.bare || p.hasTitle || given("over")):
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
	if len(r.Groups) == 0 {
		return errors.New("there is no box, and so no label to draw a panel for")
	}
	f := figure.Figure{
		Titles: titles(in, r), Panels: panels(in, r), Bounds: r.Bounds, Axes: axes(options, r), Measure: measure(in, r),
		One: options.Scale.One(), Log: p.log, Photo: p.photo, Note: options.Note,
	}
	if p.hasTitle {
		f.Titles = append([]string{p.title}, f.Titles...)
	}
	shown := shownGroups(r)
	if len(shown) < len(r.Groups) {
		const more = "the figure shows the %d largest of %d groups; " +
			"--label picks others, and -o FILE.npz holds them all"
		options.Note(fmt.Errorf(more, len(shown), len(r.Groups)))
	}
	f.Source = func(rows, cols int) ([][]float64, error) {
		means := make([][]float64, len(shown))
		err := r.Only(shown).EachGrid(func(i int, grid *engine.Grid) (err error) {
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

// shownGroups returns those with the most boxes, in their own order.
func shownGroups(r *load.Result) []int {
	indices := make([]int, len(r.Groups))
	for i := range indices {
		indices[i] = i
	}
	boxes := func(group int) int64 { return r.Groups[group].Tally.Added }
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(boxes(b), boxes(a)) })
	return slices.Sorted(slices.Values(indices[:min(len(indices), figure.MaxPanels)]))
}

func panels(in *input, r *load.Result) (panels []figure.Panel) {
	if in.by == "" {
		return []figure.Panel{{}}
	}
	for _, i := range shownGroups(r) {
		group := r.Groups[i]
		panel := figure.Panel{Name: cmp.Or(group.Name, "(no label)"), Count: countOf(group.Tally.Added, r)}
		panel.Fallback = fmt.Sprintf("%s no. %d", in.by, i+1)
		if group.ID != "" {
			panel.Fallback = "class " + group.ID
		}
		panels = append(panels, panel)
	}
	return panels
}

func countOf(n int64, r *load.Result) string {
	nouns := [2]string{"box", "boxes"}
	if r.IsProblem {
		nouns = [2]string{"skill", "skills"}
	}
	if n == 1 {
		return "1 " + nouns[0]
	}
	return decimal.Grouped(n) + " " + nouns[1]
}

// titles says what was read and how many boxes, first with the user's names and then without.
func titles(in *input, r *load.Result) []string {
	options := &in.request.Place
	var names []string
	for _, path := range in.request.Paths {
		names = append(names, shortName(path))
	}
	count := countOf(r.Tally.Added, r)
	if options.MinScore != nil {
		count += " with a score of " + place.Format(*options.MinScore) + " or more"
	}
	if shown := min(len(r.Groups), figure.MaxPanels); shown < len(r.Groups) {
		count += fmt.Sprintf(", the %d largest of %d %ss", shown, len(r.Groups), in.by)
	} else if in.by == "label" {
		count += ", by label"
	}
	subject := source.List(names, 3)
	if len(options.Labels) == 0 {
		return []string{subject + ": " + count, count}
	}
	labels := source.List(options.Labels, 5)
	return []string{subject + ", " + labels + ": " + count, labels + ": " + count, subject + ": " + count, count}
}

// shortName keeps the end of a path, as the rest says more about a machine than about the data.
func shortName(path string) string {
	if path == "-" {
		return "standard input"
	}
	if absolute, err := filepath.Abs(path); err == nil && strings.HasPrefix(filepath.Base(path), ".") {
		return filepath.Base(absolute)
	}
	parts := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
	if len(parts) > 3 || filepath.IsAbs(path) {
		parts = parts[len(parts)-1:]
	}
	return strings.Join(parts, "/")
}

func axes(options *place.Options, r *load.Result) figure.Axes {
	switch {
	case options.Geometry.Extent != nil:
		return figure.Axes{Extent: options.Geometry.Extent, Across: "x", Down: "y"}
	case r.Scaled:
		fractions := place.Extent{Right: place.Unit, Bottom: place.Unit}
		return figure.Axes{Extent: &fractions, Across: "x / width", Down: "y / height"}
	case !options.Photo.Empty() && !r.IsProblem:
		return figure.Axes{Extent: new(place.ExtentOf(options.Photo)), Across: "x (pixels)", Down: "y (pixels)"}
	}
	return figure.Axes{}
}

// measure says what a cell's value is.
func measure(in *input, r *load.Result) string {
	request := &in.request
	switch {
	case r.IsProblem:
		return "durability"
	case r.Valued || request.BoardPath != "" || request.Fill != nil && *request.Fill != 0:
		return "value"
	case request.Place.Scores:
		return "sum of scores"
	}
	nouns := [...]string{place.WholeBox: "boxes", place.Centre: "centres", place.Bottom: "lower edges"}
	what := nouns[request.Place.Anchor]
	if request.Place.Radius > 0 {
		return fmt.Sprintf("%s within %d cells", what, request.Place.Radius)
	}
	return what + " per cell"
}
