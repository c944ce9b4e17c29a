package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/load"
)

func newCount(meter *progress.Meter) *cobra.Command {
	in := newInput(meter)
	c := &cobra.Command{
		Use:   "count [FILE...]",
		Short: "Count the cells above zero, or in a range",
		Long: `Count prints the number of cells above zero: the answer to the problem. With
--min or --max it counts the cells in that range, and a side left out is open.
An input with several problems gets a line for each, and so does each group.`,
		Example: `  rectsum count problem.json
  rectsum count --max 0 problem.json                    # the destroyed
  rectsum count --board board.npy skills.csv
  rectsum count --fields x1,y1,x2,y2 --min 2 boxes.txt  # covered twice or more
  rectsum count --by label dataset`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := in.resolve(c); err != nil {
				return err
			}
			lo, hi, err := parseRange(c, in.request.Place.Scale)
			if err != nil {
				return err
			}
			if err := in.setPaths(paths, problemOrTable); err != nil {
				return err
			}
			return failed(count(c.Context(), in, lo, hi))
		},
	}
	c.Flags().String("min", "", "count cells of `V` or more")
	c.Flags().String("max", "", "count cells of `V` or less")
	in.by.register(c)
	in.register(c)
	return c
}

func count(ctx context.Context, in *input, lo, hi int64) error {
	var lines []byte
	err := in.request.Each(func(r *load.Result) error {
		counts := make([]int64, len(r.Groups))
		err := r.EachGrid(func(i int, grid *engine.Grid) (err error) {
			counts[i], err = grid.Count(ctx, lo, hi)
			return err
		})
		for i, group := range r.Groups {
			lines = strconv.AppendInt(lines, counts[i], 10)
			for _, value := range group.Values {
				lines = append(lines, "\t"+phrase.Printable(value.Name)...)
			}
			lines = append(lines, '\n')
		}
		return err
	})
	if err != nil {
		return err
	}
	return printResult(in.meter, "", lines)
}

// parseRange rounds both ends inwards, so that no cell outside the range counts.
func parseRange(c *cobra.Command, scale decimal.Scale) (lo, hi int64, err error) {
	if !c.Flags().Changed("min") && !c.Flags().Changed("max") {
		return 1, math.MaxInt64, nil
	}
	bound := func(name string, rounding decimal.Rounding, open int64) int64 {
		flag := c.Flags().Lookup(name)
		if !flag.Changed {
			return open
		}
		v, parseErr := decimal.Parse([]byte(flag.Value.String()), scale.Places, rounding)
		if parseErr != nil {
			err = fmt.Errorf("--%s %q %w", name, flag.Value, parseErr)
		}
		return v
	}
	lo, hi = bound("min", decimal.Up, math.MinInt64), bound("max", decimal.Down, math.MaxInt64)
	// Ends between the same two steps cross when rounded; that range is empty, not wrong.
	isReversed := bound("min", decimal.Down, lo) > hi || lo > bound("max", decimal.Up, hi)
	if isReversed && err == nil {
		err = errors.New("--min is greater than --max")
	}
	return lo, hi, err
}
