package main

import (
	"io"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/generate"
)

func newGen(meter *progress.Meter) *cobra.Command {
	p := generate.Problem{
		Rows: generate.MaxSide, Cols: generate.MaxSide, Skills: generate.MaxSkills, Shape: generate.Shapes[0],
	}
	seed, answer := 1, false
	c := &cobra.Command{
		Use:   "gen",
		Short: "Write a random problem",
		Long: `Gen writes a random problem as JSON, by default the judge's largest. A seed gives
the same bytes on every platform and in every release.

Shapes: random has uniform corners; full covers the board with every skill, the
worst case for brute force; point has one cell a skill; edge has skills on the
last row and column, cells that end at exactly 0 and 1, and cells that revive.`,
		Example: `  rectsum gen | rectsum count
  rectsum gen --rows 4 --cols 5 --skills 7 --shape edge --answer`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			p.Seed = uint64(seed)
			if !isTerminal(os.Stdout) {
				meter.Stage("generating")
			}
			return failed(output.Write("", func(out io.Writer) error { return p.Write(c.Context(), out, answer) }))
		},
	}
	wholeFlag(c, &p.Rows, "rows", 1, geom.MaxEdge, "the board's height")
	wholeFlag(c, &p.Cols, "cols", 1, board.MaxCols, "the board's width")
	wholeFlag(c, &p.Skills, "skills", 0, math.MaxInt, "the number of skills")
	wholeFlag(c, &seed, "seed", 0, math.MaxInt, "which problem")
	choiceFlag(c, &p.Shape, "shape", generate.Shapes, "the kind of skills")
	c.Flags().BoolVar(&answer, "answer", false, `add the answer as a last key, "result"`)
	return c
}
