package join

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes"
)

// vocabulary is the classes of a truth, by their names.
type vocabulary struct {
	given      *boxes.Classes // the user's names for a truth that has only ids; it may be nil
	byName     map[string]label
	byLetters  map[string][]string // the names, by their lower case
	classOf    map[string]int32    // of every name so far, the predictions' too
	greatestID int64               // among the labels that have no name, or -1
	hasNames   bool
}

// newVocabulary also returns the labels of the truth, with their classes and the given names.
func newVocabulary(truth *Set, given *boxes.Classes) (v *vocabulary, labels []label) {
	v = &vocabulary{given: given, byName: map[string]label{}, byLetters: map[string][]string{}, classOf: map[string]int32{}, greatestID: -1}
	for _, l := range truth.labels {
		if _, isID := l.asID(); isID && given != nil {
			l, _ = labelFor(given, string(l.text))
		}
		if id, isID := l.asID(); isID {
			v.greatestID = max(v.greatestID, id)
		}
		labels = append(labels, v.learn(l))
	}
	isLearnt := map[*boxes.Classes]bool{nil: true}
	for _, part := range truth.parts {
		if classes := v.classesOf(part); !isLearnt[classes] {
			isLearnt[classes] = true
			for _, id := range classes.IDs() {
				l, _ := labelFor(classes, strconv.FormatInt(id, 10))
				v.learn(l)
			}
		}
	}
	return v, labels
}

func (v *vocabulary) learn(l label) label {
	l = v.classed(l)
	if _, isKnown := v.byName[l.name()]; !isKnown {
		letters := strings.ToLower(l.name())
		v.byName[l.name()], v.byLetters[letters] = l, append(v.byLetters[letters], l.name())
	}
	_, isID := l.asID()
	v.hasNames = v.hasNames || (!isID && len(l.text) > 0)
	return l
}

// classesOf returns the names that a part of the truth gives to ids, or nil.
func (v *vocabulary) classesOf(part *boxes.Part) *boxes.Classes {
	if part.Classes.IsEmpty() {
		return v.given
	}
	return part.Classes
}

func (v *vocabulary) classed(l label) label {
	if _, isKnown := v.classOf[l.name()]; !isKnown {
		v.classOf[l.name()] = int32(len(v.classOf))
	}
	l.class = v.classOf[l.name()]
	return l
}

// called returns the truth's label for a predicted name, which may differ from it in letter case.
func (v *vocabulary) called(predicted label) (_ label, isOfTruth bool) {
	name := predicted.name()
	if alike := v.byLetters[strings.ToLower(name)]; len(alike) == 1 {
		name = alike[0]
	}
	if found, isOfTruth := v.byName[name]; isOfTruth {
		found.doubt = cmp.Or(predicted.doubt, found.doubt)
		return found, true
	}
	predicted.id = nil // the model's own ids would clash with the truth's
	return v.classed(predicted), false
}

// numbered returns the label of an id, and whether the truth has such a class. classes may be nil.
func (v *vocabulary) numbered(id string, classes *boxes.Classes) (_ label, isOfTruth bool) {
	l, isOfTruth := labelFor(classes, id)
	if number, isID := l.asID(); isID && classes == nil {
		isOfTruth = 0 <= number && number <= v.greatestID
	}
	l.isNamed = v.hasNames // so that an id which the truth lacks is not taken for a sign of missing names
	return v.classed(l), isOfTruth
}

// labelFor returns the label of an id, and whether the classes name it. They may be nil.
func labelFor(classes *boxes.Classes, id string) (l label, isNamed bool) {
	var box boxes.Box
	isNamed = classes.Label(&box, []byte(id))
	l = newLabel(&box)
	l.doubt = classes.DoubtOf([]byte(id))
	return l, isNamed
}

func (l *label) name() string { return boxes.Canonical(string(l.text)) }

// asID returns the number that a label is, if it has no name.
func (l *label) asID() (id int64, isID bool) {
	id, err := strconv.ParseInt(l.name(), 10, 32)
	return id, err == nil && !l.isNamed
}
