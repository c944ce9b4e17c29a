package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/figure"
	"github.com/rectsum/rectsum/internal/write/matrix"
)

func newApply(meter *progress.Meter) *cobra.Command {
	var in input
	var to destination
	var picture figure.Options
	c := &cobra.Command{
		Use:   "apply [FILE...]",
		Short: "Write the final grid, as numbers or as a picture",
		Long: `Apply writes the final grid: as numbers with spaces between them, or in the format
that --to or the extension of -o names. A file appears whole or not at all.`,
		Example: `  rectsum apply problem.json
  rectsum apply --board board.npy skills.csv -o final.npy
  rectsum apply instances_val2017.json --label person -o heat.png
  rectsum apply footprints.csv --extent -180,90,180,-90 --log -o map.png`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := to.resolve(c); err != nil {
				return err
			}
			onScreen := output.IsStdout(to.path) && isTerminal(os.Stdout)
			switch {
			case to.format != "png" && (picture.Log || picture.Bare):
				return errors.New("--log and --bare apply to pictures; write one with -o FILE.png")
			case onScreen && (to.format == "png" || to.format == "npy"):
				return fmt.Errorf("%s is not text for a terminal; write it with -o FILE", to.format)
			}
			if err := in.resolve(c, paths); err != nil {
				return err
			}
			// Opening the output first finds a bad path before a long read.
			return failed(output.Write(to.path, func(out io.Writer) error {
				return in.One(func(r load.Result) error {
					if onScreen {
						meter.Stop()
					}
					if to.format != "png" {
						return writeMatrix(c.Context(), out, r, to.format, in.Scale)
					}
					picture.Bounds, picture.Extent, picture.One = r.Bounds(), in.Extent, in.Scale.One()
					return figure.Write(out, func(rows, cols int) ([]float64, error) { return r.Averages(c.Context(), rows, cols) }, picture)
				})
			}))
		},
	}
	to.register(c, slices.Concat(matrix.Formats, []string{"png"}))
	c.Flags().BoolVar(&picture.Log, "log", false, "colour a picture on a logarithmic scale")
	c.Flags().BoolVar(&picture.Bare, "bare", false, "draw one pixel a cell and nothing else")
	in.register(c, meter)
	return c
}

func writeMatrix(ctx context.Context, out io.Writer, r load.Result, format string, scale decimal.Scale) error {
	grid := r.Bounds()
	if grid.Cells() > matrix.MaxCells {
		return fmt.Errorf("the grid has %d cells, past the limit of 2^34 that are written; count, stats and -o FILE.png take any size", grid.Cells())
	}
	w := matrix.NewWriter(out, format, grid.Rows(), grid.Cols(), scale)
	if err := r.EachRow(ctx, func(_ int, cells []int64) error { return w.WriteRow(cells) }); err != nil {
		return err
	}
	return w.Close()
}
