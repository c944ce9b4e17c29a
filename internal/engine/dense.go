// The dense engine is the textbook's difference array. A patch leaves four
// marks, on its corners as half-open edges name them:
//
//	        Left   Right
//	Top      +v ─── -v
//	          │      │
//	Bottom   -v ─── +v
//
// Adding the rows of marks, one after another, to a live row gives the steps of
// each row of cells. Memory is O(cells), whatever the number of patches.

package engine

import (
	"math"
	"sync"

	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/engine/kernel"
	"github.com/rectsum/rectsum/internal/engine/pages"
	"github.com/rectsum/rectsum/internal/geom"
)

// dense has a spare row and column, for the marks on the grid's far edges.
type dense struct {
	bounds geom.Rect
	marks  board.Cells
}

// spares holds small arrays of 32-bit marks, since clearing one avoids the
// page faults of fresh memory.
var spares sync.Pool

func newDense(bounds geom.Rect, weight uint64) *dense {
	size := (bounds.Rows() + 1) * (bounds.Cols() + 1)
	if weight > math.MaxInt32 {
		return &dense{bounds, board.CellsOf(pages.Make[int64](size))}
	}
	var marks []int32
	if spare, ok := spares.Get().(*dense); ok && cap(spare.marks.Narrow) >= size {
		marks = spare.marks.Narrow[:size]
		clear(marks)
	} else {
		marks = pages.Make[int32](size)
	}
	return &dense{bounds, board.CellsOf(marks)}
}

func (d *dense) recycle() {
	if d.marks.Narrow != nil && d.marks.Len() <= smallCells {
		spares.Put(d)
	}
}

// widenFor goes to 64 bits if need be. No entry holds two marks of one patch, so
// none exceeds weight, the total magnitude of the patches.
func (d *dense) widenFor(weight uint64) {
	if weight > math.MaxInt32 && d.marks.Wide == nil {
		room := pages.Make[int64](d.marks.Len())
		d.marks = board.CellsOf(board.As(d.marks, &room))
	}
}

// add marks the patches, which weight includes.
func (d *dense) add(patches []geom.Patch, weight uint64) {
	d.widenFor(weight)
	if d.marks.Narrow != nil {
		kernel.Mark(d.marks.Narrow, d.bounds, patches)
	} else {
		kernel.Mark(d.marks.Wide, d.bounds, patches)
	}
}

// absorb adds the marks of other, which weight includes.
func (d *dense) absorb(other *dense, weight uint64) {
	d.widenFor(weight)
	if d.marks.Narrow != nil {
		kernel.Add(d.marks.Narrow, other.marks.Narrow)
	} else {
		kernel.Add(d.marks.Wide, board.As(other.marks, new([]int64)))
	}
}

// denseSteps brings live to the row above first.
func denseSteps[T kernel.Lane](d *dense, live []T, first int) stepper[T] {
	var scratch []T
	marks := func(row int) []T { return board.As(d.marks.Slice(row*(len(live)+1), len(live)), &scratch) }
	for row := range first {
		kernel.Add(live, marks(row))
	}
	return marks
}
