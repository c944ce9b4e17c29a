package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/report"
)

func newStats(meter *progress.Meter) *cobra.Command {
	in := newInput(meter)
	var asJSON, histogram bool
	c := &cobra.Command{
		Use:   "stats [FILE...]",
		Short: "Report the grid's size, extremes and sum",
		Long: `Stats reports the grid's size, what became of the rectangles, the number of
cells above zero, the least and greatest value, and the exact sum.`,
		Example: `  rectsum stats problem.json
  rectsum stats --json --histogram boxes.csv
  rectsum stats --by label dataset   # lists the classes`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := in.resolve(c); err != nil {
				return err
			}
			if err := in.setPaths(paths, problemOrTable); err != nil {
				return err
			}
			return failed(in.request.One(func(r *load.Result) error {
				reports, err := gatherReports(c.Context(), r, in.request.Place.Scale, histogram)
				var text []byte
				switch {
				case err != nil:
					return err
				case in.by.isSet() && asJSON:
					text = report.GroupsJSON(in.by.keys, reports)
				case in.by.keys.Has(place.Label) && in.by.keys.Has(place.ByOutcome):
					text = slices.Concat(report.Totals(r.Bounds, r.Tally), []byte("\n"), classesText(in.by.keys, r), report.Histograms(reports))
				case in.by.isSet():
					text = report.GroupsText(r.Bounds, r.Tally, reports)
				case asJSON:
					text = reports[0].JSON()
				default:
					text = reports[0].Text()
				}
				return printResult(meter, "", text)
			}))
		},
	}
	c.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	c.Flags().BoolVar(&histogram, "histogram", false, "also list how many cells hold each value")
	in.by.register(c)
	in.register(c)
	return c
}

func classesText(by place.Grouping, r *load.Result) []byte {
	var labels []string
	for _, group := range r.Groups {
		if label := group.Values[slices.Index(by, place.Label)]; label.Index == len(labels) {
			labels = append(labels, label.Name)
		}
	}
	byLabel, confusions := r.Models[0].Count() // several models need grouping by input
	return report.ClassesText(labels, byLabel, confusions)
}

func gatherReports(ctx context.Context, r *load.Result, scale decimal.Scale, histogram bool) ([]report.Report, error) {
	reports := make([]report.Report, len(r.Groups))
	err := r.EachGrid(func(i int, grid *engine.Grid) error {
		stats, err := grid.Stats(ctx, engine.Extras{Positive: true, Histogram: histogram})
		group := r.Groups[i]
		reports[i] = report.Report{Values: group.Values, Bounds: r.Bounds, Tally: group.Tally, Stats: stats, Scale: scale}
		return err
	})
	return reports, err
}
