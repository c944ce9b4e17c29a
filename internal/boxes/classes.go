package boxes

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Classes is the names that a data set gives to ids.
type Classes struct {
	byID     map[string]class
	isName   map[string]bool
	anyDoubt bool
	ids      []int64 // that are numbers
	end      int64   // past the greatest of the ids
}

type class struct {
	name  []byte
	fault error
	doubt error
}

// Name gives an id its name. For one that is not text, fault may say where it is written.
func (c *Classes) Name(id, name string, fault error) {
	if c.byID == nil {
		c.byID, c.isName = map[string]class{}, map[string]bool{}
	}
	if number, err := strconv.ParseInt(id, 10, 64); err == nil && !c.Has(id) {
		c.ids, c.end = append(c.ids, number), max(c.end, number+1)
	}
	c.byID[id] = class{[]byte(name), fault, c.byID[id].doubt}
	c.isName[Canonical(name)] = true
}

// Doubt says why an id that has a name cannot be used.
func (c *Classes) Doubt(id string, doubt error) {
	class := c.byID[id]
	class.doubt = doubt
	c.byID[id] = class
	c.anyDoubt = true
}

// DoubtOf returns why an id cannot be used, or nil.
func (c *Classes) DoubtOf(id []byte) error {
	if c == nil || !c.anyDoubt {
		return nil
	}
	return c.byID[string(id)].doubt
}

func (c *Classes) Len() int { return len(c.byID) }

// IDs returns the ids that are numbers, in order. Nil Classes have none.
func (c *Classes) IDs() []int64 {
	if c == nil {
		return nil
	}
	return slices.Sorted(slices.Values(c.ids))
}

// End returns the number after the greatest id.
func (c *Classes) End() int64 { return c.end }

// Contradict reports whether other Classes share no name with these, or give one another id.
func (c *Classes) Contradict(other *Classes) bool {
	anyShared := false
	for id, class := range other.byID {
		name := Canonical(string(class.name))
		if c.isName[name] && Canonical(string(c.byID[id].name)) != name {
			return true
		}
		anyShared = anyShared || c.isName[name]
	}
	return !anyShared
}

func (c *Classes) IsEmpty() bool { return c == nil || len(c.byID) == 0 }

// Has reports whether an id has a name.
func (c *Classes) Has(id string) bool {
	_, isNamed := c.byID[id]
	return isNamed
}

// OtherName returns the name that an id has, and whether it has one that differs from this.
func (c *Classes) OtherName(id, name string) (other string, differs bool) {
	class, isNamed := c.byID[id]
	return string(class.name), isNamed && Canonical(string(class.name)) != Canonical(name)
}

// Disagree reports whether some id has different names here and in other Classes. Either may be nil.
func (c *Classes) Disagree(other *Classes) bool {
	if c == nil || other == nil || c == other {
		return false
	}
	for id, class := range c.byID {
		if _, differs := other.OtherName(id, string(class.name)); differs {
			return true
		}
	}
	return false
}

// Equal reports whether other Classes give the same names to the same ids.
func (c *Classes) Equal(other *Classes) bool {
	if c == other || c == nil || other == nil {
		return c == other
	}
	isSame := func(a, b class) bool { return Canonical(string(a.name)) == Canonical(string(b.name)) }
	return maps.EqualFunc(c.byID, other.byID, isSame)
}

// Label labels a box with the class of this id, and reports whether that has a name. A
// name wins over an id that is spelt the same. Nil Classes have no names.
func (c *Classes) Label(box *Box, id []byte) (isNamed bool) {
	if c == nil {
		box.Label, box.ID, box.IsNamed = id, nil, false
		return false
	}
	class, isNamed := c.byID[string(id)]
	isTaken := c.isName[string(id)]
	box.LabelFault, box.IsNamed = class.fault, isNamed
	switch {
	case isNamed && isTaken:
		box.Label, box.ID = class.name, nil
	case isNamed:
		box.Label, box.ID = class.name, id
	case isTaken:
		box.Label, box.ID = append([]byte("id "), id...), nil
	default:
		box.Label, box.ID = id, nil
	}
	return isNamed
}

// Canonical makes labels that look the same equal: macOS stores 고양이 and café decomposed.
func Canonical(label string) string { return norm.NFC.String(strings.TrimSpace(label)) }

// IsID reports whether a label is a whole number.
func IsID(label string) bool { return label != "" && strings.Trim(label, "0123456789") == "" }
