// Package explain shows the solution of a problem stage by stage. Every number in
// its tables comes from package textbook.
package explain

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// Lesson is a problem and how to present it.
type Lesson struct {
	Problem  *engine.Grid // on a board, and with its log kept
	Language *Language
	// CellOption is how the user asks for one cell.
	CellOption string
	// IsStepwise is for a reader who sees one step at a time. Each sum then stands beside the grid before it.
	IsStepwise bool
}

// Step is a piece of a lesson. Steps of two methods that show the same thing have the same Stage.
type Step struct {
	Stage string
	Page  page.Page
}

// writer is a lesson that is being written.
type writer struct {
	page       page.Page
	words      *Language
	rows, cols int
	skills     []geom.Patch
	stage      int
	steps      []Step // before the step that is being written
	stageName  string
	isStepwise bool
}

func (l Lesson) newWriter() *writer {
	w := &writer{words: l.Language, isStepwise: l.IsStepwise, stageName: "board"}
	w.rows, w.cols = l.Problem.Start().Board.Size()
	for p := range l.Problem.Patches() {
		w.skills = append(w.skills, *p)
	}
	return w
}

// Stages returns the solution by one of textbook.Methods.
func (l Lesson) Stages(ctx context.Context, method string) (page.Page, error) {
	steps, err := l.Steps(ctx, method)
	var whole page.Page
	for _, step := range steps {
		whole = append(whole, step.Page...)
	}
	return whole, err
}

// Steps is Stages in pieces: one for each stage, and within a stage for each skill.
func (l Lesson) Steps(ctx context.Context, method string) ([]Step, error) {
	w := l.newWriter()
	w.page.Heading(1, fmt.Sprintf(w.words.title, w.words.method(method)))
	w.page.Sayf(w.words.size, w.rows, w.cols, len(w.skills))
	standing, err := l.show(ctx, w, method)
	if err != nil {
		return nil, err
	}
	w.nextStage("answer", w.words.answer)
	w.page.Sayf(w.words.answerText, standing, w.rows*w.cols)
	w.compareCosts()
	w.nextStep("")
	return w.steps, nil
}

func (w *writer) nextStep(stage string) {
	w.steps = append(w.steps, Step{w.stageName, w.page})
	w.page, w.stageName = nil, stage
}

// show writes the stages if they fit, and returns the answer.
func (l Lesson) show(ctx context.Context, w *writer, method string) (int64, error) {
	if !page.Fits(w.rows, w.cols, len(w.skills)) {
		w.page.Sayf(w.words.tooLarge, page.MaxSide, page.MaxSide, page.MaxSkills, l.CellOption)
		return l.Problem.Count(ctx, 1, math.MaxInt64)
	}
	cells, err := l.Problem.Load()
	if err != nil {
		return 0, err
	}
	w.solve(cells, method)
	return int64(textbook.Standing(cells)), nil
}

func (w *writer) nextStage(stage, title string) {
	if w.stage > 0 {
		w.nextStep(stage)
	}
	w.stage++
	w.page.Heading(2, fmt.Sprintf("%d. %s", w.stage, title))
}

func (w *writer) solve(cells textbook.Matrix, method string) {
	w.nextStage("board", w.words.board)
	w.page.Say(w.words.boardText)
	w.page.Matrix(cells, page.Plain)
	finalText := w.words.finalText
	if method == "brute" {
		w.visitCells(cells)
	} else {
		diff := w.makeMarks(cells)
		if method == "one-pass" {
			w.sumOnce(diff)
		} else {
			w.sumTwice(diff)
		}
		textbook.Add(cells, diff)
		finalText = w.words.addBoard + " " + finalText
	}
	w.nextStage("final", w.words.final)
	w.page.Say(finalText)
	w.page.Matrix(cells, page.Fate)
}

func (w *writer) visitCells(cells textbook.Matrix) {
	w.nextStage("skill 0", w.words.brute)
	w.page.Say(w.words.bruteText)
	w.eachSkill(func(i int, p geom.Patch) {
		textbook.Brute(cells, w.skills[i:i+1])
		w.page.Matrix(cells, page.Highlight(func(r, c int) bool { return covers(p, r, c) }))
	})
}

func (w *writer) makeMarks(cells textbook.Matrix) textbook.Matrix {
	w.nextStage("skill 0", w.words.marks)
	w.page.Sayf(w.words.marksText, w.rows+1, w.cols+1)
	w.eachSkill(func(i int, p geom.Patch) {
		effect := page.MatrixTable(cells, func(r, c int, _ int64) page.Cell {
			if covers(p, r, c) {
				return page.Change(p.Value)
			}
			return page.Cell{Text: ". ", Tint: page.Faint}
		})
		marked := page.MatrixTable(textbook.Differences(cells, w.skills[:i+1]), page.Highlight(func(r, c int) bool {
			return (r == int(p.Top) || r == int(p.Bottom)) && (c == int(p.Left) || c == int(p.Right))
		}))
		var marks []any
		for _, m := range textbook.Marks(p) {
			marks = append(marks, m.Value, m.Row, m.Col)
		}
		if w.isStepwise {
			w.page.Sayf(w.words.skillMark, marks...)
			w.page.Beside(page.Captioned{Caption: w.words.ofSkill, Table: effect}, page.Captioned{Caption: w.words.ofMarks, Table: marked})
			return
		}
		w.page.Table(effect)
		w.page.Sayf(w.words.skillMark, marks...)
		w.page.Table(marked)
	})
	return textbook.Differences(cells, w.skills)
}

// eachSkill introduces each skill, and has show show its effect.
func (w *writer) eachSkill(show func(i int, p geom.Patch)) {
	if len(w.skills) == 0 {
		w.page.Say(w.words.noSkills)
	}
	for i, p := range w.skills {
		if i > 0 {
			w.nextStep(fmt.Sprint("skill ", i))
		}
		w.page.Sayf(w.words.skill, i, w.words.effect(p.Value), w.words.place(p))
		show(i, p)
	}
}

func (w *writer) sumTwice(diff textbook.Matrix) {
	marks := page.MatrixTable(diff, page.Plain)
	textbook.SumRows(diff)
	rowSums := page.MatrixTable(diff, page.Plain)
	w.nextStage("sums", w.words.rowSums)
	w.page.Say(w.words.rowSumsText)
	w.showSums(marks, rowSums)

	textbook.SumColumns(diff)
	w.nextStage("sums", w.words.columnSums)
	w.page.Say(w.words.columnSumsText)
	w.showSums(rowSums, page.MatrixTable(diff, page.Plain))
}

func (w *writer) showSums(before, after page.Table) {
	if w.isStepwise {
		w.page.Beside(page.Captioned{Caption: w.words.before, Table: before}, page.Captioned{Caption: w.words.after, Table: after})
	} else {
		w.page.Table(after)
	}
}

func (w *writer) sumOnce(diff textbook.Matrix) {
	marks := textbook.NewMatrix(w.rows+1, w.cols+1)
	textbook.Add(marks, diff)
	textbook.SumBoth(diff)

	// The best example is the entry with the most terms that are not zero.
	terms := func(r, c int) []int64 {
		return []int64{marks[r][c], diff.At(r-1, c), diff.At(r, c-1), diff.At(r-1, c-1)}
	}
	row, col, most := 1, 1, 0
	for r := range diff {
		for c := range diff[r] {
			nonzero := slices.DeleteFunc(terms(r, c), func(v int64) bool { return v == 0 })
			if len(nonzero) > most {
				row, col, most = r, c, len(nonzero)
			}
		}
	}
	w.nextStage("sums", w.words.bothSums)
	w.page.Say(w.words.bothSumsText)
	t := terms(row, col)
	w.page.Sayf(w.words.bothSumsStep, row, col, t[0], t[1], t[2], t[3], diff[row][col])
	example := page.Highlight(func(r, c int) bool { return r == row && c == col })
	w.showSums(page.MatrixTable(marks, example), page.MatrixTable(diff, example))
}

func covers(p geom.Patch, row, col int) bool {
	return !p.Rect().Intersect(geom.Rect{Top: row, Left: col, Bottom: row + 1, Right: col + 1}).Empty()
}
