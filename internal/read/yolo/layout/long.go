// A row of six or more numbers is a polygon, a box with keypoints, or either with a score and a track id.

package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/remedy"
)

func (r numbers) isEvenAndLong() bool { return r.isLong() && len(r)%2 == 0 }

// judgeTracks tells whether the rows with an even count of numbers end in a score
// and a track id. A polygon's last point can look the same if every id is 0 or 1.
func judgeTracks(rows []numbers) Verdict {
	tracked := Verdict{
		Layout: Layout{tracked: true}, Note: errors.New("the rows are read as ending in a score and a track id"),
	}
	even := those(rows, numbers.isEvenAndLong)
	isMany := len(even) >= rowsToOverrule
	hasBare := slices.ContainsFunc(rows, ofLength(4))
	anyID := slices.ContainsFunc(even, numbers.hasSureID)
	mayBeTracked := share(even, numbers.endsInScoreAndID) >= shareToFit && (anyID || !hasBare)
	switch {
	case !mayBeTracked:
		return Verdict{}
	case anyID && (!hasBare || isMany):
		return tracked
	case anyID:
		return Verdict{} // a stray row, for the reader to report
	case isMany && share(even, numbers.endsApart) >= shareToFit:
		return tracked
	}
	note := errors.New("the rows are read as polygons, but their last two fields may be a score and a track id")
	if share(even, ofLength(6)) == 1 {
		note = remedy.TryRoles.Like("label,cx,cy,w,h,score", note)
	}
	return doubt(Layout{}, note)
}

// judgePose weighs keypoints against the verdict that the rows would otherwise get.
func judgePose(rows []numbers, usual Verdict) Verdict {
	length := commonestLength(rows)
	isTrackedBox := usual.Layout.tracked && length == 6
	if share(rows, ofLength(length)) < shareToFit {
		rows, length = withoutIDs(rows, length)
	}
	if isTrackedBox || share(rows, ofLength(length)) < shareToFit {
		return usual
	}
	rows = those(rows, ofLength(length))
	pose, poseFit := bestKeypoints(rows)
	asPolygon := func(sign func(numbers) bool) float64 {
		return share(rows, func(r numbers) bool { return sign(usual.Layout.polygon(r)) })
	}
	readable := asPolygon(numbers.areFractions)
	boxes := share(rows, numbers.isBoxInImage)
	isMany := len(rows) >= rowsToOverrule
	isPose := poseFit >= shareToFit
	outlines := 1.0
	if isMany && boxes >= shareInImage {
		outlines = asPolygon(numbers.isOutline)
	}
	mayBePolygons := readable >= shareToFit && outlines >= shareOfOutlines
	areBoxesWithMore := (boxes >= shareToFit && readable < majority) || outlines < majority
	const fields = "label,cx,cy,w,h"
	switch {
	case isPose && !mayBePolygons:
		note := fmt.Errorf("the rows are read as boxes with %d keypoints of %d values each", pose.count, pose.values)
		return Verdict{Layout: Layout{keypoints: pose.count * pose.values}, Note: note}
	case isPose && isMany && asPolygon(numbers.isConvex) >= shareToFit:
		return usual // oriented boxes near the middle of their images fit keypoints by chance
	case isPose:
		note := errors.New("the rows are read as polygons, but also fit boxes with keypoints")
		return doubt(usual.Layout, remedy.TryRoles.Like(fields, note))
	case areBoxesWithMore:
		const unknown = "the rows are no polygons; they start with a box, but what follows it is not known"
		return refuse(fields, errors.New(unknown))
	}
	return usual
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
		if len(r) == shorter+1 && IsWhole(r[shorter]) {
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
