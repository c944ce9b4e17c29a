package problem

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/kernel"
	"github.com/rectsum/rectsum/internal/skill"
	"github.com/rectsum/rectsum/internal/source"
)

type boardTaker struct {
	scale decimal.Scale
	store *board.Store
}

func (b *boardTaker) parse(text []byte, _ int) (int64, error) { return b.scale.Parse(text) }

func (b *boardTaker) take(rows board.Cells, width, _ int, _ func(int) source.Position) (int, error) {
	if b.store == nil {
		if width == 0 {
			return 0, errors.New("is empty; a board needs at least one cell")
		}
		b.store = board.NewStore(width)
	}
	if _, cols := b.store.Size(); width != cols {
		return 0, fmt.Errorf("has %d cells, but board[0] has %d", width, cols)
	}
	return 0, b.store.Append(rows)
}

// skillTaker checks skills and passes them on.
type skillTaker struct {
	scale      decimal.Scale
	sink       Sink
	rows, cols int // of the board, or of the largest one if it is still to come
	count      int
	patches    []geom.Patch

	// Before the board: how far the skills reach, and those that reached further
	// than all before them. The first skill off the board will be one of those.
	boardLater bool
	reach      geom.Rect
	furthest   []placedSkill
}

type placedSkill struct {
	skill.Skill
	index int
	at    source.Position
}

func (s *skillTaker) parse(text []byte, column int) (int64, error) {
	if column == len(skill.Fields)-1 {
		return s.scale.Parse(text)
	}
	return decimal.Parse(text, 0, decimal.Exact)
}

func (s *skillTaker) take(rows board.Cells, width, first int, at func(int) source.Position) (int, error) {
	if err := skill.CheckWidth(width); err != nil {
		return 0, err
	}
	if rows.Narrow != nil {
		return takeSkills(s, rows.Narrow, first, at)
	}
	return takeSkills(s, rows.Wide, first, at)
}

func takeSkills[T kernel.Lane](s *skillTaker, numbers []T, first int, at func(int) source.Position) (int, error) {
	const width = len(skill.Fields)
	if s.patches == nil {
		s.patches = make([]geom.Patch, 256)
	}
	for done := 0; done*width < len(numbers); done += len(s.patches) {
		rest := numbers[done*width:]
		patches := s.patches[:min(len(s.patches), len(rest)/width)]
		if valid := skill.Convert(patches, rest, s.rows, s.cols); valid < len(patches) {
			return done + valid, skill.Of(rest[valid*width:]).Check(s.rows, s.cols)
		}
		if added, err := s.sink.Add(patches); err != nil {
			return done + added, err
		}
		for i := 0; s.boardLater && i < len(patches); i++ {
			if p := &patches[i]; int(p.Bottom) > s.reach.Bottom || int(p.Right) > s.reach.Right {
				s.reach = s.reach.Union(p.Rect())
				s.furthest = append(s.furthest, placedSkill{skill.Of(rest[i*width:]), first + done + i, at(done + i)})
			}
		}
	}
	s.count += len(numbers) / width
	return 0, nil
}

// checkBounds finds the first skill that a board which came later does not hold.
func (s *skillTaker) checkBounds(in *source.Input, b board.Board) error {
	for _, far := range s.furthest {
		if err := far.Check(b.Size()); err != nil {
			return in.ErrorAt(far.at, "skill[%d]: %w", far.index, err)
		}
	}
	return nil
}
