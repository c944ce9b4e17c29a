package join

import (
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/boxes"
)

// numbering is one way to take the classes of results to those of their truth.
type numbering struct {
	offset int64
	// COCO has ids up to 90 for its 80 classes, which models count from 0.
	fromCOCO, toCOCO bool
}

const cocoClasses = 80

var unusedCOCOIDs = []int64{12, 26, 29, 30, 45, 66, 68, 69, 71, 83}

// cocoID returns that of a class which is counted from 0.
func cocoID(class int64) int64 {
	id := class + 1
	for _, unused := range unusedCOCOIDs {
		if id >= unused {
			id++
		}
	}
	return id
}

// of returns a negative class for one that it does not have.
func (n numbering) of(class int64) int64 {
	switch {
	case n.toCOCO:
		return cocoID(class)
	case n.fromCOCO:
		below, isUnused := slices.BinarySearch(unusedCOCOIDs, class)
		if isUnused {
			return -class
		}
		return class - 1 - int64(below)
	}
	return class + n.offset
}

func (n numbering) String() string {
	switch {
	case n.toCOCO:
		return "as counting from 0 through the 80"
	case n.fromCOCO:
		return "as COCO's ids for the 80"
	case n.offset < 0:
		return "as 1 more than those"
	}
	return "as 1 less than those"
}

// vocabulary tells which labels of the truth and of predictions are the same.
type vocabulary struct {
	given     *boxes.Classes // the user's names for ids
	indexOf   map[string]int32
	greatest  int64 // id among the truth's labels, or -1
	ignoreAll bool  // one side has no labels
}

func newVocabulary(truth, predictions *Set, given *boxes.Classes) *vocabulary {
	v := &vocabulary{given: given, indexOf: map[string]int32{}, greatest: -1}
	for _, l := range truth.labels {
		if class, isNumber := l.class(); isNumber {
			v.greatest = max(v.greatest, class)
		}
	}
	hasText := func(l label) bool { return len(l.text) > 0 }
	v.ignoreAll = !slices.ContainsFunc(truth.labels, hasText) || !slices.ContainsFunc(predictions.labels, hasText)
	return v
}

// class returns the number that a label is, if it has no name.
func (l *label) class() (class int64, isNumber bool) {
	class, err := strconv.ParseInt(string(l.text), 10, 32)
	return class, err == nil && !l.isNamed
}

// namesFor returns the classes of a part of the truth, or else the user's. It may be nil.
func (v *vocabulary) namesFor(listed *boxes.Classes) *boxes.Classes {
	if listed.IsEmpty() {
		return v.given
	}
	return listed
}

// renamed returns a label of results as the truth would have it, and whether that has such a class.
func (v *vocabulary) renamed(l label, n numbering, listed *boxes.Classes) (_ label, isOfTruth bool) {
	if l.isNamed || len(l.text) == 0 {
		return l, true
	}
	id := l.text
	class, isNumber := l.class()
	if isNumber {
		class = n.of(class)
		id = strconv.AppendInt(nil, class, 10)
	}
	var box boxes.Box
	names := v.namesFor(listed)
	isOfTruth = names.Label(&box, id)
	if names == nil {
		isOfTruth = isNumber && 0 <= class && class <= v.greatest
	}
	l = labelOf(&box)
	l.doubt = names.DoubtOf(id)
	return l, isOfTruth
}

// index is the same for labels that are.
func (v *vocabulary) index(l label) int32 {
	if v.ignoreAll {
		return 0
	}
	box := boxes.Box{Label: l.text}
	if _, isNumber := l.class(); isNumber {
		v.given.Label(&box, l.text)
	}
	name := boxes.Canonical(string(box.Label))
	if _, isKnown := v.indexOf[name]; !isKnown {
		v.indexOf[name] = int32(len(v.indexOf))
	}
	return v.indexOf[name]
}

func (v *vocabulary) indices(labels []label) (indices []int32) {
	for _, l := range labels {
		indices = append(indices, v.index(l))
	}
	return indices
}

// numberings returns the different ways for some results, the first as they are written.
func (v *vocabulary) numberings(results *Set, listed *boxes.Classes) []numbering {
	all, count := []numbering{{}}, int(v.greatest+1)
	if names := v.namesFor(listed); names != nil {
		count = names.Len()
	}
	others := []numbering{{offset: -1}, {offset: 1}}
	if count == cocoClasses {
		others = append(others, numbering{fromCOCO: true}, numbering{toCOCO: true})
	}
	for _, n := range others {
		isSame := func(earlier numbering) bool {
			return !slices.ContainsFunc(results.labels, func(l label) bool {
				class, isNumber := l.class()
				return isNumber && n.of(class) != earlier.of(class)
			})
		}
		if count > 0 && !slices.ContainsFunc(all, isSame) {
			all = append(all, n)
		}
	}
	return all
}
