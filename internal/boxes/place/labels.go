package place

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/boxes"
)

// listedLabels bounds the labels that are kept for a message.
const listedLabels = 100

// labelChoice is the labels that are wanted, and what is known of those present.
type labelChoice struct {
	wanted   []string
	isWanted map[string]bool
	names    *boxes.Classes // that the caller gives to ids; it may be nil

	// Only Commit changes these.
	matched   map[string]bool
	present   []string // the first in sorted order
	notText   error
	usedNames bool
}

func newLabelChoice(labels []string, names *boxes.Classes) labelChoice {
	c := labelChoice{wanted: labels, names: names, isWanted: map[string]bool{}, matched: map[string]bool{}}
	for _, name := range labels {
		c.isWanted[boxes.Canonical(name)] = true
	}
	return c
}

func (c *labelChoice) wants(name string) bool { return c.isWanted[name] }

// withName labels a box that has only an id with the caller's name for it.
func (c *labelChoice) withName(box boxes.Box) boxes.Box {
	if id := bytes.TrimSpace(box.Label); c.names != nil && !box.IsNamed && boxes.IsID(string(id)) {
		c.names.Label(&box, id)
	}
	return box
}

func (c *labelChoice) see(l *label) {
	c.usedNames = c.usedNames || l.hasGivenName
	if len(c.wanted) == 0 {
		return
	}
	if l.kept {
		c.matched[l.name] = true
	}
	if l.kept && l.id != "" {
		c.matched[l.id] = true
	}
	if c.notText == nil {
		c.notText = l.notText
	}
	if i, found := slices.BinarySearch(c.present, l.name); !found {
		c.present = slices.Insert(c.present, i, l.name)
		c.present = c.present[:min(len(c.present), listedLabels+1)]
	}
}

// check returns an error if a wanted label matched no box, or may be one that is not text.
func (c *labelChoice) check() error {
	for _, name := range c.wanted {
		isMatched := c.matched[boxes.Canonical(name)]
		isASCII := utf8.RuneCountInString(name) == len(name)
		switch {
		case !isMatched && c.notText != nil:
			return fmt.Errorf("the label %q matches no box, and %w", name, c.notText)
		case !isMatched:
			return fmt.Errorf("the label %q matches no box; %s", name, c.listPresent())
		case c.notText != nil && !isASCII:
			return fmt.Errorf("some boxes may have the label %q in another encoding: %w", name, c.notText)
		}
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
