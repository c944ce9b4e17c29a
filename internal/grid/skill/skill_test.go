package skill

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// The assembly leaves the last lists to its twin, so a skill at each place in a long list meets both.
func TestConvertListsStopsAtTheFirstBadSkill(t *testing.T) {
	const rows, cols, count = 5, 9, 70
	random := rand.New(rand.NewPCG(1, 1))
	var lists [][]int
	var want []geom.Patch
	for range count {
		kind, r, c, degree := 1+random.IntN(2), random.IntN(rows), random.IntN(cols), random.Int()>>random.IntN(64)
		lists = append(lists, []int{kind, random.IntN(r + 1), random.IntN(c + 1), r, c, degree})
		s := lists[len(lists)-1]
		want = append(want, geom.Rect{Top: s[1], Left: s[2], Bottom: r + 1, Right: c + 1}.With(int64(degree*(2*kind-3))))
	}
	for _, bad := range [][]int{
		nil, {1, 0, 0, 0, 0}, {1, 0, 0, 0, 0, 1, 1}, {0, 0, 0, 0, 0, 1}, {3, 0, 0, 0, 0, 1}, {1 + 1<<32, 0, 0, 0, 0, 1},
		{1, -1, 0, 0, 0, 1}, {1, 0, -1, 0, 0, 1}, {1, 1, 0, 0, 0, 1}, {1, 0, 1, 0, 0, 1}, {1, 0, 0, rows, 0, 1},
		{1, 0, 0, 0, cols, 1}, {1, 0, 0, 0, 0, -1}, {1, 0, 0, 0, 0, math.MinInt64}, {1, 1 << 32, 0, 1 << 32, 0, 1},
		{1, 0, -2, 0, -1, 1},
	} {
		for at := range count + 1 {
			all := slices.Insert(slices.Clone(lists), at, bad)
			for _, room := range []int{0, 1, 20, count + 1} {
				patches := make([]geom.Patch, room)
				if n := ConvertLists(patches, all, rows, cols); n != min(at, room) || !slices.Equal(patches[:n], want[:n]) {
					t.Fatalf("%v at %d, with room for %d: %v", bad, at, room, patches[:n])
				}
			}
		}
	}
}
