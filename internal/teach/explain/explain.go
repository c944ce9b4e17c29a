// Package explain shows the solution of a problem stage by stage. Every number in
// its tables comes from package textbook.
package explain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
	"github.com/rectsum/rectsum/internal/wide"
)

// The largest problem whose stages are shown.
const (
	maxSide   = 20
	maxSkills = 30
)

// Lesson is a problem and how to present it.
type Lesson struct {
	Problem  *engine.Grid // on a board, and with its log kept
	Language *Language
	Format   Format
	// CellOption is how the user asks for one cell.
	CellOption string
}

type lesson struct {
	document
	*Language
	rows, cols int
	skills     []geom.Patch
	stage      int
}

func (l Lesson) start() *lesson {
	s := &lesson{document: document{format: l.Format}, Language: l.Language}
	s.rows, s.cols = l.Problem.Start().Board.Size()
	for p := range l.Problem.Patches() {
		s.skills = append(s.skills, *p)
	}
	return s
}

// Stages returns the solution by one of textbook.Methods.
func (l Lesson) Stages(ctx context.Context, method string) (string, error) {
	s := l.start()
	s.heading(1, fmt.Sprintf(s.title, method))
	s.sayf(s.size, s.rows, s.cols, len(s.skills))
	var standing int64
	var err error
	if max(s.rows, s.cols) > maxSide || len(s.skills) > maxSkills {
		s.sayf(s.tooLarge, maxSide, maxSide, maxSkills, l.CellOption)
		standing, err = l.Problem.Count(ctx, 1, math.MaxInt64)
	} else {
		var cells [][]int64
		cells, err = l.Problem.Load()
		if err != nil {
			return "", err
		}
		s.solve(cells, method)
		standing = int64(textbook.Standing(cells))
	}
	s.nextStage(s.answer)
	s.sayf(s.answerText, standing, s.rows*s.cols)
	s.compareCosts()
	return s.String(), err
}

func (s *lesson) nextStage(name string) {
	s.stage++
	s.heading(2, fmt.Sprintf("%d. %s", s.stage, name))
}

func (s *lesson) solve(cells textbook.Matrix, method string) {
	s.nextStage(s.board)
	s.say(s.boardText)
	s.matrix(cells, plain)
	finalText := s.finalText
	if method == "brute" {
		s.visitCells(cells)
	} else {
		diff := s.makeMarks(cells)
		if method == "one-pass" {
			s.sumOnce(diff)
		} else {
			s.sumTwice(diff)
		}
		textbook.Add(cells, diff)
		finalText = s.addBoard + " " + finalText
	}
	s.nextStage(s.final)
	s.say(finalText)
	s.matrix(cells, fate)
}

func (s *lesson) visitCells(cells textbook.Matrix) {
	s.nextStage(s.brute)
	s.say(s.bruteText)
	s.eachSkill(func(i int, p geom.Patch) {
		textbook.Brute(cells, s.skills[i:i+1])
		s.matrix(cells, highlight(func(r, c int) bool { return covers(p, r, c) }))
	})
}

func (s *lesson) makeMarks(cells textbook.Matrix) textbook.Matrix {
	s.nextStage(s.marks)
	s.sayf(s.marksText, s.rows+1, s.cols+1)
	s.eachSkill(func(i int, p geom.Patch) {
		s.matrix(cells, func(r, c int, _ int64) cell {
			if covers(p, r, c) {
				return change(p.Value)
			}
			return cell{". ", faint}
		})
		var marks []any
		for _, m := range textbook.Marks(p) {
			marks = append(marks, m.Value, m.Row, m.Col)
		}
		s.sayf(s.skillMark, marks...)
		s.matrix(textbook.Differences(cells, s.skills[:i+1]), highlight(func(r, c int) bool {
			return (r == int(p.Top) || r == int(p.Bottom)) && (c == int(p.Left) || c == int(p.Right))
		}))
	})
	return textbook.Differences(cells, s.skills)
}

// eachSkill introduces each skill, and has show show its effect.
func (s *lesson) eachSkill(show func(i int, p geom.Patch)) {
	if len(s.skills) == 0 {
		s.say(s.noSkills)
	}
	for i, p := range s.skills {
		verb := [...]string{s.attack, s.idle, s.heal}[1+cmp.Compare(p.Value, 0)]
		s.sayf(s.skill, i, fmt.Sprintf(verb, p.Value), p.Top, p.Bottom-1, p.Left, p.Right-1)
		show(i, p)
	}
}

func (s *lesson) sumTwice(diff textbook.Matrix) {
	textbook.SumRows(diff)
	s.nextStage(s.rowSums)
	s.say(s.rowSumsText)
	s.matrix(diff, plain)

	textbook.SumColumns(diff)
	s.nextStage(s.columnSums)
	s.say(s.columnSumsText)
	s.matrix(diff, plain)
}

func (s *lesson) sumOnce(diff textbook.Matrix) {
	marks := textbook.NewMatrix(s.rows+1, s.cols+1)
	textbook.Add(marks, diff)
	textbook.SumBoth(diff)

	// The best example is the entry with the most terms that are not zero.
	terms := func(r, c int) []int64 {
		return []int64{marks[r][c], diff.At(r-1, c), diff.At(r, c-1), diff.At(r-1, c-1)}
	}
	row, col, most := 1, 1, 0
	for r := range diff {
		for c := range diff[r] {
			if n := len(slices.DeleteFunc(terms(r, c), func(v int64) bool { return v == 0 })); n > most {
				row, col, most = r, c, n
			}
		}
	}
	s.nextStage(s.bothSums)
	s.say(s.bothSumsText)
	t := terms(row, col)
	s.sayf(s.bothSumsStep, row, col, t[0], t[1], t[2], t[3], diff[row][col])
	s.matrix(diff, highlight(func(r, c int) bool { return r == row && c == col }))
}

func (s *lesson) compareCosts() {
	var brute wide.Int
	for _, p := range s.skills {
		brute = brute.Add(wide.Of(int64(p.Rect().Cells())))
	}
	n, m, marks := s.rows, s.cols, 4*len(s.skills)
	s.nextStage(s.cost)
	s.say(s.costText)
	s.table(table{
		header(s.costColumns[:]...),
		{{text: "brute"}, {text: brute.Big().String()}},
		{{text: "two-pass"}, {text: strconv.Itoa(marks + (n+1)*m + n*(m+1) + n*m)}},
		{{text: "one-pass"}, {text: strconv.Itoa(marks + (n+1)*(m+1) + n*m)}},
	})
}

func covers(p geom.Patch, row, col int) bool {
	return !p.Rect().Intersect(geom.Rect{Top: row, Left: col, Bottom: row + 1, Right: col + 1}).Empty()
}
