package decimal

import (
	"bytes"
	"errors"
)

// These errors finish a sentence, like those of Parse.
var (
	ErrEmpty     = errors.New("is empty")
	ErrAmbiguous = errors.New("is ambiguous: its mark may group thousands, or be the decimal one")
)

// Spelling is what a file is known to mean by the marks in its numbers. A comma is
// a decimal mark, but by default 1,000 is ambiguous.
type Spelling struct {
	CommasAreDecimal bool // so 1,000 is one
	PointsMayGroup   bool // so 1.000 is ambiguous
	// Mark, unless it is 0, is stated to be the only decimal one. The other, or a space, groups thousands.
	Mark byte
}

// IsPlain reports whether digits, with a point or without, mean what the function Parse reads.
func (s Spelling) IsPlain(text []byte) bool {
	mayBeGrouped := s.PointsMayGroup && len(text) > 4 && text[len(text)-4] == '.'
	return !mayBeGrouped && s.Mark != ','
}

// Parse is the function Parse for numbers as people and spreadsheets write them.
func (s Spelling) Parse(text []byte, places int, rounding Rounding) (int64, error) {
	if v, ok := parseShort(text, places, rounding); ok && s.IsPlain(text) {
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
	case s.Mark != 0:
		return Parse(ungroup(text, s.Mark), places, rounding)
	case s.PointsMayGroup && MayGroup(text, '.'):
		return 0, ErrAmbiguous
	case comma >= 0 && !s.CommasAreDecimal && MayGroup(text, ','):
		return 0, ErrAmbiguous
	case comma >= 0 && comma < len(text)-1:
		var room [32]byte
		pointed := append(room[:0], text...)
		pointed[comma] = '.'
		return Parse(pointed, places, rounding)
	}
	return Parse(text, places, rounding)
}

// ungroup returns a number as Parse reads it, or nil if a mark stands where it groups no thousands.
func ungroup(text []byte, decimalMark byte) []byte {
	groupMark := string('.' + ',' - decimalMark)
	_, unsigned := cutSign(text)
	first, rest := cutDigits(unsigned)
	plain := bytes.Clone(text[:len(text)-len(rest)])
	for _, mark := range []string{groupMark, " ", "\u00a0", "\u202f"} {
		for len(first) <= 3 && len(first) > 0 && first[0] != '0' && bytes.HasPrefix(rest, []byte(mark)) {
			var group []byte
			if group, rest = cutDigits(rest[len(mark):]); len(group) != 3 {
				return nil
			}
			plain = append(plain, group...)
		}
	}
	if bytes.Contains(rest, []byte(groupMark)) {
		return nil
	}
	return append(plain, bytes.Replace(rest, []byte(","), []byte("."), 1)...)
}

// MarksThatRead returns the decimal marks under which text is a number.
func MarksThatRead(text []byte) (marks []string) {
	for _, mark := range []string{".", ","} {
		if _, err := (Spelling{Mark: mark[0]}).Parse(text, 0, Nearest); err == nil {
			marks = append(marks, mark)
		}
	}
	return marks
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
