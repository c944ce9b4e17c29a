package table

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// matrixRow is a row of a JSON matrix, as a record whose fields are decoded.
type matrixRow struct {
	record record
	at     source.Position
}

// ReadMatrix reads a table that is one JSON matrix, with a rectangle a row.
func ReadMatrix(in *source.Input, fields roles.Fields, to boxes.Sink) error {
	if !fields.ByPosition() {
		err := errors.New("the roles go by name, but a JSON matrix has no header")
		return in.ErrorAt(source.Start, "%w", remedy.GivePositions.For(err))
	}
	fields.ForRowsOf(len(fields.Roles)) // a matrix cannot do without them
	t := new(table)
	var err error
	t.columns, err = (&layout{width: len(fields.Roles)}).findColumns(fields, false)
	if err != nil {
		return in.Errorf("%w", err)
	}
	if t.columns.Rectangle.Shape != boxes.Cells {
		t.positions = decimal.ToPlaces(boxes.Places)
	}
	if err := t.begin(in, to, new(layout), fields); err != nil {
		return err
	}

	var b batch
	rows, n := make([]matrixRow, 256), 0
	fill := func() {
		t.reset(&b)
		for i := range rows[:n] {
			if _, err := t.addRow(&b, &rows[i].record, rows[i].at.Line); err != nil {
				b.boxes.Fail(in.ErrorAt(rows[i].at, "%w", err))
			}
		}
	}
	flush := func() error {
		fill()
		err := b.boxes.Commit(in.Name, source.Start, fill)
		n = 0
		return err
	}
	unparsed := chunk.Format[struct{}]{Cut: jsonwalk.CutAfter(']', '['), Parse: func(*chunk.Chunk[struct{}]) {}}
	stream := jsonwalk.NewStream(in, unparsed)
	defer stream.Close()
	err = stream.Each('[', "the table", func(c *jsonwalk.Cursor) { rows[n].read(c) }, func(at source.Position) error {
		rows[n].at = at
		if t.width == 0 {
			t.width = len(rows[n].record.fields)
		}
		if t.width < len(fields.Roles) {
			return in.ErrorAt(at, "%w", (&layout{width: t.width}).checkPositions(fields.Roles, false))
		}
		n++
		if n == len(rows) {
			return flush()
		}
		return nil
	})
	if err := cmp.Or(flush(), err); err != nil {
		return err
	}
	return cmp.Or(stream.End(), t.file.End())
}

func (m *matrixRow) read(c *jsonwalk.Cursor) {
	r := &m.record
	r.text, r.fields, r.bare = r.text[:0], r.fields[:0], true
	for value := range c.Items("a row") {
		start := len(r.text)
		if string(value) != "null" {
			r.text = jsonwalk.AppendText(r.text, value)
		}
		r.fields = append(r.fields, span(start, len(r.text)))
		if len(r.fields) > maxFields {
			c.Fail(errManyFields)
		}
	}
}
