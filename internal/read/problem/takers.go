package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/skill"
	"github.com/rectsum/rectsum/internal/source"
)

// boardTaker checks the rows of a board and stores them.
type boardTaker struct {
	store board.Store
	cols  int
}

func (b *boardTaker) take(r rows) (bad int, err error) {
	b.cols = cmp.Or(b.cols, r.width)
	switch {
	case b.cols == 0:
		return 0, errors.New("is empty; a board needs at least one cell")
	case r.width != b.cols:
		return 0, fmt.Errorf("has %d cells, but board[0] has %d", r.width, b.cols)
	}
	return 0, b.store.Append(r.cells)
}

// skillTaker checks skills and passes them on.
type skillTaker struct {
	scale      decimal.Scale
	sink       place.Sink
	rows, cols int // of the board, or of the largest one if it is still to come
	count      int
	patches    []geom.Patch

	// Before the board: how far the skills reach, and those that reached further
	// than all before them. The first skill off the board will be one of those.
	reach    geom.Rect
	furthest []placedSkill
}

type placedSkill struct {
	skill skill.Skill
	index int
	at    source.Position
}

func (s *skillTaker) take(r rows) (bad int, err error) {
	if err := skill.CheckWidth(r.width); err != nil {
		return 0, err
	}
	if r.cells.Narrow != nil {
		return takeSkills(s, r, r.cells.Narrow)
	}
	return takeSkills(s, r, r.cells.Wide)
}

func takeSkills[T int32 | int64](s *skillTaker, r rows, numbers []T) (bad int, err error) {
	var patches []geom.Patch
	if r.run != nil && r.run.patchesFor == s {
		patches = r.run.patches
	} else {
		s.patches = slices.Grow(s.patches[:0], r.count)[:r.count]
		patches = s.patches[:skill.Convert(s.patches, numbers, s.rows, s.cols)]
	}
	if added, err := s.sink.Add(patches); err != nil {
		return added, err
	}
	if len(patches) < r.count {
		return len(patches), skill.Of(numbers[len(patches)*r.width:], s.scale).Check(s.rows, s.cols)
	}
	for i := 0; s.cols == geom.MaxEdge && i < len(patches); i++ {
		if p := &patches[i]; int(p.Bottom) > s.reach.Bottom || int(p.Right) > s.reach.Right {
			s.reach = s.reach.Union(p.Rect())
			s.furthest = append(s.furthest, placedSkill{skill.Of(numbers[i*r.width:], s.scale), s.count + i, r.at(i)})
		}
	}
	s.count += r.count
	return 0, nil
}

// checkBounds finds the first skill that a board which came later does not hold.
func (s *skillTaker) checkBounds(in *source.Input, b board.Board) error {
	for _, far := range s.furthest {
		if err := far.skill.Check(b.Size()); err != nil {
			return in.ErrorAt(far.at, "skill[%d]: %w", far.index, err)
		}
	}
	return nil
}
