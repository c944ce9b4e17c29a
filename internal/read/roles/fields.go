package roles

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
)

// Fields is the roles that the user gives, by position or by name.
type Fields struct {
	Roles []Role
	Names []string // nil if the roles go by position
	// AnyUse is set if several inputs share the roles, and says whether one of those has taken them.
	AnyUse *atomic.Bool
	// IsNameUsed is set likewise, and says for each of the Names whether some table has such a column.
	IsNameUsed []atomic.Bool
}

// ForRowsOf returns the fields, or none if they are shared and go by more positions than the rows have.
func (f Fields) ForRowsOf(width int) Fields {
	if f.AnyUse == nil {
		return f
	}
	if f.ByPosition() && width < len(f.Roles) {
		return Fields{}
	}
	f.AnyUse.Store(true)
	return f
}

// Use notes whether a table has the column of the ith name, and reports whether the table can be read.
// Truth and predictions often call their labels and scores differently, so only one input need have those columns.
func (f Fields) Use(i int, isThere bool) (ok bool) {
	if f.IsNameUsed == nil {
		return isThere
	}
	if isThere {
		f.IsNameUsed[i].Store(true)
	}
	return isThere || slices.Contains([]Role{Label, Score, None}, f.Roles[i])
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
	if f.ByPosition() && !MakeRectangle(settle(f.Roles)) && !slices.Contains(f.Roles, Polygon) {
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
	return Fields{Roles: append(slices.Clip(f.Roles), role), Names: append(slices.Clip(f.Names), name)}
}

func listRoles() string {
	var all []string
	for role := R1; role <= Image; role++ {
		all = append(all, role.String())
	}
	return strings.Join(append(all, Polygon.String()), " ")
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

// OverHeader returns the role of each column: what the fields name, and for other columns and roles what
// the header says. Of several names for one role the preferred counts, and one that comes twice has it twice.
func (f Fields) OverHeader(header []string) []Role {
	roles, ranks := make([]Role, len(header)), make([]int, len(header))
	var best [Count]int
	// A size goes with the position of its own family, so that bbox_x is never paired with another w.
	isOfBBox := IndexOfName(header, "bboxx") >= 0 && IndexOfName(header, "x") < 0
	for i, name := range header {
		roles[i] = called(name)
		ranks[i] = len(names[roles[i]]) - slices.Index(names[roles[i]], normalise(name))
		if isOfBBox && strings.HasPrefix(normalise(name), "bbox") {
			ranks[i] += len(names[roles[i]])
		}
		if given := IndexOfName(f.Names, name); given >= 0 {
			roles[i], ranks[i] = f.Roles[given], math.MaxInt
		}
		best[roles[i]] = max(best[roles[i]], ranks[i])
	}
	for i, role := range roles {
		if ranks[i] < best[role] || role == Polygon {
			roles[i] = None
		}
	}
	return settle(roles)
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
