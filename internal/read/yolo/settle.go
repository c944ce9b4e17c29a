package yolo

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/remedy"
)

// Shares of a sample's rows.
const (
	allButStrays = 0.95
	nearlyAll    = 0.9
	mostByFar    = 0.8
	most         = 0.75
	half         = 0.5
)

const (
	// enoughRows is how many it takes to overrule the zero Layout where that fits too.
	enoughRows = 20
	// someRows is how many it takes to doubt it for what is none of YOLO's layouts.
	someRows = 3
)

// verdict is what a sample shows of its layout.
type verdict struct {
	layout  Layout
	note    error
	isDoubt bool  // the note names another layout that fits
	refusal error // the rows speak against the zero Layout, and settle no other
}

func doubt(layout Layout, note error) verdict {
	return verdict{layout: layout, note: note, isDoubt: true}
}

func refuse(fields string, why error) verdict {
	return verdict{refusal: remedy.UseRoles.Like(fields, why)}
}

// settle judges a sample by itself.
func (s *sample) settle() verdict {
	if fields, what := s.otherOrder(); fields != "" {
		return refuse(fields, fmt.Errorf("the rows are not class cx cy w h; they fit %s", what))
	}
	if s.advice() != nil {
		return verdict{} // for the reader to report, with the advice
	}
	if s.breadth() < longRows {
		return settleBoxes(s.rows)
	}
	usual := settleTracks(s.rows)
	if share(s.rows, numbers.isLong) < nearlyAll {
		return usual // poses do not mix with plain boxes
	}
	return settlePose(those(s.rows, numbers.isLong), usual)
}

// otherOrder knows the rows with a whole number just before their box, which none of YOLO's layouts has.
func (s *sample) otherOrder() (fields, what string) {
	if share(s.rows, numbers.isWholeAndBox) < nearlyAll {
		return "", ""
	}
	if float64(s.fractionClasses) > half*float64(len(s.rows)) {
		return "score,label,cx,cy,w,h", "a score first, and then the class and a box"
	}
	isSureID := func(r numbers) bool { return r.isWholeAndBox() && !place.MayBeFraction(r[0]) }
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

// settleBoxes goes by the sign that real boxes seldom leave their image.
func settleBoxes(rows []numbers) verdict {
	plain := share(rows, numbers.isBoxInImage)
	isMany := len(rows) >= enoughRows
	fitsAsWell := func(fits func(numbers) bool) bool { return share(rows, fits) >= max(allButStrays, plain) }
	against := func(fields, what string) verdict {
		const against = "as class cx cy w h, %.0f%% of the first boxes leave their image; the rows fit %s"
		return refuse(fields, fmt.Errorf(against, 100*(1-plain), what))
	}
	alsoFit := func(fields, what string) verdict {
		note := fmt.Errorf("the rows are read as class cx cy w h, but also fit %s", what)
		return doubt(Layout{}, remedy.TryRoles.Like(fields, note))
	}
	if fitsAsWell(numbers.isScoreFirst) {
		const fields, what = "label,score,cx,cy,w,h", "a score first and then a box"
		switch {
		case isMany && plain <= most:
			return verdict{layout: scoreFirst, note: errors.New("the rows are read as " + what)}
		case isMany && plain < allButStrays:
			return against(fields, what)
		}
		return alsoFit(fields, what)
	}
	for _, other := range otherBoxes {
		if !fitsAsWell(other.fits) {
			continue
		}
		fields := other.fields
		if share(rows, ofLength(5)) == 1 {
			fields += ",score"
		}
		if isMany && plain < half {
			return against(fields, other.what)
		}
		if plain < most && len(rows) >= someRows {
			return alsoFit(fields, other.what)
		}
	}
	return verdict{}
}

func (r numbers) isEvenAndLong() bool { return r.isLong() && len(r)%2 == 0 }

// settleTracks tells whether the rows with an even count of numbers end in a score
// and a track id. A polygon's last point can look the same if every id is 0 or 1.
func settleTracks(rows []numbers) verdict {
	tracked := verdict{
		layout: Layout{tracked: true}, note: errors.New("the rows are read as ending in a score and a track id"),
	}
	even := those(rows, numbers.isEvenAndLong)
	isMany := len(even) >= enoughRows
	hasBare := slices.ContainsFunc(rows, ofLength(4))
	anyID := slices.ContainsFunc(even, numbers.hasSureID)
	switch {
	case share(even, numbers.endsInScoreAndID) < nearlyAll, hasBare && !anyID:
		return verdict{}
	case anyID && (!hasBare || isMany):
		return tracked
	case anyID:
		return verdict{} // a stray row, for the reader to report
	case isMany && share(even, numbers.endsApart) >= nearlyAll:
		return tracked
	}
	note := errors.New("the rows are read as polygons, but their last two fields may be a score and a track id")
	if share(even, ofLength(6)) == 1 {
		note = remedy.TryRoles.Like("label,cx,cy,w,h,score", note)
	}
	return doubt(Layout{}, note)
}

// settlePose weighs keypoints against the verdict that the rows would otherwise get.
func settlePose(rows []numbers, usual verdict) verdict {
	length := commonestLength(rows)
	isTrackedBox := usual.layout.tracked && length == 6
	if share(rows, ofLength(length)) < nearlyAll {
		rows, length = withoutIDs(rows, length)
	}
	if isTrackedBox || share(rows, ofLength(length)) < nearlyAll {
		return usual
	}
	rows = those(rows, ofLength(length))
	pose, poseFit := bestKeypoints(rows)
	asPolygon := func(sign func(numbers) bool) float64 {
		return share(rows, func(r numbers) bool { return sign(usual.layout.polygon(r)) })
	}
	readable := asPolygon(numbers.areFractions)
	boxes := share(rows, numbers.isBoxInImage)
	isMany, isPose := len(rows) >= enoughRows, poseFit >= nearlyAll
	outlines := 1.0
	if isMany && boxes >= most {
		outlines = asPolygon(numbers.isOutline)
	}
	const fields = "label,cx,cy,w,h"
	switch {
	case isPose && (readable < nearlyAll || outlines < mostByFar):
		const settled = "the rows are read as boxes with %d keypoints of %d values each"
		return verdict{layout: Pose(pose.count * pose.values), note: fmt.Errorf(settled, pose.count, pose.values)}
	case isPose && isMany && asPolygon(numbers.isConvex) >= nearlyAll:
		return usual // oriented boxes near the middle of their images fit keypoints by chance
	case isPose:
		note := errors.New("the rows are read as polygons, but also fit boxes with keypoints")
		return doubt(usual.layout, remedy.TryRoles.Like(fields, note))
	case boxes >= nearlyAll && readable < half, outlines < half:
		const unknown = "the rows are no polygons; they start with a box, but what follows it is not known"
		return refuse(fields, errors.New(unknown))
	}
	return usual
}

// polygon returns the numbers of a row that the layout takes for points.
func (l *Layout) polygon(r numbers) numbers {
	p, _ := l.placesOf(1 + len(r))
	return r[:2*p.points]
}

func commonestLength(rows []numbers) (length int) {
	counts := map[int]int{}
	for _, r := range rows {
		counts[len(r)]++
		if counts[len(r)] > counts[length] {
			length = len(r)
		}
	}
	return length
}

// withoutIDs makes a tracker's rows equally long, as it writes no ids in some frames.
// Most of the rows have the given length, with an id or without.
func withoutIDs(rows []numbers, length int) (trimmed []numbers, shorter int) {
	shorter = length
	if share(rows, ofLength(length-1)) > share(rows, ofLength(length+1)) {
		shorter = length - 1
	}
	for _, r := range rows {
		if len(r) == shorter+1 && isWhole(r[shorter]) {
			r = r[:shorter]
		}
		trimmed = append(trimmed, r)
	}
	return trimmed, shorter
}

// bestKeypoints returns the keypoints that most of some equally long rows fit.
func bestKeypoints(rows []numbers) (best keypoints, fit float64) {
	for extras := range 3 {
		for _, values := range []int{3, 2} {
			room := len(rows[0]) - 4 - extras
			k := keypoints{count: room / values, values: values}
			if room < values || room%values != 0 {
				continue
			}
			if f := share(rows, k.fit); f > fit {
				best, fit = k, f
			}
		}
	}
	return best, fit
}
