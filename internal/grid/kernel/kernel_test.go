package kernel_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/kernel"
	"github.com/rectsum/rectsum/internal/testkit"
)

func TestEveryShortRow(t *testing.T) {
	for name := range testkit.Kernels() {
		t.Run(name+"/32", func(t *testing.T) { everyShortRow[int32](t, math.MaxInt32) })
		t.Run(name+"/64", func(t *testing.T) { everyShortRow[int64](t, math.MaxInt64) })
	}
}

func everyShortRow[T kernel.Lane](t *testing.T, greatest T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 70; n++ {
		for variant := range 8 {
			row := func(wanted bool) []T {
				if !wanted {
					return nil
				}
				cells := fenced[T](t, n)
				for i := range cells {
					if cells[i] = T(random.Uint64()); variant&4 != 0 {
						cells[i] %= 3
					}
				}
				return cells
			}
			live, marks, board, out := row(true), row(variant&1 != 0), row(variant&2 != 0), row(true)
			start, wantLive, want := slices.Clone(live), slices.Clone(live), make([]T, n)
			for c := range n {
				if marks != nil {
					wantLive[c] += marks[c]
				}
				for _, step := range wantLive[:c+1] {
					want[c] += step
				}
				if board != nil {
					want[c] += board[c]
				}
			}

			kernel.Cells(out, live, marks, board)
			if !slices.Equal(out, want) || !slices.Equal(live, wantLive) {
				t.Fatalf("n=%d variant %d: cells %v, want %v", n, variant, out, want)
			}
			if least, most := kernel.Extremes(out); least != slices.Min(want) || most != slices.Max(want) {
				t.Fatalf("extremes of %v are not %d and %d", out, least, most)
			}
			checkSummary(t, out, greatest)
			copy(live, start)
			if marks != nil {
				kernel.Add(live, marks)
			}
			narrow, wide := fenced[int32](t, n), fenced[int64](t, n)
			for c := range wide {
				wide[c] = int64(int32(want[c]))
			}
			kernel.Narrow(narrow, wide)
			if !slices.Equal(live, wantLive) || !slices.EqualFunc(narrow, wide, func(a int32, b int64) bool { return int64(a) == b }) {
				t.Fatalf("n=%d: sums %v, narrowed %v", n, live, narrow)
			}
			short, sums := fenced[int16](t, n), slices.Clone(live)
			for c := range short {
				short[c] = int16(random.Uint32())
				sums[c] += T(short[c])
			}
			kernel.AddShort(live, short)
			if !slices.Equal(live, sums) {
				t.Fatalf("n=%d: adding %v gave %v", n, short, live)
			}
			a, b := want[random.IntN(n)], want[random.IntN(n)]
			for _, span := range [][2]T{{min(a, b), max(a, b)}, {a, a}, {1, greatest}, {-greatest - 1, 0}, {-greatest - 1, greatest}} {
				copy(live, start)
				inside := slices.DeleteFunc(slices.Clone(want), func(v T) bool { return v < span[0] || v > span[1] })
				if got := kernel.Count(live, marks, board, span[0], span[1]); got != len(inside) || !slices.Equal(live, wantLive) {
					t.Fatalf("%d of %v counted in %v, want %d", got, want, span, len(inside))
				}
			}
		}
	}
}

func checkSummary[T kernel.Lane](t *testing.T, cells []T, greatest T) {
	sum, positive := new(big.Int), int64(0)
	for c := range cells {
		cells[c] = max(cells[c], -greatest)
		sum.Add(sum, big.NewInt(int64(cells[c])))
		if cells[c] > 0 {
			positive++
		}
	}
	s := kernel.Summarise(cells)
	if s.Least != slices.Min(cells) || s.Greatest != slices.Max(cells) || s.Positive != positive || s.Sum.Big().Cmp(sum) != 0 {
		t.Fatalf("the summary of %v is not %+v", cells, s)
	}
}

func BenchmarkCount(b *testing.B) {
	live, marks, board := make([]int32, 1000), make([]int32, 1000), make([]int32, 1000)
	for name := range testkit.Kernels() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				kernel.Count(live, marks, board, 1, math.MaxInt32)
			}
		})
	}
}

func TestMark(t *testing.T) {
	bounds := geom.Rect{Top: -3, Left: 5, Bottom: 4, Right: 14}
	stride := bounds.Cols() + 1
	for name := range testkit.Kernels() {
		random := rand.New(rand.NewPCG(1, 1))
		for n := range 40 {
			marks, want := fenced[int32](t, (bounds.Rows()+1)*stride), make([]int32, (bounds.Rows()+1)*stride)
			patches := make([]geom.Patch, n)
			for i := range patches {
				top, left := random.IntN(bounds.Rows()), random.IntN(bounds.Cols())
				bottom, right := top+1+random.IntN(bounds.Rows()-top), left+1+random.IntN(bounds.Cols()-left)
				v := random.Int32N(2001) - 1000
				r := geom.Rect{Top: top + bounds.Top, Left: left + bounds.Left, Bottom: bottom + bounds.Top, Right: right + bounds.Left}
				patches[i] = r.With(int64(v))
				want[top*stride+left] += v
				want[top*stride+right] -= v
				want[bottom*stride+left] -= v
				want[bottom*stride+right] += v
			}
			kernel.Mark(marks, bounds, patches)
			if !slices.Equal(marks, want) {
				t.Fatalf("%s, %d patches: %v, want %v", name, n, marks, want)
			}
		}
	}
}

func TestMarkShortStopsBeforeAnOverflow(t *testing.T) {
	bounds := geom.Rect{Top: -1, Left: 5, Bottom: 1, Right: 7}
	for name := range testkit.Kernels() {
		random := rand.New(rand.NewPCG(1, 1))
		for range 2000 {
			patches := make([]geom.Patch, random.IntN(40))
			for i := range patches {
				top, left := random.IntN(2), random.IntN(2)
				r := geom.Rect{Top: top - 1, Left: left + 5, Bottom: top + random.IntN(2-top), Right: left + 6 + random.IntN(2-left)}
				values := []int64{1, -1, 1 << 15, -1 << 15, 1<<15 - 1, 1 << 16, 1 << 32, math.MinInt64, random.Int64N(1 << 15)}
				patches[i] = r.With(random.Int64N(16_000) - 8000)
				if random.IntN(20) == 0 {
					patches[i].Value = values[random.IntN(len(values))]
				}
			}
			marks, want, fitting := fenced[int16](t, 9), make([]int64, 9), 0
			for ; fitting < len(patches); fitting++ {
				next := slices.Clone(want)
				kernel.Mark(next, bounds, patches[fitting:fitting+1])
				if slices.Min(next) < math.MinInt16 || slices.Max(next) > math.MaxInt16 {
					break
				}
				want = next
			}
			marked := kernel.MarkShort(marks, bounds, patches)
			if marked != fitting || !slices.EqualFunc(marks, want, func(a int16, b int64) bool { return int64(a) == b }) {
				t.Fatalf("%s marked %d of %v as %v; want %d as %v", name, marked, patches, marks, fitting, want)
			}
		}
	}
}
