// A model may count its classes in another way than its truth does. A numbering takes the predicted ids to
// the truth's ids. It fits if every prediction then has a class, and it agrees with an overlap if it gives
// the prediction the class of the box. A poor model must not be renumbered into a good one, so agreement
// alone moves no id: the numbering must be the only one that fits, or the only one that several classes confirm.

package join

import (
	"slices"
	"strconv"
)

// numbering adds an offset to an id. The sum is an id of the truth, or a place among the truth's sorted ids.
type numbering struct {
	offset  int64
	isPlace bool
	isCOCO  bool // the id is first taken from COCO's 1..90 to its place among COCO's 80 classes
	isName  bool // the digits are no id, but the name of a class
}

var asWritten = numbering{}

const (
	cocoClasses = 80
	// A class is confirmed if so many of its overlaps agree, and over half of them.
	overlapsToConfirm = 3
	classesToRenumber = 2
	// overlapsPerAgreement is the most overlaps that the right numbering has for each that agrees.
	overlapsPerAgreement = 5
)

var unusedCOCOIDs = []int64{12, 26, 29, 30, 45, 66, 68, 69, 71, 83}

// of returns the truth's id for a predicted id, given the truth's sorted ids. It is "" for a place that the truth lacks.
func (n numbering) of(id int64, truthIDs []int64) string {
	if n.isCOCO {
		unusedBelow, isUnused := slices.BinarySearch(unusedCOCOIDs, id)
		if isUnused {
			return ""
		}
		id -= 1 + int64(unusedBelow)
	}
	id += n.offset
	if n.isPlace {
		if id < 0 || id >= int64(len(truthIDs)) {
			return ""
		}
		id = truthIDs[id]
	}
	return strconv.FormatInt(id, 10)
}

// String goes between "its classes are read" and the name of the truth.
func (n numbering) String() string {
	switch {
	case n.isName:
		return "as the names of the classes of"
	case n.isCOCO:
		return "as COCO's ids for the 80 classes of"
	case n.isPlace:
		return "as counting from " + strconv.FormatInt(-n.offset, 10) + " through the classes of"
	case n.offset < 0:
		return "as 1 more than those of"
	}
	return "as 1 less than those of"
}

// agreement counts some overlaps, and how many of them agree.
type agreement struct{ overlaps, agreed int }

func (a agreement) isMost() bool { return 2*a.agreed > a.overlaps }
func (a agreement) isTooLow() bool {
	return a.overlaps >= enoughToJudge && overlapsPerAgreement*a.agreed < a.overlaps
}
func (a agreement) plus(b agreement) agreement {
	return agreement{a.overlaps + b.overlaps, a.agreed + b.agreed}
}

// trial is how a numbering fares.
type trial struct {
	numbering numbering
	fits      bool
	all       agreement
	byClass   map[int32]agreement // by the class of the truth
	meant     [][]label           // for each glossary
}

func (t *trial) confirmedClasses() (n int) {
	for _, class := range t.byClass {
		n += count(class.agreed >= overlapsToConfirm && class.isMost())
	}
	return n
}

func (t *trial) agreesInEveryClass() bool {
	for _, class := range t.byClass {
		if !class.isMost() {
			return false
		}
	}
	return t.all.overlaps >= enoughToJudge
}

// chooseTrial returns nil if the overlaps leave a doubt. The first trial is of the ids as written.
func chooseTrial(trials []*trial, writtenWinsTies bool) *trial {
	written := trials[0]
	fitting := without(trials, func(t *trial) bool { return !t.fits })
	mostAgreed := best(fitting, func(t *trial) int { return t.all.agreed })
	confirmed := without(fitting, func(t *trial) bool { return t.confirmedClasses() == 0 })
	switch {
	case len(fitting) == 0 && written.agreesInEveryClass():
		return written // a model with more classes than its truth
	case len(fitting) == 1:
		return fitting[0]
	case slices.Contains(mostAgreed, written) && (len(mostAgreed) == 1 || writtenWinsTies):
		return written
	case len(confirmed) == 1 && confirmed[0].confirmedClasses() >= classesToRenumber:
		return confirmed[0]
	}
	return nil
}
