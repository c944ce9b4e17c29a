package yolo

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/remedy"
)

const (
	sampleRows    = 1000
	sampleNumbers = 1 << 20
	// enoughRows is how many it takes to overrule the zero Layout where that fits too.
	enoughRows = 20
)

// Sample is the first rows of a data set, from which its layout is settled.
type Sample struct {
	rows    []numbers
	numbers int
}

// IsFull reports whether more rows would be ignored.
func (s *Sample) IsFull() bool { return len(s.rows) == sampleRows || s.numbers > sampleNumbers }

// Add takes the rows of some whole lines. Those that are bad in any layout are left for the reader to report.
func (s *Sample) Add(text []byte) {
	var r row
	for r.start(text); !s.IsFull() && r.next(); {
		var values numbers
		for field := 1; field < len(r.fields); field++ {
			if v, err := r.number(field); err == nil {
				values = append(values, v)
			}
		}
		if len(values) >= 4 && len(values) == len(r.fields)-1 {
			s.rows = append(s.rows, values)
			s.numbers += len(values)
		}
	}
}

// MayHaveKeypoints reports whether any row is long enough.
func (s *Sample) MayHaveKeypoints() bool {
	return slices.ContainsFunc(s.rows, func(r numbers) bool { return len(r) >= 6 })
}

// Settle returns the layout and any note about it, or an error if the rows speak
// against the zero Layout without settling another.
func (s *Sample) Settle() (layout Layout, note, err error) {
	long := slices.DeleteFunc(slices.Clone(s.rows), func(r numbers) bool { return len(r) < 6 })
	if len(long) == 0 {
		return settleBoxes(s.rows)
	}
	tracked, trackDoubt := findTracks(s.rows)
	layout = Layout{tracked: tracked}
	note = trackDoubt
	if tracked {
		note = errors.New("the rows are read as ending in a score and a track id")
	}
	if 10*len(long) < 9*len(s.rows) {
		return layout, note, nil // poses do not mix with plain boxes
	}
	return settlePose(long, layout, note)
}

// share returns the fraction of the rows that have a sign.
func share(rows []numbers, has func(numbers) bool) float64 {
	n := 0
	for _, r := range rows {
		if has(r) {
			n++
		}
	}
	return float64(n) / float64(max(1, len(rows)))
}

// otherBoxes is the other things that four or five numbers can be.
var otherBoxes = []struct {
	fields, what string
	fits         func(numbers) bool
	isKnown      bool // it is one of YOLO's layouts
}{
	{"label,score,cx,cy,w,h", "a score first and then a box", numbers.isScoreFirst, true},
	{"label,x1,y1,x2,y2", "two corners", numbers.isCorners, false},
	{"label,x,y,w,h", "a corner and a size", numbers.isCornerSize, false},
}

// settleBoxes goes by the sign that real boxes seldom leave their image.
func settleBoxes(rows []numbers) (layout Layout, note, err error) {
	plain := share(rows, numbers.isBoxInImage)
	scored := share(rows, func(r numbers) bool { return len(r) == 5 })
	for _, other := range otherBoxes {
		fit := share(rows, other.fits)
		fields := other.fields
		if !other.isKnown && scored == 1 {
			fields += ",score"
		}
		isMany := len(rows) >= enoughRows
		switch {
		case fit < 0.95 || fit < plain:
		case isMany && other.isKnown && plain <= 0.75:
			given, _ := roles.ParseFields(fields)
			layout, err = ByPosition(given)
			layout.allowsMore = false
			return layout, fmt.Errorf("the rows are read as %s", other.what), err
		case isMany && (plain < 0.5 || other.isKnown && plain < 0.95):
			const against = "as class cx cy w h, %.0f%% of the first boxes leave their image; the rows fit %s"
			return layout, nil, remedy.UseRoles.Like(fields, fmt.Errorf(against, 100*(1-plain), other.what))
		case other.isKnown || plain < 0.75 && len(rows) >= 3:
			doubt := fmt.Errorf("the rows are read as class cx cy w h, but also fit %s", other.what)
			return layout, remedy.TryRoles.Like(fields, doubt), nil
		}
	}
	return layout, nil, nil
}

// findTracks reports whether the rows with an even count of numbers end in a score
// and a track id. A polygon's last point can look the same if every id is 0 or 1.
func findTracks(rows []numbers) (tracked bool, doubt error) {
	even := slices.DeleteFunc(slices.Clone(rows), func(r numbers) bool { return len(r) < 6 || len(r)%2 == 1 })
	hasBare := slices.ContainsFunc(rows, func(r numbers) bool { return len(r) == 4 })
	anyID := slices.ContainsFunc(even, numbers.hasSureID)
	switch {
	case share(even, numbers.endsInScoreAndID) < 0.9, hasBare && !anyID:
		return false, nil
	case anyID && (!hasBare || len(even) >= enoughRows):
		return true, nil
	case anyID:
		return false, nil // a stray row, for the reader to report
	case len(even) >= enoughRows && share(even, numbers.endsApart) >= 0.9:
		return true, nil
	}
	doubt = errors.New("the rows are read as polygons, but their last two fields may be a score and a track id")
	if share(even, func(r numbers) bool { return len(r) == 6 }) == 1 {
		return false, remedy.TryRoles.Like("label,cx,cy,w,h,score", doubt)
	}
	return false, doubt
}

// settlePose weighs keypoints against the layout that the rows would otherwise get.
func settlePose(rows []numbers, usual Layout, usualNote error) (layout Layout, note, err error) {
	length := commonestLength(rows)
	if share(rows, func(r numbers) bool { return len(r) == length }) < 0.9 || usual.tracked && length == 6 {
		return usual, usualNote, nil
	}
	rows = slices.DeleteFunc(rows, func(r numbers) bool { return len(r) != length })
	pose, poseFit := bestKeypoints(rows)
	polygon := func(r numbers) numbers {
		p, _ := usual.partsOf(1 + len(r))
		return r[:2*p.points]
	}
	readable := share(rows, func(r numbers) bool { return polygon(r).areFractions() })
	boxes := share(rows, numbers.isBoxInImage)
	isMany, isPose := len(rows) >= enoughRows, poseFit >= 0.9
	outlines := 1.0
	if boxes >= 0.75 {
		outlines = share(rows, func(r numbers) bool { return polygon(r).isOutline() })
	}
	fields := "label,cx,cy,w,h"
	switch {
	case isPose && (readable < 0.9 || isMany && outlines < 0.8):
		const settled = "the rows are read as boxes with %d keypoints of %d values each"
		return Pose(pose.count * pose.values), fmt.Errorf(settled, pose.count, pose.values), nil
	case isPose && isMany && share(rows, func(r numbers) bool { return polygon(r).isConvex() }) >= 0.9:
		// Oriented boxes near the middle of their images fit keypoints by chance.
	case isPose:
		doubt := errors.New("the rows are read as polygons, but also fit boxes with keypoints")
		return usual, remedy.TryRoles.Like(fields, doubt), nil
	case boxes >= 0.9 && readable < 0.5, boxes >= 0.75 && isMany && outlines < 0.5:
		against := errors.New("the rows are no polygons; they start with a box, but what follows it is not known")
		return usual, nil, remedy.UseRoles.Like(fields, against)
	}
	return usual, usualNote, nil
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
