package cover

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/boxes"
)

// oracle follows the definition, in rationals.
func oracle(r Rules, by Rule, a axis, shape boxes.Shape, position, second int64) (first, end int, covers bool) {
	rat := func(v int64) *big.Rat { return big.NewRat(v, 1) }
	add := func(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }
	from, to := rat(position), rat(second)
	switch {
	case shape == boxes.CornerSize:
		to = add(from, to)
	case shape == boxes.CentreSize:
		from, to = add(from, big.NewRat(second, -2)), add(from, big.NewRat(second, 2))
	case r.Inclusive:
		to = add(to, rat(boxes.Unit))
	}
	for _, edge := range []*big.Rat{from, to} {
		edge.Sub(edge, add(rat(r.Origin*boxes.Unit), rat(a.near))).Mul(edge, big.NewRat(int64(a.cells), a.far-a.near))
	}
	if from.Cmp(to) > 0 {
		from, to = to, from
	}
	floor := func(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }
	ceil := func(x *big.Rat) *big.Int { return new(big.Int).Neg(floor(new(big.Rat).Neg(x))) }
	lo, hi := ceil(add(from, big.NewRat(-1, 2))), ceil(add(to, big.NewRat(-1, 2)))
	if by == ByTouch {
		lo, hi = floor(from), ceil(to)
	}
	Clamp := func(n *big.Int) int {
		if n.CmpAbs(big.NewInt(remotest)) > 0 {
			return n.Sign() * remotest
		}
		return int(n.Int64())
	}
	isTooSmall := by == ByCentresOrMiddle && lo.Cmp(hi) == 0 && from.Cmp(to) != 0
	if by == AtMiddle || by == AtEnd || isTooSmall {
		cell := Clamp(floor(new(big.Rat).Mul(add(from, to), big.NewRat(1, 2))))
		if by == AtEnd {
			cell = Clamp(new(big.Int).Sub(ceil(to), big.NewInt(1)))
		}
		return cell - r.Radius, cell + r.Radius + 1, true
	}
	return Clamp(lo), Clamp(hi), from.Cmp(to) != 0 && lo.Cmp(hi) != 0
}

func TestCoverAgreesWithBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			// Multiples of a coarse step land exactly on borders and centres.
			step := rapid.SampledFrom([]int64{1, boxes.Unit / 4, boxes.Unit, 1 << 44, 1 << 54, 1 << 57}).Draw(t, "step")
			coordinate := rapid.Map(rapid.Int64Range(-31, 31), func(n int64) int64 { return n * step })
			anywhere := rapid.OneOf(coordinate, coordinate, coordinate, rapid.Int64())
			shape, by := boxes.Shape(rapid.IntRange(0, 2).Draw(t, "shape")), Rule(rapid.IntRange(0, int(AtEnd)).Draw(t, "Rule"))
			r := Rules{Counting: boxes.Counting{Origin: rapid.Int64Range(0, 1).Draw(t, "origin")}, Radius: rapid.IntRange(0, 3).Draw(t, "radius")}
			r.Inclusive = shape == boxes.Corners && rapid.Bool().Draw(t, "inclusive")
			a := axis{coordinate.Draw(t, "near"), coordinate.Draw(t, "far"), rapid.SampledFrom([]int{1, 2, 3, 10, 512, 1 << 30}).Draw(t, "cells")}
			position, second := anywhere.Draw(t, "position"), anywhere.Draw(t, "second")
			if shape == boxes.Corners {
				position, second = min(position, second), max(position, second)
			} else {
				second &= math.MaxInt64
			}
			if a.near == a.far {
				a = UnitFrame[0]
			}
			wantFirst, wantEnd, wantCovers := oracle(r, by, a, shape, position, second)
			for i, cover := range []func(Rule, *axis, boxes.Shape, int64, int64) (int, int, bool){r.cover, r.coverWide} {
				if first, end, covers := cover(by, &a, shape, position, second); first != wantFirst || end != wantEnd || covers != wantCovers {
					t.Fatalf("path %d: %d, %d, %v; want %d, %d, %v", i, first, end, covers, wantFirst, wantEnd, wantCovers)
				}
			}
		}
	})
}

func TestDefaultGridKeepsProportions(t *testing.T) {
	for text, want := range map[string][2]int{"-180,90,180,-90": {256, 512}, "0,0,1,3": {512, 171}, "0,0,9e9,0.001": {1, 512}} {
		e, err := ParseExtent(text)
		if grid := e.DefaultGrid(); err != nil || [2]int{grid.Rows(), grid.Cols()} != want {
			t.Errorf("%s: %v, %v", text, grid, err)
		}
	}
	for _, text := range []string{"0,0,1", "0,0,0,1", "0,0,1,x", "-9e9,0,9e9,1"} {
		if _, err := ParseExtent(text); err == nil {
			t.Errorf("%s was taken", text)
		}
	}
}
