package table

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/read/source"
)

const (
	headBytes  = 32 << 10
	sampleRows = 40
	maxAbove   = 1000 // lines above the first row
)

// line is a record near the top of a file, kept whole.
type line struct {
	record
	offset int
}

// head is the first lines of a table, blank ones left out.
type head struct {
	dialect
	text  []byte
	lines []line
	err   error // that stopped the lines, and
	end   int   // where
}

// readHead works out the dialect from the first rows with numbers in them.
func readHead(in *source.Input) (*head, error) {
	for size := headBytes; ; size = min(8*size, source.MaxRow+headBytes) {
		text, err := in.Peek(size)
		if err != nil {
			return nil, err
		}
		var best *head
		var bestScore, rows int
		for _, separator := range []byte{'\t', ';', ',', spaces} {
			h := &head{dialect: dialect{separator: separator}, text: text}
			score, numeric := h.sample(len(text) < size)
			if separator == spaces {
				score = score * 2 / 3 // labels have spaces, and so has "1, 2, 3"
			}
			if best == nil || score > bestScore || bestScore == 0 && best.err != nil && h.err == nil {
				best, bestScore, rows = h, score, numeric
			}
		}
		switch stuck := best.err != nil && size > source.MaxToken; {
		case len(best.lines) > maxAbove && rows == 0:
			return nil, in.ErrorAt(source.Start, "found no table of numbers and no problem within the limit of %d lines", maxAbove)
		case rows >= 2, len(text) < size, size > source.MaxRow, len(best.lines) > maxAbove, stuck:
			return best, nil
		}
	}
}

// sample splits the first lines. Its score is the fields that are numbers or
// names of roles, as the wrong separator leaves few of those whole.
func (h *head) sample(final bool) (score, numericRows int) {
	var seen marks
	for numericRows < sampleRows && len(h.lines) <= maxAbove && h.end < len(h.text) {
		l := line{offset: h.end}
		if err := l.split(h.text[h.end:], h.separator, final); errors.Is(err, errIncomplete) {
			break
		} else if h.end += l.size; err != nil {
			h.err = err
			break
		}
		if l.comment || !l.isBlank() {
			h.lines = append(h.lines, l)
		}
		numbers := 0
		for i := range min(len(l.fields), 1000) {
			if field := l.field(i); isNumber(field) {
				numbers++
				seen.see(field, i)
			} else if numericRows == 0 && len(field) < 20 && roleNamed(string(field)) != none {
				score++
			}
		}
		if score += numbers; numbers > 0 {
			numericRows++
		}
	}
	h.pointsMayGroup = h.separator == ';' && seen.pointsMayGroup()
	return score, numericRows
}

func (h *head) position(offset int) source.Position { return after(source.Start, h.text[:offset]) }

func (l *line) names() []string {
	names := make([]string, len(l.fields))
	for i := range names {
		names[i] = string(l.trimmed(i))
	}
	return names
}

// content returns the line without its end.
func (l *line) content() []byte { return bytes.TrimSpace(l.text[:l.size]) }

// words splits the line at every separator there is, for judging a line that
// may not be in the table's dialect.
func (l *line) words() [][]byte {
	return bytes.FieldsFunc(l.content(), func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' })
}

// isData reports whether the line has enough numbers to be a row, good or bad.
func (l *line) isData() bool {
	var fields [][]byte
	for i := range l.fields {
		if field := l.trimmed(i); len(field) > 0 {
			fields = append(fields, field)
		}
	}
	words := l.words()
	return countNumbers(fields) >= 4 || 2*countNumbers(fields) > len(fields) || 2*countNumbers(words) > len(words)
}

func countNumbers(fields [][]byte) (n int) {
	for _, field := range fields {
		if isNumber(field) {
			n++
		}
	}
	return n
}

// isCounts reports whether the line is a contest file's "N K".
func (l *line) isCounts() bool {
	words := l.words()
	notWhole := func(word []byte) bool { return len(bytes.Trim(word, "0123456789")) > 0 }
	return len(words) > 0 && len(words) <= 3 && !slices.ContainsFunc(words, notWhole)
}

// countsUp reports whether the line is 0, 1, 2, …, the header that pandas gives
// columns without names.
func (l *line) countsUp() bool {
	for i, name := range l.names() {
		if name != strconv.Itoa(i) {
			return false
		}
	}
	return len(l.fields) > 1
}
