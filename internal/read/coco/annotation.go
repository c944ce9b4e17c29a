package coco

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// annotation is what is kept of one: its box, and not its polygons.
type annotation struct {
	numbers                [4]int64
	shape                  boxes.Shape
	remarks                boxes.Remark
	hasScore, isCrowd      bool
	index                  uint32 // in its list
	value, score           int64
	image, category        id
	fileName, categoryName text      // as newer Ultralytics and SAHI give a result
	self                   *boxes.ID // only for a listing; nil if it has none
	at                     source.Position
	err                    error // what makes it invalid
}

var errNoBox = errors.New("it has no bbox")

// appendAnnotation reads the annotation at the cursor. A panoptic one gives each of its segments.
func appendAnnotation(list []annotation, c *jsonwalk.Cursor, file *boxes.File) []annotation {
	list = append(list, annotation{})
	a := &list[len(list)-1]
	segments := a.read(c, file)
	if segments == nil || a.err != errNoBox {
		return list
	}
	whole := *a
	list = list[:len(list)-1]
	inner := &jsonwalk.Cursor{Text: segments}
	inner.Open('[', "segments_info")
	for isFirst := true; inner.More(']', isFirst); isFirst = false {
		var segment annotation
		segment.read(inner, file)
		segment.image = whole.image
		list = append(list, segment)
	}
	if inner.Err != nil {
		whole.err = inner.Err
		list = append(list, whole)
	}
	return list
}

func (a *annotation) reset(file *boxes.File) {
	*a = annotation{shape: boxes.CornerSize, value: file.Needs.Scale.One(), image: noID, category: noID}
}

// read returns the annotation's segments_info, if it has one.
func (a *annotation) read(c *jsonwalk.Cursor, file *boxes.File) (segments []byte) {
	a.reset(file)
	bboxes := 0
	var degrees int64
	var polygon []byte
	isOfCVAT, isMask := false, false
	c.Open('{', "an annotation")
	for isFirst := true; c.More('}', isFirst); isFirst = false {
		switch f := fieldOf(c.Key()); f {
		case bbox:
			bboxes++
			a.readBox(c)
		case rotation:
			degrees = readAngle(c.Value())
		case attributes:
			var angle int64
			angle, isOfCVAT = readAttributes(c.Value())
			degrees = cmp.Or(angle, degrees)
		case segmentation:
			isMask = bytes.HasPrefix(c.Value(), []byte("{"))
		case poly:
			polygon = c.Value()
		case segmentsInfo:
			segments = c.Value()
		default:
			a.take(f, c.Value(), file)
		}
	}
	a.isCrowd = a.isCrowd && !isOfCVAT // which sets iscrowd on every mask
	switch {
	case bboxes == 0 && polygon != nil:
		a.readPolygon(polygon)
	case bboxes == 0:
		a.err = errNoBox
	case bboxes > 1:
		a.err = errors.New("it has more than one bbox")
	case degrees != 0 && !isMask: // a mask is drawn as it is turned, and its bbox lies around it
		box := boxes.Box{Numbers: a.numbers, Shape: a.shape, Fault: a.err}
		box.Rotate(degrees)
		a.numbers, a.remarks, a.err = box.Numbers, box.Remarks, box.Fault
	}
	return segments
}

// take reads a value that stands by itself.
func (a *annotation) take(f field, value []byte, file *boxes.File) {
	switch f {
	case ownID:
		if file.Needs.OwnIDs {
			a.self = readOwnID(value)
		}
	case fileName:
		a.fileName = readText(value)
	case categoryName:
		a.categoryName = readText(value)
	case isCrowd:
		a.isCrowd = string(value) != "0" && boxes.IsTrue(bytes.Trim(value, `"`))
	case imageID:
		a.image = readID(value)
	case categoryID:
		a.category = readID(value)
	case score:
		a.readScore(value, file)
	case bboxMode:
		a.readMode(value)
	case firstCoordinate, firstCoordinate + 1, firstCoordinate + 2, firstCoordinate + 3:
		a.numbers[f-firstCoordinate] = coordinate(&a.err, "in bbox,", value)
	}
}

func (a *annotation) readBox(c *jsonwalk.Cursor) {
	isList := c.Peek() == '['
	start, count := c.At, 0
	var fault error
	if isList {
		c.At++
		for ; c.More(']', count == 0); count++ {
			if value := c.Value(); count < len(a.numbers) {
				a.numbers[count] = coordinate(&fault, "in bbox,", value)
			}
		}
	} else {
		c.Value()
	}
	if count != len(a.numbers) && c.Err == nil {
		written := c.Text[start:min(c.At, start+1000)]
		fault = fmt.Errorf("bbox is %s; it should be [x, y, width, height]",
			phrase.Quote(bytes.Join(bytes.Fields(written), nil)))
	}
	a.err = cmp.Or(a.err, fault)
}

// coordinate reads a number, which some exporters quote. It keeps the first error.
func coordinate(first *error, what string, value []byte) int64 {
	if c, ok := decimal.ParseWord(value[:cap(value)], len(value), boxes.Places); ok {
		return c
	}
	c, err := boxes.Parse(bytes.Trim(value, `"`), decimal.Spelling{})
	if err != nil && *first == nil {
		*first = fmt.Errorf("%s %s %w", what, phrase.Quote(value), err)
	}
	return c
}

func (a *annotation) readScore(value []byte, file *boxes.File) {
	if !file.Needs.Scores || string(value) == "null" {
		return
	}
	if score, ok := decimal.ParseWord(value[:cap(value)], len(value), boxes.Places); ok && !file.Needs.AddsScores {
		a.score, a.hasScore = score, true
		return
	}
	box := boxes.Box{Value: a.value}
	if err := file.Needs.ReadScore(&box, bytes.Trim(value, `"`), decimal.Spelling{}); err != nil {
		a.err = cmp.Or(a.err, fmt.Errorf("score %s %w", phrase.Quote(value), err))
	}
	a.value, a.score, a.hasScore = box.Value, box.Score, box.HasScore
}

// readMode reads Detectron2's BoxMode, as a number or by name.
func (a *annotation) readMode(value []byte) {
	switch strings.TrimPrefix(strings.ToLower(string(bytes.Trim(value, `"`))), "boxmode.") {
	case "0", "0.0", "xyxy", "xyxy_abs":
		a.shape = boxes.Corners
	case "1", "1.0", "xywh", "xywh_abs", "null":
	default:
		a.err = cmp.Or(a.err, fmt.Errorf("bbox_mode is %s; 0 (corners) and 1 (corner and size) are read",
			phrase.Quote(value)))
	}
}

func readAngle(value []byte) int64 { return boxes.ParseAngle(bytes.Trim(value, `"`)) }

// readAttributes finds the rotation where CVAT puts it, and the key by which CVAT is known.
func readAttributes(attributes []byte) (degrees int64, isOfCVAT bool) {
	c := jsonwalk.Cursor{Text: attributes}
	if !bytes.Contains(attributes, []byte(`"rotation"`)) {
		return 0, bytes.Contains(attributes, []byte(`"occluded"`))
	}
	for key, value := range c.Members("") {
		isOfCVAT = isOfCVAT || string(key) == "occluded"
		if string(key) == "rotation" {
			degrees = readAngle(value)
		}
	}
	return degrees, isOfCVAT
}

// readPolygon takes the box around the corners that Ultralytics gives an oriented result.
func (a *annotation) readPolygon(points []byte) {
	c := jsonwalk.Cursor{Text: points}
	n := [4]int64{math.MaxInt64, math.MaxInt64, math.MinInt64, math.MinInt64}
	count := 0
	for value := range c.Items("poly") {
		v, side := coordinate(&a.err, "in poly,", value), count%2
		n[side], n[side+2] = min(n[side], v), max(n[side+2], v)
		count++
	}
	if c.Err != nil || count < 6 || count%2 != 0 {
		a.err = errors.New("it has no bbox, and its poly is no list of x and y for three or more points")
	}
	a.numbers, a.shape, a.remarks = n, boxes.Corners, boxes.Rotated
}
