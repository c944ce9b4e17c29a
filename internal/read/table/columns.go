package table

import (
	"errors"
	"fmt"
	"slices"
)

// columns says where each role in use is.
type columns struct {
	shape
	index [roleCount]int // -1 for a role that no column has
}

func (c *columns) isCells() bool { return c.roles[0] == r1 }

func (c *columns) has(r role) bool { return c.index[r] >= 0 }

// findColumns checks that the roles of a table say one thing.
func findColumns(l *layout, fields Fields) (*columns, error) {
	roles, err := fields.assign(l)
	if err != nil {
		return nil, err
	}
	c := new(columns)
	for r := range c.index {
		c.index[r] = slices.Index(roles, role(r))
	}
	for i, r := range roles {
		if first := c.index[r]; first != i && r != none && r < left && l.header != nil {
			return nil, fmt.Errorf("the columns %s both have the role %v; choose one with --fields %[2]v=NAME", listNames([]string{l.header[first], l.header[min(i, len(l.header)-1)]}), r)
		}
	}

	complete := slices.DeleteFunc(slices.Clone(shapes[:]), func(s shape) bool { return !s.within(roles) })
	if len(complete) == 0 {
		return nil, fmt.Errorf("the header (%s) does not name %s; give the roles with --fields, by name (x1=NAME,…) or by position (x1,y1,x2,y2)", listNames(l.header), shapeList)
	}
	// A shape that the flag names comes before those that only the header does.
	named := func(s shape) bool {
		return slices.Contains(fields.roles, s.roles[0]) || slices.Contains(fields.roles, s.roles[2])
	}
	c.shape = complete[max(0, slices.IndexFunc(complete, named))]

	switch {
	case c.has(degree) && !c.has(kind):
		return nil, errors.New("there is a degree but no type to give it a sign; --fields value=degree adds it as it stands")
	case c.has(kind) && !c.has(degree) && slices.Contains(fields.roles, kind):
		return nil, errors.New("--fields gives a type, which needs a degree")
	case c.has(degree) && c.has(value):
		return nil, errors.New("both degree and value say what to add; pass over one with --fields _=NAME")
	case c.has(iw) != c.has(ih):
		return nil, errors.New("an image's size takes both iw and ih; give the other with --fields, or pass over this one with _=NAME")
	case c.has(iw) && c.isCells():
		return nil, errors.New("r1,c1,r2,c2 are whole cells and are not scaled to an image; pass over iw and ih with --fields _=NAME")
	}
	return c, nil
}
