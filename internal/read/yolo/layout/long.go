// A row of six or more numbers is a polygon, a box with keypoints, or either with a score and a track id.

package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/remedy"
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
	const either = "the last two fields of the rows may be a polygon's last point, or a score and a track id"
	keepsItsBox := func(r numbers) bool { return len(r) > 6 && r.bounds() == r[:len(r)-2].bounds() }
	switch {
	case share(even, keepsItsBox) == 1:
		return Verdict{}
	case share(even, ofLength(6)) == 1 && !hasBare:
		return doubt(Layout{}, either, asPolygon, asBox+",score")
	}
	return doubt(Layout{}, either, asPolygon, asTrackedPolygon)
}

// judgePose weighs keypoints against the verdict that the rows would otherwise get.
func judgePose(rows []numbers, usual Verdict, mayBePoses bool) Verdict {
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
	ofPolygons := func(sign func(numbers) bool) float64 {
		return share(rows, func(r numbers) bool { return sign(usual.Layout.polygon(r)) })
	}
	readable := ofPolygons(numbers.isPolygon)
	boxes := share(rows, numbers.isBoxInImage)
	isMany := len(rows) >= rowsToOverrule
	isPose := poseFit >= shareToFit
	outlines := 1.0
	if isMany && boxes >= shareInImage {
		outlines = ofPolygons(numbers.isOutline)
	}
	mayBePolygons := readable >= shareToFit && outlines >= shareOfOutlines
	areBoxesWithMore := (boxes >= shareToFit && readable < majority) || outlines < majority
	switch {
	case isPose && !mayBePolygons && mayBePoses:
		note := fmt.Errorf("the rows are read as boxes with %d keypoints of %d values each", pose.count, pose.values)
		return Verdict{Layout: Layout{keypoints: pose.count * pose.values}, Note: note}
	case isPose && !mayBePolygons:
		const unlisted = "the rows look like boxes with keypoints, but the YAML has no kpt_shape"
		return Verdict{Refusal: remedy.UseRoles.OneOf(poseOrPolygon(readable), errors.New(unlisted))}
	case isPose && !mayBePoses:
		return usual
	case isPose && isMany && ofPolygons(numbers.isConvex) >= shareToFit:
		return usual // oriented boxes near the middle of their images fit keypoints by chance
	case isPose:
		return doubt(usual.Layout, "the rows fit polygons, but also boxes with keypoints", asPolygon, asBox)
	case areBoxesWithMore:
		const unknown = "the rows are no polygons; they start with a box, but what follows it is not known"
		return Verdict{Refusal: remedy.UseRoles.OneOf(poseOrPolygon(readable), errors.New(unknown))}
	}
	return usual
}

// poseOrPolygon returns the roles to offer for boxes with more after them, given the share that can be read as polygons.
func poseOrPolygon(readable float64) []string {
	if readable < shareToFit {
		return []string{asBox}
	}
	return []string{asBox, asPolygon}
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
