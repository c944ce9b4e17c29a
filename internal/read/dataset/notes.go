package dataset

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/source"
)

// Notes gathers the notes on a data set, so that one which would repeat for each part is said once.
type Notes struct {
	notes   []*note
	byTopic map[string]*note
}

type note struct {
	err      error
	about    string          // the file or folder
	likewise []string        // the others that it is true of
	isListed map[string]bool // among them
}

// Add takes a note. Those that source.Errorf made from one format count as the same.
func (n *Notes) Add(err error) {
	named, isNamed := errors.AsType[*source.Error](err)
	if !isNamed || named.Topic == "" {
		n.notes = append(n.notes, &note{err: err})
		return
	}
	first := n.byTopic[named.Topic]
	if first == nil || first.about == named.Name {
		n.keep(named.Topic, &note{err: err, about: named.Name, isListed: map[string]bool{}})
		return
	}
	if !first.isListed[named.Name] {
		first.isListed[named.Name] = true
		first.likewise = append(first.likewise, named.Name)
	}
}

func (n *Notes) keep(topic string, new *note) {
	if n.byTopic == nil {
		n.byTopic = map[string]*note{}
	}
	n.byTopic[topic] = new
	n.notes = append(n.notes, new)
}

// All returns the notes in the order that they first came.
func (n *Notes) All() (all []error) {
	const named = 2
	for _, note := range n.notes {
		err := note.err
		if len(note.likewise) > 0 {
			err = fmt.Errorf("%w (likewise %s)", err, phrase.List(note.likewise, named))
		}
		all = append(all, err)
	}
	return all
}
