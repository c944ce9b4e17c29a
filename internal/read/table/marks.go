package table

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/source"
)

// marks is how the first rows of a file write their numbers, which may tell
// whether 1.000 is one or a thousand.
type marks struct {
	separator                  byte
	decimalComma, decimalPoint bool   // beyond doubt
	bare                       uint64 // a bit for each column with a whole number
	pointed                    uint64 // a bit for each with a number like 1.000
	anyFraction                bool   // such a number does not end in 000

	example     []byte // the first such number in a column that is read
	exampleLine int
}

func (h *head) marks(isRead func(column int) bool) marks {
	m := marks{separator: h.separator}
	for _, l := range append(h.lines[:len(h.lines):len(h.lines)], h.cut) {
		for column := range min(len(l.fields), sampleFields) {
			number := l.trimmed(column)
			if decimal.IsNumber(number) && m.see(number, column) && m.example == nil && isRead(column) {
				m.example, m.exampleLine = number, l.at.Line
			}
		}
	}
	return m
}

func (m *marks) see(number []byte, column int) (mayGroup bool) {
	switch {
	case bytes.IndexByte(number, ',') >= 0:
		m.decimalComma = true
	case decimal.MayGroup(number, '.'):
		m.pointed |= 1 << (column % 64)
		m.anyFraction = m.anyFraction || !bytes.HasSuffix(number, []byte("000"))
		return true
	case bytes.IndexByte(number, '.') >= 0:
		m.decimalPoint = true
	default:
		m.bare |= 1 << (column % 64)
	}
	return false
}

// spelling takes a file with semicolons to be from where points group thousands,
// unless they show themselves to be decimal: by their digits, or by standing in
// every number of a column.
func (m *marks) spelling() decimal.Spelling {
	if m.separator != ';' {
		return decimal.Spelling{}
	}
	fillsColumns := m.pointed != 0 && !m.hasMixedColumn()
	isDecimal := m.decimalPoint || fillsColumns
	mayGroup := m.decimalComma || !isDecimal
	return decimal.Spelling{CommasAreDecimal: true, PointsMayGroup: mayGroup}
}

// hasMixedColumn reports whether numbers like 999 and 1.000 share a column.
func (m *marks) hasMixedColumn() bool { return m.pointed&m.bare != 0 }

// noteDoubt makes a note if a point is read as decimal with no proof that it is.
func (m *marks) noteDoubt(in *source.Input) {
	isAllWhole := m.bare != 0 && !m.anyFraction
	looksGrouped := m.decimalComma || m.hasMixedColumn() || isAllWhole
	mayBeEuropean := m.separator == ';' || (m.separator == '\t' && looksGrouped)
	if m.example != nil && mayBeEuropean && !m.decimalPoint && !m.spelling().PointsMayGroup {
		const doubt = "the point in %s is read as a decimal mark; " +
			"if it groups thousands, save the numbers without separators"
		in.Notef(m.exampleLine, doubt, phrase.Quote(m.example))
	}
}
