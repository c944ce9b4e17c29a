// Package wide is the 128-bit arithmetic that sums of cells and exact scaling
// need, without the allocations of math/big.
package wide

import (
	"math/big"
	"math/bits"
	"strconv"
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

// Div returns the floor of a/d.
func (a Int) Div(d uint64) Int {
	// For a negative a, ^a is -a-1, which is not negative and mirrors the floor.
	sign := uint64(a.hi >> 63)
	hi, upper := uint64(a.hi)^sign, uint64(0)
	if hi >= d {
		upper, hi = hi/d, hi%d
	}
	lower, _ := bits.Div64(hi, a.lo^sign, d)
	return Int{int64(upper ^ sign), lower ^ sign}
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

// Append writes a in decimal.
func (a Int) Append(text []byte) []byte {
	if a == Of(int64(a.lo)) {
		return strconv.AppendInt(text, int64(a.lo), 10)
	}
	if a.hi < 0 {
		text, a = append(text, '-'), Int{}.Sub(a)
	}
	const unit = 1e19 // the magnitude is at most 2¹²⁷, so its quotient fits
	upper, lower := bits.Div64(uint64(a.hi), a.lo, unit)
	var room [20]byte
	digits := strconv.AppendUint(room[:0], lower, 10)
	if upper > 0 {
		text = strconv.AppendUint(text, upper, 10)
		text = append(text, "0000000000000000000"[len(digits):]...)
	}
	return append(text, digits...)
}

func (a Int) Big() *big.Int {
	n := big.NewInt(a.hi)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(a.lo))
}
