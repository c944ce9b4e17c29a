package coco

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

// annotation is what is kept of one: its box, and not its polygons.
type annotation struct {
	box             place.Box
	value           int64
	image, category id
	at              source.Position
	err             error // what makes it invalid
}

var (
	errNoBox   = errors.New("it has no bbox")
	errNoScore = errors.New("it has no score for --scores to add")
)

// read reads the annotation that d has reached, and those of its keys that the flags need.
func (a *annotation) read(d *decoder, at source.Position, flags *intake.Options) error {
	*a = annotation{value: flags.Scale.One(), at: at}
	var boxes, scores int
	err := d.members("an annotation", func(key []byte, v jsontext.Value) {
		switch {
		case string(key) == "bbox":
			boxes++
			a.readBox(v)
		case string(key) == "image_id":
			a.image = readID(v)
		case string(key) == "category_id":
			a.category = readID(v)
		case string(key) == "score" && flags.Scores:
			scores++
			var err error
			if a.value, err = flags.Scale.Parse(bytes.Trim(v, `"`)); err != nil {
				a.err = cmp.Or(a.err, fmt.Errorf("score %s %w", source.Quote(v), err))
			}
		}
	})
	switch {
	case boxes == 0:
		a.err = errNoBox
	case boxes > 1:
		a.err = errors.New("it has more than one bbox")
	case scores == 0 && flags.Scores:
		a.err = cmp.Or(a.err, errNoScore)
	}
	return err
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
