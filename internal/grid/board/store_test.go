package board

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestStoreGivesBackItsRowsFromAnywhere(t *testing.T) {
	defer func(limit int) { spillBytes = limit }(spillBytes)
	rapid.Check(t, func(t *rapid.T) {
		spillBytes = rapid.SampledFrom([]int{0, 100, 1 << 20}).Draw(t, "spill")
		cols := rapid.IntRange(1, 9).Draw(t, "cols")
		store := new(Store)
		defer store.Close()
		var all []int64
		for range rapid.IntRange(1, 12).Draw(t, "appends") {
			n, limit := cols*rapid.IntRange(1, 5).Draw(t, "rows"), rapid.SampledFrom([]int64{9, 9, 1 << 31, 1 << 60}).Draw(t, "limit")
			cells := rapid.SliceOfN(rapid.Int64Range(-limit, limit), n, n).Draw(t, "cells")
			all = append(all, cells...)
			for piece := range slices.Chunk(cells, rapid.IntRange(1, n).Draw(t, "piece")) {
				if err := store.Append(CellsOf(piece)); err != nil {
					t.Fatal(err)
				}
			}
		}
		if err := store.Finish(cols); err != nil {
			t.Fatal(err)
		}
		rows, _ := store.Size()
		if want := max(slices.Max(all), -slices.Min(all)); rows*cols != len(all) || store.Magnitude() != uint64(want) {
			t.Fatalf("%d rows of magnitude %d", rows, store.Magnitude())
		}
		first := rapid.IntRange(0, rows-1).Draw(t, "first")
		next := store.From(first)
		for want := range slices.Chunk(all[first*cols:], cols) {
			if got, err := next(); err != nil || !slices.Equal(As(got, new([]int64)), want) {
				t.Fatalf("got %v, %v; want %v", got, err, want)
			}
		}
	})
}
