package table

import (
	"bytes"
	"errors"

	"github.com/rectsum/rectsum/internal/decimal"
)

var (
	errEmpty       = errors.New("is empty")
	errCommaGroups = errors.New("is ambiguous: the comma may group thousands or be a decimal mark; save the numbers without separators")
	errPointGroups = errors.New("is ambiguous: in a file with semicolons the point may group thousands; save the numbers without separators")
)

// dialect is how a file writes its fields and numbers.
type dialect struct {
	separator      byte
	pointsMayGroup bool // as in the German 1.000
}

// number reads a field as decimal.Parse does, and also as spreadsheets write it.
func (d dialect) number(text []byte, places int, rounding decimal.Rounding) (int64, error) {
	if v, ok := decimal.ParseShort(text, places); ok && (places == 0 || !d.pointsMayGroup) {
		return v, nil
	}
	text = bytes.TrimSpace(text)
	if rest, found := bytes.CutPrefix(text, []byte("−")); found {
		text = append([]byte("-"), rest...)
	}
	switch comma := bytes.IndexByte(text, ','); {
	case len(text) == 0:
		return 0, errEmpty
	case d.pointsMayGroup && mayGroup(text, '.'):
		return 0, errPointGroups
	case comma >= 0 && d.separator != ';' && mayGroup(text, ','):
		return 0, errCommaGroups
	case comma >= 0 && comma < len(text)-1:
		var room [32]byte
		pointed := append(room[:0], text...)
		pointed[comma] = '.'
		return decimal.Parse(pointed, places, rounding)
	}
	return decimal.Parse(text, places, rounding)
}

// mayGroup reports whether text starts like 1,000 or -25,500,000, with this mark.
func mayGroup(text []byte, mark byte) bool {
	digits := func(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "0123456789")) }
	first, rest, found := bytes.Cut(bytes.TrimLeft(text, "+-"), []byte{mark})
	return found && digits(first) == len(first) && 1 <= len(first) && len(first) <= 3 && first[0] != '0' &&
		digits(rest) == 3 && (len(rest) == 3 || rest[3] == ',' || rest[3] == '.')
}

// isNumber is true even of a number that is ambiguous or too large.
func isNumber(text []byte) bool {
	_, err := dialect{}.number(text, 0, decimal.Nearest)
	return err != decimal.ErrSyntax && err != errEmpty
}

// marks gathers how the first rows of a semicolon file write their numbers.
type marks struct {
	decimalComma, decimalPoint bool   // beyond doubt
	bare, pointed              uint64 // columns with whole numbers, and with ones like 1.000
}

func (m *marks) see(number []byte, column int) {
	switch {
	case bytes.IndexByte(number, ',') >= 0:
		m.decimalComma = true
	case mayGroup(bytes.TrimSpace(number), '.'):
		m.pointed |= 1 << (column % 64)
	case bytes.IndexByte(number, '.') >= 0:
		m.decimalPoint = true
	default:
		m.bare |= 1 << (column % 64)
	}
}

// pointsMayGroup is false if points show themselves to be decimal: by their
// digits, or by standing in every number of a column.
func (m *marks) pointsMayGroup() bool {
	return m.decimalComma || !m.decimalPoint && (m.pointed == 0 || m.pointed&m.bare != 0)
}
