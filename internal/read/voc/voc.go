// Package voc reads Pascal VOC annotations: an XML file for each image.
//
//	<annotation>
//	  <size> width, height </size>
//	  <object> name, <bndbox> xmin, ymin, xmax, ymax </bndbox> </object> …
//
// How pixels are counted depends on the tool that wrote the file. The boxes of an object's parts are not read.
package voc

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/files"
)

// maxBytes is the limit on a file.
const maxBytes = 16 << 20

// Read reads one file.
func Read(in *source.Input, to boxes.Sink) error {
	file, err := begin(in.Name, to)
	if err != nil {
		return err
	}
	if err := stream(in, file); err != nil {
		return err
	}
	return end(in.Name, file, in.Config.Note)
}

// begin starts a file, or a data set, of this name.
func begin(name string, to boxes.Sink) (*boxes.File, error) {
	return to.Begin(boxes.Traits{
		Name: name, What: "Pascal VOC", Shape: boxes.Corners, GivesEdges: true,
		ImageSized: true, NamesImages: true, Labelled: true,
	})
}

func end(name string, file *boxes.File, note func(error)) error {
	if n := file.Count(boxes.Rotated); n > 0 {
		note(source.Errorf(name, boxes.RotatedNote, n))
	}
	return file.End()
}

func stream(in *source.Input, file *boxes.File) error {
	text, err := in.Peek(maxBytes + 1)
	if err != nil {
		return err
	}
	if len(text) > maxBytes {
		return in.Errorf("the XML is longer than the limit of 16 MiB")
	}
	var batch boxes.Batch
	fill := func() {
		batch.Reset(file)
		batch.Site.OwnName = files.StemOf(in)
		parse(&batch, text, file)
	}
	fill()
	return source.Locate(batch.Commit(in.Name, source.Start, fill), in.Name, source.Start)
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// parse adds the boxes of one whole file to a batch.
func parse(b *boxes.Batch, raw []byte, file *boxes.File) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	d := document{text: raw, batch: b, file: file, box: &p.box, at: source.Start}
	isPlain := p.scan(raw, false)
	if !isPlain {
		d.text, d.isAltered = decode(raw)
		isPlain = p.scan(d.text, true)
	}
	if isPlain {
		d.addAll(&p.annotation)
		return
	}
	decoder := newDecoder(d.text)
	for isFirst := true; ; isFirst = false {
		err := p.decodeNext(decoder)
		if err == io.EOF && !isFirst {
			return
		}
		if err != nil {
			d.fail(p.offset, explain(err))
			return
		}
		d.addAll(&p.annotation)
	}
}

// document is a file whose boxes are going to a batch.
type document struct {
	text      []byte // as decoded
	isAltered bool   // by decoding, so a U+FFFD in it stands for bytes that are not text
	batch     *boxes.Batch
	file      *boxes.File

	at       source.Position // of the last object, if sites are needed
	atOffset int

	counting boxes.Counting // of the annotation that is being added
	box      *boxes.Box     // room for each box
}

func (d *document) fail(offset int, err error) {
	d.batch.Fail(source.At(source.Start.After(d.text[:offset]), err))
}

func (d *document) addAll(a *annotation) {
	d.counting = d.file.Needs.Counting(a.counting())
	d.batch.Site.Image = bytes.TrimSpace(a.filename.text)
	if d.file.Needs.Images {
		var sized boxes.Box
		a.readSize(&sized, 0)
		d.batch.AddImage(sized.ImageWidth, sized.ImageHeight, nil)
	}
	for i := range a.objects {
		o := &a.objects[i]
		if d.file.Needs.Sites {
			d.at, d.atOffset = d.at.After(d.text[d.atOffset:o.offset]), o.offset
			d.batch.Site.Line = d.at.Line
		}
		if offset, err := d.add(a, o); err != nil {
			d.fail(offset, err)
		}
	}
}

func explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == io.EOF:
		return errors.New("there is no <annotation>")
	case isSyntax:
		return fmt.Errorf("this is not XML: %s", phrase.Printable(syntax.Msg[:min(len(syntax.Msg), 100)]))
	}
	return err
}

var errNotText = errors.New("this name is not text in UTF-8, or in the encoding that the file declares")

// add hands an object to the batch. With an error it returns the offset of the fault.
func (d *document) add(a *annotation, o *object) (offset int, err error) {
	box := d.box
	*box = boxes.Box{Shape: boxes.Corners, Value: d.file.Needs.Scale.One(), Label: o.name.text, IsDifficult: o.isDifficult}
	offset = o.readCorners(box)
	takesPhotoSize := d.file.Needs.PhotoSizes && len(bytes.TrimSpace(a.width.text)) == 0
	if d.file.Needs.ImageSizes && box.Fault == nil && !takesPhotoSize {
		offset = a.readSize(box, offset)
		if d.file.Needs.IsSurvey {
			box.Fault = nil // the run may have no use for a size
		}
	}
	if d.isAltered && bytes.ContainsRune(box.Label, utf8.RuneError) {
		box.LabelFault = errNotText
	}
	toEdges(&box.Numbers, d.counting)
	box.Rotate(boxes.ParseAngle(o.rotation.text))
	err = d.batch.Add(box)
	if err == errNotText {
		offset = o.name.offset
	}
	return offset, err
}

// readCorners gives a box its numbers or its fault, and returns the offset to blame.
func (o *object) readCorners(box *boxes.Box) (offset int) {
	if !o.hasBox {
		box.Fault = errors.New("this object has no <bndbox>")
		return o.offset
	}
	for i, name := range cornerNames {
		box.Numbers[i], box.Fault = o.corners[i].number(name, "this object's <bndbox>")
		if box.Fault != nil {
			return cmp.Or(o.corners[i].offset, o.offset)
		}
	}
	return o.offset
}

// readSize is readCorners for the size of the image, given the offset of the object.
func (a *annotation) readSize(box *boxes.Box, object int) (offset int) {
	const within = "the image's <size>, by which this object is placed,"
	var err error
	offset = a.width.offset
	box.ImageWidth, err = a.width.number("width", within)
	if err == nil {
		offset = a.height.offset
		box.ImageHeight, err = a.height.number("height", within)
	}
	if err != nil {
		box.Fault = remedy.IgnoreSizes.For(remedy.GivePhotos.For(err))
		return cmp.Or(offset, object)
	}
	if min(box.ImageWidth, box.ImageHeight) <= 0 {
		return a.width.offset
	}
	return object
}

func (e *element) number(name, within string) (int64, error) {
	v, err := boxes.Parse(e.text, decimal.Spelling{})
	switch {
	case e.count == 0:
		return 0, fmt.Errorf("%s has no <%s>", within, name)
	case e.count > 1:
		return 0, fmt.Errorf("%s has <%s> twice", within, name)
	case err != nil:
		return 0, fmt.Errorf("%s %s %w", name, phrase.Quote(bytes.TrimSpace(e.text)), err)
	}
	return v, nil
}
