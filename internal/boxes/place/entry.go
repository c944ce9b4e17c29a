package place

import (
	"bytes"
	"cmp"
	"image"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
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

	outcome boxes.Outcome
	hasBox  bool
	shape   boxes.Shape
	numbers [4]int64
	cells   [4]int32 // top, left, bottom, right
	score   int64    // or boxes.NoScore
	label   *label
	context *context
}

// context is what neighbouring entries mostly have in common.
type context struct {
	file                    *file
	part                    *boxes.Part
	fileName                string
	image                   photo.Name
	match                   *boxes.Match
	counting                boxes.Counting
	imageWidth, imageHeight int64
	id                      *boxes.ID
	fault                   error
}

func (e *Entry) File() string  { return e.context.fileName }
func (e *Entry) Image() string { return cmp.Or(e.context.image.Written, e.ownImage()) }
func (e *Entry) ID() *boxes.ID { return e.context.id }

// ownImage is for YOLO labels, which have no other name for their image than their file's.
func (e *Entry) ownImage() string {
	if e.context.file.namesImages {
		return ""
	}
	return e.context.image.Own
}

// DeclaredSize returns that of the box's image in pixels, if its labels give one.
func (e *Entry) DeclaredSize() (size image.Point, ok bool) {
	size = image.Pt(int(e.context.imageWidth/boxes.Unit), int(e.context.imageHeight/boxes.Unit))
	return size, min(size.X, size.Y) > 1
}

func (e *Entry) Split() string { return e.context.part.Split }

// Photo returns the one that the box was drawn on.
func (e *Entry) Photo() (*photo.File, error) { return e.context.part.Photos.Find(e.context.image) }

// Score returns it in billionths, if the Listing is WithScores and the box has a good one.
func (e *Entry) Score() (score int64, ok bool) { return e.score, e.score != boxes.NoScore }

// Fault returns why the box is invalid, or nil.
func (e *Entry) Fault() error { return e.context.fault }

func (e *Entry) Label() string {
	if e.label == nil {
		return ""
	}
	return e.label.name
}

// LabelID returns that of a label which has a name too, or else "".
func (e *Entry) LabelID() string {
	if e.label == nil {
		return ""
	}
	return e.label.id
}

// Cells returns those that the box has on the grid.
func (e *Entry) Cells() geom.Rect {
	return geom.Rect{Top: int(e.cells[0]), Left: int(e.cells[1]), Bottom: int(e.cells[2]), Right: int(e.cells[3])}
}

// HasBox is false for one that is invalid, or stands for an image with nothing in it.
func (e *Entry) HasBox() bool { return e.hasBox }

// edges returns left, top, right and bottom in half-billionths of the file's units.
func (e *Entry) edges() [4]wide.Int { return e.context.counting.Edges(e.shape, &e.numbers) }

// AppendEdges writes left, top, right and bottom in the units of the axes, to nine decimal places.
func (e *Entry) AppendEdges(text []byte) []byte {
	lengths := [2]int64{boxes.Unit, boxes.Unit}
	if e.context.file.needs.ImageSizes {
		lengths = [2]int64{e.context.imageWidth, e.context.imageHeight}
	}
	for i, edge := range e.edges() {
		length := lengths[i%2]
		billionths := edge.Mul(boxes.Unit).Add(wide.Of(length)).Div(2 * uint64(length))
		text = decimal.ToPlaces(boxes.Places).Point(billionths.Append(text), len(text))
		text = bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
		text = append(text, ',')
	}
	return text[:len(text)-1]
}

// OnPhoto returns left, top, right and bottom in the pixels of a photo that the grid spans.
func (e *Entry) OnPhoto(size image.Point) (pixels [4]float64) {
	f := e.context.file
	spanned := cover.ExtentOf(geom.Rect{Bottom: size.Y, Right: size.X})
	switch {
	case f.needs.ImageSizes:
		spanned = cover.Extent{Right: e.context.imageWidth, Bottom: e.context.imageHeight}
	case f.options.Geometry.Extent != nil:
		spanned = *f.options.Geometry.Extent
	case e.shape == boxes.Cells && f.placer.sized:
		spanned = cover.ExtentOf(f.grid)
	}
	along := func(edge wide.Int, near, far int64, length int) float64 {
		return (edge.Float()/2 - float64(near)) / float64(far-near) * float64(length)
	}
	edges := e.edges()
	left, right := along(edges[0], spanned.Left, spanned.Right, size.X), along(edges[2], spanned.Left, spanned.Right, size.X)
	top, bottom := along(edges[1], spanned.Top, spanned.Bottom, size.Y), along(edges[3], spanned.Top, spanned.Bottom, size.Y)
	return [4]float64{min(left, right), min(top, bottom), max(left, right), max(top, bottom)}
}
