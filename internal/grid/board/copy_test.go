package board

import (
	"math"
	"slices"
	"testing"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

func TestACopyHasItsCellsAndMagnitudeInTheFewestBits(t *testing.T) {
	for _, rows := range []int{1, 3, cellsWorthThreads/501 + 1} {
		for _, last := range []int64{7, math.MaxInt32, -math.MaxInt32, math.MinInt32, math.MaxInt32 + 1, 1 << 40, math.MinInt64} {
			want := Filled(rows, 501, -2)
			want[rows-1][500] = last
			copied := Copy(want)
			got, _ := Load(copied)
			first, _ := copied.From(0)()
			isNarrow := geom.Magnitude(last) <= math.MaxInt32
			if !slices.EqualFunc(got, want, slices.Equal) || copied.Magnitude() != geom.Magnitude(last) || (first.Narrow != nil) != isNarrow {
				t.Errorf("%d rows that end in %d have the magnitude %d", rows, last, copied.Magnitude())
			}
		}
	}
}
