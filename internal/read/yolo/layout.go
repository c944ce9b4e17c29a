package yolo

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// Layout says what the fields of every row in a part are. In the zero Layout a
// row is a box or a polygon, and an odd number at its end is a score.
type Layout struct {
	keypoints int  // the values that follow each box
	tracked   bool // an even count of numbers ends in a score and a track id

	fixed      places // if every row has the same
	fixedWidth int    // 0 if not
	isGiven    bool   // by the user, so fields past fixedWidth are allowed
}

var scoreFirst = Layout{
	fixed: places{class: 0, score: 1, id: -1, box: [4]int{2, 3, 4, 5}, shape: place.CentreSize}, fixedWidth: 6,
}

func (l *Layout) isFixed() bool { return l.fixedWidth > 0 }

func (l Layout) String() string {
	switch {
	case l.isGiven:
		return "fields as given"
	case l == scoreFirst:
		return "a score and then a box"
	case l.keypoints > 0:
		return fmt.Sprintf("boxes with %d values of keypoints", l.keypoints)
	case l.tracked:
		return "boxes or polygons with track ids"
	}
	return "boxes or polygons"
}

// places is where things are in one row. A field of -1 is not there.
type places struct {
	class, score, id int
	box              [4]int
	shape            place.Shape
	points           int // of a polygon, which starts at field 1; 0 for a box
}

// Pose returns the layout of boxes that so many values of keypoints follow.
func Pose(values int) Layout { return Layout{keypoints: values} }

// ByPosition returns the layout that some fields give.
func ByPosition(fields roles.Fields) (Layout, error) {
	assigned := fields.InOrder()
	c, _ := fields.Find(assigned)
	isForeign := func(role roles.Role) bool {
		isOfBox := slices.Contains(c.Rectangle.Roles[:], role)
		return role != roles.None && role != roles.Label && role != roles.Score && !isOfBox
	}
	hasBox := c.Rectangle.Shape != place.Cells && !c.Rectangle.IsPacked()
	if !fields.ByPosition() || !hasBox || slices.ContainsFunc(assigned, isForeign) {
		return Layout{}, errors.New("the roles of YOLO's fields go by position, " +
			"and are those of one box, label, score and _")
	}
	p := places{class: c.Index[roles.Label], score: c.Index[roles.Score], id: -1, shape: c.Rectangle.Shape}
	for i, role := range c.Rectangle.Roles {
		p.box[i] = c.Index[role]
	}
	return Layout{fixed: p, fixedWidth: len(assigned), isGiven: true}, nil
}

// placesOf returns where things are in a row with so many fields.
func (l *Layout) placesOf(fields int) (places, error) {
	p := places{class: 0, score: -1, id: -1, box: [4]int{1, 2, 3, 4}, shape: place.CentreSize}
	extras := fields - 5
	hasSpareFields := l.isGiven && fields > l.fixedWidth
	isPolygon := extras > 2 || (extras == 2 && !l.tracked)
	switch {
	case fields > maxFields:
		return p, errors.New("this row has more fields than the limit of 2^20")
	case l.isFixed() && (fields == l.fixedWidth || hasSpareFields):
		return l.fixed, nil
	case l.isFixed():
		return p, fmt.Errorf("this row has %d fields, but the layout has %d", fields, l.fixedWidth)
	case extras < 0:
		return p, fmt.Errorf("this row has %d fields; YOLO's are class cx cy w h, with spaces between", fields)
	case extras == 0:
		return p, nil
	case l.keypoints > 0:
		extras -= l.keypoints
		if extras < 0 || extras > 2 {
			return p, fmt.Errorf("this row has %d fields, but a class, a box and its keypoints make %d",
				fields, 5+l.keypoints)
		}
	case isPolygon:
		extras %= 2
		if extras == 0 && l.tracked {
			extras = 2
		}
		p.points, p.shape = (fields-1-extras)/2, place.Corners
	}
	if extras > 0 {
		p.score = fields - extras
	}
	if extras == 2 {
		p.id = fields - 1
	}
	return p, nil
}
