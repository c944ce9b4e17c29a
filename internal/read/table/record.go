package table

import (
	"bytes"
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/source"
)

// spaces is the separator that stands for runs of spaces and tabs.
const spaces = ' '

var (
	errIncomplete = errors.New("the record may go on past this text")
	errOpenQuote  = errors.New("the quote that opens this field is never closed")
	errAfterQuote = errors.New("text follows the quote that closes this field; a quote inside a field is written twice")
	errLongField  = errors.New("this field is longer than the limit of 1 MiB")
	errLongRow    = errors.New("this row is longer than the limit of 64 MiB")
)

// record is one row of a table, split into fields. It ends at LF, CRLF or CR.
type record struct {
	text    []byte       // from the record's first byte on
	fields  []scan.Field // without their quotes
	size    int          // with its line end
	comment bool         // it has no fields then
}

func (r *record) field(i int) []byte { return r.text[r.fields[i].Start:r.fields[i].End] }

// trimmed returns field i as the text that it stands for.
func (r *record) trimmed(i int) []byte {
	text := bytes.TrimSpace(r.field(i))
	if start := r.fields[i].Start; start > 0 && r.text[start-1] == '"' && bytes.IndexByte(text, '"') >= 0 {
		return bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
	}
	return text
}

// filled returns the number of fields up to the last that is not empty.
func (r *record) filled() int {
	n := len(r.fields)
	for n > 0 && len(bytes.TrimSpace(r.field(n-1))) == 0 {
		n--
	}
	return n
}

// isBlank is filled() == 0, at once for the usual row.
func (r *record) isBlank() bool {
	if len(r.fields) > 0 && r.fields[0].Start < r.fields[0].End && r.text[r.fields[0].Start]-'!' < '~'-'!' {
		return false
	}
	return r.filled() == 0
}

// split reads the record that text starts with. If more text may follow, a
// record that reaches the end is errIncomplete. After another error, size is the
// offset of the fault.
func (r *record) split(text []byte, separator byte, final bool) error {
	if r.splitBare(text, separator) {
		return nil
	}
	return r.splitAny(text, separator, final)
}

// splitBare is the fast twin of splitAny, for a line with no quotes and no runs of spaces to merge.
func (r *record) splitBare(text []byte, separator byte) (ok bool) {
	if text[0] == '#' || text[0] <= ' ' {
		return false
	}
	n, end := scan.Line(r.fields[:min(cap(r.fields), source.MaxToken)], text, separator)
	if r.text, r.fields, r.size, r.comment = text, r.fields[:n], end+1, false; n > 0 && text[end] == '\r' && text[end+1] == '\n' {
		r.size++
	}
	isEmpty := func(f scan.Field) bool { return f.Start == f.End }
	return n > 0 && (separator != spaces || !slices.ContainsFunc(r.fields, isEmpty) && bytes.IndexByte(text[:end], '\t') < 0)
}

func (r *record) splitAny(text []byte, separator byte, final bool) error {
	r.text, r.fields = text, r.fields[:0]
	i := skipPadding(text, 0, separator)
	if r.comment = i < len(text) && text[i] == '#' && (i+1 == len(text) || text[i+1] == ' ' || isLineEnd(text[i+1])); r.comment {
		for i < len(text) && !isLineEnd(text[i]) {
			i++
		}
		return r.finish(i, final)
	}
	for {
		field, next, err := scanField(text, i, separator)
		switch r.size = i; {
		case field.End-field.Start > source.MaxToken:
			return errLongField
		case err == errOpenQuote && !final:
			return errIncomplete
		case err != nil:
			return err
		case i > source.MaxRow:
			r.size = 0
			return errLongRow
		}
		r.fields = append(r.fields, field)
		if i = skipPadding(text, next, separator); i == len(text) || isLineEnd(text[i]) {
			return r.finish(i, final)
		}
		if separator != spaces {
			i = skipPadding(text, i+1, separator)
		}
	}
}

// finish takes the line end at i.
func (r *record) finish(i int, final bool) error {
	rest := r.text[i:]
	switch {
	case i > source.MaxRow:
		r.size = 0
		return errLongRow
	case !final && (len(rest) == 0 || string(rest) == "\r"):
		return errIncomplete
	case bytes.HasPrefix(rest, []byte("\r\n")):
		i++
	}
	r.size = min(i+1, len(r.text))
	return nil
}

// scanField returns the field at start and the offset of what ends it.
func scanField(text []byte, start int, separator byte) (field scan.Field, next int, err error) {
	ends := func(i int) bool {
		return i == len(text) || text[i] == separator || isLineEnd(text[i]) || separator == spaces && text[i] == '\t'
	}
	i := start
	if i == len(text) || text[i] != '"' {
		for !ends(i) {
			i++
		}
		return span(start, i), i, nil
	}
	for {
		n := bytes.IndexByte(text[i+1:], '"')
		if n < 0 {
			return span(start, len(text)), 0, errOpenQuote
		}
		if i += n + 2; i == len(text) || text[i] != '"' {
			break
		}
	}
	if field = span(start+1, i-1); !ends(i) && !ends(skipPadding(text, i, separator)) {
		return field, 0, errAfterQuote
	}
	return field, i, nil
}

func span(start, end int) scan.Field { return scan.Field{Start: int32(start), End: int32(end)} }

func skipPadding(text []byte, i int, separator byte) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\t' && separator != '\t') {
		i++
	}
	return i
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// after is at.After for text whose lines may end in a lone CR.
func after(at source.Position, text []byte) source.Position {
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return at.After(text)
}
