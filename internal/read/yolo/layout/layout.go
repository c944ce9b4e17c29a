// Package layout tells from the first rows of YOLO labels what their fields are:
//
//	class cx cy w h [score] [id]
//	class score cx cy w h
//	class cx cy w h keypoints… [score] [id]
//	class x y x y x y … [score] [id]
//
// The last is a polygon, which may mix with the first. The package reads no file:
// Settle is a pure function from the samples of some folders to a Verdict on each.
package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// MaxFields keeps the fields of a row far smaller than its limit of text.
const MaxFields = 1 << 20

// Layout says what the fields of every row in a folder are. The zero Layout is the usual
// one: a row is a box or a polygon, and an odd number at its end is a score.
type Layout struct {
	keypoints int  // the values that follow each box
	tracked   bool // an even count of numbers ends in a score and a track id
	endsInID  bool // a lone number after the shape is a track id, and no score

	fixed      Fields // if every row has the same
	fixedWidth int    // 0 if not
	isGiven    bool   // by the user, so fields past fixedWidth are allowed
}

// Fields is where things are in one row. An index of -1 is for what is not there.
type Fields struct {
	Class, Score, ID int
	Box              [4]int
	Shape            boxes.Shape
	Points           int // of a polygon, which starts at field 1; 0 for a box
}

var scoreFirst = Layout{
	fixed:      Fields{Class: 0, Score: 1, ID: -1, Box: [4]int{2, 3, 4, 5}, Shape: boxes.CentreSize},
	fixedWidth: 6,
}

// Given returns the layout that the user's roles give, or without any the usual one.
func Given(given roles.Fields) (Layout, error) {
	if !given.IsSet() {
		return Layout{}, nil
	}
	if slices.Contains(given.Roles, roles.Polygon) {
		return givenPolygon(given)
	}
	assigned := given.InOrder()
	c, _ := given.Find(assigned)
	isForeign := func(role roles.Role) bool {
		isOfBox := slices.Contains(c.Rectangle.Roles[:], role)
		return role != roles.None && role != roles.Label && role != roles.Score && !isOfBox
	}
	hasBox := c.Rectangle.Shape != boxes.Cells && !c.Rectangle.IsPacked()
	if !given.ByPosition() || !hasBox || slices.ContainsFunc(assigned, isForeign) {
		return Layout{}, errors.New("the roles of YOLO's fields go by position, " +
			"and are those of one box or a polygon, label, score and _")
	}
	f := Fields{Class: c.Index[roles.Label], Score: c.Index[roles.Score], ID: -1, Shape: c.Rectangle.Shape}
	for i, role := range c.Rectangle.Roles {
		f.Box[i] = c.Index[role]
	}
	return Layout{fixed: f, fixedWidth: len(assigned), isGiven: true}, nil
}

// These are the roles of the layouts that an error offers.
const (
	asBox            = "label,cx,cy,w,h"
	asPolygon        = "label,polygon"
	asTrackedPolygon = "label,polygon,score,_"
)

// givenPolygon is the usual layout, in which a row of four numbers is still a box, and an odd one at the end a score.
func givenPolygon(given roles.Fields) (Layout, error) {
	spelt := given.String()
	if spelt != asPolygon && spelt != asPolygon+",score" && spelt != asTrackedPolygon {
		return Layout{}, fmt.Errorf("the roles of a polygon are %s, or with a score and a track id %s", asPolygon, asTrackedPolygon)
	}
	return Layout{isGiven: true, tracked: spelt == asTrackedPolygon}, nil
}

func (l *Layout) IsGiven() bool      { return l.isGiven }
func (l *Layout) HasClass() bool     { return !l.isFixed() || l.fixed.Class >= 0 }
func (l *Layout) MayHaveScore() bool { return !l.endsInID && (!l.isFixed() || l.fixed.Score >= 0) }
func (l *Layout) isFixed() bool      { return l.fixedWidth > 0 }

// EndsInID reports whether the number that would be a score is a track id.
func (l *Layout) EndsInID() bool { return l.endsInID }

// WithAndWithoutScore returns the roles that take a row's odd number for its score, and the roles that pass over it.
func (l *Layout) WithAndWithoutScore(f Fields) []string {
	switch {
	case l.isFixed():
		return []string{"label,score,cx,cy,w,h", "label,_,cx,cy,w,h"}
	case f.Points > 0:
		return []string{asPolygon + ",score"}
	}
	return []string{asBox + strings.Repeat(",_", f.Score-5) + ",score", asBox}
}

// BoxFields returns the four that hold the box of a row that is no polygon.
func (l *Layout) BoxFields() [4]int {
	if l.isFixed() {
		return l.fixed.Box
	}
	return [4]int{1, 2, 3, 4}
}

func (l Layout) String() string {
	switch {
	case l.isGiven:
		return "fields as given"
	case l == scoreFirst:
		return "a score and then a box"
	case l.keypoints > 0:
		return fmt.Sprintf("boxes with %d values of keypoints", l.keypoints)
	case l.tracked || l.endsInID:
		return "boxes or polygons with track ids"
	}
	return "boxes or polygons"
}

// FieldsOf returns where things are in a row with so many fields.
func (l *Layout) FieldsOf(width int) (Fields, error) {
	f := Fields{Class: 0, Score: -1, ID: -1, Box: [4]int{1, 2, 3, 4}, Shape: boxes.CentreSize}
	extras := width - 5
	hasSpareFields := l.isGiven && width > l.fixedWidth
	isPolygon := extras > 2 || (extras == 2 && !l.tracked)
	switch {
	case width > MaxFields:
		return f, errors.New("this row has more fields than the limit of 2^20")
	case l.isFixed() && (width == l.fixedWidth || hasSpareFields):
		return l.fixed, nil
	case l.isFixed():
		return f, fmt.Errorf("this row has %s, but the layout has %d", phrase.Count(width, "field"), l.fixedWidth)
	case extras < 0:
		return f, fmt.Errorf("this row has %s; YOLO's are class cx cy w h, with spaces between",
			phrase.Count(width, "field"))
	case extras == 0:
		return f, nil
	case l.keypoints > 0:
		extras -= l.keypoints
		if extras < 0 || extras > 2 {
			return f, fmt.Errorf("this row has %d fields, but a class, a box and its keypoints make %d",
				width, 5+l.keypoints)
		}
	case isPolygon:
		extras %= 2
		if extras == 0 && l.tracked {
			extras = 2
		}
		f.Points = (width - 1 - extras) / 2
		f.Shape = boxes.Corners
	}
	if extras == 2 || (extras == 1 && !l.endsInID) {
		f.Score = width - extras
	}
	if extras == 2 || (extras == 1 && l.endsInID) {
		f.ID = width - 1
	}
	return f, nil
}

// polygon returns the numbers of a row that the layout takes for points.
func (l *Layout) polygon(r numbers) numbers {
	f, _ := l.FieldsOf(1 + len(r))
	return r[:2*f.Points]
}
