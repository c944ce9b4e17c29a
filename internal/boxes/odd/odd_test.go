package odd

import (
	"cmp"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/load"
)

type box struct {
	label, line    int
	cells          geom.Rect
	crowd, oddness *big.Rat
}

// byPairs ranks with no grid: a box's cells together hold the areas that it shares with each box of its label.
func byPairs(boxes []box) []box {
	crowds := map[int][]*big.Rat{}
	for i, b := range boxes {
		shared := new(big.Int)
		for _, other := range boxes {
			if both := b.cells.Intersect(other.cells); other.label == b.label && !both.Empty() {
				shared.Add(shared, big.NewInt(int64(both.Cells())))
			}
		}
		boxes[i].crowd = new(big.Rat).SetFrac(shared, big.NewInt(int64(b.cells.Cells())))
		crowds[b.label] = append(crowds[b.label], boxes[i].crowd)
	}
	for i, b := range boxes {
		sorted := slices.SortedFunc(slices.Values(crowds[b.label]), (*big.Rat).Cmp)
		boxes[i].oddness = new(big.Rat).Quo(sorted[(len(sorted)-1)/2], b.crowd)
	}
	slices.SortStableFunc(boxes, func(a, b box) int { return b.oddness.Cmp(a.oddness) })
	return boxes
}

func TestOddestAgreesWithAPlainLoop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "boxes.csv")
	rapid.Check(t, func(t *rapid.T) {
		draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		// On a vast grid, crowds differ by less than a float can tell.
		unit := rapid.SampledFrom([]int{1, 1 << 27}).Draw(t, "unit")
		grid := geom.Rect{Bottom: 6 * unit, Right: 7 * unit}
		region := geom.Rect{Bottom: draw(1, 6) * unit, Right: draw(1, 7) * unit}
		text := "label,x,y,w,h\n"
		var boxes []box
		for i := range rapid.SampledFrom([]int{0, 1, 4, 40}).Draw(t, "boxes") {
			label, x, y, w, h := draw(0, 2), draw(-1, 7)*unit, draw(0, 5)*unit+draw(0, 1), draw(0, 4)*unit, draw(1, 4)*unit+draw(0, 1)
			text += fmt.Sprintf("%d,%d,%d,%d,%d\n", label, x, y, w, h)
			if cells := (geom.Rect{Top: y, Left: x, Bottom: y + h, Right: x + w}).Intersect(grid); !cells.Empty() {
				boxes = append(boxes, box{label: label, line: i + 2, cells: cells})
			}
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		var want, got []string
		n := draw(1, 50)
		for _, b := range byPairs(boxes) {
			if oddness, _ := b.oddness.Float64(); !b.cells.Intersect(region).Empty() && len(want) < n {
				want = append(want, fmt.Sprint(b.line, oddness))
			}
		}

		var ranking Ranking
		r := load.Request{Paths: []string{path}, Size: grid, Stage: func(string) {}}
		r.Read.Config, r.Place.Note = source.Config{Note: func(error) {}}, func(error) {}
		r.Place.Listing = &place.Listing{AllOnGrid: true, Region: new(cover.ExtentOf(region)), Take: ranking.Add}
		if err := r.List(func(*load.Result) error { return nil }); err != nil {
			t.Fatal(err)
		}
		oddest, err := ranking.Oddest(t.Context(), grid, n, draw(1, 3))
		for _, ranked := range oddest {
			got = append(got, fmt.Sprint(ranked.Entry.Line, ranked.Oddness()))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s\ngot  %q, %v\nwant %q", text, got, err, want)
		}
	})
}

func TestEntriesKeepTheirOrderAcrossPages(t *testing.T) {
	var ranking Ranking
	for line := range 2*pageSize + 1 {
		_ = ranking.Add([]place.Entry{{Line: line}})
	}
	for i, index := range *ranking.byLabel[""] {
		if ranking.entry(index).Line != i {
			t.Fatalf("entry %d is %v", i, ranking.entry(index))
		}
	}
}

func TestCrowdsThatFloatsCannotTellApart(t *testing.T) {
	for _, cells := range []int{1 << 45, 1 << 60} {
		crowds := []crowd{{wide.Of(int64(3*cells + 1)), cells}, {wide.Of(3), 1}, {wide.Of(int64(3*cells - 1)), cells}, {wide.Of(6), 2}}
		var order []int
		for _, key := range sortByCrowd(len(crowds), func(box int) crowd { return crowds[box] }) {
			order = append(order, key.box)
		}
		if !slices.Equal(order, []int{2, 1, 3, 0}) {
			t.Errorf("with %d cells the order is %v", cells, order)
		}
	}
}

func TestOddnessesThatFloatsCannotTellApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Each crowd is a hair from 1 or 2, on both sides of the sizes at which big numbers take over.
		drawCrowd := func() crowd {
			cells := 1<<rapid.SampledFrom([]int{1, 25, 26, 45, 52, 60}).Draw(t, "bits") + rapid.IntRange(0, 2).Draw(t, "")
			sum := cells*rapid.IntRange(1, 2).Draw(t, "") + rapid.IntRange(0, 2).Draw(t, "")
			return crowd{wide.Of(int64(sum)), cells}
		}
		var ranked []Ranked
		var exact []*big.Rat
		for index := range 12 {
			usual, own := drawCrowd(), drawCrowd()
			ranked = append(ranked, Ranked{index: index, oddness: divide(new(usual.reduced()), own.reduced())})
			exact = append(exact, new(big.Rat).Quo(usual.exact(), own.exact()))
		}
		for i, a := range ranked {
			if want, _ := exact[i].Float64(); a.Oddness() != want {
				t.Fatalf("%v is given as %v", exact[i], a.Oddness())
			}
			for j, b := range ranked {
				if got, want := oddestFirst(a, b), cmp.Or(exact[j].Cmp(exact[i]), i-j); got != want {
					t.Fatalf("%v against %v gives %d, want %d", exact[i], exact[j], got, want)
				}
			}
		}
	})
}
