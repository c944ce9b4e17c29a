package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/read/roles"
)

func newSum(meter *progress.Meter) *cobra.Command {
	in := newInput(meter)
	var regions string
	var regionFields []string
	c := &cobra.Command{
		Use:   "sum [FILE...] --regions FILE",
		Short: "Print the exact sum of the final grid over each region",
		Long: `Sum prints the exact sum of the final grid over each region, a line each, in order.
Regions are a table of rectangles, with x and y in the units of the figure's axes, and r and c
in cells. A part off the grid adds nothing, and a bad region is an error.`,
		Example: `  rectsum sum problem.json --regions regions.csv
  rectsum sum --board board.npy --regions queries.txt --region-fields r1,c1,r2,c2 --origin 1`,
		RunE: func(c *cobra.Command, paths []string) error {
			fields, err := parseFields("--region-fields", regionFields)
			if err := cmp.Or(in.resolve(c), err); err != nil {
				return err
			}
			if regions == "" {
				return errors.New("sum needs --regions FILE")
			}
			r := &in.request
			r.Place.Shared = map[remedy.Setting]bool{}
			r.MayBeEmpty = len(paths) == 0 && r.BoardPath != ""
			if r.MayBeEmpty && (isTerminal(os.Stdin) || regions == "-" || r.BoardPath == "-") {
				err = in.checkStandardInput("a table", regions)
			} else {
				err = in.setPaths(paths, problemOrTable, regions)
			}
			if err != nil {
				return err
			}
			return failed(r.One(func(result *load.Result) error {
				return sum(c.Context(), in, result, regions, fields)
			}))
		},
	}
	c.Flags().StringVar(&regions, "regions", "", "the table of regions is in `FILE`")
	c.Flags().StringArrayVar(&regionFields, "region-fields", nil, "its columns' `ROLES`, as for --fields")
	in.register(c)
	return c
}

func sum(ctx context.Context, in *input, r *load.Result, path string, fields roles.Fields) error {
	regions, err := r.Regions(path, fields, func(note error) { in.request.Place.Note(regionsError{note}) })
	if err != nil {
		return regionsError{err}
	}
	grid, err := r.Grid(0)
	if err != nil {
		return err
	}
	sums, err := grid.Sums(ctx, regions)
	if err != nil {
		return err
	}
	in.meter.Stop()
	return output.Write("", func(out io.Writer) error { return writeSums(out, sums, in.request.Place.Scale) })
}

func writeSums(out io.Writer, sums []wide.Int, scale decimal.Scale) error {
	w := bufio.NewWriterSize(out, 1<<16) // it keeps its first error
	for _, sum := range sums {
		line := scale.Point(sum.Append(w.AvailableBuffer()), 0)
		_, _ = w.Write(append(line, '\n'))
	}
	return w.Flush()
}
