package layout

import (
	"cmp"
	"slices"

	"github.com/rectsum/rectsum/internal/boxes"
)

// numbers is a row without its class, in billionths. Its methods are the signs of each layout.
type numbers []int64

const (
	// slack is how far a point may be from where it belongs, as rounding and labelling tools leave it.
	slack = boxes.Unit / 100
	// overhang is how far a box that is given by its size may stick out, as trackers and detectors leave it.
	overhang = boxes.Unit / 25
)

func inImage(edges ...int64) bool {
	return slices.Min(edges) >= -slack && slices.Max(edges) <= boxes.Unit+slack
}

// IsScore reports whether a number in billionths is within 0..1.
func IsScore(v int64) bool { return 0 <= v && v <= boxes.Unit }

// IsWhole reports whether a number in billionths has no fraction.
func IsWhole(v int64) bool { return v%boxes.Unit == 0 }

func (r numbers) areFractions() bool {
	for _, v := range r {
		if !boxes.MayBeFraction(v) {
			return false
		}
	}
	return true
}

func (r numbers) isBox() bool { return r[:4].areFractions() && min(r[2], r[3]) >= 0 }

func (r numbers) isBoxInImage() bool { return r.isBox() && r.stickingOut() <= overhang }

// isKeptInImage is the stricter isBoxInImage by which two readings are compared. A box of no size
// would be in its image wherever it lay, so it does not count.
func (r numbers) isKeptInImage() bool { return r.isBox() && r.hasSize() && r.stickingOut() <= slack }

func (r numbers) hasSize() bool { return min(r[2], r[3]) > 0 }

// bounds returns the corners of the box around some points.
func (r numbers) bounds() [4]int64 {
	corners := [4]int64{r[0], r[1], r[0], r[1]}
	for i, v := range r {
		corners[i%2], corners[i%2+2] = min(corners[i%2], v), max(corners[i%2+2], v)
	}
	return corners
}

// isPolygon reports whether the numbers are points in an image, around some area.
func (r numbers) isPolygon() bool {
	if len(r) == 0 {
		return false
	}
	corners := r.bounds()
	return r.areFractions() && corners[0] < corners[2] && corners[1] < corners[3]
}

// stickingOut returns how far a box reaches past the nearest edge of its image.
func (r numbers) stickingOut() int64 {
	least := min(r[0]-r[2]/2, r[1]-r[3]/2)
	most := max(r[0]+r[2]/2, r[1]+r[3]/2)
	return max(-least, most-boxes.Unit)
}

// isLong reports whether the row is more than a box and one other number.
func (r numbers) isLong() bool { return len(r) >= 6 }

func (r numbers) isWholeAndBox() bool { return len(r) == 5 && IsWhole(r[0]) && r[1:].isBox() }

func (r numbers) mayBeScoreFirst() bool { return len(r) == 5 && IsScore(r[0]) && r[1:].isBox() }

func (r numbers) isCorners() bool    { return r[0] < r[2] && r[1] < r[3] && inImage(r[:4]...) }
func (r numbers) isCornerSize() bool { return r.hasSize() && inImage(r[0], r[1], r[0]+r[2], r[1]+r[3]) }

func (r numbers) endsInScoreAndID() bool { return IsScore(r[len(r)-2]) && IsWhole(r[len(r)-1]) }

// hasSureID reports whether the last number is an id that no coordinate could be.
func (r numbers) hasSureID() bool { return r.endsInScoreAndID() && !boxes.MayBeFraction(r[len(r)-1]) }

// endsApart reports whether the last point would be alone on the image's edge. A
// polygon that reaches an edge runs along it.
func (r numbers) endsApart() bool {
	for y := 1; y < len(r)-1; y += 2 {
		if max(r[y]-r[len(r)-1], r[len(r)-1]-r[y]) <= slack {
			return false
		}
	}
	return true
}

// keypoints is a way to read what follows a box.
type keypoints struct{ count, values int }

const (
	reachInTenths  = 6 // of a box's size: how far from its centre a keypoint counts as in it
	insidePerStray = 3 // keypoints in the box, for each that is allowed outside it
)

// fit reports whether a row is a box with most of these keypoints in it, and then
// perhaps a score and an id.
func (k keypoints) fit(r numbers) bool {
	extras := r[4+k.count*k.values:]
	if !r.isBoxInImage() || (len(extras) == 2 && !r.endsInScoreAndID()) {
		return false
	}
	if len(extras) == 1 && !IsScore(extras[0]) && !IsWhole(extras[0]) {
		return false
	}
	var inside, outside int
	for point := range slices.Chunk(r[4:len(r)-len(extras)], k.values) {
		isWithin := func(axis int) bool {
			reach := r[axis+2]*reachInTenths/10 + slack
			return max(point[axis]-r[axis], r[axis]-point[axis]) <= reach
		}
		isUnlabelled := point[0] <= 0 && point[1] <= 0
		isUnseen := k.values == 3 && point[2] < boxes.Unit/2
		switch {
		case k.values == 3 && !IsScore(point[2]) && point[2] != 2*boxes.Unit:
			return false // neither a visibility nor a confidence
		case isUnlabelled || isUnseen:
			continue
		case point[:2].areFractions() && isWithin(0) && isWithin(1):
			inside++
		default:
			outside++
		}
	}
	return insidePerStray*outside <= inside
}

// turn returns the sign of the turn from point a through b to c, counted round the polygon.
func (r numbers) turn(a, b, c int) int {
	x := func(i int) float64 { return float64(r[2*i%len(r)]) }
	y := func(i int) float64 { return float64(r[2*i%len(r)+1]) }
	left, right := (x(b)-x(a))*(y(c)-y(a)), (y(b)-y(a))*(x(c)-x(a))
	return cmp.Compare(left, right)
}

// isOutline reports whether the points go round an area without crossing their own
// path, as keypoints seldom do. Three points always would, so they do not count.
func (r numbers) isOutline() bool {
	const edgesTried = 24
	points := len(r) / 2
	for a := range min(points, edgesTried) {
		for b := a + 2; b < points; b++ {
			if r.turn(a, a+1, b)*r.turn(a, a+1, b+1) < 0 && r.turn(b, b+1, a)*r.turn(b, b+1, a+1) < 0 {
				return false
			}
		}
	}
	return points > 3
}

func (r numbers) isConvex() bool {
	var least, greatest int
	for a := range len(r) / 2 {
		turn := r.turn(a, a+1, a+2)
		least, greatest = min(least, turn), max(greatest, turn)
	}
	return least == 0 || greatest == 0
}
