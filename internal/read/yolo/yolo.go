// Package yolo reads YOLO labels: a text file for each image, with rows of
//
//	class cx cy w h [confidence]
//	class x y x y x y … [confidence]
//
// in fractions of the image. The second form is a polygon and counts as its
// bounding box.
package yolo

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

// Reader reads any number of label files into one intake.
type Reader struct {
	to       *intake.Intake
	classes  map[string][][]byte // by folder
	polygons int
	name     string
	sawAny   bool // a line, or a folder

	blank, batch [2]intake.Batch // for boxes and for polygons
	buffer       []byte
	fields       [][]byte
}

// NewReader returns a Reader, whose messages about flags use name.
func NewReader(name string, to *intake.Intake) (*Reader, error) {
	r := &Reader{to: to, name: name, classes: map[string][][]byte{}, buffer: make([]byte, 16<<10)}
	for i, shape := range []place.Shape{place.CentreSize, place.Corners} {
		var err error
		r.blank[i], err = to.Begin(intake.Traits{
			Name: name, What: "YOLO labels", Shape: shape, ImageSized: true, Normalised: true, Labelled: true, Scored: true,
		})
		if err != nil {
			return nil, err
		}
		if r.blank[i].Scaled {
			_ = r.blank[i].SetImage(place.Unit, place.Unit) // a size that cannot be refused
		}
	}
	return r, nil
}

// Finish notes how many polygons there were.
func (r *Reader) Finish() error {
	if r.polygons > 0 {
		r.to.Note("%d of the rows were polygons, which count as their bounding boxes", r.polygons)
	}
	if !r.sawAny {
		return &source.Error{Name: r.name, Err: errors.New("the input is empty")}
	}
	return nil
}

// read reads one file. An empty one is an image with nothing in it.
func (r *Reader) read(in *source.Input, names [][]byte) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(r.buffer, source.MaxRow)
	lines.Split(scanLines)
	at := source.Start
	for ; lines.Scan(); at.Line++ {
		r.sawAny = true
		r.fields = slices.AppendSeq(r.fields[:0], bytes.FieldsSeq(lines.Bytes()))
		if len(r.fields) == 0 || r.fields[0][0] == '#' {
			continue
		}
		kind := min(len(r.fields)/7, 1)
		b := &r.batch[kind]
		b.Reset(&r.blank[kind])
		if err := r.to.CommitRow(b, r.addRow(b, names)); err != nil {
			return cmp.Or(lines.Err(), in.ErrorAt(at, "%w", err))
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return in.ErrorAt(at, "this row is longer than the limit of 64 MiB")
	}
	return lines.Err()
}

// scanLines also ends a line at a lone CR. As a space it would join rows into a polygon.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	line, _, _ = bytes.Cut(data, []byte("\n"))
	if i := bytes.IndexByte(line, '\r'); i >= 0 && i+1 < len(line) {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (r *Reader) addRow(b *intake.Batch, names [][]byte) error {
	if len(r.fields) < 5 {
		return fmt.Errorf("this row has %d fields; YOLO's are class cx cy w h, with spaces between", len(r.fields))
	}
	class, err := decimal.Parse(r.fields[0], 0, decimal.Exact)
	if err != nil || class < 0 {
		return fmt.Errorf("the class %s is not a whole number, 0 or more", source.Quote(r.fields[0]))
	}
	if len(r.to.Labels) > 0 {
		known := [][]byte{strconv.AppendInt(nil, class, 10)}
		if class < int64(len(names)) {
			known = slices.Insert(known, 0, names[class])
		}
		if !b.Keeps(known...) {
			return nil
		}
	}

	numbers, value := r.fields[1:], r.to.Scale.One()
	numbers, confidence := numbers[:len(numbers)&^1], numbers[len(numbers)&^1:]
	if len(confidence) > 0 {
		score, err := decimal.Parse(confidence[0], r.to.Scale.Places, decimal.Nearest)
		if err != nil {
			return fmt.Errorf("the confidence %s %w", source.Quote(confidence[0]), err)
		} else if r.to.Scores {
			value = score
		}
	} else if r.to.Scores {
		return errors.New("this row has no confidence for --scores to add")
	}
	box, err := boundingBox(numbers)
	if err != nil {
		return err
	}
	if len(numbers) > len(box) {
		r.polygons++
	}
	return b.AddBox(&box, value)
}

// boundingBox returns four numbers as they are, and more as the corners around them.
func boundingBox(numbers [][]byte) (box place.Box, err error) {
	for i, text := range numbers {
		c, err := place.Parse(text)
		switch {
		case err != nil:
			return box, fmt.Errorf("the coordinate %s %w", source.Quote(text), err)
		case !place.MayBeFraction(c):
			return box, fmt.Errorf("the coordinate %s is outside -0.5..1.5; YOLO's are fractions of the image", source.Quote(text))
		case len(numbers) == len(box):
			box[i] = c
		case i < 2:
			box[i], box[i+2] = c, c
		default:
			box[i%2], box[i%2+2] = min(box[i%2], c), max(box[i%2+2], c)
		}
	}
	return box, nil
}
