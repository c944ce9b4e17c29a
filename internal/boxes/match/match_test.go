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
	if !truth.IsCrowd {
		whole.Add(whole, area(a)).Sub(whole, common)
	}
	return common.Quo(common, whole)
}

func plainLoop(truth, predictions []Box, least Share) Pairs {
	pairs := Pairs{slices.Repeat([]int{Unmatched}, len(truth)), slices.Repeat([]bool{true}, len(predictions))}
	var order []int
	for p := range predictions {
		order = append(order, p)
	}
	sort.SliceStable(order, func(i, j int) bool { return predictions[order[i]].Score > predictions[order[j]].Score })
	for round := range 2 {
		for _, p := range order {
			best, greatest := Unmatched, big.NewRat(int64(least), int64(Whole))
			inCrowd := false
			for t, box := range truth {
				isOwn, share := box.Label == predictions[p].Label, overlap(box, predictions[p])
				if box.IsCrowd {
					inCrowd = inCrowd || (isOwn && share.Cmp(big.NewRat(int64(least), int64(Whole))) >= 0)
				} else if pairs.PredictionOf[t] == Unmatched && (isOwn || round == 1) && share.Cmp(greatest) >= 0 {
					best, greatest = t, share
				}
			}
			if pairs.IsExtra[p] && best != Unmatched {
				pairs.PredictionOf[best] = p
			}
			pairs.IsExtra[p] = pairs.IsExtra[p] && best == Unmatched && !inCrowd
		}
	}
	return pairs
}

// Boxes on a coarse grid tie often. On a vast one, a step of 1 makes differences that no float shows.
func TestBoxesAgreeWithAPlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unit := rapid.SampledFrom([]int64{1, 1 << 58}).Draw(t, "unit")
		box := rapid.Custom(func(t *rapid.T) (b Box) {
			for side := range 2 {
				b.Edges[side] = rapid.Int64Range(-1, 1).Draw(t, "near") * unit
				b.Edges[side+2] = b.Edges[side] + rapid.Int64Range(0, 3).Draw(t, "size")*unit + rapid.Int64Range(0, 1).Draw(t, "step")
			}
			b.Label, b.Score = rapid.Int32Range(0, 1).Draw(t, "label"), rapid.Int64Range(0, 2).Draw(t, "score")
			b.IsCrowd = rapid.IntRange(0, 5).Draw(t, "crowd") == 5
			return b
		})
		truth, predictions := rapid.SliceOfN(box, 0, 30).Draw(t, "truth"), rapid.SliceOfN(box, 0, 30).Draw(t, "predictions")
		for _, least := range []Share{0, Whole / 4, Whole / 2, Whole} {
			got, want := Boxes(truth, predictions, least), plainLoop(truth, predictions, least)
			if !slices.Equal(got.PredictionOf, want.PredictionOf) || !slices.Equal(got.IsExtra, want.IsExtra) {
				t.Fatalf("at %d got %v, want %v", least, got, want)
			}
		}
	})
}

func TestTheThresholdIsExact(t *testing.T) {
	const half = 1 << 59
	truth := []Box{{Edges: Edges{0, 0, 2 * half, 3}}}
	for width, isFound := range map[int64]bool{half - 1: false, half: true} {
		predictions := []Box{{Edges: Edges{0, 0, width, 3}}}
		if got := Boxes(truth, predictions, Whole/2); got.IsExtra[0] == isFound || (Surest(&truth[0], predictions, Whole/2) == 0) != isFound {
			t.Errorf("a width of %d gave %v", width, got)
		}
	}
}
