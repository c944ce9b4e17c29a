package rectsum_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum"
)

func clone(matrix [][]int) (copied [][]int) {
	for _, row := range matrix {
		copied = append(copied, slices.Clone(row))
	}
	return copied
}

func TestSolveAgreesWithTheTripleLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		rows, cols, limit := draw(1, 9), draw(1, 20), rapid.SampledFrom([]int{5, 1 << 31, 1 << 50}).Draw(t, "limit")
		board := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(-limit, limit), cols, cols), rows, rows).Draw(t, "board")
		var skill [][]int
		final := clone(board)
		for range rapid.SampledFrom([]int{0, 1, 5, 40, 600}).Draw(t, "skills") {
			kind, r1, c1, degree := draw(1, 2), draw(0, rows-1), draw(0, cols-1), draw(0, limit)
			r2, c2 := draw(r1, rows-1), draw(c1, cols-1)
			skill = append(skill, []int{kind, r1, c1, r2, c2, degree})
			for _, row := range final[r1 : r2+1] {
				for c := c1; c <= c2; c++ {
					row[c] += []int{1: -degree, 2: degree}[kind]
				}
			}
		}
		want := len(slices.DeleteFunc(slices.Concat(final...), func(v int) bool { return v < 1 }))
		before := clone(slices.Concat(board, skill))
		if got, err := rectsum.Solve(board, skill); got != want || err != nil {
			t.Fatalf("got %d, %v; want %d", got, err, want)
		}
		if !reflect.DeepEqual(before, slices.Concat(board, skill)) {
			t.Fatal("Solve changed its arguments")
		}
	})
}

// Long lists are split between two threads, whose halves may need different lanes.
func TestSolveOnLongLists(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const half = 20_000
	random := rand.New(rand.NewPCG(1, 1))
	for _, degrees := range [][2]int{{9, 9}, {9, 1 << 40}, {1 << 40, 9}, {150_000, 150_000}, {9, 9}} {
		board, final := [][]int{make([]int, 19), make([]int, 19), make([]int, 19)}, make([]int, 3*19)
		var skill [][]int
		for i := range 2 * half {
			kind, r, c, degree := 1+random.IntN(2), random.IntN(3), random.IntN(18), random.IntN(degrees[i/half])
			skill = append(skill, []int{kind, r, c, r, c + 1, degree})
			final[19*r+c] += (2*kind - 3) * degree
			final[19*r+c+1] += (2*kind - 3) * degree
		}
		want := len(slices.DeleteFunc(final, func(v int) bool { return v < 1 }))
		if got, err := rectsum.Solve(board, skill); got != want || err != nil {
			t.Errorf("degrees %v: got %d, %v; want %d", degrees, got, err, want)
		}
		skill[5][5], skill[half+5][5] = 1<<62, 1<<62 // each half fits, but not both
		_, err := rectsum.Solve(board, skill)
		if e, ok := errors.AsType[*rectsum.SkillError](err); !ok || e.Index != half+5 || !errors.Is(err, rectsum.ErrOverflow) {
			t.Errorf("degrees %v: %v", degrees, err)
		}
	}
}

func TestSolveRefuses(t *testing.T) {
	for _, board := range [][][]int{nil, {{}}, {{1, 2}, {3}}} {
		if _, err := rectsum.Solve(board, nil); !errors.Is(err, rectsum.ErrInvalid) {
			t.Errorf("board %v: %v", board, err)
		}
	}
	good := []int{2, 0, 0, 0, 0, 1}
	for _, bad := range [][]int{
		nil, {1, 0, 0, 0, 0}, {1, 0, 0, 0, 0, 1, 1}, {0, 0, 0, 0, 0, 1}, {3, 0, 0, 0, 0, 1}, {1, -1, 0, 0, 0, 1}, {1, 0, 1, 0, 0, 1},
		{1, 0, 0, 1, 0, 1}, {1, 0, 0, 0, 2, 1}, {1, 0, 0, 0, 0, -1}, {1, 1 << 32, 0, 1 << 32, 0, 1}, {1, 0, -2, 0, -1, 1},
	} {
		_, err := rectsum.Solve([][]int{{1, 1}}, append(slices.Repeat([][]int{good}, 700), bad))
		if e, ok := errors.AsType[*rectsum.SkillError](err); !ok || e.Index != 700 || !errors.Is(err, rectsum.ErrInvalid) {
			t.Errorf("skill %v: %v", bad, err)
		}
	}
	for _, board := range [][][]int{{{math.MaxInt64}}, {{math.MinInt64}}} {
		if _, err := rectsum.Solve(board, [][]int{good}); !errors.Is(err, rectsum.ErrOverflow) {
			t.Errorf("board %v: %v", board, err)
		}
	}
}

func TestRefusedRectangleLeavesTheGrid(t *testing.T) {
	cell := rectsum.Rect{Bottom: 1, Right: 1}
	g, _ := rectsum.NewFilled(cell, 1)
	if err := g.Add(cell, math.MaxInt64-1); err != nil {
		t.Fatal(err)
	}
	for r, want := range map[rectsum.Rect]error{cell: rectsum.ErrOverflow, {Top: 1, Right: 1}: rectsum.ErrInvalid} {
		err := g.Add(r, -1)
		if e, ok := errors.AsType[*rectsum.RectError](err); !ok || e.Rect != r || !errors.Is(err, want) {
			t.Errorf("%v: got %v, want %v", r, err, want)
		}
	}
	if s, err := g.Stats(t.Context()); err != nil || s.Max != math.MaxInt64 {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestAddingMayFollowReading(t *testing.T) {
	cells := [][]uint8{{1, 2}, {3, 4}}
	g, _ := rectsum.FromMatrix(cells)
	cells[1][1] = 99
	everywhere := rectsum.Rect{Top: math.MinInt, Left: math.MinInt, Bottom: math.MaxInt, Right: math.MaxInt}
	for i := range int64(9) {
		if s, err := g.Stats(t.Context()); err != nil || s.Max != 4+i<<29 {
			t.Fatalf("after %d: %v, %v", i, s, err)
		}
		if err := g.Add(everywhere, 1<<29); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTableAndSumsAgreeWithThePlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		edge := rapid.OneOf(rapid.IntRange(-6, 9), rapid.IntRange(-6, 9), rapid.SampledFrom([]int{math.MinInt, math.MaxInt}))
		draw := func() rectsum.Rect {
			return rectsum.Rect{Top: edge.Draw(t, ""), Left: edge.Draw(t, ""), Bottom: edge.Draw(t, ""), Right: edge.Draw(t, "")}
		}
		g, _ := rectsum.NewFilled(rectsum.Rect{Top: -3, Left: -2, Bottom: 4, Right: 7}, 2)
		for range 20 {
			_ = g.Add(draw(), rapid.Int64Range(-1<<40, 1<<40).Draw(t, "value")) // a reversed one is refused
		}
		table, err := g.Table(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		r, want := draw(), int64(0)
		_ = g.EachRow(context.Background(), func(row int, cells []int64) error {
			for i, cell := range cells {
				if col := i - 2; table.At(row, col) != cell {
					t.Fatalf("cell %d, %d is %d, want %d", row, col, table.At(row, col), cell)
				} else if r.Top <= row && row < r.Bottom && r.Left <= col && col < r.Right {
					want += cell
				}
			}
			return nil
		})
		sums, err := g.Sums(context.Background(), []rectsum.Rect{r})
		_, isRefused := errors.AsType[*rectsum.RectError](err)
		if isRefused != (r.Bottom < r.Top || r.Right < r.Left) || !isRefused && sums[0].Int64() != want {
			t.Fatalf("the sum of %v is %v, %v; want %d", r, sums, err, want)
		}
		_ = g.Add(g.Bounds(), 1)
		if table.Sum(r) != want || table.At(4, 0) != 0 || table.At(math.MaxInt, math.MaxInt) != 0 {
			t.Fatalf("the table's sum of %v is %d, want %d", r, table.Sum(r), want)
		}
	})
}

func TestTableAtItsLimits(t *testing.T) {
	const half = math.MaxInt64 / 2
	g, _ := rectsum.FromMatrix([][]int64{{half, -half}, {half + 1, -half - 1}})
	table, err := g.Table(t.Context())
	column := rectsum.Rect{Bottom: 2, Right: 1}
	if err != nil || table.Sum(column) != math.MaxInt64 || testing.AllocsPerRun(9, func() { table.Sum(column) }) != 0 {
		t.Errorf("got %v, %v", table, err)
	}
	_ = g.Add(column, 1)
	if _, err := g.Table(t.Context()); !errors.Is(err, rectsum.ErrOverflow) {
		t.Errorf("got %v", err)
	}
	if new(rectsum.Table).Sum(column) != 0 || (*rectsum.Table)(nil).At(0, 0) != 0 {
		t.Error("a table with no cells has a sum")
	}
}

func TestErrorsInsteadOfPanics(t *testing.T) {
	second := func(_ any, err error) error { return err }
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	vast, _ := rectsum.New(rectsum.Rect{Bottom: 1 << 30, Right: 1 << 30})
	small, _ := rectsum.FromMatrix([][]int{{1}})
	stop := errors.New("stop")
	visit := func(int, []int64) error { return stop }
	var zero rectsum.Grid
	for i, c := range []struct{ got, want error }{
		{second(rectsum.New(rectsum.Rect{})), rectsum.ErrInvalid},
		{second(rectsum.New(rectsum.Rect{Bottom: 1<<30 + 1, Right: 1})), rectsum.ErrTooLarge},
		{second(rectsum.NewFilled(small.Bounds(), math.MinInt64)), rectsum.ErrOverflow},
		{second(rectsum.FromMatrix([][]int{{1}, {}})), rectsum.ErrInvalid},
		{vast.EachRow(t.Context(), visit), rectsum.ErrTooLarge},
		{small.EachRow(t.Context(), visit), stop},
		{small.EachRow(t.Context(), nil), rectsum.ErrInvalid},
		{second(vast.Count(cancelled, 0, 0)), context.Canceled},
		{second(vast.Stats(cancelled)), context.Canceled},
		{second(small.Count(cancelled, 0, 0)), context.Canceled},
		{second(vast.Sums(cancelled, []rectsum.Rect{{Bottom: 1, Right: 1}})), context.Canceled},
		{second(small.Table(cancelled)), context.Canceled},
		{second(vast.Table(t.Context())), rectsum.ErrTooLarge},
		{second(small.Sums(t.Context(), []rectsum.Rect{{}, {Left: 1}})), rectsum.ErrInvalid},
		{second(zero.Sums(t.Context(), nil)), rectsum.ErrInvalid},
		{second(zero.Table(t.Context())), rectsum.ErrInvalid},
		{zero.Add(small.Bounds(), 1), rectsum.ErrInvalid},
		{second(zero.Count(t.Context(), 0, 0)), rectsum.ErrInvalid},
		{second((*rectsum.Grid)(nil).Stats(t.Context())), rectsum.ErrInvalid},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
