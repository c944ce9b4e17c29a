// Package yolo reads YOLO labels: a text file for each image, with a row for each object, in
// fractions of the image. A polygon counts as its bounding box. The package layout tells what
// the fields of a folder's rows are, names what its classes are called, and entries where a YAML says that they are.
package yolo

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
)

// rows reads the rows of one part.
type rows struct {
	file   *boxes.File
	layout layout.Layout
	names  dataset.Names
	four   scan.Four // reads the fields of a box

	advice *remedy.Error // if none of its first rows was good
}

func newRows(file *boxes.File, p *part) *rows {
	r := &rows{file: file, layout: p.verdict.Layout, advice: p.sample.Advice()}
	r.four = scan.NewFour(r.layout.BoxFields(), boxes.Places)
	// A copy may lie where no file names its classes, and a model may have other classes than the files around it.
	if !file.Needs.IsSurvey && !file.Needs.ArePredictions {
		r.names = p.found.Names
	}
	return r
}

// read reads an input of any size. An empty one is an image with nothing in it.
func (r *rows) read(in *source.Input) error {
	return chunk.Lines[boxes.Batch]{
		Parse: func(b *boxes.Batch, text []byte, final bool) chunk.Span {
			b.Reset(r.file)
			b.Site.OwnName = files.StemOf(in)
			if !final {
				text = text[:source.AfterLastLine(text)]
			}
			return chunk.Span{Size: len(text), End: r.parse(b, text)}
		},
		Commit: func(b *boxes.Batch, start source.Position, parseAgain func()) error {
			return b.Commit(in.Name, start, parseAgain)
		},
	}.Read(in, source.Start)
}

// parse adds the rows of some whole lines to a batch, and returns the position after them.
func (r *rows) parse(b *boxes.Batch, text []byte) source.Position {
	row := spareRows.Get().(*row)
	defer spareRows.Put(row)
	if r.file.Needs.Images {
		b.AddImage(boxes.Unit, boxes.Unit, nil)
	}
	for row.start(text); row.next(); {
		b.Site.Line = row.line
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
		err = r.advice.Kind.OneOf(r.advice.Examples, fmt.Errorf("%w; %w", err, r.advice.Err))
	}
	return source.At(at, err)
}

// add hands a row to the batch. With an error it returns the field at fault, or -1.
func (r *rows) add(b *boxes.Batch, row *row) (field int, err error) {
	at, err := r.layout.FieldsOf(len(row.fields))
	if err != nil {
		return -1, b.AddFault(row.blameSeparator(err))
	}
	box := &row.box
	*box = boxes.Box{Shape: at.Shape, ImageWidth: boxes.Unit, ImageHeight: boxes.Unit, Value: r.file.Needs.Scale.One()}
	if at.Class >= 0 {
		class, err := row.number(at.Class)
		switch {
		case err == decimal.ErrSyntax:
			box.Label = row.field(at.Class)
		case err != nil || class < 0 || !layout.IsWhole(class):
			const badClass = "the class %s is neither a name nor a whole number, 0 or more"
			return at.Class, b.AddFault(fmt.Errorf(badClass, phrase.Quote(row.field(at.Class))))
		case !r.file.Needs.Labels:
		case r.file.Needs.LabelsAffectResult && r.names.Classes != nil && class/boxes.Unit >= r.names.Classes.End():
			const unnamed = "the class %d is past the end of the names in %s, whose last is %d"
			return at.Class, b.AddFault(remedy.GiveNames.For(fmt.Errorf(unnamed, class/boxes.Unit, r.names.File, r.names.Classes.End()-1)))
		default:
			r.names.Classes.Label(box, strconv.AppendInt(row.id[:0], class/boxes.Unit, 10))
		}
	}
	field, box.Fault = r.readExtras(box, row, &at)
	if box.Fault == nil {
		field, box.Fault = r.readBox(box, row, &at)
	}
	if box.Fault != nil {
		box.Fault = row.blameSeparator(box.Fault)
	}
	return field, b.Add(box)
}

func (r *rows) readExtras(box *boxes.Box, row *row, at *layout.Fields) (field int, err error) {
	if at.Score >= 0 {
		score, err := row.number(at.Score)
		isOdd := err == nil && !layout.IsScore(score) && !r.layout.IsGiven()
		if r.file.Needs.Scores && !isOdd {
			err = cmp.Or(err, r.file.Needs.ReadScore(box, row.field(at.Score), spelling))
		}
		// A whole number may be a track id, which matters only as a score. Any other, such as an angle, may change the box.
		usesScores := r.file.Needs.FiltersByScore || r.file.Needs.AddsScores
		if isOdd && !r.file.Needs.IsSurvey && (usesScores || !layout.IsWhole(score)) {
			err = remedy.UseRoles.OneOf(r.layout.WithAndWithoutScore(*at), errors.New("is outside 0..1, so it may be something else"))
			err = remedy.SkipUnadvised.For(err)
		}
		if err != nil {
			return at.Score, fmt.Errorf("the score %s %w", phrase.Quote(row.field(at.Score)), err)
		}
	}
	if at.ID >= 0 {
		if id, err := row.number(at.ID); err != nil || !layout.IsWhole(id) {
			return at.ID, fmt.Errorf("the track id %s is not a whole number", phrase.Quote(row.field(at.ID)))
		}
	}
	return -1, nil
}

// readBox reads four numbers as they are, or a polygon as the corners around it.
func (r *rows) readBox(box *boxes.Box, row *row, at *layout.Fields) (field int, err error) {
	n := &box.Numbers
	if at.Points == 0 && r.four.Read(n, row.text[:cap(row.text)], row.fields) && areFractions(n) {
		return -1, nil
	}
	if at.Points == 0 {
		for i, field := range at.Box {
			n[i], err = row.fraction(field)
			if err != nil {
				return field, err
			}
		}
		return -1, nil
	}
	box.Remarks |= boxes.Polygon
	*n = [4]int64{math.MaxInt64, math.MaxInt64, math.MinInt64, math.MinInt64}
	for i := range 2 * at.Points {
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
	if err == nil && !boxes.MayBeFraction(c) {
		err = errors.New("is outside -0.5..1.5; YOLO's are fractions of the image")
	}
	if err != nil {
		return 0, fmt.Errorf("the coordinate %s %w", phrase.Quote(r.field(field)), err)
	}
	return c, nil
}

func areFractions(n *[4]int64) bool {
	return boxes.MayBeFraction(min(n[0], n[1], n[2], n[3])) && boxes.MayBeFraction(max(n[0], n[1], n[2], n[3]))
}
