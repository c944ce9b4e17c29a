package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/source"
)

// Fields is the flag --fields: roles for columns, by position or by name.
type Fields struct {
	roles  []role
	names  []string // nil if the roles go by position
	preset string   // the flag that stands for these, if it is not --fields
}

var (
	skillFields = Fields{roles: []role{kind, r1, c1, r2, c2, degree}}
	motFields   = Fields{roles: []role{none, none, x, y, w, h, score}, preset: "--from mot"}
)

const shapeList = "r1,c1,r2,c2 or x1,y1,x2,y2 or x,y,w,h or cx,cy,w,h"

// ParseFields reads "_,x,y,w,h" or "x1=West,y1=South".
func ParseFields(text string) (Fields, error) {
	var f Fields
	for item := range strings.SplitSeq(text, ",") {
		roleName, column, byName := strings.Cut(item, "=")
		if byName {
			f.names = append(f.names, column)
		}
		r := roleNamed(roleName)
		switch f.roles = append(f.roles, r); {
		case f.names != nil && len(f.names) != len(f.roles):
			return f, errors.New("give every field as ROLE=NAME, or every field as ROLE")
		case r == none && strings.TrimSpace(roleName) != "_":
			return f, fmt.Errorf("%q is no role; the roles are %v, and _ for none", roleName, strings.Trim(fmt.Sprint(allRoles()), "[]"))
		case r != none && slices.Index(f.roles, r) < len(f.roles)-1:
			return f, fmt.Errorf("two columns have the role %v", r)
		case byName && slices.IndexFunc(f.names, sameName(column)) < len(f.names)-1:
			return f, fmt.Errorf("the column %q has two roles", column)
		}
	}
	if f.names == nil && !hasShape(settle(f.roles)) {
		return f, errors.New("the roles make no rectangle, which takes " + shapeList)
	}
	return f, nil
}

func allRoles() (roles []role) {
	for r := r1; r <= ih; r++ {
		roles = append(roles, r)
	}
	return roles
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return normalise(other) == normalise(name) }
}

// IsSet reports whether the flag was given.
func (f Fields) IsSet() bool { return f.roles != nil }

func (f Fields) byPosition() bool { return f.roles != nil && f.names == nil }

// knows reports whether names is a header that gives a rectangle its roles.
func (f Fields) knows(names []string) bool { return hasShape(f.overHeader(names)) }

// findsNumber reports whether a column that has a numeric role by position holds
// a number. Such a line is a row, however bad, and no header.
func (f Fields) findsNumber(l *line) bool {
	for i, r := range f.roles[:min(len(f.roles), len(l.fields))] {
		if f.byPosition() && len(l.fields) >= len(f.roles) && r != none && r != label && isNumber(l.field(i)) {
			return true
		}
	}
	return false
}

// overHeader returns the role of each column: what the flag names, and for other
// columns and roles what the header says.
func (f Fields) overHeader(header []string) []role {
	roles, named := make([]role, len(header)), make([]bool, len(header))
	for i, name := range header {
		if given := slices.IndexFunc(f.names, sameName(name)); given >= 0 {
			roles[i], named[i] = f.roles[given], true
		} else {
			roles[i] = roleNamed(name)
		}
	}
	roles = settle(roles)
	for i, r := range roles {
		if !named[i] && f.names != nil && slices.Contains(f.roles, r) {
			roles[i] = none
		}
	}
	return roles
}

// assign returns the role of each column of a table.
func (f Fields) assign(l *layout) ([]role, error) {
	switch {
	case f.byPosition():
		return settle(f.roles), f.checkPositions(l)
	case l.header != nil:
		for _, name := range f.names {
			if !slices.ContainsFunc(l.header, sameName(name)) {
				return nil, fmt.Errorf("--fields names the column %q, but the header has %s", name, listNames(l.header))
			}
		}
		return f.overHeader(l.header), nil
	case f.IsSet():
		return nil, errors.New("--fields names columns, but the table has no header; give the roles by position, as in --fields x1,y1,x2,y2")
	case l.first.filled() == len(skillFields.roles) || l.width == len(skillFields.roles):
		return skillFields.roles, nil
	}
	return nil, fmt.Errorf("the table has no header, and its %d columns are not the 6 of a skill; say what they are with --fields, such as x1,y1,x2,y2 or x,y,w,h", l.width)
}

func (f Fields) checkPositions(l *layout) error {
	flag := cmp.Or(f.preset, "--fields")
	if l.width < len(f.roles) {
		return fmt.Errorf("%s gives %d columns, but the table has %d", flag, len(f.roles), l.width)
	}
	for i, name := range l.header {
		said, given := roleNamed(name), none
		if i < len(f.roles) {
			given = f.roles[i]
		}
		// A role's own name over another column shows that the positions are off, except
		// in MOT, whose last columns are an x and a y in the world.
		elsewhere := slices.Index(f.roles, said)
		misplaced := f.preset == "" && said != none && elsewhere >= 0 && (elsewhere >= len(l.header) || roleNamed(l.header[elsewhere]) == none)
		if misplaced || given != none && !said.allows(given) {
			return fmt.Errorf("%s makes column %d %v, but the header calls it %s; in --fields, put _ for a column to pass over, or give roles by name, as in x1=NAME",
				flag, i+1, given, source.Quote(name))
		}
	}
	return nil
}

func listNames(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), 30)] {
		quoted = append(quoted, source.Quote(name))
	}
	return strings.Join(quoted, ", ")
}
