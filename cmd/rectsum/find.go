package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/boxes/odd"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/report"
)

// search is the flags of find.
type search struct {
	region string
	states []string
	odd    int
	lines  report.Entries
	sheet  sheetFlag
}

func newFind(meter *progress.Meter) *cobra.Command {
	in := newInput(meter)
	var s search
	c := &cobra.Command{
		Use:   "find [FILE...]",
		Short: "List boxes, with the file and line of each",
		Long: `Find lists boxes by where they lie, by what became of them, or by how oddly they lie
for their label. A line has FILE:LINE, the image, the label, the state and the edges.`,
		Example: `  rectsum find dataset --label cat --in 0.8,0,1,0.2   # a corner of the figure
  rectsum find dataset --state empty --state invalid
  rectsum find dataset --odd 20 --sheet odd.png
  rectsum find data.yaml predictions.json --outcome extra --sheet unlabelled.png`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := cmp.Or(in.resolve(c), s.resolve(c, &in.request.Place), s.sheet.resolve(c, in)); err != nil {
				return err
			}
			if matching := in.request.Matching; matching != nil {
				matching.IsListed = true
			}
			if err := in.setPaths(paths, "boxes"); err != nil {
				return err
			}
			if err := in.guardAgainst(s.sheet.path); err != nil {
				return err
			}
			return failed(output.Write("", func(out io.Writer) error {
				return s.sheet.around(in, func(file io.Writer) error { return s.run(c.Context(), in, out, file) })
			}))
		},
	}
	c.Flags().StringVar(&s.region, "in", "",
		"keep boxes that add to the region `L,T,R,B`, in the units of the figure's axes")
	choicesFlag(c, &s.states, "state", place.StateNames, "keep boxes in this state; may be repeated")
	wholeFlag(c, &s.odd, "odd", 1, math.MaxInt, "keep the N that lie furthest from where their label usually does")
	c.Flags().BoolVar(&s.lines.AsJSON, "json", false, "write JSON Lines")
	s.sheet.register(c)
	in.registerForBoxes(c)
	return c
}

func (s *search) resolve(c *cobra.Command, options *place.Options) error {
	listing := &place.Listing{AllOnGrid: s.odd > 0, WithScores: s.lines.AsJSON || s.sheet.isSet()}
	options.Listing = listing
	for _, name := range s.states {
		listing.States = append(listing.States, place.State(slices.Index(place.StateNames, name)))
	}
	if slices.Contains(listing.States, place.Invalid) {
		options.SkipInvalid = true
	}
	if !c.Flags().Changed("in") {
		return nil
	}
	region, err := cover.ParseRegion(s.region)
	if err != nil {
		return fmt.Errorf("--in: %w", err)
	}
	listing.Region = &region
	axes := cmp.Or(options.Geometry.Extent, new(cover.Extent))
	isReversedAcross := region.Right < region.Left && axes.Right >= axes.Left
	isReversedDown := region.Bottom < region.Top && axes.Bottom >= axes.Top
	if isReversedAcross || isReversedDown {
		return errors.New("--in takes LEFT,TOP,RIGHT,BOTTOM, and its far edges are before its near ones")
	}
	return nil
}

// run writes the list, and then the sheet if there is a file for one.
func (s *search) run(ctx context.Context, in *input, out, sheetFile io.Writer) error {
	if sheetFile != nil {
		out = untilClosed{out}
	}
	w := bufio.NewWriterSize(out, 1<<16) // it keeps its first error
	write := func(e *place.Entry, oddness float64) {
		_, _ = w.Write(s.lines.Append(w.AvailableBuffer(), e, oddness))
		s.sheet.take(e, oddness)
	}
	var ranking odd.Ranking
	request := &in.request
	request.Place.Listing.Take = func(entries []place.Entry) error {
		if s.odd > 0 {
			return ranking.Add(entries)
		}
		for i := range entries {
			write(&entries[i], 0)
		}
		if request.Place.Matching != nil {
			return nil // all has been read, and the boxes come a few at a time
		}
		return w.Flush()
	}
	if s.odd == 0 && isTerminal(os.Stdout) {
		request.Stage = func(string) {} // progress would be drawn among the lines
	}
	return request.List(func(listed *load.Result) error {
		if s.odd > 0 {
			request.Stage("ranking")
			oddest, err := ranking.Oddest(ctx, listed.Bounds, s.odd, request.Read.Config.Threads)
			request.Stage("")
			for _, ranked := range oddest {
				write(ranked.Entry, ranked.Oddness())
			}
			if err != nil {
				return err
			}
		}
		if err := w.Flush(); err != nil || sheetFile == nil {
			return err
		}
		return s.sheet.draw(ctx, in, listed, sheetFile)
	})
}
