package odd

import (
	"math/big"

	"github.com/rectsum/rectsum/internal/base/wide"
)

// quotient is an oddness: usual / own.
type quotient struct {
	usual *crowd // which all the boxes of a label share
	own   crowd
	rough float64
}

func divide(usual *crowd, own crowd) quotient {
	return quotient{usual, own, usual.rough() / own.rough()}
}

func (q *quotient) exact() *big.Rat {
	above := new(big.Int).Mul(q.usual.sum.Big(), big.NewInt(int64(q.own.cells)))
	below := new(big.Int).Mul(q.own.sum.Big(), big.NewInt(int64(q.usual.cells)))
	return new(big.Rat).SetFrac(above, below)
}

// small returns the quotient as two integers, if floats hold both exactly.
func (q *quotient) small() (above, below float64, isSmall bool) {
	above = q.usual.sum.Float() * float64(q.own.cells)
	below = q.own.sum.Float() * float64(q.usual.cells)
	return above, below, max(above, below) < fitsInFloat
}

func (q *quotient) nearest() float64 {
	if above, below, isSmall := q.small(); isSmall {
		return above / below // a division is rounded to the nearest
	}
	nearest, _ := q.exact().Float64()
	return nearest
}

// compare is exact. Ties are common, as lone boxes all have a crowd of 1, so most take no big numbers.
func (q *quotient) compare(other *quotient) int {
	if order, isSure := compareRoughly(q.rough, other.rough); isSure {
		return order
	}
	if q.own == other.own && *q.usual == *other.usual {
		return 0
	}
	above, below, isSmall := q.small()
	otherAbove, otherBelow, isOtherSmall := other.small()
	if !isSmall || !isOtherSmall {
		return q.exact().Cmp(other.exact())
	}
	return compareExactly(crowd{wide.Of(int64(above)), int(below)}, crowd{wide.Of(int64(otherAbove)), int(otherBelow)})
}
