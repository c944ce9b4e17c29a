package tutor

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/explain"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// Question asks to see a problem solved, perhaps after one change to its skills.
type Question struct {
	Problem string // in any form that the command reads
	Method  string
	Add     *Stroke
	Remove  *int
}

// Stroke is a skill as it is drawn, between any two corners.
type Stroke struct {
	From, To struct{ Row, Col int }
	Type     int64
	Degree   int32
}

func (s *Stroke) patch() geom.Patch {
	r := geom.Rect{
		Top: min(s.From.Row, s.To.Row), Bottom: max(s.From.Row, s.To.Row) + 1,
		Left: min(s.From.Col, s.To.Col), Right: max(s.From.Col, s.To.Col) + 1,
	}
	if s.Type == skill.Attack {
		return r.With(-int64(s.Degree))
	}
	return r.With(int64(s.Degree))
}

// Lesson is the answer to a Question. If it has no Steps, its Remark says why.
type Lesson struct {
	Remark  Pages      `json:"remark,omitempty"`
	Problem string     `json:"problem,omitempty"`
	Board   page.Table `json:"board,omitempty"`
	Skills  []string   `json:"skills"`
	Steps   []Step     `json:"steps,omitempty"`
}

// Step is an explain.Step in each language.
type Step struct {
	Stage string `json:"stage"`
	Pages Pages  `json:"pages"`
}

// typedProblem keeps the type of each skill, which a skill of degree 0 would else lose.
type typedProblem struct {
	check.Problem
	types []int64
}

func (p *typedProblem) Add(patches []geom.Patch) (added int, err error) {
	p.Skills = append(p.Skills, patches...)
	return len(patches), nil
}

func (p *typedProblem) AddType(kind int64) { p.types = append(p.types, kind) }

// Explain shows a problem stage by stage, as the command does.
func Explain(ctx context.Context, q Question) Lesson {
	if len(q.Problem) > maxTextBytes {
		return Lesson{Remark: saying(tooLong)}
	}
	lesson, err := explainFirst(ctx, q)
	if err != nil {
		return Lesson{Remark: misread(err)}
	}
	return lesson
}

func explainFirst(ctx context.Context, q Question) (lesson Lesson, err error) {
	problems, err := readProblems(q.Problem)
	if err != nil {
		return lesson, err
	}
	if len(problems) > 1 {
		lesson.Remark = saying(firstProblem, len(problems))
	}
	p := problems[0]
	switch {
	case q.Add != nil && len(p.Skills) == page.MaxSkills:
		lesson.Remark = saying(noRoomForSkill, page.MaxSkills)
	case q.Add != nil:
		p.Skills, p.types = append(p.Skills, q.Add.patch()), append(p.types, q.Add.Type)
	case q.Remove != nil && *q.Remove < len(p.Skills):
		p.Skills = slices.Delete(p.Skills, *q.Remove, *q.Remove+1)
		p.types = slices.Delete(p.types, *q.Remove, *q.Remove+1)
	}
	grid, err := gridOf(p.Problem)
	if err != nil {
		return lesson, err
	}
	if !p.FitsAPage() {
		standing, err := grid.Count(ctx, 1, math.MaxInt64)
		return Lesson{Remark: saying(undrawnProblem, standing, page.MaxSide, page.MaxSide, page.MaxSkills)}, err
	}
	lesson.Board, lesson.Skills = page.MatrixTable(p.Board, page.Plain), []string{}
	for i, row := range p.SkillRows() {
		row[0] = p.types[i]
		lesson.Skills = append(lesson.Skills, string(phrase.JSON(row)))
	}
	lesson.Problem = fmt.Sprintf(`{"board":%s,"skill":[%s]}`, p.Case().Board, strings.Join(lesson.Skills, ","))
	lesson.Steps, err = stepsOf(ctx, grid, q.Method)
	return lesson, err
}

func gridOf(p check.Problem) (*engine.Grid, error) {
	grid, err := engine.New(engine.OnBoard(board.Copy(p.Board)), engine.Options{KeepLog: true})
	if err == nil {
		_, err = grid.Add(p.Skills)
	}
	return grid, err
}

func stepsOf(ctx context.Context, grid *engine.Grid, method string) (all []Step, err error) {
	for code, words := range explain.Languages {
		steps, err := explain.Lesson{Problem: grid, Language: words, IsStepwise: true}.Steps(ctx, method)
		if err != nil {
			return nil, err
		}
		for i, step := range steps {
			if i == len(all) {
				all = append(all, Step{step.Stage, Pages{}})
			}
			all[i].Pages[code] = inColour(step.Page)
		}
	}
	return all, nil
}

func readProblems(text string) (problems []*typedProblem, err error) {
	in, err := source.New("problem", strings.NewReader(text), source.Config{Threads: 1, Note: func(error) {}})
	if err != nil {
		return nil, err
	}
	err = problem.Read(in, problem.Options{
		NewSink: func(*board.Store) (problem.Sink, error) { return new(typedProblem), nil },
		Each: func(p problem.Problem) error {
			defer p.Board.Close()
			own := p.Sink.(*typedProblem)
			cells, err := board.Load(p.Board)
			own.Board, problems = textbook.Matrix(cells), append(problems, own)
			return err
		},
	})
	return problems, err
}
