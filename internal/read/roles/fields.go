package roles

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Fields is the roles that the user gives, by position or by name.
type Fields struct {
	Roles []Role
	Names []string // nil if the roles go by position
}

// ParseFields reads "_,x,y,w,h" or "x1=West,y1=South".
func ParseFields(text string) (Fields, error) {
	var f Fields
	for item := range strings.SplitSeq(text, ",") {
		roleName, column, byName := strings.Cut(item, "=")
		role := called(roleName)
		switch {
		case f.IsSet() && byName == f.ByPosition():
			return f, errors.New("give every field as ROLE=NAME, or every field as ROLE")
		case role == None && strings.TrimSpace(roleName) != "_":
			return f, fmt.Errorf("%q is no role; the roles are %s, and _ for none", roleName, listRoles())
		case role != None && slices.Contains(f.Roles, role):
			return f, fmt.Errorf("two columns have the role %v", role)
		case byName && IndexOfName(f.Names, column) >= 0:
			return f, fmt.Errorf("the column %q has two roles", column)
		case byName:
			f.Names = append(f.Names, column)
		}
		f.Roles = append(f.Roles, role)
	}
	if f.ByPosition() && !MakeRectangle(settle(f.Roles)) {
		return f, errors.New("the roles make no rectangle, which takes " + RectangleList)
	}
	return f, nil
}

// String returns what ParseFields reads.
func (f Fields) String() string {
	var items []string
	for i, role := range f.Roles {
		item := role.String()
		if !f.ByPosition() {
			item += "=" + f.Names[i]
		}
		items = append(items, item)
	}
	return strings.Join(items, ",")
}

// With returns fields that go by name, with one more.
func (f Fields) With(role Role, name string) Fields {
	return Fields{append(slices.Clip(f.Roles), role), append(slices.Clip(f.Names), name)}
}

func listRoles() string {
	var all []string
	for role := R1; role <= Image; role++ {
		all = append(all, role.String())
	}
	return strings.Join(all, " ")
}

// IndexOfName finds a column's name among others, or returns -1.
func IndexOfName(names []string, name string) int {
	name = normalise(name)
	return slices.IndexFunc(names, func(other string) bool { return normalise(other) == name })
}

func (f Fields) IsSet() bool      { return f.Roles != nil }
func (f Fields) ByPosition() bool { return f.Roles != nil && f.Names == nil }

// InOrder returns the role of each column, for fields that go by position.
func (f Fields) InOrder() []Role { return settle(f.Roles) }

// Knows reports whether a header with these names gives a rectangle its roles.
func (f Fields) Knows(header []string) bool { return MakeRectangle(f.OverHeader(header)) }

// HasUsualShape reports whether a header gives a rectangle its roles without any loose name.
func HasUsualShape(header []string) bool { return MakeRectangle(Fields{}.overUsualNames(header)) }

// OverHeader returns the role of each column: what the fields name, and for other
// columns and roles what the header says.
func (f Fields) OverHeader(header []string) []Role {
	roles := f.overUsualNames(header)
	wanted := []Role{Label, Image}
	if !MakeRectangle(roles) {
		wanted = append(wanted, X, Y, W, H, CX, CY)
	}
	for _, role := range wanted {
		column := f.looseColumn(header, role)
		holder := slices.Index(roles, role)
		switch {
		case column < 0:
		case holder < 0:
			roles[column] = role
		case f.isImageSize(header[holder]):
			roles[column], roles[holder] = role, Named(header[holder])
		}
	}
	return roles
}

// isImageSize reports whether a column is a plain width or height, which beside bbox_width is the image's.
func (f Fields) isImageSize(name string) bool {
	return (Named(name) == Width || Named(name) == Height) && IndexOfName(f.Names, name) < 0
}

// looseColumn returns the one with the best loose name of a role, unless the fields name it, or else -1.
func (f Fields) looseColumn(header []string, role Role) int {
	for _, name := range looseNames[role] {
		if column := IndexOfName(header, name); column >= 0 && IndexOfName(f.Names, name) < 0 {
			return column
		}
	}
	return -1
}

func (f Fields) overUsualNames(header []string) []Role {
	roles, named := make([]Role, len(header)), make([]bool, len(header))
	for i, name := range header {
		roles[i] = Named(name)
		if given := IndexOfName(f.Names, name); given >= 0 {
			roles[i], named[i] = f.Roles[given], true
		}
	}
	roles = settle(roles)
	for i, role := range roles {
		if !named[i] && f.Names != nil && slices.Contains(f.Roles, role) {
			roles[i] = None
		}
	}
	for i, name := range header {
		if !named[i] && called(name) == Image && !slices.Contains(roles, Image) {
			roles[i] = Image
		}
	}
	return roles
}

// Columns says where each role is.
type Columns struct {
	Rectangle Rectangle
	Index     [Count]int // -1 for a role that no column has
}

func (c *Columns) Has(r Role) bool { return c.Index[r] >= 0 }

// Find returns the columns that have these roles, if they make a rectangle. One
// that the fields name comes before those that only a header does.
func (f Fields) Find(roles []Role) (c Columns, found bool) {
	for role := range Count {
		c.Index[role] = slices.Index(roles, role)
	}
	for _, r := range rectangles {
		isNamed := slices.Contains(f.Roles, r.Roles[0]) || slices.Contains(f.Roles, r.Roles[2])
		if r.isAmong(roles) && (isNamed || !found) {
			c.Rectangle, found = r, true
			if isNamed {
				break
			}
		}
	}
	return c, found
}
