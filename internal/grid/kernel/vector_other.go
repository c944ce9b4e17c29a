//go:build !amd64 || purego

package kernel

import "github.com/rectsum/rectsum/internal/grid/geom"

// Vector says whether the assembly runs. This build has none.
var Vector = false

func vectorAbove[T Lane](_, _, _ []T, sum, _ T) (done, above int, last T) { return 0, 0, sum }

func vectorCells[T Lane](_, _, _, _ []T) (done int, last T) { return 0, 0 }

func vectorExtremes[T Lane](cells []T) (done int, least, greatest T) { return 0, cells[0], cells[0] }

func vectorSummary[T Lane](cells []T) (done int, s Summary[T]) {
	return 0, Summary[T]{Least: cells[0], Greatest: cells[0]}
}

func vectorAdd[T Lane](_, _ []T) (done int) { return 0 }

func vectorAddShort[T Lane](_ []T, _ []int16) (done int) { return 0 }

func vectorMarkShort(_ []int16, _, _ int, _ []geom.Patch) (done int) { return 0 }

func vectorMark[T Lane](_ []T, _, _ int, _ []geom.Patch) (done int) { return 0 }

func vectorNarrow([]int32, []int64) (done int) { return 0 }
