// Package decimal reads and writes numbers as whole multiples of a power of ten.
// No float is involved, so 0.29 is exactly 29 hundredths.
package decimal

import (
	"bytes"
	"errors"
	"math"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/remedy"
)

// These errors finish a sentence that starts with the text that was read.
var (
	ErrSyntax   = errors.New("is not a number")
	ErrRange    = errors.New("is too large: it would overflow 64 bits")
	ErrFraction = errors.New("is not a whole number")
	// ErrNeedsPlaces is ErrFraction for a value, which another Scale would allow. Its row is not bad.
	ErrNeedsPlaces = remedy.NeverSkip.For(remedy.AllowDecimals.For(ErrFraction))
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
	if v, ok := parseShort(text, places, rounding); ok {
		return v, nil
	}
	return parseAny(text, places, rounding)
}

// parseShort is the fast twin of parseAny, for a number with one to nine digits
// before the point and no exponent.
func parseShort(text []byte, places int, rounding Rounding) (v int64, ok bool) {
	sign := int64(1)
	if len(text) > 1 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	i := 0
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		v = 10*v + int64(text[i]-'0')
	}
	isWholeRead := i == len(text) || text[i] == '.'
	if i == 0 || i > 9 || !isWholeRead {
		return 0, false
	}
	fraction := text[min(i+1, len(text)):]
	kept := min(len(fraction), places)
	for _, c := range fraction[:kept] {
		if c-'0' > 9 {
			return 0, false
		}
		v = 10*v + int64(c-'0')
	}
	if kept < len(fraction) {
		dropped, rest := cutDigits(fraction[kept:])
		if len(rest) > 0 || rounding != Nearest {
			return 0, false
		}
		v += int64(dropped[0]-'0') / 5
	}
	return sign * v * powers[places-kept], true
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
		magnitude = min(shifted, tooLarge) + uint64(digit)
		if carry != 0 {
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
				half = half || (kept == 0 && c >= '5')
				inexact = inexact || c != '0'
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
