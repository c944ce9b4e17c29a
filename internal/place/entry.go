package place

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/wide"
)

// State is what became of a box that no filter left out.
type State uint8

const (
	Added State = iota // whole
	Clipped
	Outside
	Empty
	Invalid
)

// StateNames has the name of each State.
var StateNames = []string{"added", "clipped", "outside", "empty", "invalid"}

func (s State) String() string { return StateNames[s] }

// Entry is a box in a listing. It is small, since a ranking keeps every one.
type Entry struct {
	Line     int
	State    State
	IsWanted bool

	hasBox  bool
	shape   boxes.Shape
	numbers [4]int64
	cells   [4]int32 // top, left, bottom, right
	label   *label
	context *context
}

// context is what neighbouring entries mostly have in common.
type context struct {
	file                    *File
	fileName, image         string
	imageWidth, imageHeight int64
	id                      *ID
	fault                   error
}

func (e *Entry) File() string  { return e.context.fileName }
func (e *Entry) Image() string { return e.context.image }
func (e *Entry) ID() *ID       { return e.context.id }

// Fault returns why the box is invalid, or nil.
func (e *Entry) Fault() error { return e.context.fault }

func (e *Entry) Label() string {
	if e.label == nil {
		return ""
	}
	return e.label.name
}

// Cells returns those that the box has on the grid.
func (e *Entry) Cells() geom.Rect {
	return geom.Rect{Top: int(e.cells[0]), Left: int(e.cells[1]), Bottom: int(e.cells[2]), Right: int(e.cells[3])}
}

// HasBox is false for one that is invalid, or stands for an image with nothing in it.
func (e *Entry) HasBox() bool { return e.hasBox }

// AppendEdges writes left, top, right and bottom in the units of the axes, to nine decimal places.
func (e *Entry) AppendEdges(text []byte) []byte {
	rules, n, shape := &e.context.file.rules, e.numbers, e.shape
	var edges [4]wide.Int // in half-billionths
	for side := range 2 {
		if shape == boxes.Cells {
			first, last := wide.Of(n[1-side]-rules.Origin), wide.Of(n[3-side]-rules.Origin+1)
			edges[side], edges[side+2] = first.Mul(2*boxes.Unit), last.Mul(2*boxes.Unit)
		} else {
			edges[side], edges[side+2] = rules.Edges(shape, n[side], n[side+2])
		}
	}
	lengths := [2]int64{boxes.Unit, boxes.Unit}
	if e.context.file.Needs.ImageSizes {
		lengths = [2]int64{e.context.imageWidth, e.context.imageHeight}
	}
	for i, edge := range edges {
		length := lengths[i%2]
		billionths := edge.Mul(boxes.Unit).Add(wide.Of(length)).Div(2 * uint64(length))
		text = decimal.ToPlaces(boxes.Places).Point(billionths.Append(text), len(text))
		text = bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
		text = append(text, ',')
	}
	return text[:len(text)-1]
}
