// Package decimal reads and writes numbers as whole multiples of a power of ten.
// No float is involved, so 0.29 is exactly 29 hundredths.
package decimal

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
)

// These errors finish a sentence that starts with the text that was read.
var (
	ErrSyntax   = errors.New("is not a number")
	ErrRange    = errors.New("is too large: it would overflow 64 bits")
	ErrFraction = errors.New("is not a whole number")
	// ErrNeedsPlaces is ErrFraction for a value, where a flag can allow it.
	ErrNeedsPlaces = errors.New("is not a whole number; --decimals N reads values to N decimal places")
)

// Rounding says what becomes of digits past the last place.
type Rounding int

const (
	Exact   Rounding = iota // they are ErrFraction
	Nearest                 // halves go away from zero
	Up
	Down
)

// MaxPlaces is the most decimal places that anything is read to.
const MaxPlaces = 9

var powers = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// Parse returns text × 10^places. It reads 5, -5., +.5, 5e-3 and the like.
func Parse(text []byte, places int, rounding Rounding) (int64, error) {
	if v, ok := ParseShort(text, places); ok {
		return v, nil
	}
	return parseAny(text, places, rounding)
}

// ParseShort is the quick part of Parse: a number with at most nine digits
// before the point and nothing to round.
func ParseShort(text []byte, places int) (v int64, ok bool) {
	sign := int64(1)
	if len(text) > 1 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	i := 0
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		v = 10*v + int64(text[i]-'0')
	}
	if i == 0 || i > 9 {
		return 0, false
	}
	if i < len(text) {
		if places -= len(text) - i - 1; text[i] != '.' || places < 0 {
			return 0, false
		}
		for _, c := range text[i+1:] {
			if c-'0' > 9 {
				return 0, false
			}
			v = 10*v + int64(c-'0')
		}
	}
	return sign * v * powers[places], true
}

func parseAny(text []byte, places int, rounding Rounding) (int64, error) {
	negative, text := cutSign(text)
	whole, text := cutDigits(text)
	var fraction []byte
	if rest, found := bytes.CutPrefix(text, []byte(".")); found {
		fraction, text = cutDigits(rest)
	}
	exponent, ok := parseExponent(text)
	if !ok || len(whole)+len(fraction) == 0 {
		return 0, ErrSyntax
	}

	const tooLarge = math.MaxInt64 + 2 // past either end, and safe to round up
	var magnitude uint64
	shift := func(digit byte) {
		carry, shifted := bits.Mul64(magnitude, 10)
		if magnitude = min(shifted, tooLarge) + uint64(digit); carry != 0 {
			magnitude = tooLarge
		}
	}
	kept := len(whole) + exponent + places // digits still to come before the cut
	var half, inexact bool
	for _, digits := range [...][]byte{whole, fraction} {
		for _, c := range digits {
			if kept > 0 {
				shift(c - '0')
			} else {
				half, inexact = half || kept == 0 && c >= '5', inexact || c != '0'
			}
			kept--
		}
	}
	for range min(kept, 20) {
		shift(0)
	}
	switch {
	case inexact && rounding == Exact:
		return 0, ErrFraction
	case rounding == Nearest && half, rounding == Up && inexact && !negative, rounding == Down && inexact && negative:
		magnitude++
	}
	switch {
	case negative && magnitude <= -math.MinInt64:
		return -int64(magnitude), nil
	case magnitude <= math.MaxInt64:
		return int64(magnitude), nil
	}
	return 0, ErrRange
}

func parseExponent(text []byte) (exponent int, ok bool) {
	if len(text) == 0 {
		return 0, true
	}
	negative, rest := cutSign(text[1:])
	digits, rest := cutDigits(rest)
	for _, c := range digits {
		exponent = min(10*exponent+int(c-'0'), 1<<30)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, text[0]|0x20 == 'e' && len(digits) > 0 && len(rest) == 0
}

func cutSign(text []byte) (negative bool, rest []byte) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

func cutDigits(text []byte) (digits, rest []byte) {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return text[:n], text[n:]
}
