// A program writes all its annotations alike, so they differ only in their values:
//
//	{"image_id": _, "category_id": _, "bbox": [_, _, _, _], "score": _}
//
// A stencil is the text around the values of one annotation. Where the next has the same
// text, it has the same keys too, and a comparison stands for reading each of them.

package coco

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// stencil is the fast twin of annotation.read. It points into the text that it was cut from.
type stencil struct {
	holes []hole
	tail  []byte // nil if it fits nothing
}

// hole is the place of a value.
type hole struct {
	before []byte
	field  field
}

// cut makes the stencil of the annotation that text starts with, if that has one bbox
// of four values and nothing that could change it.
func (s *stencil) cut(text []byte) {
	s.holes, s.tail = s.holes[:0], nil
	c := jsonwalk.Cursor{Text: text}
	end, coordinates := 0, 0
	punch := func(f field) {
		c.Peek()
		s.holes = append(s.holes, hole{text[end:c.At], f})
		c.Value()
		end = c.At
	}
	c.Open('{', "")
	for isFirst := true; c.More('}', isFirst); isFirst = false {
		switch f := fieldOf(c.Key()); {
		case f.standsAlone():
			punch(f)
		case f == bbox && coordinates == 0:
			c.Open('[', "")
			for ; c.More(']', coordinates == 0); coordinates++ {
				punch(firstCoordinate + field(coordinates))
			}
			if coordinates != 4 {
				return
			}
		default:
			return
		}
	}
	if c.Err == nil && coordinates > 0 {
		s.tail = text[end:c.At]
	}
}

// read reports whether the annotation at the cursor fits. If not, the cursor stays where
// it was, and no later one is tried, so that a list of many kinds is not read twice.
func (s *stencil) read(a *annotation, c *jsonwalk.Cursor, file *boxes.File) (fits bool) {
	start := c.At
	if s.tail != nil && s.fill(a, c, file) {
		return true
	}
	c.At, c.Err, s.tail = start, nil, nil
	return false
}

func (s *stencil) fill(a *annotation, c *jsonwalk.Cursor, file *boxes.File) (fits bool) {
	a.reset(file)
	for i := range s.holes {
		h := &s.holes[i]
		if !pass(c, h.before) {
			return false
		}
		value := c.ShortNumber()
		if value == nil {
			value = c.Value()
		}
		if c.Err != nil {
			return false
		}
		a.take(h.field, value, file)
	}
	return pass(c, s.tail)
}

func pass(c *jsonwalk.Cursor, text []byte) (isThere bool) {
	if !bytes.HasPrefix(c.Text[c.At:], text) {
		return false
	}
	c.At += len(text)
	return true
}
