package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
)

// Shares of a sample's rows.
const (
	shareToRival    = 0.95 // another reading must fit so many to stand against the usual one
	shareToFit      = 0.9  // a sign is the sample's if so many rows have it
	shareOfOutlines = 0.8  // polygons seldom cross their own path, so this many do not
	shareInImage    = 0.75 // real boxes seldom leave their image, so this many do not
	majority        = 0.5
)

const (
	// rowsToOverrule is how many it takes to overrule the usual layout where that fits too.
	rowsToOverrule = 20
	// rowsToDoubt is how many it takes to doubt it for what is none of YOLO's layouts.
	rowsToDoubt = 3
)

// Verdict is what a sample shows of its layout.
type Verdict struct {
	Layout Layout
	Note   error
	// Refusal says that the rows speak against the usual layout and settle no other, or fit two that give different boxes.
	Refusal error

	doubt error // the Refusal, unless other folders settle the layout
}

// doubt is for rows that fit a layout, and others too. It takes the roles of each.
func doubt(layout Layout, why string, fields ...string) Verdict {
	return Verdict{Layout: layout, doubt: remedy.UseRoles.OneOf(fields, errors.New(why))}
}

func refuse(fields string, why error) Verdict {
	return Verdict{Refusal: remedy.UseRoles.Like(fields, why)}
}

// judge returns what a sample shows by itself.
func (s *Sample) judge(mayBePoses bool) Verdict {
	if fields, what := s.otherOrder(); fields != "" {
		return refuse(fields, fmt.Errorf("the rows are not class cx cy w h; they fit %s", what))
	}
	if s.Advice() != nil {
		return Verdict{} // for the reader to report, with the advice
	}
	if !s.HasLongRows() {
		return judgeBoxes(s.rows)
	}
	usual := judgeTracks(s.rows)
	if share(s.rows, numbers.isLong) < shareToFit {
		return usual // poses do not mix with plain boxes
	}
	return judgePose(those(s.rows, numbers.isLong), usual, mayBePoses)
}

// otherOrder knows the rows with a whole number just before their box, which none of YOLO's layouts has.
func (s *Sample) otherOrder() (fields, what string) {
	if share(s.rows, numbers.isWholeAndBox) < shareToFit {
		return "", ""
	}
	if float64(s.fractionClasses) > majority*float64(len(s.rows)) {
		return "score,label,cx,cy,w,h", "a score first, and then the class and a box"
	}
	isSureID := func(r numbers) bool { return r.isWholeAndBox() && !boxes.MayBeFraction(r[0]) }
	if slices.ContainsFunc(s.rows, isSureID) {
		return "label,_,cx,cy,w,h", "an id and then a box, as FairMOT has"
	}
	return "", ""
}

// otherBoxes is the other things that four numbers can be.
var otherBoxes = []struct {
	fields, what string
	fits         func(numbers) bool
}{
	{"label,x1,y1,x2,y2", "two corners", numbers.isCorners},
	{"label,x,y,w,h", "a corner and a size", numbers.isCornerSize},
}

// judgeBoxes goes by the sign that real boxes seldom leave their image. The order of a score is judged later.
func judgeBoxes(rows []numbers) Verdict {
	inImage := share(rows, numbers.isBoxInImage)
	isScoreFirst := func(r numbers) bool { return r.mayBeScoreFirst() && r[1:].isBoxInImage() && r[1:].hasSize() }
	if inImage >= shareInImage || len(rows) < rowsToDoubt || share(rows, isScoreFirst) >= shareToRival {
		return Verdict{}
	}
	extra := ""
	if share(rows, ofLength(5)) == 1 {
		extra = ",score"
	}
	var fields, whats []string
	for _, other := range otherBoxes {
		if share(rows, other.fits) >= shareToRival {
			fields = append(fields, other.fields+extra)
			whats = append(whats, other.what)
		}
	}
	what := strings.Join(whats, ", or ")
	switch {
	case fields == nil:
		return Verdict{}
	case len(rows) < rowsToOverrule || inImage >= majority:
		return doubt(Layout{}, "the rows fit class cx cy w h, but also "+what, slices.Insert(fields, 0, asBox+extra)...)
	}
	const against = "as class cx cy w h, %.0f%% of the first boxes leave their image; the rows fit %s"
	return Verdict{Refusal: remedy.UseRoles.OneOf(append(fields, asBox+extra), fmt.Errorf(against, 100*(1-inImage), what))}
}
