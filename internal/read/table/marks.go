package table

import (
	"bytes"
	"errors"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
)

// marks is how the first rows of a file write their numbers, which may tell
// whether 1.000 is one or a thousand.
type marks struct {
	decimalComma, decimalPoint bool   // beyond doubt
	anyComma                   bool   // in doubt or not
	whole                      uint64 // a bit for each column with a whole number
	pointed                    uint64 // a bit for each with a number like 1.000
	anyFraction                bool   // such a number does not end in 000
}

// spelling returns how the file writes numbers, given the decimal mark that the user states, or 0.
func (h *head) spelling(stated byte) decimal.Spelling {
	if stated != 0 {
		return decimal.Spelling{Mark: stated}
	}
	var m marks
	for _, l := range append(h.lines[:len(h.lines):len(h.lines)], h.cut) {
		for column := range min(len(l.fields), sampleFields) {
			if number := l.trimmed(column); decimal.IsNumber(number) {
				m.see(number, column)
			}
		}
	}
	switch h.separator {
	case ';': // as where commas are decimal
		return decimal.Spelling{CommasAreDecimal: m.decimalComma || m.whole == 0, PointsMayGroup: m.anyComma || !m.decimalPoint}
	case '\t':
		looksGrouped := m.anyComma || m.pointed&m.whole != 0 || (m.whole != 0 && !m.anyFraction)
		return decimal.Spelling{CommasAreDecimal: m.decimalComma, PointsMayGroup: looksGrouped && !m.decimalPoint}
	}
	return decimal.Spelling{}
}

func (m *marks) see(number []byte, column int) {
	switch {
	case bytes.IndexByte(number, ',') >= 0:
		m.anyComma = true
		m.decimalComma = m.decimalComma || !decimal.MayGroup(number, ',')
	case decimal.MayGroup(number, '.'):
		m.pointed |= 1 << (column % 64)
		m.anyFraction = m.anyFraction || !bytes.HasSuffix(number, []byte("000"))
	case bytes.IndexByte(number, '.') >= 0:
		m.decimalPoint = true
	default:
		m.whole |= 1 << (column % 64)
	}
}

var errGrouped = errors.New("is a number only if thousands are grouped")

// offerMarks adds the remedy for a field that is a number once the decimal mark is known. Its row is not bad.
func offerMarks(field []byte, spelling decimal.Spelling, err error) error {
	if spelling.Mark != 0 || (err != decimal.ErrAmbiguous && err != decimal.ErrSyntax) {
		return err
	}
	marks := decimal.MarksThatRead(field)
	if marks == nil {
		return err
	}
	if err == decimal.ErrSyntax {
		err = errGrouped
	}
	return remedy.NeverSkip.For(remedy.GiveDecimalMark.OneOf(marks, err))
}

// groupsIn returns how many a number such as 1 500 or 1.200,5 has, or 0 for other text.
// It allows at most three, since four are more likely a box.
func groupsIn(field []byte) int {
	groups := 1 + bytes.Count(bytes.TrimSpace(field), []byte(" "))
	if len(field) < len("1 000") || field[len(field)-1]-'0' > 9 || groups > 3 || decimal.MarksThatRead(field) == nil {
		return 0
	}
	return groups
}
