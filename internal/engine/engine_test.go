package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
	"github.com/rectsum/rectsum/internal/testkit"
	"github.com/rectsum/rectsum/internal/wide"
)

// sample is a small problem with its first cell at (0, 0), and brute force's answer.
type sample struct {
	fill    int64
	start   textbook.Matrix // nil for a constant start
	patches []geom.Patch
	want    textbook.Matrix
}

func drawSample(t *rapid.T, constant bool) sample {
	draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
	rows, cols, k := draw(1, 12), draw(1, 40), rapid.SampledFrom([]int{0, 1, 2, 6, 30, 150}).Draw(t, "k")
	values := func() *rapid.Generator[int64] {
		limit := rapid.SampledFrom([]int64{1, 5, math.MaxInt32, math.MaxInt32 / int64(k+1), math.MaxInt64 / int64(k+1)}).Draw(t, "limit")
		return rapid.OneOf(rapid.Int64Range(-limit, limit), rapid.Just(limit), rapid.Just(-limit))
	}
	s := sample{want: textbook.NewMatrix(rows, cols)}
	if constant {
		s.fill = values().Draw(t, "fill")
	}
	for _, row := range s.want {
		copy(row, slices.Repeat([]int64{s.fill}, cols))
		if !constant {
			s.start = append(s.start, rapid.SliceOfN(values(), cols, cols).Draw(t, "row"))
			copy(row, s.start[len(s.start)-1])
		}
	}
	value := values()
	for range k {
		top, left := draw(0, rows-1), draw(0, cols-1)
		r := geom.Rect{Top: top, Left: left, Bottom: draw(top+1, rows), Right: draw(left+1, cols)}
		s.patches = append(s.patches, r.With(value.Draw(t, "value")))
	}
	textbook.Brute(s.want, s.patches)
	return s
}

// grids returns the sample under each engine, with every cell made scale × scale
// cells and the first moved to (origin, origin).
func (s sample) grids(t *rapid.T, origin, scale int) map[string]Grid {
	move := func(r geom.Rect) geom.Rect {
		return geom.Rect{Top: origin + r.Top*scale, Left: origin + r.Left*scale, Bottom: origin + r.Bottom*scale, Right: origin + r.Right*scale}
	}
	build := func(c choice, foldAt int) Grid {
		g := Grid{Pile: new(Pile), Fill: s.fill, Threads: rapid.IntRange(1, 5).Draw(t, "threads"), choice: c}
		if s.start != nil {
			g.Board = board.Matrix(s.start)
		}
		for i := 0; i <= len(s.patches); i++ {
			if i == foldAt || i == len(s.patches) {
				g.SetBounds(move(board.Bounds(board.Matrix(s.want))))
			}
			if i == foldAt {
				g.fold()
			}
			if i < len(s.patches) {
				if _, err := g.Add([]geom.Patch{move(s.patches[i].Rect()).With(s.patches[i].Value)}); err != nil {
					t.Fatal(err)
				}
			}
		}
		return g
	}
	grids := map[string]Grid{}
	if scale == 1 {
		grids["dense"], grids["sweep"] = build(byRows, rapid.IntRange(0, len(s.patches)).Draw(t, "fold")), build(byRows, -1)
	}
	if s.start == nil {
		grids["sparse"] = build(bySparse, -1)
	}
	return grids
}

func (s sample) stats(origin, scale int) (Stats, *big.Int) {
	cells, area := slices.Concat(s.want...), int64(scale*scale)
	want, sum, counts := Stats{Min: slices.Min(cells), Max: slices.Max(cells)}, new(big.Int), map[int64]int64{}
	at := slices.Index(cells, want.Max)
	want.MaxRow, want.MaxCol = origin+at/len(s.want[0])*scale, origin+at%len(s.want[0])*scale
	want.Positive = int64(textbook.Standing(s.want)) * area
	for _, cell := range cells {
		sum.Add(sum, big.NewInt(cell))
		counts[cell] += area
	}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		want.Histogram = append(want.Histogram, Bin{value, counts[value]})
	}
	return want, sum.Mul(sum, big.NewInt(area))
}

func (s sample) check(t *rapid.T, origin, scale int) {
	ctx := context.Background()
	want, sum := s.stats(origin, scale)
	ends := rapid.OneOf(rapid.SampledFrom(slices.Concat(s.want...)), rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64}))
	grids := s.grids(t, origin, scale)
	for _, name := range slices.Sorted(maps.Keys(grids)) {
		got, err := grids[name].Stats(ctx, Extras{true, true})
		if want.Sum = got.Sum; err != nil || fmt.Sprint(got) != fmt.Sprint(want) || got.Sum.Big().Cmp(sum) != 0 {
			t.Fatalf("%s: stats %+v, %v\nwant %+v, sum %v", name, got, err, want, sum)
		}
		for range 4 {
			lo, hi, count := ends.Draw(t, "lo"), ends.Draw(t, "hi"), int64(0)
			for _, bin := range want.Histogram {
				if lo <= bin.Value && bin.Value <= hi {
					count += bin.Cells
				}
			}
			if got, err := grids[name].Count(ctx, lo, hi); got != count || err != nil {
				t.Fatalf("%s: %d cells in [%d, %d], %v; want %d", name, got, lo, hi, err, count)
			}
		}
		if scale > 1 {
			continue
		}
		var rows textbook.Matrix
		err = grids[name].EachRow(ctx, func(row int, cells []int64) error {
			if rows = append(rows, slices.Clone(cells)); row != origin+len(rows)-1 {
				return fmt.Errorf("row %d out of turn", row)
			}
			return nil
		})
		if err != nil || !slices.EqualFunc(rows, s.want, slices.Equal) {
			t.Fatalf("%s: rows %v, %v\nwant %v", name, rows, err, s.want)
		}
	}
}

func TestEnginesAgreeWithBruteForce(t *testing.T) {
	defer func(cells, rows int) { bandCells, stripRows = cells, rows }(bandCells, stripRows)
	bandCells, stripRows = 1, 5
	for name := range testkit.Kernels() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			origin := rapid.SampledFrom([]int{0, -7, -geom.MaxEdge, geom.MaxEdge - 40}).Draw(t, "origin")
			drawSample(t, true).check(t, origin, 1)
			drawSample(t, false).check(t, origin, 1)
		}))
	}
}

func TestSparseAtTheEdgeLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, true)
		s.check(t, -geom.MaxEdge, 2*geom.MaxEdge/max(len(s.want), len(s.want[0])))
	})
}

func TestTextbookMethodsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, false)
		for name, method := range textbook.Methods {
			got := textbook.NewMatrix(len(s.start), len(s.start[0]))
			textbook.Add(got, s.start)
			if method(got, s.patches); !slices.EqualFunc(got, s.want, slices.Equal) {
				t.Fatalf("%s: %v, want %v", name, got, s.want)
			}
		}
	})
}

func TestAverages(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, rapid.Bool().Draw(t, "constant"))
		height, width := len(s.want), len(s.want[0])
		rows, cols := rapid.IntRange(1, height).Draw(t, "rows"), rapid.IntRange(1, width).Draw(t, "cols")
		for name, g := range s.grids(t, -3, 1) {
			means, err := g.Averages(context.Background(), rows, cols)
			if err != nil || len(means) != rows*cols {
				t.Fatalf("%s: %d means, %v", name, len(means), err)
			}
			for i, got := range means {
				r, c, sum, n := i/cols, i%cols, new(big.Int), int64(0)
				for _, row := range s.want[r*height/rows : (r+1)*height/rows] {
					for _, cell := range row[c*width/cols : (c+1)*width/cols] {
						sum, n = sum.Add(sum, big.NewInt(cell)), n+1
					}
				}
				if want, _ := new(big.Rat).SetFrac(sum, big.NewInt(n)).Float64(); math.Abs(got-want) > math.Abs(want)*1e-12 {
					t.Fatalf("%s: tile %d is %v, want %v", name, i, got, want)
				}
			}
		}
	})
}

func randomPile(side, k int, longest int) *Pile {
	random, p := rand.New(rand.NewPCG(1, uint64(k))), new(Pile)
	span := func() (int, int) {
		a, b := random.IntN(side), random.IntN(side)
		return min(a, b), min(a, b) + 1 + (max(a, b)-min(a, b))%longest
	}
	for range k {
		var r geom.Rect
		r.Top, r.Bottom = span()
		r.Left, r.Right = span()
		_, _ = p.Add([]geom.Patch{r.With(random.Int64N(1001) - 500)})
	}
	p.SetBounds(geom.Rect{Bottom: side, Right: side})
	return p
}

// This size reaches the sparse engine's threads and its deeper sorts.
func TestSparseAgreesWithSweepOnManyPatches(t *testing.T) {
	for _, longest := range []int{9, 700} {
		pile := randomPile(700, 5000, longest)
		want, _ := Grid{Pile: pile, Fill: 3, choice: byRows}.Stats(t.Context(), Extras{true, true})
		got, err := Grid{Pile: pile, Fill: 3, Threads: 3, choice: bySparse}.Stats(t.Context(), Extras{true, true})
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("sides up to %d: the engines differ (%v)", longest, err)
		}
	}
}

func TestOverflowShowsWhenTheGridIsRead(t *testing.T) {
	cell := geom.Rect{Bottom: 2, Right: 1}
	pile := new(Pile)
	if _, err := pile.Add([]geom.Patch{cell.With(-math.MaxInt64)}); err != nil {
		t.Fatal(err)
	}
	pile.SetBounds(cell)
	for _, g := range []Grid{{Fill: 1, choice: byRows}, {Fill: 1, choice: bySparse}, {Board: board.Matrix{{0}, {-1}}}} {
		g.Pile = pile
		_, countErr := g.Count(t.Context(), 0, 0)
		_, averageErr := g.Averages(t.Context(), 1, 1)
		if !errors.Is(countErr, ErrOverflow) || !errors.Is(averageErr, ErrOverflow) {
			t.Errorf("%+v: %v, %v", g, countErr, averageErr)
		}
	}
}

func TestAbsorbTakesLogsAndArraysAlike(t *testing.T) {
	for _, sizes := range [][2]int{{5, 7}, {5, 2000}, {2000, 5}, {2000, 3000}} {
		var piles [2]*Pile
		var want wide.Int
		for i, k := range sizes {
			logged := randomPile(50, k, 50)
			piles[i] = new(Pile)
			piles[i].SetBounds(logged.bounds)
			for p := range logged.Patches() {
				_, _ = piles[i].Add([]geom.Patch{*p})
				want = want.Add(wide.Of(p.Value * int64(p.Rect().Cells())))
			}
		}
		if err := piles[0].Absorb(piles[1]); err != nil {
			t.Fatal(err)
		}
		if s, err := (Grid{Pile: piles[0], choice: byRows}).Stats(t.Context(), Extras{}); err != nil || s.Sum != want {
			t.Errorf("%v: sum %v, %v; want %v", sizes, s.Sum, err, want)
		}
	}
}

func TestHistogramLimit(t *testing.T) {
	row := make([]int64, maxBins+1)
	for i := range row {
		row[i] = int64(i)
	}
	g := Grid{Pile: new(Pile), Board: board.Matrix{row}}
	g.SetBounds(board.Bounds(g.Board))
	if _, err := g.Stats(t.Context(), Extras{Histogram: true}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkChoice times both sides of each threshold: useSparse's, then foldPays'.
// The metric "chosen" is 1 for the engine that the thresholds pick.
func BenchmarkChoice(b *testing.B) {
	run := func(name string, side, k int, chosen bool, grid func() Grid) {
		b.Run(fmt.Sprintf("k=%d/side=%d/%s", k, side, name), func(b *testing.B) {
			for b.Loop() {
				if _, err := grid().Count(b.Context(), 1, math.MaxInt64); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(map[bool]float64{true: 1}[chosen], "chosen")
		})
	}
	for _, c := range [][2]int{{1e3, 1e3}, {1e3, 4e3}, {3e4, 6e3}, {3e4, 24e3}, {1e6, 6e4}, {1e6, 24e4}} {
		g := Grid{Pile: randomPile(c[1], c[0], c[1])}
		run("sweep", c[1], c[0], !g.useSparse(), func() Grid { return Grid{Pile: g.Pile, choice: byRows} })
		run("sparse", c[1], c[0], g.useSparse(), func() Grid { return Grid{Pile: g.Pile, choice: bySparse} })
	}
	for _, c := range [][2]int{{500, 1e3}, {3e4, 1e3}, {25e4, 1e3}, {25e4, 2e3}, {25e4, 4e3}, {25e5, 4e3}} {
		logged := randomPile(c[1], c[0], c[1])
		refill := func(fold bool) Grid {
			p := new(Pile)
			if fold {
				p.SetBounds(logged.bounds)
				p.fold()
			}
			for _, chunk := range logged.log {
				_, _ = p.Add(chunk)
			}
			p.SetBounds(logged.bounds)
			return Grid{Pile: p, choice: byRows}
		}
		run("log", c[1], c[0], !logged.foldPays(c[0]), func() Grid { return refill(false) })
		run("dense", c[1], c[0], logged.foldPays(c[0]), func() Grid { return refill(true) })
	}
}
