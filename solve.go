package rectsum

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"unsafe"

	"github.com/rectsum/rectsum/internal/base/decimal"
	boards "github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	skills "github.com/rectsum/rectsum/internal/grid/skill"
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
	start := engine.OnBoard(*(*boards.Matrix)(unsafe.Pointer(&board)))
	grid, err := addSkills(start, skill)
	if err != nil {
		return 0, err
	}
	defer grid.Recycle()
	standing, err := grid.Count(context.Background(), 1, math.MaxInt64)
	return int(standing), err
}

// addSkills gives each half of a long list to a thread with a grid of its own.
func addSkills(start engine.Start, list [][]int) (*engine.Grid, error) {
	const worthTwoThreads = 1 << 15
	if len(list) < max(worthTwoThreads, start.Bounds.Cells()/16) || runtime.GOMAXPROCS(0) == 1 {
		return addInOrder(start, list)
	}
	half := len(list) / 2
	var second *engine.Grid
	var secondErr error
	var group sync.WaitGroup
	group.Go(func() { second, secondErr = addInOrder(start, list[half:]) })
	first, err := addInOrder(start, list[:half])
	group.Wait()
	if err != nil || secondErr != nil || first.Absorb(second) != nil {
		// Only a pass in order can tell which skill is the first at fault.
		return addInOrder(start, list)
	}
	return first, nil
}

func addInOrder(start engine.Start, list [][]int) (*engine.Grid, error) {
	grid, err := engine.New(start, engine.Options{})
	if err != nil {
		return nil, err
	}
	const batch = 512
	var patches [batch]geom.Patch
	for first := 0; first < len(list); first += batch {
		size := min(batch, len(list)-first)
		valid := skills.ConvertLists(patches[:size], list[first:], start.Bounds.Rows(), start.Bounds.Cols())
		if added, err := grid.Add(patches[:valid]); err != nil {
			return nil, &SkillError{first + added, err}
		}
		if valid < size {
			fault := skillFault(list[first+valid], start.Bounds)
			return nil, &SkillError{first + valid, fmt.Errorf("%w: %w", ErrInvalid, fault)}
		}
	}
	return grid, nil
}

func skillFault(numbers []int, bounds geom.Rect) error {
	if err := skills.CheckWidth(len(numbers)); err != nil {
		return err
	}
	return skills.Of(numbers, decimal.Scale{}).Check(bounds.Rows(), bounds.Cols())
}
