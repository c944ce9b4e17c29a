package table

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/source"
)

// batch is the rows of one chunk.
type batch struct {
	boxes    place.Batch
	record   record
	box      boxes.Box
	comments rowComments
	last     lastRow
}

// lastRow is where a spreadsheet puts its sums, which read as well as any rectangle.
type lastRow struct {
	at      source.Position // zero if there is no row
	isTotal bool            // and was added; the tally tells of one that was not
}

var totalWords = []string{"total", "totals", "grand total", "sum", "합계"}

// rowComments is the comments that read as rows.
type rowComments struct {
	count int
	first source.Position
}

func (c *rowComments) add(count int, first source.Position) {
	if c.count == 0 {
		c.first = first
	}
	c.count += count
}

func (t *table) readRows(in *source.Input, l *layout) error {
	var comments rowComments
	var last lastRow
	for _, comment := range l.comments {
		if comment.offset < l.offset && t.readsAsRow(&comment.record) {
			comments.add(1, comment.at)
		}
	}
	lines := chunk.Lines[batch]{
		Parse: t.parse,
		Commit: func(b *batch, start source.Position, parseAgain func()) error {
			comments.add(b.comments.count, start.Plus(b.comments.first))
			if b.last != (lastRow{}) {
				last = lastRow{start.Plus(b.last.at), b.last.isTotal}
			}
			return t.file.Commit(&b.boxes, in.Name, start, parseAgain)
		},
	}
	if err := lines.Read(in, l.at); err != nil {
		return err
	}
	if comments.count > 0 {
		const doubt = "passed over a comment that reads as a row (%d in all); quote a first field that starts with #"
		in.Notef(comments.first.Line, doubt, comments.count)
	}
	if last.isTotal {
		in.Notef(last.at.Line, "the last row is named like a total, but was read as a rectangle; delete it if it holds sums")
	}
	return nil
}

func (t *table) reset(b *batch) {
	b.boxes.Reset(t.file)
	b.box = boxes.Box{Shape: t.columns.Rectangle.Shape, Value: t.file.Needs.Scale.One()}
	b.comments, b.last = rowComments{}, lastRow{}
}

func (t *table) parse(b *batch, text []byte, final bool) chunk.Span {
	t.reset(b)
	r := &b.record
	r.prepare(text)
	size, at := 0, source.Start
	var lastText []byte
	isLastAdded := false
	for size < len(text) {
		err := r.split(text[size:], t.separator, final)
		if err != nil {
			if err != errIncomplete {
				b.boxes.Fail(source.At(r.after(at), err))
			}
			break
		}
		switch {
		case r.comment && t.readsAsRow(r):
			b.comments.add(1, at)
		case !r.isBlank():
			addedBefore := b.boxes.Len()
			if field, err := t.addRow(b, r, at.Line); err != nil {
				b.boxes.Fail(source.At(r.positionOf(field, at), err))
			}
			b.last.at, lastText, isLastAdded = at, text[size:size+r.size], b.boxes.Len() > addedBefore
		}
		size += r.size
		at = r.after(at)
	}
	b.last.isTotal = isLastAdded && t.isTotal(r, lastText)
	return chunk.Span{Size: size, End: at}
}

// isTotal reports whether a row's first field names it as one of sums. It overwrites r.
func (t *table) isTotal(r *record, row []byte) bool {
	if len(row) == 0 || r.split(row, t.separator, true) != nil {
		return false
	}
	name := strings.TrimSuffix(string(r.trimmed(0)), ":")
	return slices.Contains(totalWords, strings.ToLower(name))
}

// readsAsRow reports whether a comment would be a row, with its # or without.
func (t *table) readsAsRow(comment *record) bool {
	rest := comment.content()[1:]
	for _, text := range [][]byte{append([]byte("_"), rest...), bytes.TrimSpace(rest)} {
		var r record
		if len(text) == 0 || r.split(text, t.separator, true) != nil || len(r.fields) != t.width {
			continue
		}
		row := rowNumbers{table: t, record: &r}
		row.rectangle(new([4]int64))
		if row.err == nil {
			return true
		}
	}
	return false
}
