package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rectsum/rectsum/internal/place"
)

// role is what a column means.
type role int

const (
	none role = iota
	r1
	c1
	r2
	c2
	x1
	y1
	x2
	y2
	x
	y
	w
	h
	cx
	cy
	kind
	degree
	value
	score
	label
	iw
	ih
	// The meaning of these depends on the columns beside them.
	left
	top
	width
	height
	roleCount
)

// roleNames lists the names of each role, its own first.
var roleNames = [roleCount][]string{
	none: {"_"}, r1: {"r1"}, c1: {"c1"}, r2: {"r2"}, c2: {"c2"},
	x1: {"x1", "xmin", "minx"}, y1: {"y1", "ymin", "miny"},
	x2: {"x2", "xmax", "maxx", "right"}, y2: {"y2", "ymax", "maxy", "bottom"},
	x: {"x"}, y: {"y"}, w: {"w"}, h: {"h"}, cx: {"cx", "xcenter"}, cy: {"cy", "ycenter"},
	kind: {"type"}, degree: {"degree"}, value: {"value", "weight"}, score: {"score", "confidence", "conf"},
	label: {"label", "class", "category", "labelname"}, iw: {"iw", "imagewidth"}, ih: {"ih", "imageheight"},
	left: {"left"}, top: {"top"}, width: {"width"}, height: {"height"},
}

func (r role) String() string { return roleNames[r][0] }

// roleNamed returns the role that a header gives a column of this name.
func roleNamed(name string) role {
	name = normalise(name)
	return role(max(0, slices.IndexFunc(roleNames[:], func(names []string) bool { return slices.Contains(names, name) })))
}

// normalise drops case, spaces, underscores and the mark that makes "#x1,y1" a comment.
func normalise(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '\ufeff' {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimPrefix(name, "#"))
}

// shape is four roles that make a rectangle.
type shape struct {
	roles [4]role
	place.Shape
}

// shapes is in order of preference. The first is whole cells.
var shapes = [...]shape{
	{roles: [4]role{r1, c1, r2, c2}},
	{[4]role{x1, y1, x2, y2}, place.Corners},
	{[4]role{x, y, w, h}, place.CornerSize},
	{[4]role{cx, cy, w, h}, place.CentreSize},
}

func (s shape) within(roles []role) bool {
	return !slices.ContainsFunc(s.roles[:], func(r role) bool { return !slices.Contains(roles, r) })
}

func hasShape(roles []role) bool {
	return slices.ContainsFunc(shapes[:], func(s shape) bool { return s.within(roles) })
}

// settle gives left, top, width and height their meaning. Beside corners, a width
// may be the box's or the image's, so it is left as it is and goes unused.
func settle(roles []role) []role {
	as := func(meanings map[role]role) []role {
		settled := slices.Clone(roles)
		for i, r := range roles {
			if meaning, found := meanings[r]; found {
				settled[i] = meaning
			}
		}
		return settled
	}
	if corners := as(map[role]role{left: x1, top: y1}); shapes[1].within(corners) {
		return corners
	}
	return as(map[role]role{left: x, top: y, width: w, height: h})
}

// allows reports whether a column that the header calls r may be given another role.
func (r role) allows(given role) bool {
	kin := [][]role{{x, x1, left}, {y, y1, top}, {w, width}, {h, height}, {iw, width}, {ih, height}, {value, degree}, {value, score}, {label, kind}}
	return r == none || r == given || slices.ContainsFunc(kin, func(roles []role) bool {
		return slices.Contains(roles, r) && slices.Contains(roles, given)
	})
}
