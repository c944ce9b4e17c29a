package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

const scorePlaces = 6

var methods = []string{"auto", "brute", "two-pass", "one-pass"}

// input is the flags that count, stats and apply share.
type input struct {
	load.Request
	fields               []string
	fill, extent, method string
	origin, decimals     int
}

func (in *input) register(c *cobra.Command, meter *progress.Meter) {
	in.Request, in.method = newRequest(meter), methods[0]
	f := c.Flags()
	choiceFlag(c, &in.From, "from", load.Formats, "the input's format, if its content does not tell")
	f.StringVar(&in.BoardPath, "board", "", "start from the board in `FILE`: NPY, JSON or delimited numbers")
	wholeFlag(c, &in.Size.Bottom, "rows", 1, geom.MaxEdge, "the grid's height, with --cols")
	wholeFlag(c, &in.Size.Right, "cols", 1, geom.MaxEdge, "the grid's width, with --rows")
	f.StringVar(&in.fill, "fill", "", "start every cell at `V`, not 0")
	f.StringArrayVar(&in.fields, "fields", nil, "a table's `ROLES`, by position (_,x,y,w,h) or name (x1=West,y1=South)")
	f.StringVar(&in.extent, "extent", "", "the region that the grid spans: `LEFT,TOP,RIGHT,BOTTOM`")
	wholeFlag(c, &in.origin, "origin", 0, 1, "1 for files that count positions from one")
	f.BoolVar(&in.Inclusive, "inclusive", false, "x2 and y2 are the last pixels, not the edges past them")
	f.BoolVar(&in.Touched, "touched", false, "a box covers every cell it overlaps, not just their centres")
	f.StringArrayVar(&in.Labels, "label", nil, "keep only boxes labelled `NAME`; may be repeated")
	f.BoolVar(&in.Scores, "scores", false, "add each box's score, not 1; implies --decimals 6")
	wholeFlag(c, &in.decimals, "decimals", 0, decimal.MaxPlaces, "read and write values to N decimal places")
	f.BoolVar(&in.SkipInvalid, "skip-invalid", false, "count bad rows and pass over them")
	choiceFlag(c, &in.method, "method", methods, "how to add")
	wholeFlag(c, &in.Threads, "threads", 0, 1024, "threads to use (default: one a CPU)")
}

func newRequest(meter *progress.Meter) load.Request {
	r := load.Request{Meter: meter}
	r.Note = func(format string, args ...any) { meter.Say("note: "+format, args...) }
	return r
}

// resolve completes the request. Its errors are in the command line.
func (in *input) resolve(c *cobra.Command, paths []string) (err error) {
	given := c.Flags().Changed
	switch {
	case given("rows") != given("cols"):
		return errors.New("--rows and --cols go together")
	case given("board") && in.BoardPath == "":
		return errors.New("--board needs the name of a file")
	case given("board") && (given("rows") || given("fill")):
		return errors.New("--board gives the grid's size and values, so --rows, --cols and --fill cannot be used with it")
	}
	if given("decimals") {
		in.Scale = decimal.ToPlaces(in.decimals)
	} else if in.Scores {
		in.Scale = decimal.ToPlaces(scorePlaces)
	}
	if given("origin") {
		in.Origin = new(int64(in.origin))
	}
	if given("fill") {
		fill, err := in.Scale.Parse([]byte(in.fill))
		if in.Fill = &fill; err != nil {
			return fmt.Errorf("--fill %q %w", in.fill, err)
		}
	}
	if given("extent") {
		extent, err := place.ParseExtent(in.extent)
		if in.Extent = &extent; err != nil {
			return fmt.Errorf("--extent: %w", err)
		}
	}
	if given("fields") {
		if in.Fields, err = table.ParseFields(strings.Join(in.fields, ",")); err != nil {
			return fmt.Errorf("--fields: %w", err)
		}
	}
	in.Method = textbook.Methods[in.method]
	return setPaths(&in.Request, paths, "a problem or a table")
}

// setPaths gives the request its inputs: standard input, if none is named.
func setPaths(r *load.Request, paths []string, awaited string) error {
	if r.Paths = paths; len(paths) == 0 {
		r.Paths = []string{"-"}
	}
	all := append([]string{r.BoardPath}, r.Paths...)
	first := slices.Index(all, "-")
	if first >= 0 && slices.Contains(all[first+1:], "-") {
		return errors.New("standard input can be read only once")
	}
	if first >= 0 && isTerminal(os.Stdin) {
		r.Meter.Stop() // it would draw over the typing
		r.Meter.Say("waiting for %s on standard input; paste it and press Ctrl-D (on Windows, Ctrl-Z and Enter), or name a FILE", awaited)
	}
	return nil
}
