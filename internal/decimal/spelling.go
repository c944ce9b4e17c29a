package decimal

import (
	"bytes"
	"errors"
)

// These errors finish a sentence, like those of Parse.
var (
	ErrEmpty       = errors.New("is empty")
	errCommaGroups = errors.New(
		"is ambiguous: the comma may group thousands or be a decimal mark; save the numbers without separators")
	errPointGroups = errors.New(
		"is ambiguous: in a file with semicolons the point may group thousands; save the numbers without separators")
)

// Spelling is what a file is known to mean by the marks in its numbers. A comma is
// a decimal mark, but by default 1,000 is ambiguous.
type Spelling struct {
	CommasAreDecimal bool // so 1,000 is one
	PointsMayGroup   bool // so 1.000 is ambiguous
}

// Parse is the function Parse for numbers as people and spreadsheets write them.
func (s Spelling) Parse(text []byte, places int, rounding Rounding) (int64, error) {
	if v, ok := parseShort(text, places, rounding); ok && !s.PointsMayGroup {
		return v, nil
	}
	text = bytes.TrimSpace(text)
	if rest, found := bytes.CutPrefix(text, []byte("−")); found {
		text = append([]byte("-"), rest...)
	}
	comma := bytes.IndexByte(text, ',')
	switch {
	case len(text) == 0:
		return 0, ErrEmpty
	case s.PointsMayGroup && MayGroup(text, '.'):
		return 0, errPointGroups
	case comma >= 0 && !s.CommasAreDecimal && MayGroup(text, ','):
		return 0, errCommaGroups
	case comma >= 0 && comma < len(text)-1:
		var room [32]byte
		pointed := append(room[:0], text...)
		pointed[comma] = '.'
		return Parse(pointed, places, rounding)
	}
	return Parse(text, places, rounding)
}

// MayGroup reports whether text starts like 1,000 or -25,500,000, with this mark.
func MayGroup(text []byte, mark byte) bool {
	_, text = cutSign(text)
	first, rest := cutDigits(text)
	if len(first) == 0 || len(first) > 3 || first[0] == '0' || len(rest) == 0 || rest[0] != mark {
		return false
	}
	second, rest := cutDigits(rest[1:])
	return len(second) == 3 && (len(rest) == 0 || rest[0] == ',' || rest[0] == '.' || rest[0] == mark)
}

// IsNumber is true even of a number that is ambiguous or too large.
func IsNumber(text []byte) bool {
	_, err := Spelling{}.Parse(text, 0, Nearest)
	return err != ErrSyntax && err != ErrEmpty
}
