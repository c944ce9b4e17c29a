package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/load"
)

func newCount(meter *progress.Meter) *cobra.Command {
	var in input
	c := &cobra.Command{
		Use:   "count [FILE...]",
		Short: "Count the cells above zero, or in a range",
		Long: `Count prints the number of cells above zero: the answer to the problem. With
--min or --max it counts the cells in that range, and a side left out is open.
An input with several problems gets a line for each.`,
		Example: `  rectsum count problem.json
  rectsum count --max 0 problem.json                    # the destroyed
  rectsum count --board board.npy skills.csv
  rectsum count --fields x1,y1,x2,y2 --min 2 boxes.txt  # covered twice or more`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := in.resolve(c, paths); err != nil {
				return err
			}
			lo, hi, err := parseRange(c, in.Scale)
			if err != nil {
				return err
			}
			var answers strings.Builder
			err = in.Each(func(r load.Result) error {
				count, err := r.Count(c.Context(), lo, hi)
				fmt.Fprintln(&answers, count)
				return err
			})
			if err != nil {
				return failed(err)
			}
			return failed(printResult(meter, "", answers.String()))
		},
	}
	c.Flags().String("min", "", "count cells of `V` or more")
	c.Flags().String("max", "", "count cells of `V` or less")
	in.register(c, meter)
	return c
}

// parseRange rounds both ends inwards, so that no cell outside the range counts.
func parseRange(c *cobra.Command, scale decimal.Scale) (lo, hi int64, err error) {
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
	if !c.Flags().Changed("min") && !c.Flags().Changed("max") {
		return 1, math.MaxInt64, nil
	}
	lo, hi = bound("min", decimal.Up, math.MinInt64), bound("max", decimal.Down, math.MaxInt64)
	// Ends between the same two steps cross when rounded; that range is empty, not wrong.
	if reversed := bound("min", decimal.Down, lo) > hi || lo > bound("max", decimal.Up, hi); reversed && err == nil {
		err = errors.New("--min is greater than --max")
	}
	return lo, hi, err
}
