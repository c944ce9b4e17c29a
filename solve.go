package rectsum

import (
	"context"
	"fmt"
	"math"
	"unsafe"

	boards "github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	skills "github.com/rectsum/rectsum/internal/skill"
)

// An int must be an int64 for Solve to read the board where it lies. On a 32-bit
// platform this does not compile.
const _ int = math.MaxInt64

// Solve answers "Undestroyed Buildings" (Programmers 92344): the number of cells
// of board that end at 1 or more. A skill is {type, r1, c1, r2, c2, degree}; it
// subtracts (type 1) or adds (type 2) degree on rows r1 to r2 of columns c1 to
// c2, counted from zero with both ends included.
//
// Solve takes O(K + N·M) and changes neither argument. A skill that is malformed
// or off the board gives a [*SkillError].
func Solve(board, skill [][]int) (int, error) {
	if err := checkMatrix(board); err != nil {
		return 0, err
	}
	start := *(*boards.Matrix)(unsafe.Pointer(&board))
	var pile engine.Pile
	pile.SetBounds(boards.Bounds(start))
	if err := addSkills(&pile, skill); err != nil {
		return 0, err
	}
	standing, err := engine.Grid{Pile: &pile, Board: start}.Count(context.Background(), 1, math.MaxInt64)
	return int(standing), err
}

func addSkills(pile *engine.Pile, list [][]int) error {
	rows, cols := pile.Bounds().Rows(), pile.Bounds().Cols()
	var batch [512]geom.Patch
	for first := 0; first < len(list); first += len(batch) {
		part := list[first:min(first+len(batch), len(list))]
		for i, numbers := range part {
			if len(numbers) != len(skills.Fields) || !skills.Convert(&batch[i], (*[6]int)(numbers), rows, cols) {
				return &SkillError{first + i, fmt.Errorf("%w: %w", ErrInvalid, skillFault(numbers, rows, cols))}
			}
		}
		if added, err := pile.Add(batch[:len(part)]); err != nil {
			return &SkillError{first + added, err}
		}
	}
	return nil
}

func skillFault(numbers []int, rows, cols int) error {
	if err := skills.CheckWidth(len(numbers)); err != nil {
		return err
	}
	return skills.Of(numbers).Check(rows, cols)
}
