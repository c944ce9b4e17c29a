package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/matrix"
)

func newApply(meter *progress.Meter) *cobra.Command {
	in := newInput(meter)
	var to destination
	var picture pictureFlags
	c := &cobra.Command{
		Use:   "apply [FILE...]",
		Short: "Write the final grid, as numbers or as a figure",
		Long: `Apply writes the final grid: as numbers with spaces between them, or in the format
that --to or the extension of -o names. A file appears whole or not at all.`,
		Example: `  rectsum apply problem.json
  rectsum apply --board board.npy skills.csv -o final.npy
  rectsum apply export.zip --label 'hard hat' -o heat.png
  rectsum apply dataset --by label -o classes.svg
  rectsum apply dataset --by label,split --percent -o splits.png
  rectsum apply gt.txt --from mot --anchor bottom --radius 12 --log --over frame.jpg -o paths.png`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := cmp.Or(to.resolve(c), in.resolve(c), picture.resolve(c, in, to.format)); err != nil {
				return err
			}
			isMatrix := slices.Contains(matrix.Formats, to.format)
			isText := (isMatrix && to.format != "npy") || to.format == "svg"
			switch {
			case in.by.isSet() && isMatrix:
				return errors.New("--by makes several grids; " +
					"write them with -o as .npz, or as a figure in .png or .svg")
			case to.isOnScreen() && !isText:
				return fmt.Errorf("%s is not text for a terminal; write it with -o FILE", to.format)
			}
			if err := in.setPaths(paths, problemOrTable, picture.over); err != nil {
				return err
			}
			if err := in.guardAgainst(to.path, picture.over); err != nil {
				return err
			}
			return failed(apply(c.Context(), in, to, &picture))
		},
	}
	to.register(c, slices.Concat(matrix.Formats, []string{"npz", "png", "svg"}))
	in.by.register(c)
	underHeading(c, "Result")
	picture.register(c)
	in.register(c)
	return c
}

func apply(ctx context.Context, in *input, to destination, picture *pictureFlags) error {
	if err := picture.readPhoto(in); err != nil {
		return err
	}
	scale := in.request.Place.Scale
	// Opening the output first finds a bad path before a long read.
	return output.Write(to.path, func(out io.Writer) error {
		return in.request.One(func(r *load.Result) error {
			if to.isOnScreen() {
				in.meter.Stop()
			}
			switch to.format {
			case "png", "svg":
				return picture.write(ctx, out, to.format, in, r)
			case "npz":
				return stackOf(in, r).WriteNPZ(ctx, out)
			}
			grid, err := r.Grid(0)
			if err != nil {
				return err
			}
			return matrix.Write(ctx, out, grid, to.format, scale)
		})
	})
}

func stackOf(in *input, r *load.Result) matrix.Stack {
	stack := matrix.Stack{Bounds: r.Bounds, Grid: r.Grid, Scale: in.request.Place.Scale}
	if in.by.isPair() {
		stack.Keys = []matrix.Key{{Name: string(in.by.keys[0])}, {Name: string(in.by.keys[1])}}
	}
	for _, group := range r.Groups {
		stack.Names = append(stack.Names, place.NameOf(group.Values))
		stack.Boxes = append(stack.Boxes, group.Tally.Added)
		for k := range stack.Keys {
			stack.Keys[k].Values = append(stack.Keys[k].Values, group.Values[k].Name)
		}
	}
	return stack
}
