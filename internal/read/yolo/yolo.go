// Package yolo reads YOLO labels: a text file for each image, with a row for each
// object, in fractions of the image. All the rows in a folder have one layout:
//
//	class cx cy w h [score] [id]
//	class score cx cy w h
//	class cx cy w h keypoints… [score] [id]
//	class x y x y x y … [score] [id]
//
// The last is a polygon, which counts as its bounding box and may mix with the first.
package yolo

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// rows reads the rows of one part.
type rows struct {
	file   *place.File
	layout Layout
	names  *namesFile // nil if there are none
	four   scan.Four  // reads the fields of a box

	onlyBoxes bool          // its first rows had no polygon
	advice    *remedy.Error // if none of them was good
}

func newRows(file *place.File, p *part) *rows {
	r := &rows{file: file, layout: p.layout, names: p.names, onlyBoxes: p.sample.onlyBoxes(), advice: p.sample.advice()}
	box := [4]int{1, 2, 3, 4}
	if p.layout.isFixed() {
		box = p.layout.fixed.box
	}
	r.four = scan.NewFour(box, place.Places)
	return r
}

// read reads an input of any size. An empty one is an image with nothing in it.
func (r *rows) read(in *source.Input) error {
	return chunk.Lines[place.Batch]{
		Parse: func(b *place.Batch, text []byte, final bool) chunk.Span {
			b.Reset(r.file)
			if !final {
				text = text[:source.AfterLastLine(text)]
			}
			return chunk.Span{Size: len(text), End: r.parse(b, text)}
		},
		Commit: func(b *place.Batch, start source.Position, parseAgain func()) error {
			return r.file.Commit(b, in.Name, start, parseAgain)
		},
	}.Read(in, source.Start)
}

// parse adds the rows of some whole lines to a batch, and returns the position after them.
func (r *rows) parse(b *place.Batch, text []byte) source.Position {
	row := spareRows.Get().(*row)
	defer spareRows.Put(row)
	for row.start(text); row.next(); {
		if r.file.Needs.Sites {
			b.At(place.Site{Line: row.line})
		}
		if field, err := r.add(b, row); err != nil {
			b.Fail(r.locate(err, row.position(field)))
		}
	}
	return source.Position{Line: row.line, Column: 1}
}

func (r *rows) locate(err error, at source.Position) error {
	if _, isInNames := errors.AsType[*source.Error](err); isInNames {
		return err
	}
	if r.advice != nil {
		err = r.advice.Kind.Like(r.advice.Example, fmt.Errorf("%w; %w", err, r.advice.Err))
	}
	return source.At(at, err)
}

// add hands a row to the batch. With an error it returns the field at fault, or -1.
func (r *rows) add(b *place.Batch, row *row) (field int, err error) {
	p, err := r.layout.placesOf(len(row.fields))
	if err != nil {
		return -1, b.AddFault(err)
	}
	box := place.Box{Shape: p.shape, ImageWidth: place.Unit, ImageHeight: place.Unit, Value: r.file.Needs.Scale.One()}
	if p.class >= 0 {
		class, err := row.number(p.class)
		switch {
		case err == decimal.ErrSyntax:
			box.Label = row.field(p.class)
		case err != nil || class < 0 || !isWhole(class):
			const badClass = "the class %s is neither a name nor a whole number, 0 or more"
			return p.class, b.AddFault(fmt.Errorf(badClass, source.Quote(row.field(p.class))))
		case r.file.Needs.Labels:
			r.names.label(&box, class/place.Unit, row.id[:0])
		}
	}
	field, box.Fault = r.readExtras(&box, row, &p)
	if box.Fault == nil {
		field, box.Fault = r.readBox(&box, row, &p)
	}
	return field, b.Add(&box)
}

func (r *rows) readExtras(box *place.Box, row *row, p *places) (field int, err error) {
	if p.score >= 0 {
		score, err := row.number(p.score)
		if r.file.Needs.Scores {
			err = cmp.Or(err, r.file.ReadScore(box, row.field(p.score), spelling))
		}
		if err != nil {
			return p.score, fmt.Errorf("the score %s %w", source.Quote(row.field(p.score)), err)
		}
		if !isScore(score) && !r.layout.isGiven {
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
func (r *rows) readBox(box *place.Box, row *row, p *places) (field int, err error) {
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
	if r.onlyBoxes {
		box.Remarks |= place.LongerRow
	}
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
