package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
)

// boardRows checks the rows of a board and stores them.
type boardRows struct {
	store board.Store
	cols  int
}

func (b *boardRows) take(r rows) (bad int, err error) {
	b.cols = cmp.Or(b.cols, r.width)
	switch {
	case b.cols == 0:
		return 0, errors.New("is empty; a board needs at least one cell")
	case r.width != b.cols:
		return 0, fmt.Errorf("has %s, but board[0] has %d", phrase.Count(r.width, "cell"), b.cols)
	}
	return 0, b.store.Append(r.cells)
}

// skillRows checks skills and passes them on.
type skillRows struct {
	scale      decimal.Scale
	sink       Sink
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

func (s *skillRows) take(r rows) (bad int, err error) {
	if err := skill.CheckWidth(r.width); err != nil {
		return 0, err
	}
	if r.cells.Narrow != nil {
		return takeSkills(s, r, r.cells.Narrow)
	}
	return takeSkills(s, r, r.cells.Wide)
}

func takeSkills[T int32 | int64](s *skillRows, r rows, numbers []T) (bad int, err error) {
	s.patches = slices.Grow(s.patches[:0], r.count)[:r.count]
	patches := s.patches[:skill.Convert(s.patches, numbers, s.rows, s.cols)]
	if added, err := s.sink.Add(patches); err != nil {
		return added, err
	}
	if typed, ok := s.sink.(TypedSink); ok {
		for i := range patches {
			typed.AddType(int64(numbers[i*r.width]))
		}
	}
	if len(patches) < r.count {
		return len(patches), skill.Of(numbers[len(patches)*r.width:], s.scale).Check(s.rows, s.cols)
	}
	isBoardToCome := s.cols == geom.MaxEdge
	for i := 0; isBoardToCome && i < len(patches); i++ {
		if p := &patches[i]; int(p.Bottom) > s.reach.Bottom || int(p.Right) > s.reach.Right {
			s.reach = s.reach.Union(p.Rect())
			s.furthest = append(s.furthest, placedSkill{skill.Of(numbers[i*r.width:], s.scale), s.count + i, r.at(i)})
		}
	}
	s.count += r.count
	return 0, nil
}

// checkBounds finds the first skill that a board which came later does not hold.
func (s *skillRows) checkBounds(in *source.Input, b board.Board) error {
	for _, placed := range s.furthest {
		if err := placed.skill.Check(b.Size()); err != nil {
			return in.ErrorAt(placed.at, "skill[%d]: %w", placed.index, err)
		}
	}
	return nil
}
