// The sweep engine never makes the difference array. It sorts the patches' top
// and bottom edges by row and applies each row's few edges straight to the live
// row of steps:
//
//	row Top:     live[Left] += v, live[Right] -= v
//	row Bottom:  live[Left] -= v, live[Right] += v
//
// Memory is O(cols + K), and the live row stays in the cache.

package engine

import (
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

// stripRows bounds the rows sorted at once, so that memory does not grow with
// the grid's height. Each strip costs a scan of the log, so a longer log gets as
// many rows as it has patches. Tests lower it.
var stripRows = 1 << 20

type edge[T kernel.Lane] struct {
	left, right uint32
	value       T
}

// strip is the edges of some rows, in order of row.
type strip[T kernel.Lane] struct {
	first int
	ends  []int // for each row, where its edges end
	edges []edge[T]
}

// sweepSteps brings live to the row above first, and serves the rows before end.
// live has a spare entry past its length, for edges on the grid's right side.
func sweepSteps[T kernel.Lane](g *Grid, live []T, first, end int) stepper[T] {
	live = live[:len(live)+1]
	bounds := g.Bounds()
	if first > 0 {
		above := bounds.Top + first - 1
		for patch := range g.Patches() {
			var value T
			if uint(above-int(patch.Top)) < uint(int(patch.Bottom)-int(patch.Top)) {
				value = T(patch.Value)
			}
			live[int(patch.Left)-bounds.Left] += value
			live[int(patch.Right)-bounds.Left] -= value
		}
	}
	s, done := strip[T]{first: first}, 0
	return func(row int) []T {
		if row == s.first+len(s.ends) {
			s.load(g, row, min(end-row, max(stripRows, g.log.len)))
			done = 0
		}
		for _, e := range s.edges[done:s.ends[row-s.first]] {
			live[e.left] += e.value
			live[e.right] -= e.value
		}
		done = s.ends[row-s.first]
		return nil
	}
}

// load is a counting sort. Edges of other rows go to one spare slot, which is
// cheaper than the branch that would leave them out.
func (s *strip[T]) load(g *Grid, first, rows int) {
	top, left := g.Bounds().Top+first, g.Bounds().Left
	slot := func(row int32) uint { return lesser(uint(int(row)-top), uint(rows)) }
	next := append(s.ends[:0], make([]int, rows+1)...)
	for patch := range g.Patches() {
		next[slot(patch.Top)]++
		next[slot(patch.Bottom)]++
	}
	total := 0
	for row, n := range next[:rows] {
		next[row], total = total, total+n
	}
	edges := s.edges
	if len(edges) <= total {
		edges = pages.Make[edge[T]](total + 1)
	}
	for patch := range g.Patches() {
		l, r, v := uint32(int(patch.Left)-left), uint32(int(patch.Right)-left), T(patch.Value)
		next[rows] = total
		i := slot(patch.Top)
		edges[next[i]] = edge[T]{l, r, v}
		next[i]++
		next[rows] = total
		i = slot(patch.Bottom)
		edges[next[i]] = edge[T]{l, r, -v}
		next[i]++
	}
	*s = strip[T]{first, next[:rows], edges}
}

// lesser is min with no branch. The compiler keeps one when the result is an index.
func lesser(a, b uint) uint {
	difference, borrow := bits.Sub(a, b, 0)
	return b + difference&-borrow
}
