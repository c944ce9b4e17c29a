// Package roles says what the columns of a table, or the fields of a row, mean.
package roles

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rectsum/rectsum/internal/boxes"
)

// Role is what a column means.
type Role int

const (
	None Role = iota
	R1
	C1
	R2
	C2
	X1
	Y1
	X2
	Y2
	X
	Y
	W
	H
	CX
	CY
	XYXY
	XYWH
	CXCYWH
	Type
	Degree
	Value
	Score
	Label
	ImageWidth
	ImageHeight
	Image
	// The meaning of these depends on the columns beside them.
	Left
	Top
	Width
	Height
	Polygon // the rest of a row of YOLO labels
	Count
)

// names lists the names of each role in order of preference, its own first.
var names = [Count][]string{
	None: {"_"}, R1: {"r1"}, C1: {"c1"}, R2: {"r2"}, C2: {"c2"},
	X1: {"x1", "xmin", "minx"}, Y1: {"y1", "ymin", "miny"},
	X2: {"x2", "xmax", "maxx", "right"}, Y2: {"y2", "ymax", "maxy", "bottom"},
	X: {"x", "bboxx"}, Y: {"y", "bboxy"}, W: {"w", "bboxwidth"}, H: {"h", "bboxheight"},
	CX: {"cx", "xcenter", "xcentre", "centerx", "centrex"}, CY: {"cy", "ycenter", "ycentre", "centery", "centrey"},
	XYXY: {"xyxy"}, XYWH: {"xywh"}, CXCYWH: {"cxcywh"},
	Type: {"type"}, Degree: {"degree"}, Value: {"value", "weight"}, Score: {"score", "confidence", "conf"},
	Label:      {"label", "class", "category", "labelname", "classname", "categoryname", "classid", "categoryid"},
	ImageWidth: {"iw", "imagewidth", "imgwidth"}, ImageHeight: {"ih", "imageheight", "imgheight"},
	Image: {"image", "filename", "imageid", "imagename", "imagepath"},
	Left:  {"left"}, Top: {"top"}, Width: {"width"}, Height: {"height"},
	Polygon: {"polygon"},
}

func (r Role) String() string { return names[r][0] }

// IsNumeric reports whether a column with this role holds numbers.
func (r Role) IsNumeric() bool { return r != None && r != Label && r != Image }

// IsPacked reports whether a column with this role holds all four numbers of a box.
func (r Role) IsPacked() bool { return r == XYXY || r == XYWH || r == CXCYWH }

// Named returns the role that a header insists on for a column of this name. The name
// of an image is not among those, as users group by it as a label.
func Named(name string) Role {
	if role := called(name); role != Image && role != Polygon {
		return role
	}
	return None
}

func called(name string) Role { return byName()[normalise(name)] }

var byName = sync.OnceValue(func() map[string]Role {
	byName := map[string]Role{}
	for role, itsNames := range slices.Backward(names[:]) { // so that of two roles, the first keeps a name
		for _, name := range itsNames {
			byName[name] = Role(role)
		}
	}
	return byName
})

// normalise drops case, spaces, underscores and the mark that makes "#x1,y1" a comment.
func normalise(name string) string {
	if isNormal(name) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '\ufeff' {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimPrefix(name, "#"))
}

// isNormal is a shortcut, as a data set of small tables has its headers looked up millions of times.
func isNormal(name string) bool {
	for _, c := range []byte(name) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return true
}

// Rectangle is the roles that give the four numbers of a shape.
type Rectangle struct {
	Roles [4]Role
	Shape boxes.Shape
}

var corners = Rectangle{[4]Role{X1, Y1, X2, Y2}, boxes.Corners}

// rectangles is in order of preference.
var rectangles = []Rectangle{
	{[4]Role{R1, C1, R2, C2}, boxes.Cells},
	corners,
	{[4]Role{X, Y, W, H}, boxes.CornerSize},
	{[4]Role{CX, CY, W, H}, boxes.CentreSize},
	{[4]Role{XYXY, XYXY, XYXY, XYXY}, boxes.Corners},
	{[4]Role{XYWH, XYWH, XYWH, XYWH}, boxes.CornerSize},
	{[4]Role{CXCYWH, CXCYWH, CXCYWH, CXCYWH}, boxes.CentreSize},
}

// RectangleList names the usual rectangles, for a message.
const RectangleList = "r1,c1,r2,c2 or x1,y1,x2,y2 or x,y,w,h or cx,cy,w,h"

// IsPacked reports whether one column holds all four numbers.
func (r Rectangle) IsPacked() bool { return r.Roles[0].IsPacked() }

func (r Rectangle) isAmong(roles []Role) bool {
	return !slices.ContainsFunc(r.Roles[:], func(role Role) bool { return !slices.Contains(roles, role) })
}

// MakeRectangle reports whether some of roles do.
func MakeRectangle(roles []Role) bool {
	return slices.ContainsFunc(rectangles, func(r Rectangle) bool { return r.isAmong(roles) })
}

// settle gives left, top, width and height the roles that no other column has. A width and a
// height that the rectangle does not need stay as they are, since only the rows tell whose they are.
func settle(roles []Role) []Role {
	as := func(meanings map[Role]Role) []Role {
		settled := slices.Clone(roles)
		for i, r := range roles {
			if meaning, found := meanings[r]; found && !slices.Contains(roles, meaning) {
				settled[i] = meaning
			}
		}
		return settled
	}
	if settled := as(map[Role]Role{Left: X1, Top: Y1}); corners.isAmong(settled) {
		return settled
	}
	settled := as(map[Role]Role{Left: X, Top: Y, Width: W, Height: H})
	isPacked := slices.ContainsFunc(roles, Role.IsPacked)
	if isPacked && !slices.Contains(settled, X) && !slices.Contains(settled, CX) {
		return roles
	}
	return settled
}

// kin is the roles that one column could have, whichever its header names.
var kin = [][]Role{
	{X, X1, Left}, {Y, Y1, Top}, {W, Width}, {H, Height}, {ImageWidth, Width}, {ImageHeight, Height},
	{Value, Degree}, {Value, Score}, {Label, Type}, {XYWH, CXCYWH},
}

// Allows reports whether a column that the header calls r may be given another role.
func (r Role) Allows(given Role) bool {
	return r == None || r == given || slices.ContainsFunc(kin, func(roles []Role) bool {
		return slices.Contains(roles, r) && slices.Contains(roles, given)
	})
}
