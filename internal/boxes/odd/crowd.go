package odd

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/rectsum/rectsum/internal/base/wide"
)

// crowd is the fraction sum / cells.
type crowd struct {
	sum   wide.Int
	cells int
}

func (c crowd) rough() float64  { return c.sum.Float() / float64(c.cells) }
func (c crowd) exact() *big.Rat { return new(big.Rat).SetFrac(c.sum.Big(), big.NewInt(int64(c.cells))) }

// fitsInFloat is the limit below which a float holds every integer.
const fitsInFloat = 1 << 53

// reduced returns the crowd in lowest terms, if its sum is small.
func (c crowd) reduced() crowd {
	sum := c.sum.Clamp(fitsInFloat)
	if sum == fitsInFloat {
		return c
	}
	divisor, rest := int64(c.cells), sum
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return crowd{wide.Of(sum / divisor), c.cells / int(divisor)}
}

// compareRoughly orders two positive floats, unless they are so close that their rounding could decide.
func compareRoughly(a, b float64) (order int, isSure bool) {
	const doubt = 1e-12 // thousands of times what a few roundings come to
	if math.Abs(a-b) <= doubt*a {
		return 0, false
	}
	return cmp.Compare(a, b), true
}

// compareExactly spares the many boxes that tie, such as those that lie alone, the cost of big numbers.
func compareExactly(a, b crowd) int {
	if a.sum.Float() < fitsInFloat && b.sum.Float() < fitsInFloat {
		difference := a.sum.Mul(uint64(b.cells)).Sub(b.sum.Mul(uint64(a.cells)))
		return int(difference.Clamp(1))
	}
	return a.exact().Cmp(b.exact())
}

// sortKey is a box and roughly its crowd, which decides most comparisons.
type sortKey struct {
	crowd float64
	box   int
}

// sortByCrowd returns n boxes, the least crowded first and equals in order.
func sortByCrowd(n int, crowdOf func(box int) crowd) []sortKey {
	keys := make([]sortKey, n)
	for box := range keys {
		keys[box] = sortKey{crowdOf(box).rough(), box}
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		if order, isSure := compareRoughly(a.crowd, b.crowd); isSure {
			return order
		}
		return cmp.Or(compareExactly(crowdOf(a.box), crowdOf(b.box)), a.box-b.box)
	})
	return keys
}
