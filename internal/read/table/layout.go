package table

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// layout is where a table starts and what stands above it.
type layout struct {
	header   []string // nil if there is none
	headerAt source.Position
	first    *line  // the first row with numbers; nil if there is none
	rows     []line // it, and those that follow it in the head
	offset   int    // of the rows
	at       source.Position
	width    int
	passed   []*line // titles and the line of counts
	comments []*line
}

// findLayout walks down to the first row. Above it may stand titles, one line of
// counts, comments and the header.
func findLayout(h *head, fields roles.Fields) layout {
	l := layout{offset: h.end, at: h.endAt}
	var header *line
	sawCounts := false
	for i := 0; i < len(h.lines) && l.first == nil; i++ {
		ln := &h.lines[i]
		switch {
		case ln.comment:
			l.comments = append(l.comments, ln)
		case header == nil && (ln.isIndexedHeader() || fields.Knows(ln.names())):
			header = ln
		case header == nil && !sawCounts && ln.isCounts():
			l.passed, sawCounts = append(l.passed, ln), true
		case header != nil || ln.isData() || hasNumberInRole(ln, fields):
			l.first, l.offset, l.at, l.width = ln, ln.offset, ln.at, len(ln.fields)
			l.rows = h.lines[i:]
		default:
			l.passed = append(l.passed, ln)
		}
	}
	if header == nil {
		l.takeEmptyImages(fields)
		header = l.takeUnknownHeader()
	}
	if header != nil {
		l.header, l.headerAt = header.names(), header.at
		// Separators that only trail do not make the header wider or narrower.
		if l.first == nil || l.width < header.filled() || l.first.filled() > len(l.header) {
			l.width = len(l.header)
		}
		return l
	}
	for i := len(l.comments) - 1; i >= 0 && l.header == nil; i-- {
		l.header, l.headerAt = commentHeader(l.comments[i], h.separator, fields), l.comments[i].at
	}
	// A comment of another width cannot say which column is which, so its rows are errors.
	if l.first == nil || (l.header != nil && l.first.filled() != len(l.header)) {
		l.width = len(l.header)
	}
	return l
}

// hasNumberInRole reports whether a column that has a numeric role by position holds
// a number. Such a line is a row, however bad, and no header.
func hasNumberInRole(l *line, fields roles.Fields) bool {
	if !fields.ByPosition() || len(l.fields) < len(fields.Roles) {
		return false
	}
	for i, role := range fields.Roles {
		_, packErr := roles.Unpack(l.field(i))
		isPackedBox := packErr == nil && role.IsPacked()
		isNumeric := decimal.IsNumber(l.field(i)) || isPackedBox
		if role.IsNumeric() && isNumeric {
			return true
		}
	}
	return false
}

// takeEmptyImages makes rows of the lines just above the first that have only blank coordinates.
func (l *layout) takeEmptyImages(fields roles.Fields) {
	columns, found := fields.Find(fields.InOrder())
	for fields.ByPosition() && found && len(l.passed) > 0 {
		last := l.passed[len(l.passed)-1]
		isApart := last.offset+last.size < l.offset // as a title is
		isAsWide := len(last.fields) == l.width && l.width >= len(fields.Roles)
		if isApart || !isAsWide || !isEmptyImage(&last.record, &columns) {
			return
		}
		l.offset, l.at, l.passed = last.offset, last.at, l.passed[:len(l.passed)-1]
	}
}

// takeUnknownHeader returns the last line of text if it is as wide as the table, and
// so its header. A title that a spreadsheet padded to that width is not.
func (l *layout) takeUnknownHeader() *line {
	if len(l.passed) == 0 {
		return nil
	}
	last := l.passed[len(l.passed)-1]
	filled := last.filled()
	isAsWide := filled >= 4
	if l.first != nil {
		isMostlyFilled := len(last.fields) == l.width && 2*filled > l.width
		isAsWide = l.first.filled() <= len(last.fields) && (filled == l.first.filled() || isMostlyFilled)
	}
	if !isAsWide || filled < 2 || last.isCounts() {
		return nil
	}
	// Rows with few numbers have been passed over too, and the header stands above them.
	first := len(l.passed) - 1
	for first > 0 && l.passed[first].hasNumber() && l.passed[first-1].filled() == filled {
		first--
	}
	header := l.passed[first]
	l.passed = slices.Delete(l.passed, first, first+1)
	return header
}

func (l *line) hasNumber() bool { return bytes.ContainsAny(l.content(), "0123456789") }

// commentHeader returns the names in a comment, as NumPy writes a header, if they
// name roles. They need not be separated as the rows are.
func commentHeader(comment *line, separator byte, fields roles.Fields) []string {
	text := bytes.TrimLeft(comment.content(), "# ")
	for _, separator := range append([]byte{separator}, separators...) {
		var r record
		if len(text) > 0 && r.split(text, separator, true) == nil && fields.Knows(r.names()) {
			return r.names()
		}
	}
	return nil
}
