package match

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// MaxEdge bounds Edges on either side, so that their differences fit.
const MaxEdge = 1 << 61

// Edges is left, top, right and bottom, with the far edges not before the near edges.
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

func (s sides) area() float64 { return float64(s[0]) * float64(s[1]) }

// ratio is common ÷ (a + b − common) in areas, or 0 if nothing is common. Its rough value settles nearly every comparison.
type ratio struct {
	common, a, b sides
	rough        float64
}

// roughness is far more than the relative error of a rough value.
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

// IoU returns the area that two boxes share, over the area that they cover.
func IoU(a, b *Edges) float64 { return iouOf(a, b).rough }

func isClose(a, b float64) bool { return math.Abs(a-b) < roughness*a }

func (r *ratio) compare(other *ratio) int {
	if !isClose(r.rough, other.rough) || *r == *other {
		return cmp.Compare(r.rough, other.rough)
	}
	return r.exact().compare(other.exact())
}

func (r ratio) isAtLeast(least Share) bool {
	if rough := float64(least) / float64(Whole); !isClose(r.rough, rough) {
		return r.rough >= rough
	}
	return r.exact().compare(fraction{uint128{0, uint64(least)}, uint128{0, uint64(Whole)}}) >= 0
}

// uint128 has its high word first. Unlike a big.Int it is never allocated, which matters where many boxes tie.
type uint128 [2]uint64

func (s sides) exactArea() uint128 {
	high, low := bits.Mul64(uint64(s[0]), uint64(s[1]))
	return uint128{high, low}
}

func (a uint128) plus(b uint128) uint128 {
	low, carry := bits.Add64(a[1], b[1], 0)
	return uint128{a[0] + b[0] + carry, low}
}

func (a uint128) minus(b uint128) uint128 {
	low, borrow := bits.Sub64(a[1], b[1], 0)
	return uint128{a[0] - b[0] - borrow, low}
}

// times returns four words, the highest first. The factors are below 2^127, so the middle terms cannot overflow.
func (a uint128) times(b uint128) [4]uint64 {
	product := func(x, y uint64) uint128 {
		high, low := bits.Mul64(x, y)
		return uint128{high, low}
	}
	low := product(a[1], b[1])
	middle := product(a[0], b[1]).plus(product(a[1], b[0])).plus(uint128{0, low[0]})
	high := product(a[0], b[0]).plus(uint128{0, middle[0]})
	return [4]uint64{high[0], high[1], middle[1], low[1]}
}

type fraction struct{ over, under uint128 }

func (r *ratio) exact() fraction {
	common := r.common.exactArea()
	return fraction{common, r.a.exactArea().plus(r.b.exactArea()).minus(common)}
}

func (f fraction) compare(other fraction) int {
	own, others := f.over.times(other.under), other.over.times(f.under)
	return slices.Compare(own[:], others[:])
}
