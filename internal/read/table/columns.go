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
	"github.com/rectsum/rectsum/internal/read/roles"
)

var skillRoles = []roles.Role{roles.Type, roles.R1, roles.C1, roles.R2, roles.C2, roles.Degree}

// findColumns checks that the roles of a table say one thing. isPreset says that
// the fields are a format's own, and not the user's.
func (l *layout) findColumns(fields roles.Fields, isPreset bool) (roles.Columns, error) {
	assigned, err := l.assign(fields, isPreset)
	if err != nil {
		return roles.Columns{}, err
	}
	c, found := fields.Find(assigned)
	for i, role := range assigned {
		first := c.Index[role]
		if first != i && role != roles.None && role < roles.Image && l.header != nil {
			both := listNames([]string{l.header[first], l.header[min(i, len(l.header)-1)]})
			return c, l.askWhich(fmt.Errorf("the columns %s both have the role %v", both, role), fields, role, first, i)
		}
	}
	switch {
	case c.Has(roles.Polygon):
		return c, errors.New("the role polygon is only for YOLO labels")
	case !found:
		return c, l.askForRoles(fmt.Errorf("the header (%s) does not name %s",
			listNames(l.header), roles.RectangleList), fields)
	case c.Has(roles.Degree) && !c.Has(roles.Type):
		return c, l.askWhich(errors.New("there is a degree but no type to give it a sign"),
			fields, roles.Value, c.Index[roles.Degree])
	case c.Has(roles.Type) && !c.Has(roles.Degree) && slices.Contains(fields.Roles, roles.Type):
		return c, errors.New("the roles have a type, which needs a degree")
	case c.Has(roles.Degree) && c.Has(roles.Value):
		return c, remedy.DropRole.For(errors.New("both degree and value say what to add"))
	case c.Has(roles.ImageWidth) != c.Has(roles.ImageHeight):
		return c, remedy.DropRole.For(errors.New("an image's size takes both iw and ih, and only one has a column"))
	case c.Has(roles.ImageWidth) && c.Rectangle.Shape == boxes.Cells:
		return c, remedy.DropRole.For(errors.New("r1,c1,r2,c2 are whole cells, which iw and ih do not scale"))
	}
	return c, nil
}

// assign returns the role of each column.
func (l *layout) assign(fields roles.Fields, isPreset bool) ([]roles.Role, error) {
	switch {
	case fields.ByPosition():
		return fields.InOrder(), l.checkPositions(fields.Roles, isPreset)
	case l.header != nil:
		for i, name := range fields.Names {
			if !fields.Use(i, roles.IndexOfName(l.header, name) >= 0) {
				return nil, fmt.Errorf("a role is given to the column %q, but the header has %s",
					name, listNames(l.header))
			}
		}
		return fields.OverHeader(l.header), nil
	case fields.IsSet():
		return nil, l.askForRoles(errors.New("the roles go by name, but the table has no header"), fields)
	case l.first.filled() != len(skillRoles) && l.width != len(skillRoles):
		return nil, l.askForRoles(
			fmt.Errorf("the table has no header, and has %s, not the 6 of a skill", phrase.Count(l.width, "column")), fields)
	case !slices.ContainsFunc(l.rows, line.startsWithNumber):
		return nil, l.askForRoles(
			errors.New("the table has no header, and its first column is text, unlike a skill's"), fields)
	}
	return skillRoles, nil
}

func (l line) startsWithNumber() bool { return len(l.fields) > 0 && decimal.IsNumber(l.trimmed(0)) }

func (l *layout) checkPositions(given []roles.Role, isPreset bool) error {
	if l.width < len(given) {
		return fmt.Errorf("there are roles for %d columns, but the table has %d", len(given), l.width)
	}
	isUnnamed := func(i int) bool { return i >= len(l.header) || roles.Named(l.header[i]) == roles.None }
	for i, name := range l.header {
		said, role := roles.Named(name), roles.None
		if i < len(given) {
			role = given[i]
		}
		// A role's own name over another column shows that the positions are off, except
		// in MOT, whose last columns are an x and a y in the world.
		elsewhere := slices.Index(given, said)
		isMisplaced := !isPreset && said != roles.None && elsewhere >= 0 && isUnnamed(elsewhere)
		isContradicted := role != roles.None && !said.Allows(role)
		if isMisplaced || isContradicted {
			err := fmt.Errorf("by position column %d is %v, but the header calls it %s", i+1, role, phrase.Quote(name))
			return remedy.AlignRoles.For(err)
		}
	}
	return nil
}

func listNames(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), 30)] {
		quoted = append(quoted, phrase.Quote(name))
	}
	return strings.Join(quoted, ", ")
}
