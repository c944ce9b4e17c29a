// A header can name a rectangle and still leave open what its rows mean. The first rows
// settle that, or else the table is refused with the roles of each reading.

package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// takeImageSizes makes a spare width and height the image's, unless the first rows show them to be the box's own.
func (t *table) takeImageSizes(l *layout) {
	c := &t.columns
	if !c.Has(roles.Width) || !c.Has(roles.Height) || c.Has(roles.ImageWidth) || c.Rectangle.Shape == boxes.Cells {
		return
	}
	own, others := 0, 0
	for i := range l.rows {
		n, ok := t.rectangleOf(&l.rows[i].record)
		if !ok {
			continue
		}
		row := rowNumbers{table: t, record: &l.rows[i].record}
		width, height := row.read(roles.Width, t.positions), row.read(roles.Height, t.positions)
		if c.Rectangle.Shape == boxes.Corners {
			n[2], n[3] = n[2]-n[0], n[3]-n[1]
		}
		isOwn := max(geom.Magnitude(width-n[2]), geom.Magnitude(height-n[3])) <= boxes.Unit
		mayFillImage := max(n[0], n[1]) <= boxes.Unit
		switch {
		case row.err != nil:
		case !isOwn:
			others++
		case !mayFillImage:
			own++
		}
	}
	if others > own {
		c.Index[roles.ImageWidth], c.Index[roles.ImageHeight] = c.Index[roles.Width], c.Index[roles.Height]
	}
}

// checkPackedBox refuses a column that only the header calls xywh: COCO means a corner by that, and Ultralytics the centre.
func (t *table) checkPackedBox(l *layout, fields roles.Fields) error {
	if t.columns.Rectangle.Roles[0] != roles.XYWH || slices.Contains(fields.Roles, roles.XYWH) {
		return nil
	}
	column := t.columns.Index[roles.XYWH]
	readings := []string{l.spellWith(fields, roles.XYWH, column), l.spellWith(fields, roles.CXCYWH, column)}
	err := fmt.Errorf("the x and y in the column %s may be a box's corner or its centre", phrase.Quote(l.header[column]))
	return remedy.UseRoles.OneOf(readings, err)
}

// checkType refuses skills with no degree, which may stand under another name.
func (t *table) checkType(l *layout, fields roles.Fields) error {
	c := &t.columns
	if !c.Has(roles.Type) || c.Has(roles.Degree) || c.Rectangle.Shape != boxes.Cells || fields.ByPosition() || l.header == nil {
		return nil
	}
	isNumber := func(text string) bool { return decimal.IsNumber([]byte(text)) }
	var readings []string
	for column, name := range l.header {
		isSpare := !slices.Contains(c.Index[roles.None+1:], column) && strings.TrimSpace(name) != ""
		isGiven := roles.IndexOfName(fields.Names, name) >= 0
		if (isSpare || column == c.Index[roles.Value]) && !isGiven && l.holdsOnly(column, isNumber) {
			readings = append(readings, l.spellWith(fields, roles.Degree, column))
		}
	}
	if !l.holdsOnly(c.Index[roles.Type], isNumber) {
		return nil
	}
	readings = append(readings, fields.With(roles.None, l.header[c.Index[roles.Type]]).String())
	return remedy.UseRoles.OneOf(readings, errors.New("the rows have the type of a skill, but no column is called degree"))
}

// holdsOnly reports whether there are rows, and the first all have a certain text in a column.
func (l *layout) holdsOnly(column int, is func(text string) bool) bool {
	isOther := func(row line) bool { return column < len(row.fields) && !is(string(row.trimmed(column))) }
	return l.first != nil && !slices.ContainsFunc(l.rows, isOther)
}
