package match

import (
	"cmp"
	"math"
	"math/big"
)

// MaxEdge bounds Edges on either side, so that their differences fit.
const MaxEdge = 1 << 61

// Edges is left, top, right and bottom, with the far ones not before the near.
type Edges [4]int64

// Share is a number from 0 to 1, in billionths.
type Share int64

// Whole is the Share 1.
const Whole Share = 1_000_000_000

func (e *Edges) meets(other *Edges) bool {
	return e[0] < other[2] && other[0] < e[2] && e[1] < other[3] && other[1] < e[3]
}

// sides is a width and a height.
type sides [2]int64

func (e *Edges) sides() sides { return sides{e[2] - e[0], e[3] - e[1]} }

func commonSides(a, b *Edges) sides {
	return sides{max(0, min(a[2], b[2])-max(a[0], b[0])), max(0, min(a[3], b[3])-max(a[1], b[1]))}
}

func (s sides) area() float64       { return float64(s[0]) * float64(s[1]) }
func (s sides) exactArea() *big.Int { return new(big.Int).Mul(big.NewInt(s[0]), big.NewInt(s[1])) }

// ratio is common ÷ (a + b − common) in areas, or 0 if nothing is common. Its rough value settles nearly every comparison.
type ratio struct {
	common, a, b sides
	rough        float64
}

// roughness is far more than the relative error of that.
const roughness = 1e-12

func newRatio(common, a, b sides) ratio {
	r := ratio{common: common, a: a, b: b}
	if area := common.area(); area > 0 {
		r.rough = area / (a.area() + b.area() - area)
	}
	return r
}

func iouOf(a, b *Edges) ratio { return newRatio(commonSides(a, b), a.sides(), b.sides()) }

// shareIn returns how much of a box lies in another.
func shareIn(box, other *Edges) ratio {
	common := commonSides(box, other)
	return newRatio(common, box.sides(), common)
}

// IoU returns the area that two boxes share, over that which they cover.
func IoU(a, b *Edges) float64 { return iouOf(a, b).rough }

func isClose(a, b float64) bool { return math.Abs(a-b) < roughness*a }

func (r *ratio) exact() *big.Rat {
	common, union := r.common.exactArea(), r.a.exactArea()
	return new(big.Rat).SetFrac(common, union.Add(union, r.b.exactArea()).Sub(union, common))
}

func (r *ratio) compare(other *ratio) int {
	if !isClose(r.rough, other.rough) || *r == *other {
		return cmp.Compare(r.rough, other.rough)
	}
	return r.exact().Cmp(other.exact())
}

func (r ratio) isAtLeast(least Share) bool {
	if rough := float64(least) / float64(Whole); !isClose(r.rough, rough) {
		return r.rough >= rough
	}
	return r.exact().Cmp(big.NewRat(int64(least), int64(Whole))) >= 0
}
