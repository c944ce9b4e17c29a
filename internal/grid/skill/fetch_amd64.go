//go:build !purego

package skill

import "github.com/rectsum/rectsum/internal/grid/geom"

// convertFetching has what Go lacks: it fetches later lists while it converts this one. Every x86-64
// processor has its instructions.
func convertFetching(patches []geom.Patch, lists [][]int, rows, cols int) (done int) {
	const ahead = 32
	n := min(len(patches), len(lists)-ahead)
	if n <= 0 {
		return 0
	}
	return n - convertLists(&patches[0].Top, &lists[0], n, ahead, rows, cols)
}
