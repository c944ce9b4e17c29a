package table

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/grid/skill"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// addRow hands a row to the batch. With an error it returns the field at fault, or -1.
func (t *table) addRow(b *batch, r *record, line int) (field int, err error) {
	if t.file.Needs.Sites {
		b.boxes.Site.Line, b.boxes.Site.Image = line, t.imageOf(r)
	}
	if len(r.fields) != t.width {
		fault := fmt.Errorf("this row has %s, but the table has %d", phrase.Count(len(r.fields), "field"), t.width)
		return -1, b.boxes.AddFault(fault)
	}
	c, needs := &t.columns, &t.file.Needs
	box := &b.box // what no row changes is set once
	row := rowNumbers{table: t, record: r, field: -1}
	isRead := t.hasFour && t.four.Read(&box.Numbers, r.text, r.fields)
	if !isRead || (t.mayMisreadPoints && !t.isPlain(r)) {
		row.rectangle(&box.Numbers)
	}
	if row.err == nil {
		b.sums.add(&box.Numbers)
	}
	box.Absent = row.err != nil && needs.Values && isEmptyImage(r, c)
	if needs.Labels {
		box.Label = t.labelOf(r)
	}
	if (needs.PhotoSizes || needs.IsSurvey) && t.lacksSize(r) {
		box.ImageWidth, box.ImageHeight = 0, 0
	} else if needs.ImageSizes {
		box.ImageWidth = row.read(roles.ImageWidth, t.positions)
		box.ImageHeight = row.read(roles.ImageHeight, t.positions)
	}
	isMinusOne := false
	if t.isMOT && c.Has(roles.Score) {
		score, err := t.spelling.Parse(r.field(c.Index[roles.Score]), 0, decimal.Exact)
		box.Ignored = score == 0 && err == nil
		isMinusOne = score == -1 && err == nil
	}
	switch {
	case needs.Values && c.Has(roles.Degree):
		box.Value = row.signedDegree()
	case needs.Values && c.Has(roles.Value):
		box.Value = row.read(roles.Value, needs.Scale)
	}
	if needs.Scores {
		row.fail(roles.Score, t.file.Needs.ReadScore(box, r.field(c.Index[roles.Score]), t.spelling))
	}
	if isMinusOne && t.minusOneIsNone {
		box.HasScore = false
	}
	box.Fault = row.err
	return row.field, b.boxes.Add(box)
}

// isPlain reports whether the points in a row's rectangle are all decimal ones.
func (t *table) isPlain(r *record) bool {
	for _, role := range t.columns.Rectangle.Roles {
		if !t.spelling.IsPlain(r.field(t.columns.Index[role])) {
			return false
		}
	}
	return true
}

func (t *table) lacksSize(r *record) bool {
	return !t.columns.Has(roles.ImageWidth) || len(r.trimmed(t.columns.Index[roles.ImageWidth])) == 0
}

func (t *table) imageOf(r *record) []byte {
	if !t.columns.Has(roles.Image) || len(r.fields) != t.width {
		return nil
	}
	return t.asID(r.trimmed(t.columns.Index[roles.Image]))
}

func (t *table) labelOf(r *record) []byte {
	label := t.asID(r.trimmed(t.columns.Index[roles.Label]))
	if t.isMOT && string(label) == "-1" {
		return nil
	}
	return label
}

// asID reads 1.0 as 1 where boxes are joined, since pandas and NumPy write ids in that way.
func (t *table) asID(text []byte) []byte {
	if !t.file.Needs.Images || !bytes.Contains(text, []byte(".0")) && !bytes.Contains(text, []byte("e+")) {
		return text
	}
	if id, err := decimal.Parse(text, 0, decimal.Exact); err == nil {
		return strconv.AppendInt(nil, id, 10)
	}
	return text
}

// isEmptyImage reports whether a row that is not blank gives no rectangle and nothing to add.
func isEmptyImage(r *record, c *roles.Columns) bool {
	for _, role := range append(c.Rectangle.Roles[:], roles.Degree, roles.Value) {
		if c.Has(role) && len(bytes.Trim(r.field(c.Index[role]), "[]() \t")) > 0 {
			return false
		}
	}
	return true
}

// rowNumbers reads the numbers of a row and keeps the first error.
type rowNumbers struct {
	table  *table
	record *record
	field  int
	err    error
}

func (n *rowNumbers) rectangle(numbers *[4]int64) {
	t := n.table
	rectangle := &t.columns.Rectangle
	if rectangle.IsPacked() {
		var err error
		*numbers, err = roles.Unpack(n.record.field(t.columns.Index[rectangle.Roles[0]]))
		n.fail(rectangle.Roles[0], err)
		return
	}
	for i, role := range rectangle.Roles {
		numbers[i] = n.read(role, t.positions)
	}
}

func (n *rowNumbers) read(role roles.Role, scale decimal.Scale) int64 {
	t := n.table
	field := n.record.fields[t.columns.Index[role]]
	text := n.record.text[field.Start:]
	size := int(field.End - field.Start)
	if v, ok := decimal.ParseWord(text, size, scale.Places); ok && (scale.Places == 0 || t.spelling.IsPlain(text[:size])) {
		return v
	}
	v, err := t.spelling.Parse(text[:size], scale.Places, scale.Rounding)
	n.fail(role, err)
	return v
}

func (n *rowNumbers) fail(role roles.Role, err error) {
	if err != nil && n.err == nil {
		n.blame(role, err)
	}
}

func (n *rowNumbers) blame(role roles.Role, err error) {
	isValue := role == roles.Degree || role == roles.Value || role == roles.Score
	switch {
	case err == decimal.ErrFraction && isValue:
		err = decimal.ErrNeedsPlaces
	case err == decimal.ErrRange && !isValue && n.table.columns.Rectangle.Shape != boxes.Cells:
		err = boxes.ErrRange
	}
	n.field = n.table.columns.Index[role]
	text := n.record.trimmed(n.field)
	n.err = fmt.Errorf("%v %s %w", role, phrase.Quote(text), offerMarks(text, n.table.spelling, err))
}

// signedDegree returns what a row with a type and a degree adds.
func (n *rowNumbers) signedDegree() int64 {
	scale := n.table.file.Needs.Scale
	kind, degree := n.read(roles.Type, decimal.Scale{}), n.read(roles.Degree, scale)
	isKnown := kind == skill.Attack || kind == skill.Heal
	if !isKnown || degree < 0 {
		n.err = cmp.Or(n.err, skill.Skill{Type: kind, Degree: degree, Scale: scale}.Check(1, 1))
	}
	return (2*kind - 3) * degree
}
