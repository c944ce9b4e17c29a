package progress

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/base/phrase"
)

// mostFileNotes is how many different notes on single files are shown.
const mostFileNotes = 20

// notes is the one place where notes wait, so that what is true of many files is said once.
type notes struct {
	waiting  []*note
	byText   map[string]*note // those about files
	showsAll bool
	hidden   int
}

type note struct {
	places []string // that it is true of
	text   string
}

// ShowAllNotes lifts the limit on notes.
func (m *Meter) ShowAllNotes() { m.notes.showsAll = true }

// Note takes one about a place, such as a file, or for "" about the run. It is written when the stage ends.
func (m *Meter) Note(place, text string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	n := &m.notes
	switch same := n.byText[text]; {
	case place == "":
		n.waiting = append(n.waiting, &note{text: text})
	case same != nil:
		if same.places[len(same.places)-1] != place {
			same.places = append(same.places, place)
		}
	case len(n.byText) == mostFileNotes && !n.showsAll:
		n.hidden++
	default:
		if n.byText == nil {
			n.byText = map[string]*note{}
		}
		n.byText[text] = &note{[]string{place}, text}
		n.waiting = append(n.waiting, n.byText[text])
	}
}

func (m *Meter) writeNotes() {
	n := &m.notes
	if n.hidden > 0 {
		more := fmt.Sprintf("--verbose shows %s on files", phrase.Count(n.hidden, "more note"))
		n.waiting = append(n.waiting, &note{text: more})
	}
	for _, note := range n.waiting {
		const placesNamed = 3
		text := note.text
		if note.places != nil {
			text = phrase.List(note.places, placesNamed) + ": " + text
		}
		m.say("note: " + text)
	}
	*n = notes{showsAll: n.showsAll}
}
