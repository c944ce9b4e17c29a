package table

import (
	"cmp"
	"fmt"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/skill"
)

// add turns a row into a rectangle, or accounts for why it is none.
func (t *table) add(b *batch, r *record) (field int, err error) {
	if r.isBlank() {
		return -1, nil
	}
	if field, err = t.addRow(b, r); err != nil {
		err = b.Reject(err)
	}
	return field, err
}

func (t *table) addRow(b *batch, r *record) (field int, err error) {
	if len(r.fields) != t.width {
		return -1, fmt.Errorf("this row has %d fields, but the table has %d", len(r.fields), t.width)
	}
	if len(t.intake.Labels) > 0 && !b.Keeps(r.trimmed(t.index[label])) {
		return -1, nil
	}
	if t.mot && t.has(score) {
		if v, err := t.number(r.field(t.index[score]), 0, decimal.Exact); v == 0 && err == nil {
			b.Filtered++
			return -1, nil
		}
	}

	row := rowNumbers{table: t, record: r, field: -1}
	var box place.Box
	if t.pointsMayGroup && !t.isCells() || !t.four.Read((*[4]int64)(&box), r.text, r.fields) {
		for i, role := range t.roles {
			box[i] = row.position(role)
		}
	}
	if b.Scaled {
		if width, height := row.position(iw), row.position(ih); row.err == nil {
			row.field, row.err = t.index[iw], b.SetImage(width, height)
		}
	}
	v := row.value()
	if row.err != nil {
		return row.field, row.err
	}
	if t.isCells() {
		return -1, b.AddCells((*[4]int64)(&box), v)
	}
	if err = b.AddBox(&box, v); err == nil && !b.large && t.intake.Extent == nil {
		for _, c := range box {
			b.large = b.large || !place.MayBeFraction(c)
			b.fractional = b.fractional || c%place.Unit != 0
		}
	}
	return -1, err
}

// rowNumbers reads the numbers of a row and keeps the first error.
type rowNumbers struct {
	*table
	record *record
	field  int
	err    error
}

func (n *rowNumbers) whole(r role) int64 { return n.read(r, 0, decimal.Exact) }

func (n *rowNumbers) position(r role) int64 {
	return n.read(r, n.positions.Places, n.positions.Rounding)
}

func (n *rowNumbers) read(r role, places int, rounding decimal.Rounding) int64 {
	field := n.record.fields[n.index[r]]
	if v, ok := decimal.ParseWord(n.record.text[field.Start:], int(field.End-field.Start), places); ok && (places == 0 || !n.pointsMayGroup) {
		return v
	}
	v, err := n.number(n.record.field(n.index[r]), places, rounding)
	if err != nil {
		n.fail(r, err)
	}
	return v
}

func (n *rowNumbers) fail(r role, err error) {
	switch isValue := r == degree || r == value || r == score; {
	case err == decimal.ErrFraction && isValue:
		err = decimal.ErrNeedsPlaces
	case err == decimal.ErrRange && !isValue && !n.isCells():
		err = place.ErrRange
	}
	if n.err == nil {
		n.field = n.index[r]
		n.err = fmt.Errorf("%v %s %w", r, source.Quote(n.record.trimmed(n.field)), err)
	}
}

// value returns what the row adds.
func (n *rowNumbers) value() int64 {
	scale := n.intake.Scale
	switch {
	case n.has(degree):
		s := skill.Skill{Type: n.whole(kind), Degree: n.read(degree, scale.Places, scale.Rounding), Scale: scale}
		if s.Type != skill.Attack && s.Type != skill.Heal || s.Degree < 0 {
			n.err = cmp.Or(n.err, s.Check(1, 1))
		}
		return (2*s.Type - 3) * s.Degree
	case n.has(value):
		return n.read(value, scale.Places, scale.Rounding)
	case n.intake.Scores:
		return n.read(score, scale.Places, scale.Rounding)
	}
	return scale.One()
}
