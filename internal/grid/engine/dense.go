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
//
// Marks land at random, so their cost is that of missing the cache. They start as
// 16 bits in the first half of an array of 32, and spread over the whole of it when
// the first one would overflow.

package engine

import (
	"bytes"
	"math"
	"sync"
	"unsafe"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

// dense has a spare row and column, for the marks on the grid's far edges.
type dense struct {
	bounds   geom.Rect
	short    []int16 // nil once the marks have left it
	marks    board.Cells
	absorbed []*dense // other grids' arrays, which are quicker to read too than to merge
}

// spares holds small arrays of 32-bit marks, since clearing one avoids the
// page faults of fresh memory.
var spares sync.Pool

func newDense(bounds geom.Rect, weight uint64) *dense {
	size := (bounds.Rows() + 1) * (bounds.Cols() + 1)
	if weight > math.MaxInt32 {
		return &dense{bounds: bounds, marks: board.CellsOf(pages.Make[int64](size))}
	}
	var room []int32
	if spare, ok := spares.Get().(*dense); ok && cap(spare.marks.Narrow) >= size {
		spare.erase()
		room = spare.marks.Narrow[:size]
	} else {
		room = pages.Make[int32](size)
	}
	firstHalf := unsafe.Slice((*int16)(unsafe.Pointer(&room[0])), size)
	return &dense{bounds: bounds, short: firstHalf, marks: board.CellsOf(room)}
}

// erase zeroes the memory that the marks have used. The rest of it is zero already.
func (d *dense) erase() {
	if d.short != nil {
		clear(d.short)
	} else {
		clear(d.marks.Narrow)
	}
}

func (d *dense) recycle() {
	for _, other := range d.absorbed {
		other.recycle()
	}
	d.absorbed = nil
	if d.marks.Narrow != nil && d.marks.Len() <= smallCells {
		spares.Put(d)
	}
}

// add marks the patches, which weight includes. No entry holds two marks of one patch,
// so none exceeds weight, the total magnitude of the patches.
func (d *dense) add(patches []geom.Patch, weight uint64) {
	if d.short != nil {
		patches = patches[kernel.MarkShort(d.short, d.bounds, patches):]
		if len(patches) == 0 {
			return
		}
		d.widenShort()
	}
	if weight > math.MaxInt32 && d.marks.Wide == nil {
		room := pages.Make[int64](d.marks.Len())
		d.marks = board.CellsOf(board.As(d.marks, &room))
	}
	if d.marks.Narrow != nil {
		kernel.Mark(d.marks.Narrow, d.bounds, patches)
	} else {
		kernel.Mark(d.marks.Wide, d.bounds, patches)
	}
}

// widenShort works backwards, in pieces whose new place lies past all the marks that are yet to move.
func (d *dense) widenShort() {
	const piece = 1 << 11 // which stays in the first cache
	for end := len(d.short); end > 1; {
		first := max(end-piece, (end+1)/2)
		// Marks that overflow are mostly heaped in few places, so most pieces have none.
		if old := d.short[first:end]; !isZero(pages.Bytes(old)) {
			kernel.AddShort(d.marks.Narrow[first:end], old)
			clear(old)
		}
		end = first
	}
	d.marks.Narrow[0] = int32(d.short[0])
	d.short = nil
}

func isZero(memory []byte) bool { return bytes.Count(memory, []byte{0}) == len(memory) }

// denseSteps brings live to the row above first.
func denseSteps[T kernel.Lane](d *dense, live []T, first int) stepper[T] {
	var scratch []T
	own := func(d *dense, row int) (marks []T) {
		start := row * (len(live) + 1)
		if d.short != nil {
			kernel.AddShort(live, d.short[start:start+len(live)])
			return nil
		}
		return board.As(d.marks.Slice(start, len(live)), &scratch)
	}
	step := func(row int) []T {
		for _, other := range d.absorbed {
			kernel.Add(live, own(other, row))
		}
		return own(d, row)
	}
	for row := range first {
		kernel.Add(live, step(row))
	}
	return step
}
