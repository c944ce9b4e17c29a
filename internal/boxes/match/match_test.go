package match

import (
	"math/big"
	"slices"
	"sort"
	"testing"

	"pgregory.net/rapid"
)

func area(e Edges) *big.Rat {
	return new(big.Rat).Mul(big.NewRat(max(0, e[2]-e[0]), 1), big.NewRat(max(0, e[3]-e[1]), 1))
}

// overlap is the IoU, or for a crowd the share of the prediction that lies in it.
func overlap(truth, prediction Box) *big.Rat {
	a, b := truth.Edges, prediction.Edges
	common, whole := area(Edges{max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])}), area(b)
	if common.Sign() == 0 {
		return common
	}
	if truth.Kind != Crowd {
		whole.Add(whole, area(a)).Sub(whole, common)
	}
	return common.Quo(common, whole)
}

func byScore(predictions []Box) (order []int) {
	for p := range predictions {
		order = append(order, p)
	}
	sort.SliceStable(order, func(i, j int) bool { return predictions[order[i]].Score > predictions[order[j]].Score })
	return order
}

func plainLoop(truth, predictions []Box, least Share) Pairs {
	pairs := Pairs{slices.Repeat([]int{Unmatched}, len(truth)), make([]Fate, len(predictions))}
	threshold := big.NewRat(int64(least), int64(Whole))
	for round := range 2 {
		for _, p := range byScore(predictions) {
			if pairs.FateOf[p] != Extra {
				continue
			}
			best, greatest := Unmatched, threshold
			for t, box := range truth {
				isOwn, share := box.Label == predictions[p].Label, overlap(box, predictions[p])
				mayTake := isOwn || (round == 1 && box.Kind != Crowd)
				if box.Kind != Counted && mayTake && share.Cmp(threshold) >= 0 {
					pairs.FateOf[p] = Dropped
				}
				if box.Kind == Counted && mayTake && pairs.PredictionOf[t] == Unmatched && share.Cmp(greatest) >= 0 {
					best, greatest = t, share
				}
			}
			if best != Unmatched {
				pairs.PredictionOf[best], pairs.FateOf[p] = p, Matched
			}
		}
	}
	return pairs
}

func plainSurest(truth, predictions []Box, least Share) (surest []int) {
	order := append(byScore(predictions), Unmatched)
	for _, box := range truth {
		surest = append(surest, order[slices.IndexFunc(order, func(p int) bool {
			if p == Unmatched {
				return true
			}
			share := overlap(box, predictions[p])
			return box.Kind != Crowd && share.Sign() > 0 && share.Cmp(big.NewRat(int64(least), int64(Whole))) >= 0
		})])
	}
	return surest
}

// Boxes on a coarse grid tie often. On a vast grid, a step of 1 makes differences that no float shows.
func TestMatchingAgreesWithAPlainLoop(t *testing.T) {
	var m Matcher
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]int64{1, 3, 1 << 56}).Draw(t, "unit")
		spread := rapid.SampledFrom([]int64{1, 12}).Draw(t, "spread")
		kinds := rapid.SampledFrom([][]Kind{{Counted}, {Counted, Counted, Counted, Ignored, Crowd}}).Draw(t, "kinds")
		box := rapid.Custom(func(t *rapid.T) (b Box) {
			for side := range 2 {
				b.Edges[side] = rapid.Int64Range(-spread, spread).Draw(t, "near") * unit
				b.Edges[side+2] = b.Edges[side] + rapid.Int64Range(0, 2+spread).Draw(t, "size")*unit + rapid.Int64Range(0, 1).Draw(t, "step")
			}
			b.Label, b.Score = rapid.Int32Range(0, 1).Draw(t, "label"), rapid.Int64Range(0, 2).Draw(t, "score")
			b.Kind = rapid.SampledFrom(kinds).Draw(t, "kind")
			return b
		})
		count := rapid.SampledFrom([]int{0, 3, boxesPerLeaf, boxesPerLeaf + 1, 5 * boxesPerLeaf}).Draw(t, "count")
		truth, predictions := rapid.SliceOfN(box, count, count).Draw(t, "truth"), rapid.SliceOfN(box, 0, 30).Draw(t, "predictions")
		for _, least := range []Share{0, 1, Whole / 4, Whole / 2, Whole} {
			got, want := m.Match(truth, predictions, least), plainLoop(truth, predictions, least)
			if !slices.Equal(got.PredictionOf, want.PredictionOf) || !slices.Equal(got.FateOf, want.FateOf) {
				t.Fatalf("at %d got %v, want %v", least, got, want)
			}
			if got, want := m.Surest(truth, predictions, least), plainSurest(truth, predictions, least); !slices.Equal(got, want) {
				t.Fatalf("at %d the surest are %v, want %v", least, got, want)
			}
		}
	})
}

func TestTheThresholdIsExact(t *testing.T) {
	const half = 1 << 59
	var m Matcher
	for _, copies := range []int{1, boxesPerLeaf + 1} {
		truth := slices.Repeat([]Box{{Edges: Edges{0, 0, 2 * half, 3}}}, copies)
		for width, want := range map[int64]Fate{half - 1: Extra, half: Matched} {
			if got := m.Match(truth, []Box{{Edges: Edges{0, 0, width, 3}}}, Whole/2); got.FateOf[0] != want {
				t.Errorf("a width of %d gave %v", width, got)
			}
		}
	}
}

func TestOnlyNearBoxesAreLookedAt(t *testing.T) {
	var scattered, strips []Box
	for i := range int64(10_000) {
		scattered = append(scattered, Box{Edges: Edges{i % 100 * 20, i / 100 * 20, i%100*20 + 15, i/100*20 + 15}})
		strips = append(strips, Box{Edges: Edges{0, i, 10_000, i + 1}})
	}
	var x index
	for name, c := range map[string]struct {
		truth      []Box
		prediction Edges
	}{
		"scattered boxes":                   {scattered, scattered[5050].Edges},
		"a prediction around all the boxes": {scattered, Edges{0, 0, 900, 900}},
		"strips that all cross it":          {strips, Edges{50, 0, 51, 10_000}},
	} {
		x.build(c.truth)
		if n := len(x.near(&c.prediction, Whole*9/10)); n > 4*boxesPerLeaf {
			t.Errorf("%s: %d boxes are near", name, n)
		}
	}
}

func TestProductsAgreeWithBigIntegers(t *testing.T) {
	whole := func(words ...uint64) *big.Int {
		n := new(big.Int)
		for _, word := range words {
			n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(word))
		}
		return n
	}
	rapid.Check(t, func(t *rapid.T) {
		factor := rapid.Custom(func(t *rapid.T) uint128 {
			return uint128{rapid.Uint64Max(1<<63-1).Draw(t, "high"), rapid.Uint64().Draw(t, "low")}
		})
		a, b := factor.Draw(t, "a"), factor.Draw(t, "b")
		got, want := a.times(b), new(big.Int).Mul(whole(a[:]...), whole(b[:]...))
		if whole(got[:]...).Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
