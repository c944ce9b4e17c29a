package problem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/engine/kernel"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/skill"
)

type boardTaker struct {
	scale decimal.Scale
	store *board.Store
}

func (b *boardTaker) parse(text []byte, _ int) (int64, error) { return b.scale.Parse(text) }

func (b *boardTaker) take(r rows) (int, error) {
	if b.store == nil {
		if r.width == 0 {
			return 0, errors.New("is empty; a board needs at least one cell")
		}
		b.store = board.NewStore(r.width)
	}
	if _, cols := b.store.Size(); r.width != cols {
		return 0, fmt.Errorf("has %d cells, but board[0] has %d", r.width, cols)
	}
	return 0, b.store.Append(r.Cells)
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

func (s *skillTaker) take(r rows) (int, error) {
	if err := skill.CheckWidth(r.width); err != nil {
		return 0, err
	}
	if r.Narrow != nil {
		return takeSkills(s, r, r.Narrow)
	}
	return takeSkills(s, r, r.Wide)
}

func takeSkills[T kernel.Lane](s *skillTaker, r rows, numbers []T) (int, error) {
	var patches []geom.Patch
	if r.guess != nil && r.guess.patchesFor == s {
		patches = r.guess.patches
	} else {
		s.patches = slices.Grow(s.patches[:0], r.count)[:r.count]
		patches = s.patches[:skill.Convert(s.patches, numbers, s.rows, s.cols)]
	}
	if added, err := s.sink.Add(patches); err != nil {
		return added, err
	} else if added < r.count {
		return added, skill.Of(numbers[added*r.width:], s.scale).Check(s.rows, s.cols)
	}
	for i := 0; s.boardLater && i < len(patches); i++ {
		if p := &patches[i]; int(p.Bottom) > s.reach.Bottom || int(p.Right) > s.reach.Right {
			s.reach = s.reach.Union(p.Rect())
			s.furthest = append(s.furthest, placedSkill{skill.Of(numbers[i*r.width:], s.scale), r.first + i, r.at(i)})
		}
	}
	s.count += r.count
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
