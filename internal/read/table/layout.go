package table

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/read/source"
)

// layout is where a table starts and what stands above it.
type layout struct {
	dialect
	header   []string // nil if there is none
	headerAt source.Position
	first    *line // nil if there are no rows
	offset   int   // of the rows
	at       source.Position
	width    int
	passed   []line // titles and the line of counts
}

// findLayout walks down to the first row. Above it may stand titles, one line of
// counts, comments and the header.
func findLayout(h *head, fields Fields) layout {
	l := layout{dialect: h.dialect, offset: h.end}
	var comments []line
	var header *line
	sawCounts := false
	for i := 0; i < len(h.lines) && l.first == nil; i++ {
		switch ln := &h.lines[i]; {
		case ln.comment:
			comments = append(comments, *ln)
		case header == nil && fields.knows(ln.names()):
			header = ln
		case header == nil && !sawCounts && ln.isCounts():
			l.passed, sawCounts = append(l.passed, *ln), true
		case header != nil || ln.isData() || fields.findsNumber(ln):
			l.first, l.offset, l.width = ln, ln.offset, len(ln.fields)
		default:
			l.passed = append(l.passed, *ln)
		}
	}
	if last := len(l.passed) - 1; header == nil && last >= 0 && l.isAsWide(&l.passed[last]) {
		header, l.passed = &l.passed[last], l.passed[:last]
	}
	if header != nil {
		l.header, l.headerAt = header.names(), h.position(header.offset)
		// Separators that only trail do not make the header wider or narrower.
		if l.first == nil || l.width < header.filled() || l.first.filled() > len(l.header) {
			l.width = len(l.header)
		}
	}
	for i := len(comments) - 1; i >= 0 && l.header == nil; i-- {
		l.header, l.headerAt = l.commentHeader(&comments[i], fields), h.position(comments[i].offset)
	}
	// A comment of another width cannot say which column is which, so its rows are errors.
	if l.first == nil || header == nil && l.header != nil && l.first.filled() != len(l.header) {
		l.width = len(l.header)
	}
	l.at = h.position(l.offset)
	return l
}

// isAsWide reports whether a line of text is the header, though its names are
// unknown. A title that a spreadsheet padded to the table's width is not.
func (l *layout) isAsWide(ln *line) bool {
	if ln.isCounts() || ln.filled() < 2 {
		return false
	}
	return l.first == nil && ln.filled() >= 4 || l.first != nil && l.first.filled() <= len(ln.fields) &&
		(ln.filled() == l.first.filled() || len(ln.fields) == l.width && 2*ln.filled() > l.width)
}

// commentHeader returns the names in a comment, as NumPy writes a header, if they
// name roles. They need not be separated as the rows are.
func (l *layout) commentHeader(comment *line, fields Fields) []string {
	text := bytes.TrimLeft(comment.content(), "# ")
	for _, separator := range []byte{l.separator, '\t', ';', ',', spaces} {
		var ln line
		if len(text) == 0 || ln.split(text, separator, true) != nil || !fields.knows(ln.names()) {
			continue
		}
		return ln.names()
	}
	return nil
}

// Resembles reports whether the input starts as a table with a known header. Such
// a table is no problem, whatever brackets its fields hold.
func Resembles(in *source.Input, fields Fields) bool {
	h, err := readHead(in)
	if err != nil {
		return false
	}
	l := findLayout(h, fields)
	return fields.knows(l.header) && l.first != nil && len(l.first.fields) == l.width &&
		l.first.isData() && !bytes.ContainsAny(h.text[:l.offset+int(l.first.fields[0].End)], "[{")
}
