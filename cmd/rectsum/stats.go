package main

import (
	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/report"
)

func newStats(meter *progress.Meter) *cobra.Command {
	var in input
	var asJSON, histogram bool
	c := &cobra.Command{
		Use:   "stats [FILE...]",
		Short: "Report the grid's size, extremes and sum",
		Long: `Stats reports the grid's size, what became of the rectangles, the number of
cells above zero, the least and greatest value, and the exact sum.`,
		Example: `  rectsum stats problem.json
  rectsum stats --json --histogram boxes.csv`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := in.resolve(c, paths); err != nil {
				return err
			}
			return failed(in.One(func(r load.Result) error {
				stats, err := r.Stats(c.Context(), engine.Extras{Positive: true, Histogram: histogram})
				if err != nil {
					return err
				}
				summary := report.New(r.Bounds(), r.Tally, stats, in.Scale)
				if asJSON {
					return printResult(meter, "", summary.JSON())
				}
				return printResult(meter, "", summary.Text())
			}))
		},
	}
	c.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	c.Flags().BoolVar(&histogram, "histogram", false, "also list how many cells hold each value")
	in.register(c, meter)
	return c
}
