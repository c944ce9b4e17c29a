package table

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/roles"
)

const (
	headBytes    = 32 << 10
	sampleRows   = 40
	sampleFields = 1000 // of a row
	maxAbove     = 1000 // lines above the first row
)

var separators = []byte{'\t', ';', ',', spaces}

// line is a record near the top of a file, kept whole.
type line struct {
	record
	at     source.Position
	offset int
}

// head is the first lines of a table as one separator splits them, blank ones left out.
type head struct {
	separator byte
	lines     []line
	cut       line  // the fields that follow them, if a line goes on past the text
	err       error // that stopped the lines
	end       int   // where it did
	endAt     source.Position

	score       int // the fields that are numbers or names of roles: a wrong separator leaves few whole
	numericRows int
}

// readHead finds the separator from the first rows with numbers in them. Unless
// wholeRows is set, it may stop within a long first row.
func readHead(in *source.Input, fields roles.Fields, wholeRows bool) (*head, error) {
	candidates := separators
	for size := headBytes; ; size = min(8*size, source.MaxRow+headBytes) {
		text, err := in.Peek(size)
		if err != nil {
			return nil, err
		}
		final := len(text) < size
		h := bestHead(text, final, candidates, fields)
		// Trying every separator on a very long row would take longer than reading the file.
		isSettled := h.score >= sampleFields/2 || size > source.MaxToken
		if isSettled {
			candidates = []byte{h.separator}
		}
		switch {
		case len(h.lines) > maxAbove && h.numericRows == 0:
			const tooFar = "found no table of numbers and no problem within the limit of %d lines"
			return nil, in.ErrorAt(source.Start, tooFar, maxAbove)
		case h.numericRows >= 2, final, len(h.lines) > maxAbove, isSettled && (h.err != nil || !wholeRows):
			return h, nil
		case size > source.MaxRow && h.numericRows == 0 && h.end < headBytes:
			return nil, in.ErrorAt(h.endAt, "%w", source.ErrLongRow)
		case size > source.MaxRow:
			return h, nil
		}
	}
}

func bestHead(text []byte, final bool, candidates []byte, fields roles.Fields) (best *head) {
	if !final {
		text = bytes.TrimSuffix(text, []byte("\r")) // its LF may come next
	}
	hasTabs := bytes.IndexByte(text, '\t') >= 0
	for _, separator := range candidates {
		if best != nil && !hasTabs && bytes.IndexByte(text, separator) < 0 {
			continue // it would split the lines no more than tabs did
		}
		h := sampleHead(text, separator, final)
		if separator == '\t' && h.givesEveryRole(fields) {
			return h // so 1 500 is one field, though spaces would leave more numbers whole
		}
		if separator == spaces {
			h.score = h.score * 2 / 3 // labels have spaces, and so has "1, 2, 3"
		}
		if best == nil || h.beats(best) {
			best = h
		}
	}
	return best
}

func (h *head) beats(other *head) bool {
	isOtherUseless := other.score == 0 && other.err != nil
	return h.score > other.score || (isOtherUseless && h.err == nil)
}

func sampleHead(text []byte, separator byte, final bool) *head {
	h := &head{separator: separator, endAt: source.Start, lines: make([]line, 0, 2)}
	for h.numericRows < sampleRows && len(h.lines) <= maxAbove && h.end < len(text) {
		l := line{at: h.endAt, offset: h.end}
		err := l.split(text[h.end:], separator, final)
		numbers := h.scoreLine(&l)
		if err == errIncomplete {
			h.cut = l
			break
		}
		h.end += l.size
		h.endAt = l.after(l.at)
		if err != nil {
			h.err = err
			break
		}
		if l.comment || !l.isBlank() {
			h.lines = append(h.lines, l)
		}
		if numbers > 0 {
			h.numericRows++
		}
	}
	return h
}

func (h *head) scoreLine(l *line) (numbers int) {
	for i := range min(len(l.fields), sampleFields) {
		field := l.field(i)
		n := numbersIn(field)
		if n == 0 && len(l.fields) > 1 {
			n = groupsIn(field) // so that splitting it at its spaces gains nothing
		}
		numbers += n
		h.score += n
		if n == 0 && h.numericRows == 0 && len(field) < 20 && roles.Named(string(field)) != roles.None {
			h.score++
		}
	}
	return numbers
}

// numbersIn returns 1 for a number, 4 for a box in brackets, and otherwise 0.
func numbersIn(field []byte) int {
	switch {
	case decimal.IsNumber(field):
		return 1
	case roles.IsBracketedBox(field):
		return 4
	}
	return 0
}

// givesEveryRole reports whether the first row has a field for each role.
func (h *head) givesEveryRole(fields roles.Fields) bool {
	if h.numericRows == 0 {
		return false
	}
	l := findLayout(h, fields)
	if l.first == nil || len(l.first.fields) < 2 {
		return false
	}
	assigned, err := l.assign(fields, false)
	columns, found := fields.Find(assigned)
	if err != nil || !found || len(assigned) > len(l.first.fields) {
		return false
	}
	isEmpty := func(role roles.Role) bool { return len(l.first.trimmed(columns.Index[role])) == 0 }
	return !slices.ContainsFunc(columns.Rectangle.Roles[:], isEmpty)
}

// words splits the line at every separator there is, for judging a line that
// may not be in the table's dialect.
func (l *line) words() [][]byte {
	const most = 64 << 10
	text := l.content()
	isSeparator := func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' }
	return bytes.FieldsFunc(text[:min(len(text), most)], isSeparator)
}

// isData reports whether the line has enough numbers to be a row, good or bad.
func (l *line) isData() bool {
	var filled, numbers int
	for i := range l.fields {
		field := l.trimmed(i)
		filled += min(len(field), 1)
		numbers += numbersIn(field)
	}
	words := l.words()
	numericWords := 0
	for _, word := range words {
		numericWords += numbersIn(word)
	}
	return numbers >= 4 || 2*numbers > filled || 2*numericWords > len(words)
}

// isCounts reports whether the line is a contest file's "N K".
func (l *line) isCounts() bool {
	words := l.words()
	notWhole := func(word []byte) bool { return len(bytes.Trim(word, "0123456789")) > 0 }
	return len(words) > 0 && len(words) <= 3 && !slices.ContainsFunc(words, notWhole)
}

// countsUp reports whether the fields from first on are 0, 1, 2, …, the header that
// pandas gives columns without names.
func (l *line) countsUp(first int) bool {
	for i := first; i < len(l.fields); i++ {
		if string(l.trimmed(i)) != strconv.Itoa(i-first) {
			return false
		}
	}
	return len(l.fields) > first+1
}

// isIndexedHeader reports whether the line is such a header beside the index, which has no name.
func (l *line) isIndexedHeader() bool { return l.countsUp(1) && len(l.trimmed(0)) == 0 }

// isCountingHeader reports whether a first row is pandas' header of 0, 1, 2, 3…, which only the user can know.
func (l *line) isCountingHeader(in *source.Input) (bool, error) {
	const fewestFields = 4
	if len(l.fields) < fewestFields || !l.countsUp(0) {
		return false, nil
	}
	if isHeader := in.Config.HasCountingHeader; isHeader != nil {
		return *isHeader, nil
	}
	err := errors.New("the first row is 0, 1, 2, 3…, like the header that pandas gives columns without names")
	return false, in.ErrorAt(l.at, "%w", remedy.SayIfHeader.For(err))
}
