// Package yolo reads YOLO labels: a text file for each image, with a row for each
// object, in fractions of the image. All the rows of a data set have one layout:
//
//	class cx cy w h [score] [id]
//	class score cx cy w h
//	class cx cy w h keypoints… [score] [id]
//	class x y x y x y … [score] [id]
//
// The last is a polygon, which counts as its bounding box and may mix with the first.
package yolo

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/source"
)

// Reader reads the files of one data set.
type Reader struct {
	File   *place.File
	layout Layout
	four   scan.Four // reads the fields of a box
}

// Begin starts a data set of this name.
func Begin(name string, layout Layout, to *place.Placer) (*Reader, error) {
	file, err := to.Begin(place.Traits{
		Name: name, What: "these YOLO labels", Shape: place.CentreSize, ImageSized: true, Normalised: true,
		Labelled: layout.fixed == nil || layout.fixed.class >= 0,
		Scored:   layout.fixed == nil || layout.fixed.score >= 0,
	})
	box := [4]int{1, 2, 3, 4}
	if layout.fixed != nil {
		box = layout.fixed.box
	}
	return &Reader{file, layout, scan.NewFour(box, place.Places)}, err
}

// Notes returns what there is to tell of all the rows read.
func (r *Reader) Notes() (notes []error) {
	if n := r.File.Count(place.Polygon); n > 0 {
		notes = append(notes, fmt.Errorf("%d of the rows were polygons, which count as their bounding boxes", n))
	}
	if n := r.File.Count(place.OddScore); n > 0 {
		const odd = "in %d of the rows the field for a score is outside 0..1; " +
			"it may be a track id, an angle or a percentage"
		notes = append(notes, fmt.Errorf(odd, n))
	}
	return notes
}

// Read reads an input of any size. An empty one is an image with nothing in it.
func (r *Reader) Read(in *source.Input, classes *place.Classes) error {
	return chunk.Lines[place.Batch]{
		Parse: func(b *place.Batch, text []byte, final bool) chunk.Span {
			b.Reset(r.File)
			if !final {
				text = text[:source.AfterLastLine(text)]
			}
			return chunk.Span{Size: len(text), End: r.Parse(b, text, classes)}
		},
		Commit: func(b *place.Batch, _ source.Position, parseAgain func()) error {
			return r.File.Commit(b, parseAgain)
		},
	}.Read(in, source.Start)
}

// Parse adds the rows of some whole lines to a batch, and returns the position after them.
func (r *Reader) Parse(b *place.Batch, text []byte, classes *place.Classes) source.Position {
	row := spareRows.Get().(*row)
	defer spareRows.Put(row)
	for row.start(text); row.next(); {
		if field, err := r.add(b, row, classes); err != nil {
			b.Fail(source.At(row.position(field), err))
		}
	}
	return source.Position{Line: row.line, Column: 1}
}

// add hands a row to the batch. With an error it returns the field at fault, or -1.
func (r *Reader) add(b *place.Batch, row *row, classes *place.Classes) (field int, err error) {
	p, err := r.layout.partsOf(len(row.fields))
	if err != nil {
		return -1, b.AddFault(err)
	}
	box := place.Box{
		Shape: p.shape, ImageWidth: place.Unit, ImageHeight: place.Unit,
		Value: r.File.Needs.Scale.One(), Score: place.NoScore,
	}
	if p.class >= 0 {
		class, err := row.number(p.class)
		switch {
		case err == decimal.ErrSyntax:
			box.Label = row.field(p.class)
		case err != nil || class < 0 || !isWhole(class):
			const badClass = "the class %s is neither a name nor a whole number, 0 or more"
			return p.class, b.AddFault(fmt.Errorf(badClass, source.Quote(row.field(p.class))))
		case r.File.Needs.Labels:
			classes.Label(&box, strconv.AppendInt(row.id[:0], class/place.Unit, 10))
		}
	}
	field, box.Fault = r.readExtras(&box, row, &p)
	if box.Fault == nil {
		field, box.Fault = r.readBox(&box, row, &p)
	}
	return field, b.Add(&box)
}

func (r *Reader) readExtras(box *place.Box, row *row, p *parts) (field int, err error) {
	if p.score < 0 && r.File.Needs.Scores {
		return -1, errors.New("this row has no score")
	}
	if p.score >= 0 {
		score, err := row.number(p.score)
		if err == nil && r.File.Needs.Scores {
			err = r.File.ReadScore(box, row.field(p.score), spelling)
		}
		if err != nil {
			return p.score, fmt.Errorf("the score %s %w", source.Quote(row.field(p.score)), err)
		}
		if !isScore(score) && !r.layout.allowsMore {
			box.Remarks |= place.OddScore
		}
	}
	if p.id >= 0 {
		if id, err := row.number(p.id); err != nil || !isWhole(id) {
			return p.id, fmt.Errorf("the track id %s is not a whole number", source.Quote(row.field(p.id)))
		}
	}
	return -1, nil
}

// readBox reads four numbers as they are, or a polygon as the corners around it.
func (r *Reader) readBox(box *place.Box, row *row, p *parts) (field int, err error) {
	n := &box.Numbers
	if p.points == 0 && r.four.Read(n, row.text[:cap(row.text)], row.fields) && numbers(n[:]).areFractions() {
		return -1, nil
	}
	if p.points == 0 {
		for i, field := range p.box {
			n[i], err = row.fraction(field)
			if err != nil {
				return field, err
			}
		}
		return -1, nil
	}
	box.Remarks |= place.Polygon
	*n = [4]int64{math.MaxInt64, math.MaxInt64, math.MinInt64, math.MinInt64}
	for i := range 2 * p.points {
		c, err := row.fraction(1 + i)
		if err != nil {
			return 1 + i, err
		}
		n[i%2], n[i%2+2] = min(n[i%2], c), max(n[i%2+2], c)
	}
	return -1, nil
}

func (r *row) fraction(field int) (int64, error) {
	c, err := r.number(field)
	if err == nil && !place.MayBeFraction(c) {
		err = errors.New("is outside -0.5..1.5; YOLO's are fractions of the image")
	}
	if err != nil {
		return 0, fmt.Errorf("the coordinate %s %w", source.Quote(r.field(field)), err)
	}
	return c, nil
}
