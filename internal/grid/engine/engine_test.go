package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
	"github.com/rectsum/rectsum/internal/testkit"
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
		limit := rapid.SampledFrom([]int64{1, 5, math.MaxInt16 / 3, math.MaxInt16, math.MaxInt32, math.MaxInt32 / int64(k+1), math.MaxInt64 / int64(k+1)}).Draw(t, "limit")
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
func (s sample) grids(t *rapid.T, origin, scale int) map[string]*Grid {
	move := func(r geom.Rect) geom.Rect {
		return geom.Rect{Top: origin + r.Top*scale, Left: origin + r.Left*scale, Bottom: origin + r.Bottom*scale, Right: origin + r.Right*scale}
	}
	start := Start{Bounds: move(board.Bounds(board.Matrix(s.want))), Fill: s.fill}
	if s.start != nil {
		start.Board = board.Matrix(s.start)
		if rapid.Bool().Draw(t, "measured") {
			start.Board = board.Copy(s.start)
		}
	}
	build := func(c choice, foldAt int) *Grid {
		options := Options{Threads: rapid.IntRange(1, 5).Draw(t, "threads"), KeepLog: foldAt == -1}
		options.OneOfMany = rapid.Bool().Draw(t, "one of many")
		options.SumsOften = rapid.Bool().Draw(t, "sums often")
		g, _ := New(Start{}, options)
		g.choice = c
		for i := 0; i <= len(s.patches); i++ {
			if i == foldAt || i == len(s.patches) {
				if err := g.SetStart(start); err != nil {
					t.Fatal(err)
				}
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
	grids := map[string]*Grid{}
	if scale == 1 {
		grids["dense"], grids["sweep"] = build(byRows, rapid.IntRange(0, len(s.patches)).Draw(t, "fold")), build(byRows, -1)
	}
	if scale == 1 {
		grids["overlaps"], grids["cheapest"] = build(byOverlaps, rapid.IntRange(-1, len(s.patches)).Draw(t, "fold")), build(cheapest, -2)
	}
	if s.start == nil {
		grids["sparse"] = build(bySparse, -1)
	}
	if s.start == nil && scale > 1 {
		grids["overlaps"] = build(byOverlaps, -1)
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
		s.checkSums(t, name, grids[name], origin, scale)
		if scale > 1 {
			continue
		}
		s.checkTable(t, name, grids[name], origin)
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

// checkTable wants an error exactly if the cells of one sign pass 64 bits.
func (s sample) checkTable(t *rapid.T, name string, g *Grid, origin int) {
	var gains, losses big.Int
	for _, cell := range slices.Concat(s.want...) {
		gains.Add(&gains, big.NewInt(max(cell, 0)))
		losses.Add(&losses, big.NewInt(max(-cell, 0)))
	}
	table, err := g.Table(context.Background())
	if fits := gains.IsInt64() && losses.IsInt64(); fits != (err == nil) || (!fits && !errors.Is(err, ErrOverflow)) {
		t.Fatalf("%s: a table of %v and -%v gave %v", name, &gains, &losses, err)
	}
	for r := 0; r < len(s.want) && err == nil; r++ {
		var want int64
		for c := range s.want[r] {
			for _, row := range s.want[:r+1] {
				want += row[c]
			}
			if got := table.Sum(geom.Rect{Top: origin, Left: origin, Bottom: origin + r + 1, Right: origin + c + 1}); got != want {
				t.Fatalf("%s: the table has %d up to (%d,%d), want %d", name, got, r, c, want)
			}
		}
	}
}

// checkSums weighs each of the sample's cells by its overlap with each region.
func (s sample) checkSums(t *rapid.T, name string, g *Grid, origin, scale int) {
	span := func(cells int) (int, int) {
		a, b := rapid.IntRange(0, cells).Draw(t, "edge"), rapid.IntRange(0, cells).Draw(t, "edge")
		return origin + min(a, b), origin + max(a, b)
	}
	regions := make([]geom.Patch, rapid.SampledFrom([]int{0, 1, 4, 70}).Draw(t, "regions"))
	for i := range regions {
		var r geom.Rect
		r.Top, r.Bottom = span(g.Bounds().Rows())
		r.Left, r.Right = span(g.Bounds().Cols())
		regions[i] = r.With(99)
	}
	got, err := g.Sums(context.Background(), regions)
	if err != nil || len(got) != len(regions) {
		t.Fatalf("%s: %d sums, %v", name, len(got), err)
	}
	for i, region := range regions {
		want := new(big.Int)
		for r, row := range s.want {
			for c, v := range row {
				cell := geom.Rect{Top: origin + r*scale, Left: origin + c*scale, Bottom: origin + (r+1)*scale, Right: origin + (c+1)*scale}
				if overlap := cell.Intersect(region.Rect()); !overlap.Empty() {
					want.Add(want, new(big.Int).Mul(big.NewInt(v), big.NewInt(int64(overlap.Cells()))))
				}
			}
		}
		if text := string(got[i].Append(nil)); text != want.String() {
			t.Fatalf("%s: the sum of %v is %s, want %v", name, region, text, want)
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

func randomPatches(side, k int, longest int) (patches []geom.Patch) {
	random := rand.New(rand.NewPCG(1, uint64(k)))
	span := func() (int, int) {
		a, b := random.IntN(side), random.IntN(side)
		return min(a, b), min(a, b) + 1 + (max(a, b)-min(a, b))%longest
	}
	for range k {
		var r geom.Rect
		r.Top, r.Bottom = span()
		r.Left, r.Right = span()
		patches = append(patches, r.With(random.Int64N(1001)-500))
	}
	return patches
}

func square(side int, patches []geom.Patch, c choice, options Options) *Grid {
	g, _ := New(Start{Bounds: geom.Rect{Bottom: side, Right: side}, Fill: 3}, options)
	g.choice = c
	_, _ = g.Add(patches)
	return g
}

func TestLogKeepsItsOrderPastEveryChunk(t *testing.T) {
	patches := randomPatches(50, 2*smallLog+hugeChunk+9, 50)
	logs := []patchLog{{}, {oneOfMany: true}}
	for part := range slices.Chunk(patches, 1000) {
		for i := range logs {
			logs[i].append(part)
		}
	}
	for i, log := range logs {
		if log.len != len(patches) || !slices.Equal(slices.Concat(log.chunks()...), patches) {
			t.Errorf("log %d has %d of %d patches, or others", i, log.len, len(patches))
		}
	}
}

// This size reaches the sparse engine's threads and its deeper sorts.
func TestSparseAgreesWithSweepOnManyPatches(t *testing.T) {
	for _, longest := range []int{9, 700} {
		patches, options := randomPatches(700, 20_000, longest), Options{Threads: 3, KeepLog: true}
		want, _ := square(700, patches, byRows, options).Stats(t.Context(), Extras{true, true})
		got, err := square(700, patches, bySparse, options).Stats(t.Context(), Extras{true, true})
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("sides up to %d: the engines differ (%v)", longest, err)
		}
		regions := randomPatches(700, 9000, longest)
		wantSums, _ := square(700, patches, byRows, options).Sums(t.Context(), regions)
		sums, err := square(700, patches, bySparse, options).Sums(t.Context(), regions)
		if err != nil || !slices.Equal(sums, wantSums) {
			t.Errorf("sides up to %d: the sums differ (%v)", longest, err)
		}
	}
}

func TestOverflowShowsOnceTheStartIsKnown(t *testing.T) {
	cell, cells := geom.Rect{Bottom: 2, Right: 1}, board.Matrix{{0}, {-1}}
	g, _ := New(Start{}, Options{})
	if _, err := g.Add([]geom.Patch{cell.With(-math.MaxInt64)}); err != nil {
		t.Fatal(err)
	}
	errs := []error{g.SetStart(Start{Bounds: cell, Fill: 1}), g.SetStart(OnBoard(board.Copy(cells)))}
	if err := g.SetStart(OnBoard(cells)); err != nil {
		t.Fatal(err)
	}
	_, countErr := g.Count(t.Context(), 0, 0)
	_, averageErr := g.Averages(t.Context(), 1, 1)
	_, loadErr := g.Load()
	for i, err := range append(errs, countErr, averageErr, loadErr) {
		if !errors.Is(err, ErrOverflow) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestAbsorbTakesLogsAndArraysAlike(t *testing.T) {
	for _, sizes := range [][2]int{{5, 7}, {5, 2000}, {2000, 5}, {2000, 3000}} {
		first, second := randomPatches(50, sizes[0], 50), randomPatches(50, sizes[1], 50)
		want := wide.Of(3 * 50 * 50)
		for _, p := range slices.Concat(first, second) {
			want = want.Add(wide.Of(p.Value * int64(p.Rect().Cells())))
		}
		g := square(50, first, byRows, Options{})
		if err := g.Absorb(square(50, second, byRows, Options{})); err != nil {
			t.Fatal(err)
		}
		if s, err := g.Stats(t.Context(), Extras{}); err != nil || s.Sum != want {
			t.Errorf("%v: sum %v, %v; want %v", sizes, s.Sum, err, want)
		}
	}
}

// The array is several of widenShort's pieces, and may be a spare one with old marks in it.
func TestMarksWidenWhereTheyLie(t *testing.T) {
	for range testkit.Kernels() {
		for _, side := range []int{1, 2, 99, 100, 99} {
			for _, large := range []int64{1, math.MaxInt16, math.MaxInt32} {
				patches := slices.Concat(randomPatches(side, 3000, side), randomPatches(side, 50, side))
				patches[3000].Value, patches[3001] = large, patches[3000].Rect().With(large)
				g, want := square(side, patches[:2000], byRows, Options{}), board.Filled(side, side, 3)
				if err := g.Absorb(square(side, patches[2000:], byRows, Options{})); err != nil {
					t.Fatal(err)
				}
				_, err := g.Add(patches[2990:])
				textbook.TwoPass(textbook.Matrix(want), slices.Concat(patches, patches[2990:]))
				err = errors.Join(err, g.EachRow(t.Context(), func(row int, cells []int64) error {
					if !slices.Equal(cells, want[row]) {
						return fmt.Errorf("row %d is %v", row, cells)
					}
					return nil
				}))
				if err != nil {
					t.Errorf("side %d, with %d: %v", side, large, err)
				}
				g.Recycle()
			}
		}
	}
}

// Asking between adds takes a grid from its log, to an array and its log, to the array alone.
func TestSumsBetweenAdds(t *testing.T) {
	const side = 120
	patches, regions := randomPatches(side, 3000, side), randomPatches(side, 400, side)
	g, want := square(side, nil, cheapest, Options{SumsOften: true}), board.Filled(side, side, 3)
	ways := map[string]bool{}
	for some := range slices.Chunk(patches, 300) {
		_, _ = g.Add(some)
		textbook.Brute(textbook.Matrix(want), some)
		for _, asked := range [][]geom.Patch{regions[:1], regions[:5], regions} {
			ways[fmt.Sprint(g.dense != nil, g.useOverlaps(asked), g.useSlices(asked))] = true
			sums, err := g.Sums(t.Context(), asked)
			for i, r := range asked {
				var sum int64
				for _, row := range want[r.Top:r.Bottom] {
					for _, cell := range row[r.Left:r.Right] {
						sum += cell
					}
				}
				if err != nil || sums[i] != wide.Of(sum) {
					t.Fatalf("%v has %v, %v; want %d", r, sums[i], err, sum)
				}
			}
		}
	}
	for _, way := range []string{"false true true", "true true true", "true false true", "true false false"} {
		if !ways[way] {
			t.Errorf("only %v were taken", ways)
		}
	}
}

// This size has several bands, in memory that is not cleared and may hold the table before.
func TestALargeTableIsItsTwin(t *testing.T) {
	defer func(cells int) { bandCells = cells }(bandCells)
	bandCells = 1 << 16
	for k := range 4 {
		g := square(700, randomPatches(700, 10+k, 700), byRows, Options{Threads: 1 + k})
		want := &Table{g.Bounds(), make([]int64, 700*700)}
		got, err := g.Table(t.Context())
		if errors.Join(err, g.fillChecking(t.Context(), want)) != nil || !slices.Equal(got.sums, want.sums) {
			t.Errorf("on %d threads: %v", 1+k, err)
		}
		runtime.GC()
	}
}

func TestHistogramLimit(t *testing.T) {
	row := make([]int64, maxBins+1)
	for i := range row {
		row[i] = int64(i)
	}
	g, _ := New(OnBoard(board.Matrix{row}), Options{})
	if _, err := g.Stats(t.Context(), Extras{Histogram: true}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkChoice times both sides of each threshold: useSparse's, then longestLog's.
// The metric "chosen" is 1 for the engine that the thresholds pick.
func BenchmarkChoice(b *testing.B) {
	run := func(name string, side, k int, chosen bool, grid func() *Grid) {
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
		patches := randomPatches(c[1], c[0], c[1])
		logged := func(choice choice) *Grid { return square(c[1], patches, choice, Options{KeepLog: true}) }
		sweep, sparse, isSparse := logged(byRows), logged(bySparse), logged(cheapest).useSparse()
		run("sweep", c[1], c[0], !isSparse, func() *Grid { return sweep })
		run("sparse", c[1], c[0], isSparse, func() *Grid { return sparse })
	}
	for _, c := range [][2]int{{500, 1e3}, {3e4, 1e3}, {25e4, 1e3}, {25e4, 2e3}, {25e4, 4e3}, {25e5, 4e3}} {
		patches := randomPatches(c[1], c[0], c[1])
		folds := c[0] > square(c[1], nil, byRows, Options{}).foldAbove
		run("log", c[1], c[0], !folds, func() *Grid { return square(c[1], patches, byRows, Options{KeepLog: true}) })
		run("dense", c[1], c[0], folds, func() *Grid {
			g := square(c[1], nil, byRows, Options{})
			g.fold()
			_, _ = g.Add(patches)
			return g
		})
	}
}

// BenchmarkSums times both sides of useOverlaps.
func BenchmarkSums(b *testing.B) {
	for _, c := range [][2]int{{5e4, 1e3}, {5e4, 4e3}, {5e4, 1e6}, {1e3, 4e3}} {
		k, side := c[0], c[1]
		for _, q := range []int{1, 8, 64, 512} {
			regions, options := randomPatches(side, q, side), Options{SumsOften: true}
			isChosen := square(side, randomPatches(side, k, side), cheapest, options).useOverlaps(regions)
			others := map[bool]choice{false: byRows, true: bySparse}[side*side > 128*k]
			for _, way := range []choice{byOverlaps, others} {
				g := square(side, randomPatches(side, k, side), way, options)
				b.Run(fmt.Sprintf("k=%d/side=%d/q=%d/overlaps=%v", k, side, q, way == byOverlaps), func(b *testing.B) {
					for b.Loop() {
						if _, err := g.Sums(b.Context(), regions); err != nil {
							b.Fatal(err)
						}
					}
					b.ReportMetric(map[bool]float64{true: 1}[isChosen == (way == byOverlaps)], "chosen")
				})
			}
		}
	}
}
