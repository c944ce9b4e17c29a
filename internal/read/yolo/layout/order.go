// Five numbers are a box and a score, in either order. Read in the wrong one, the score
// becomes a centre or a size, and boxes leave their image:
//
//	0.9 0.5 0.5 0.2 0.2    score first: x from 0.4 to 0.6    score last: x from 0.65 to 1.15
//
// So the order is the one that keeps more boxes in their image.

package layout

import (
	"errors"
	"slices"
)

// A lead decides the order if it is at least so many rows, and one row in so many.
const (
	leadToDecide = 5
	rowsPerLead  = 10
)

// orders compares the two readings of some rows.
type orders struct {
	rows int
	lead int // the boxes that score first keeps in their image, less those that score last does
}

func (s *Sample) compareOrders() orders {
	if s.rowLength() != boxAndNumber {
		return orders{}
	}
	keptIfFirst := count(s.rows, func(r numbers) bool { return r.mayBeScoreFirst() && r[1:].isKeptInImage() })
	keptIfLast := count(s.rows, numbers.isKeptInImage)
	return orders{rows: len(s.rows), lead: keptIfFirst - keptIfLast}
}

func (o orders) plus(other orders) orders { return orders{o.rows + other.rows, o.lead + other.lead} }

func (o orders) isDecided() bool {
	size := max(o.lead, -o.lead)
	return size >= leadToDecide && size*rowsPerLead >= o.rows
}

// contradicts reports whether most of the rows, however few, speak against what others have decided.
func (o orders) contradicts(decided orders) bool {
	if decided.lead > 0 {
		return -2*o.lead > o.rows
	}
	return 2*o.lead > o.rows
}

// inOrder completes the verdict on a sample with the order of its score, given the sum over its data set.
func (v Verdict) inOrder(s *Sample, dataSet orders) Verdict {
	own := s.compareOrders()
	mayBeFirst := own.rows > 0 && share(s.rows, numbers.mayBeScoreFirst) >= shareToFit
	if !mayBeFirst || v.Refusal != nil {
		return v
	}
	followsOthers := !own.isDecided() && dataSet.isDecided() && !own.contradicts(dataSet)
	switch {
	case followsOthers && dataSet.lead > 0:
		return readScoreFirst()
	case followsOthers || v.doubt != nil:
		return v
	case own.isDecided() && own.lead > 0:
		return readScoreFirst()
	case own.lead < 0 || (dataSet.lead < 0 && !own.contradicts(dataSet)):
		return v
	case share(s.rows, func(r numbers) bool { return slices.Min(r) == slices.Max(r) }) == 1:
		return v // both orders give the same boxes
	}
	return doubt(Layout{}, "the score may stand after the box, or before it", asBox+",score", "label,score,cx,cy,w,h")
}

func readScoreFirst() Verdict {
	note := errors.New("the rows are read as a score first and then a box, which keeps more boxes in their image")
	return Verdict{Layout: scoreFirst, Note: note}
}
