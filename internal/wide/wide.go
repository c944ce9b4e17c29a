// Package wide is the 128-bit arithmetic that sums of cells and exact scaling
// need, without the allocations of math/big.
package wide

import (
	"math/big"
	"math/bits"
)

// Int is a signed 128-bit integer. Its arithmetic wraps, like int64's.
type Int struct {
	hi int64
	lo uint64
}

// Of returns v as an Int.
func Of(v int64) Int { return Int{v >> 63, uint64(v)} }

func (a Int) Add(b Int) Int {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return Int{a.hi + b.hi + int64(carry), lo}
}

func (a Int) Sub(b Int) Int {
	lo, borrow := bits.Sub64(a.lo, b.lo, 0)
	return Int{a.hi - b.hi - int64(borrow), lo}
}

func (a Int) Mul(n uint64) Int {
	hi, lo := bits.Mul64(a.lo, n)
	return Int{a.hi*int64(n) + int64(hi), lo}
}

func (a Int) Less(b Int) bool { return a.Sub(b).hi < 0 }

// DivMod returns the floor of a/d and the remainder, which is never negative.
func (a Int) DivMod(d uint64) (Int, uint64) {
	switch {
	case a.hi < 0:
		// ^a is -a-1, which is not negative and mirrors the floor.
		q, r := Int{^a.hi, ^a.lo}.DivMod(d)
		return Int{^q.hi, ^q.lo}, d - 1 - r
	case uint64(a.hi) < d:
		lo, r := bits.Div64(uint64(a.hi), a.lo, d)
		return Int{0, lo}, r
	}
	lo, r := bits.Div64(uint64(a.hi)%d, a.lo, d)
	return Int{int64(uint64(a.hi) / d), lo}, r
}

// Clamp returns the value nearest to a in [-limit, limit].
func (a Int) Clamp(limit int64) int64 {
	switch {
	case a == Of(int64(a.lo)):
		return max(-limit, min(limit, int64(a.lo)))
	case a.hi < 0:
		return -limit
	}
	return limit
}

// Float returns a, rounded.
func (a Int) Float() float64 {
	if a == Of(int64(a.lo)) {
		return float64(int64(a.lo))
	}
	return float64(a.hi)*(1<<64) + float64(a.lo)
}

func (a Int) Big() *big.Int {
	n := big.NewInt(a.hi)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(a.lo))
}
