package coco

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/source"
)

// annotation is what is kept of one: its box, and not its polygons.
type annotation struct {
	box             place.Box
	value           int64
	image, category int32
	index           int
	at              source.Position
	err             error // what makes it invalid
}

var (
	errNoBox   = errors.New("it has no bbox")
	errNoScore = errors.New("it has no score for --scores to add")
)

func (r *reader) readAnnotations(use func(*annotation) error) error {
	var a annotation
	var boxes, scores int
	member := func(key string, v []byte) {
		switch {
		case key == "bbox":
			boxes++
			a.readBox(v)
		case key == "image_id" && r.blank.Scaled:
			a.image = r.images.index(v)
		case key == "category_id" && len(r.to.Labels) > 0:
			a.category = r.categories.index(v)
		case key == "score" && r.to.Scores:
			scores++
			var err error
			if a.value, err = r.to.Scale.Parse(bytes.Trim(v, `"`)); err != nil {
				a.err = cmp.Or(a.err, fmt.Errorf("score %s %w", source.Quote(v), err))
			}
		}
	}
	index := 0
	return r.each('[', "annotations", func(at source.Position) error {
		a, boxes, scores = annotation{value: r.to.Scale.One(), image: noID, category: noID, index: index, at: at}, 0, 0
		index++
		if err := r.members("an annotation", member); err != nil {
			return err
		}
		switch {
		case boxes == 0:
			a.err = errNoBox
		case boxes > 1:
			a.err = errors.New("it has more than one bbox")
		case scores == 0 && r.to.Scores:
			a.err = cmp.Or(a.err, errNoScore)
		}
		return use(&a)
	})
}

// readBox takes apart a value that is known to be valid JSON.
func (a *annotation) readBox(v jsontext.Value) {
	if v.Kind() != '[' || bytes.Count(v, []byte(",")) != len(a.box)-1 {
		a.err = cmp.Or(a.err, fmt.Errorf("bbox is %s; it should be [x, y, width, height]", source.Quote(bytes.Join(bytes.Fields(v), nil))))
		return
	}
	rest := []byte(v[1 : len(v)-1])
	for i := range a.box {
		var number []byte
		number, rest, _ = bytes.Cut(rest, []byte(","))
		a.box[i] = coordinate(&a.err, "in bbox,", bytes.TrimSpace(number))
	}
}

// coordinate reads a number, which some exporters quote. It keeps the first error.
func coordinate(first *error, what string, v []byte) int64 {
	c, err := place.Parse(bytes.Trim(v, `"`))
	if err != nil && *first == nil {
		*first = fmt.Errorf("%s %s %w", what, source.Quote(v), err)
	}
	return c
}

// usedKeys are the keys that matter in any object.
var usedKeys = [...]string{"bbox", "image_id", "category_id", "score", "id", "width", "height", "name"}

// members reads an object and calls use with those of its keys that may matter.
func (r *reader) members(what string, use func(key string, v []byte)) error {
	if _, err := r.open('{', what); err != nil {
		return err
	}
	for r.PeekKind() == '"' {
		var err error
		if r.room, err = r.key(r.room); err != nil {
			return err
		}
		v, err := r.value()
		if err != nil {
			return err
		}
		for _, key := range usedKeys {
			if key == string(r.room) {
				use(key, v)
			}
		}
	}
	_, err := r.ReadToken()
	return r.explain(err)
}

const noID int32 = -1

// ids numbers the ids of a file, which may be numbers or strings.
type ids struct {
	byText map[string]int32
	text   [][]byte
	room   []byte
}

// index returns the same number for 7, 7.0 and "7".
func (s *ids) index(v jsontext.Value) int32 {
	if v.Kind() == 'n' {
		return noID
	}
	if n, err := decimal.Parse(v, 0, decimal.Exact); err == nil {
		s.room = strconv.AppendInt(s.room[:0], n, 10)
	} else {
		s.room = text(s.room[:0], v)
	}
	i, known := s.byText[string(s.room)]
	if !known {
		if s.byText == nil {
			s.byText = map[string]int32{}
		}
		i, s.text = int32(len(s.text)), append(s.text, bytes.Clone(s.room))
		s.byText[string(s.room)] = i
	}
	return i
}
