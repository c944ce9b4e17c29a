package place

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// canonical makes labels that look the same equal: macOS stores 고양이 and café decomposed.
func canonical(label string) string { return norm.NFC.String(strings.TrimSpace(label)) }

// listedLabels bounds the labels that are kept for a message.
const listedLabels = 100

// labelChoice is the labels that are wanted, and what is known of those present.
type labelChoice struct {
	wanted   []string
	isWanted map[string]bool

	// Only Commit changes these.
	matched map[string]bool
	present []string // the first in sorted order
	notText *label
}

func newLabelChoice(labels []string) labelChoice {
	c := labelChoice{wanted: labels, isWanted: map[string]bool{}, matched: map[string]bool{}}
	for _, name := range labels {
		c.isWanted[canonical(name)] = true
	}
	return c
}

func (c *labelChoice) wants(name string) bool { return c.isWanted[name] }

func (c *labelChoice) see(l *label) {
	if len(c.wanted) == 0 {
		return
	}
	if l.kept {
		c.matched[l.name] = true
	}
	if l.kept && l.id != "" {
		c.matched[l.id] = true
	}
	if !l.isText && c.notText == nil {
		c.notText = l
	}
	if i, found := slices.BinarySearch(c.present, l.name); !found {
		c.present = slices.Insert(c.present, i, l.name)
		c.present = c.present[:min(len(c.present), listedLabels+1)]
	}
}

// check returns an error if a wanted label matched no box.
func (c *labelChoice) check(note func(error)) error {
	for _, name := range c.wanted {
		switch {
		case c.matched[canonical(name)]:
		case c.notText != nil:
			return fmt.Errorf("the label %q matches no box, and %w", name, c.notText.notTextError())
		default:
			return fmt.Errorf("the label %q matches no box; %s", name, c.listPresent())
		}
	}
	if c.notText != nil {
		note(c.notText.notTextError())
	}
	return nil
}

func (c *labelChoice) listPresent() string {
	if len(c.present) == 0 {
		return "the input has none"
	}
	var names []string
	for _, name := range c.present {
		names = append(names, fmt.Sprintf("%.48q", name))
	}
	if len(names) > listedLabels {
		names[listedLabels] = "and more"
	}
	return "the labels present are " + strings.Join(names, ", ")
}

// Classes is the names that a data set gives to ids.
type Classes struct {
	names  map[string][]byte
	isName map[string]bool
}

// Name gives an id its name.
func (c *Classes) Name(id, name string) {
	if c.names == nil {
		c.names, c.isName = map[string][]byte{}, map[string]bool{}
	}
	c.names[id] = []byte(name)
	c.isName[canonical(name)] = true
}

// Equal reports whether both give the same names to the same ids.
func (c *Classes) Equal(other *Classes) bool {
	return maps.EqualFunc(c.names, other.names, bytes.Equal)
}

// Label labels a box with the class of this id. A name wins over an id that is spelt
// the same. Nil Classes have no names.
func (c *Classes) Label(box *Box, id []byte) {
	if c == nil {
		box.Label, box.ID = id, nil
		return
	}
	name, isNamed := c.names[string(id)]
	isTaken := c.isName[string(id)]
	switch {
	case isNamed && isTaken:
		box.Label, box.ID = name, nil
	case isNamed:
		box.Label, box.ID = name, id
	case isTaken:
		box.Label, box.ID = append([]byte("id "), id...), nil
	default:
		box.Label, box.ID = id, nil
	}
}
