package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/progress"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/teach/explain"
	"github.com/rectsum/rectsum/internal/teach/page"
)

// explanation is the command explain.
type explanation struct {
	in                     *input
	to                     destination
	cell, language, method string

	isOneCell bool
	row, col  int
}

func newExplain(meter *progress.Meter) *cobra.Command {
	e := &explanation{in: newInput(meter), method: "two-pass"}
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
			if err := e.settle(c, paths); err != nil {
				return err
			}
			return failed(e.in.request.One(func(r *load.Result) error {
				lesson, err := e.lesson(c.Context(), r)
				if err != nil {
					return err
				}
				return printResult(meter, e.to.path, []byte(lesson.As(pageFormat(e.to))))
			}))
		},
	}
	c.Flags().StringVar(&e.cell, "cell", "", "follow the cell at `R,C`, counted from 0")
	languageFlag(c, &e.language)
	choiceFlag(c, &e.method, "method", methods, "the method to show")
	e.in.registerProblem(c)
	e.to.register(c, []string{"txt", "md"})
	return c
}

// settle checks the command line.
func (e *explanation) settle(c *cobra.Command, paths []string) (err error) {
	e.in.request.Read.From = "problem"
	e.in.request.KeepLog = true
	e.isOneCell = c.Flags().Changed("cell")
	e.row, e.col, err = parseCell(e.cell)
	switch {
	case e.isOneCell && err != nil:
		return err
	case e.isOneCell && c.Flags().Changed("method"):
		return errors.New("--cell lists the skills in order, so --method cannot be used with it")
	case e.method == "auto":
		e.method = "two-pass"
	}
	if err := cmp.Or(e.to.resolve(c), e.in.setPaths(paths, "a problem")); err != nil {
		return err
	}
	return e.in.guardAgainst(e.to.path)
}

func (e *explanation) lesson(ctx context.Context, r *load.Result) (page.Page, error) {
	problem, err := r.Grid(0)
	if err != nil {
		return nil, err
	}
	lesson := explain.Lesson{
		Problem:    problem,
		Language:   explain.Languages[e.language],
		CellOption: "--cell R,C",
	}
	if !e.isOneCell {
		return lesson.Stages(ctx, e.method)
	}
	rows, cols := r.Bounds.Rows(), r.Bounds.Cols()
	if e.row < 0 || e.col < 0 || e.row >= rows || e.col >= cols {
		return nil, fmt.Errorf("--cell %d,%d is off the board, whose last cell is %d,%d", e.row, e.col, rows-1, cols-1)
	}
	return lesson.Cell(e.row, e.col)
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

func pageFormat(to destination) page.Format {
	switch {
	case to.format == "md":
		return page.Markdown
	case showsColour(to.path):
		return page.ColouredText
	}
	return page.Text
}
