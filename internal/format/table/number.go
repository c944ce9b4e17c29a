package table

import (
	"bytes"
	"errors"

	"github.com/rectsum/rectsum/internal/decimal"
)

var (
	errEmpty       = errors.New("is empty")
	errCommaGroups = errors.New("is ambiguous: the comma may group thousands or be a decimal mark; save the numbers without separators")
	errPointGroups = errors.New("is ambiguous: this file has decimal commas, so the point may group thousands; save the numbers without separators")
)

// dialect is how a file writes its fields and numbers.
type dialect struct {
	separator     byte
	decimalCommas bool // seen in its first rows
}

// number reads a field as decimal.Parse does, and also as spreadsheets write it.
func (d dialect) number(text []byte, places int, rounding decimal.Rounding) (int64, error) {
	if v, ok := decimal.ParseShort(text, places); ok && !d.decimalCommas {
		return v, nil
	}
	text = bytes.TrimSpace(text)
	if rest, found := bytes.CutPrefix(text, []byte("−")); found {
		text = append([]byte("-"), rest...)
	}
	switch comma := bytes.IndexByte(text, ','); {
	case len(text) == 0:
		return 0, errEmpty
	case d.decimalCommas && mayGroup(text, '.'):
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
