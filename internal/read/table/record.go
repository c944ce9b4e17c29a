package table

import (
	"bytes"
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/scan"
)

// spaces is the separator that stands for runs of spaces and tabs.
const spaces = ' '

// maxFields keeps the fields of a row far smaller than its limit of text. A board's
// rows are read in pieces, so they may have more.
const maxFields = 1 << 20

var (
	errIncomplete = errors.New("the record may go on past this text")
	errOpenQuote  = errors.New("the quote that opens this field is never closed")
	errAfterQuote = errors.New("text follows the quote that closes this field; a quote inside a field is written twice")
	errLongField  = errors.New("this field is longer than the limit of 1 MiB")
	errManyFields = errors.New("this row has more fields than the limit of 2^20")
)

// record is one row of a table, split into fields.
type record struct {
	text    []byte       // from the record's first byte on
	fields  []scan.Field // without their quotes
	size    int          // with its line end
	comment bool         // it has no fields then
	bare    bool         // it is one whole line
}

func (r *record) field(i int) []byte { return r.text[r.fields[i].Start:r.fields[i].End] }

func (r *record) isQuoted(i int) bool {
	return r.fields[i].Start > 0 && r.text[r.fields[i].Start-1] == '"'
}

// trimmed returns field i as the text that it stands for.
func (r *record) trimmed(i int) []byte {
	text := bytes.TrimSpace(r.field(i))
	if !r.bare && r.isQuoted(i) && bytes.IndexByte(text, '"') >= 0 {
		return bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
	}
	return text
}

func (r *record) names() []string {
	names := make([]string, len(r.fields))
	for i := range names {
		names[i] = string(r.trimmed(i))
	}
	return names
}

// content returns the record without its line end.
func (r *record) content() []byte { return bytes.TrimSpace(r.text[:r.size]) }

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

// after returns the position that follows a record which starts at start.
func (r *record) after(start source.Position) source.Position {
	if r.bare {
		return start.NextLine()
	}
	return start.After(r.text[:r.size])
}

// positionOf returns where a field is, or for -1 the record, which starts at start.
func (r *record) positionOf(field int, start source.Position) source.Position {
	if field < 0 {
		return start
	}
	return start.After(r.text[:r.fields[field].Start])
}

// prepare makes room for splitBare to split any line of text.
func (r *record) prepare(text []byte) { r.fields = slices.Grow(r.fields[:0], min(len(text), 1<<16)) }

// split reads the record that text starts with. If more text may follow, a record
// that reaches the end is errIncomplete. After an error, size is the offset of the
// field at fault, and fields has those before it.
func (r *record) split(text []byte, separator byte, final bool) error {
	r.text, r.comment = text, false
	r.bare = r.splitBare(separator)
	if r.bare {
		return nil
	}
	return r.splitAny(separator, final)
}

// splitBare is the fast twin of splitAny, for a line with no quotes and no runs of spaces to merge.
func (r *record) splitBare(separator byte) (ok bool) {
	text := r.text
	if text[0] == '#' || text[0] <= ' ' {
		return false
	}
	n, end := scan.Line(r.fields[:min(cap(r.fields), maxFields)], text, separator)
	if n == 0 {
		return false
	}
	r.fields, r.size = r.fields[:n], end+source.LineEnd(text[end:])
	isEmpty := func(f scan.Field) bool { return f.Start == f.End }
	mustMerge := separator == spaces &&
		(slices.ContainsFunc(r.fields, isEmpty) || bytes.IndexByte(text[:end], '\t') >= 0)
	return !mustMerge
}

func (r *record) splitAny(separator byte, final bool) error {
	text := r.text
	r.fields, r.size = r.fields[:0], 0
	i := skipPadding(text, 0, separator)
	r.comment = i < len(text) && text[i] == '#' && (i+1 == len(text) || text[i+1] == ' ' || source.IsLineEnd(text[i+1]))
	if r.comment {
		line, _ := source.CutLine(text)
		return r.finish(len(line), final)
	}
	for {
		r.size = i
		field, next, err := scanField(text, i, separator)
		reachesEnd := err == errOpenQuote || (err == nil && next == len(text))
		switch {
		case field.End-field.Start > source.MaxToken:
			return errLongField
		case !final && reachesEnd:
			return errIncomplete
		case err != nil:
			return err
		case len(r.fields) == maxFields:
			return r.tooWide(final)
		}
		i = skipPadding(text, next, separator)
		if i == len(text) && !final && separator != spaces {
			return errIncomplete
		}
		r.fields = append(r.fields, field)
		if i == len(text) || source.IsLineEnd(text[i]) {
			r.size = i
			return r.finish(i, final)
		}
		if separator != spaces {
			i = skipPadding(text, i+1, separator)
		}
	}
}

// tooWide waits for the row's end, so that an endless row is refused for its length.
func (r *record) tooWide(final bool) error {
	rest, _ := source.CutLine(r.text[r.size:])
	err := r.finish(r.size+len(rest), final)
	r.size, r.fields = 0, r.fields[:0]
	if err == nil {
		return errManyFields
	}
	return err
}

// finish takes the line end at i.
func (r *record) finish(i int, final bool) error {
	switch {
	case i > source.MaxRow:
		r.size = 0
		return source.ErrLongRow
	case i == len(r.text) && !final:
		return errIncomplete
	}
	r.size = i + source.LineEnd(r.text[i:])
	return nil
}

// scanField returns the field at start and the offset of what ends it.
func scanField(text []byte, start int, separator byte) (field scan.Field, next int, err error) {
	ends := func(i int) bool {
		return i == len(text) || text[i] == separator || source.IsLineEnd(text[i]) ||
			(separator == spaces && text[i] == '\t')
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
		i += n + 2
		if i == len(text) || text[i] != '"' {
			break
		}
	}
	field = span(start+1, i-1)
	if !ends(i) && !ends(skipPadding(text, i, separator)) {
		return field, 0, errAfterQuote
	}
	return field, i, nil
}

func span(start, end int) scan.Field { return scan.Field{Start: int32(start), End: int32(end)} }

func skipPadding(text []byte, i int, separator byte) int {
	for i < len(text) && (text[i] == ' ' || (text[i] == '\t' && separator != '\t')) {
		i++
	}
	return i
}
