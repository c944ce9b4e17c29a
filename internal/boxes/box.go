// Package boxes is the box as a reader hands it over, with exact coordinates, a label and a score, and the
// Sink that takes it. It knows neither a format nor a grid.
package boxes

import (
	"bytes"
	"errors"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/decimal"
)

const (
	// Places is the decimal places to which coordinates and scores are read.
	Places = 9
	// Unit is the coordinate 1.
	Unit = 1_000_000_000
)

// Shape says what the four numbers of a box mean.
type Shape uint8

const (
	Corners    Shape = iota // x1 y1 x2 y2
	CornerSize              // x y w h
	CentreSize              // cx cy w h
	Cells                   // r1 c1 r2 c2, as whole numbers and with both ends included
)

// Box is a rectangle as its file gives it. A reader fills in what is needed.
type Box struct {
	Numbers      [4]int64 // coordinates in billionths: two across, at 0 and 2, and two down
	Shape        Shape
	Ignored      bool // its file marks it as one to leave out
	Absent       bool // it only stands for an image with nothing in it
	IsOnlyImage  bool // it is Absent, and not even written as a row
	IsCrowd      bool // it is around many objects
	IsDifficult  bool // a matching is to ignore it, but it counts otherwise
	IsUnreadable bool // its row is so bad that only its Fault is known
	Remarks      Remark

	HasScore bool // good or bad
	IsNamed  bool // its Label comes from a list of classes

	ImageWidth, ImageHeight int64
	Value                   int64 // what it adds
	Score                   int64 // in billionths, rounded down
	Others                  int64 // that it stands for too, in a batch that is LeftOut
	Label, ID               []byte

	// Fault is what is wrong with its numbers, which is no matter if a filter leaves it out.
	Fault error
	// LabelFault says that its label was not text where it is written, if the reader knows better than Label shows.
	LabelFault error
}

// Remark is a set of things that a reader may have to tell about its boxes. They
// are counted among those that no filter leaves out.
type Remark uint8

const (
	Polygon     Remark = 1 << iota // the box is the one around a polygon
	Rotated                        // it is the one around a turned box
	RemarkKinds = iota
)

// Remarks counts the boxes that have each Remark.
type Remarks [RemarkKinds]int64

func (r *Remarks) See(box *Box) {
	for rest := uint8(box.Remarks); rest != 0; rest &= rest - 1 {
		r[bits.TrailingZeros8(rest)]++
	}
}

func (r *Remarks) Add(others *Remarks) {
	for i, n := range others {
		r[i] += n
	}
}

func (r *Remarks) Count(remark Remark) int64 { return r[bits.TrailingZeros8(uint8(remark))] }

// ErrRange is for a coordinate whose billionths do not fit in 64 bits.
var ErrRange = errors.New("is past the limit on coordinates, ±9.2e9")

// Parse reads a coordinate. Its error finishes a sentence, like decimal's.
func Parse(text []byte, spelling decimal.Spelling) (int64, error) {
	v, err := spelling.Parse(text, Places, decimal.Nearest)
	if err == decimal.ErrRange {
		err = ErrRange
	}
	return v, err
}

// IsTrue reports whether a flag is some spelling of 1 or of true.
func IsTrue(flag []byte) bool {
	flag = bytes.TrimSpace(flag)
	if len(flag) <= 1 {
		return string(flag) == "1"
	}
	n, err := decimal.Parse(flag, 0, decimal.Exact)
	return (err == nil && n == 1) || bytes.EqualFold(flag, []byte("true"))
}

// Append writes a coordinate or a score, with no zeros at its end.
func Append(text []byte, billionths int64) []byte {
	text = decimal.ToPlaces(Places).Append(text, billionths)
	return bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
}

// Format is Append for a message.
func Format(billionths int64) string { return string(Append(nil, billionths)) }

// MayBeFraction reports whether a coordinate is within -0.5..1.5, as fractions of
// an image are, with room for boxes that stick out.
func MayBeFraction(coordinate int64) bool { return -Unit/2 <= coordinate && coordinate <= Unit*3/2 }
