package decimal

import (
	"slices"
	"strconv"
)

// Scale is how the values of a grid are held: as multiples of 10^-Places. The
// zero Scale is for whole numbers and refuses fractions.
type Scale struct {
	Places   int
	Rounding Rounding
}

// ToPlaces returns the Scale that rounds to so many places.
func ToPlaces(places int) Scale { return Scale{places, Nearest} }

// One returns the value 1.
func (s Scale) One() int64 { return powers[s.Places] }

// Parse reads a value.
func (s Scale) Parse(text []byte) (int64, error) {
	v, err := Parse(text, s.Places, s.Rounding)
	if err == ErrFraction {
		err = ErrNeedsPlaces
	}
	return v, err
}

// Append writes v with all of its places.
func (s Scale) Append(text []byte, v int64) []byte {
	start := len(text)
	return s.Point(strconv.AppendInt(text, v, 10), start)
}

// Point turns the integer at text[start:] into a value, by putting in the point.
func (s Scale) Point(text []byte, start int) []byte {
	if s.Places == 0 {
		return text
	}
	if text[start] == '-' {
		start++
	}
	for len(text)-start <= s.Places {
		text = slices.Insert(text, start, '0')
	}
	return slices.Insert(text, len(text)-s.Places, '.')
}

// Grouped writes a count for people, with commas between its thousands.
func Grouped(n int64) string { return GroupDigits(strconv.FormatInt(n, 10)) }

// GroupDigits is Grouped for a count that is already in digits.
func GroupDigits(digits string) string {
	text := []byte(digits)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = slices.Insert(text, i, ',')
	}
	return string(text)
}

// Float returns the float nearest to the value v.
func (s Scale) Float(v int64) float64 {
	if -1<<53 <= v && v <= 1<<53 {
		return float64(v) / float64(s.One())
	}
	f, _ := strconv.ParseFloat(string(s.Append(nil, v)), 64) // converting v first would round twice
	return f
}
