package table

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/chunk"
)

// batch is the rows of one chunk.
type batch struct {
	boxes    boxes.Batch
	record   record
	box      boxes.Box
	comments rowComments
	sums     sums
	total    *line // the last row of the input, if it is named like a total and so has not been added
}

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
	var all sums
	var total *line
	for _, comment := range l.comments {
		if comment.offset < l.offset && t.readsAsRow(&comment.record) {
			comments.add(1, comment.at)
		}
	}
	lines := chunk.Lines[batch]{
		Parse: t.parse,
		Commit: func(b *batch, start source.Position, parseAgain func()) error {
			comments.add(b.comments.count, start.Plus(b.comments.first))
			all.join(b.sums)
			if b.total != nil {
				total = b.total
				total.at = start.Plus(total.at)
			}
			return b.boxes.Commit(in.Name, start, parseAgain)
		},
	}
	if err := lines.Read(in, l.at); err != nil {
		return err
	}
	if comments.count > 0 {
		const passed = "passed over a comment that reads as a row (%d in all); quote a first field that starts with #"
		in.Notef(comments.first.Line, passed, comments.count)
	}
	if total == nil {
		return nil
	}
	return t.readTotal(in, total, all)
}

func (t *table) reset(b *batch) {
	b.boxes.Reset(t.file)
	b.box = boxes.Box{Shape: t.columns.Rectangle.Shape, Value: t.file.Needs.Scale.One()}
	b.comments, b.sums, b.total = rowComments{}, sums{}, nil
}

func (t *table) parse(b *batch, text []byte, final bool) chunk.Span {
	t.reset(b)
	r := &b.record
	r.prepare(text)
	size, at := 0, source.Start
	endOfRows := lengthOfRows(text)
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
		case r.isBlank():
		case size+r.size < endOfRows || !r.isNamedTotal():
			if field, err := t.addRow(b, r, at.Line); err != nil {
				b.boxes.Fail(source.At(r.positionOf(field, at), err))
			}
		case final:
			b.total = &line{record: r.clone(), at: at}
		default:
			return chunk.Span{Size: size, End: at} // until it is known whether another row follows
		}
		size += r.size
		at = r.after(at)
	}
	return chunk.Span{Size: size, End: at}
}

// readsAsRow reports whether a comment would be a row, with its # or without.
func (t *table) readsAsRow(comment *record) bool {
	rest := comment.content()[1:]
	for _, text := range [][]byte{append([]byte("_"), rest...), bytes.TrimSpace(rest)} {
		var r record
		if len(text) == 0 || r.split(text, t.separator, true) != nil {
			continue
		}
		if _, ok := t.rectangleOf(&r); ok {
			return true
		}
	}
	return false
}

// rectangleOf reads that of a row which is only looked at.
func (t *table) rectangleOf(r *record) (numbers [4]int64, ok bool) {
	if len(r.fields) != t.width {
		return numbers, false
	}
	row := rowNumbers{table: t, record: r}
	row.rectangle(&numbers)
	return numbers, row.err == nil
}
