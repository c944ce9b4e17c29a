package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/teach/explain"
)

func newExplain(meter *progress.Meter) *cobra.Command {
	in := newInput(meter)
	var to destination
	cell, language, method := "", "en", "two-pass"
	c := &cobra.Command{
		Use:   "explain [FILE]",
		Short: "Show the solution of a problem, stage by stage",
		Long: `Explain solves your problem as the textbook does and shows every stage: the marks
of each skill, the prefix sums, the final board and the cost. A problem too large
to show gets its answer and cost; --cell follows one cell at any size.`,
		Example: `  rectsum explain problem.json
  rectsum explain --method brute problem.json
  rectsum explain --cell 2,0 problem.json
  rectsum explain --lang ko problem.json -o post.md`,
		RunE: func(c *cobra.Command, paths []string) error {
			oneCell := c.Flags().Changed("cell")
			in.request.Read.From, in.request.KeepLog = "problem", true
			row, col, err := parseCell(cell)
			switch {
			case oneCell && err != nil:
				return err
			case oneCell && c.Flags().Changed("method"):
				return errors.New("--cell lists the skills in order, so --method cannot be used with it")
			case method == "auto":
				method = "two-pass"
			}
			if err := cmp.Or(to.resolve(c), in.setPaths(paths, "a problem")); err != nil {
				return err
			}
			return failed(in.request.One(func(r *load.Result) error {
				problem, err := r.Grid(0)
				lesson := explain.Lesson{
					Problem: problem, Language: explain.Languages[language], Format: lessonFormat(to), CellOption: "--cell R,C",
				}
				var text string
				switch {
				case err != nil:
				case !oneCell:
					text, err = lesson.Stages(c.Context(), method)
				case row < 0 || col < 0 || row >= r.Bounds.Rows() || col >= r.Bounds.Cols():
					const off = "--cell %d,%d is off the board, whose last cell is %d,%d"
					err = fmt.Errorf(off, row, col, r.Bounds.Rows()-1, r.Bounds.Cols()-1)
				default:
					text, err = lesson.Cell(row, col)
				}
				if err != nil {
					return err
				}
				return printResult(meter, to.path, []byte(text))
			}))
		},
	}
	c.Flags().StringVar(&cell, "cell", "", "follow the cell at `R,C`, counted from 0")
	choiceFlag(c, &language, "lang", []string{"en", "ko"}, "the language")
	choiceFlag(c, &method, "method", methods, "the method to show")
	in.registerProblem(c)
	to.register(c, []string{"txt", "md"})
	return c
}

func parseCell(text string) (row, col int, err error) {
	first, second, _ := strings.Cut(text, ",")
	row, rowErr := strconv.Atoi(strings.TrimSpace(first))
	col, colErr := strconv.Atoi(strings.TrimSpace(second))
	if rowErr != nil || colErr != nil {
		return 0, 0, fmt.Errorf("--cell %q is not a row and a column, such as 2,0", text)
	}
	return row, col, nil
}

func lessonFormat(to destination) explain.Format {
	switch {
	case to.format == "md":
		return explain.Markdown
	case showsColour(to.path):
		return explain.ColouredText
	}
	return explain.Text
}
