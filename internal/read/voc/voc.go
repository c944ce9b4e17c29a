// Package voc reads Pascal VOC annotations: an XML file for each image.
//
//	<annotation>
//	  <size> width, height </size>
//	  <object> name, <bndbox> xmin, ymin, xmax, ymax </bndbox> </object> …
//
// Pixels count from 1, and the last is included. The boxes of an object's parts are not read.
package voc

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

// MaxBytes is the limit on a file.
const MaxBytes = 16 << 20

// Begin starts a file, or a data set, of this name.
func Begin(name string, to *place.Placer) (*place.File, error) {
	return to.Begin(place.Traits{
		Name: name, What: "Pascal VOC", Shape: place.Corners, Origin: 1, Inclusive: true,
		ImageSized: true, Labelled: true,
	})
}

// Read reads one input.
func Read(in *source.Input, file *place.File) error {
	text, err := in.Peek(MaxBytes + 1)
	if err != nil {
		return err
	}
	if len(text) > MaxBytes {
		return in.Errorf("the XML is longer than the limit of 16 MiB")
	}
	var batch place.Batch
	fill := func() {
		batch.Reset(file)
		Parse(&batch, text, file)
	}
	fill()
	return source.Locate(file.Commit(&batch, fill), in.Name, source.Start)
}

// Root returns the name of the first element in text, in lower case, or "" if it is not XML.
func Root(text []byte) string {
	decoder := newDecoder(text)
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		switch token := token.(type) {
		case xml.StartElement:
			return nameOf(token.Name)
		case xml.CharData:
			if len(bytes.TrimSpace(token)) > 0 {
				return ""
			}
		}
	}
}

func newDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// Whatever the declaration says, the text is UTF-8 by now, or else an error.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return decoder
}

// Parse adds the boxes of one whole file to a batch.
func Parse(b *place.Batch, text []byte, file *place.File) {
	p := parser{decoder: newDecoder(text)}
	fail := func(offset int, err error) { b.Fail(source.At(source.Start.After(text[:offset]), err)) }
	for isFirst := true; ; isFirst = false {
		a, err := p.next()
		if err == io.EOF && !isFirst {
			return
		}
		if err != nil {
			fail(p.offset, explain(err))
			return
		}
		for i := range a.objects {
			if offset, err := a.add(b, &a.objects[i], file); err != nil {
				fail(offset, err)
			}
		}
	}
}

func explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == io.EOF:
		return errors.New("there is no <annotation>")
	case isSyntax && syntax.Msg == "invalid UTF-8":
		return errors.New("this text is not UTF-8; save the file as UTF-8")
	case isSyntax:
		return fmt.Errorf("this is not XML: %s", source.Printable(syntax.Msg[:min(len(syntax.Msg), 100)]))
	}
	return err
}

// add hands an object to the batch. With an error it returns the offset of the fault.
func (a *annotation) add(b *place.Batch, o *object, file *place.File) (offset int, err error) {
	box := place.Box{Shape: place.Corners, Value: file.Needs.Scale.One(), Label: o.name.text}
	offset = o.offset
	read := func(e *element, name, within string) int64 {
		v, err := place.Parse(e.text, decimal.Spelling{})
		switch {
		case box.Fault != nil:
		case e.count == 0:
			box.Fault = fmt.Errorf("%s has no <%s>", within, name)
		case e.count > 1:
			offset, box.Fault = e.offset, fmt.Errorf("%s has <%s> twice", within, name)
		case err != nil:
			offset, box.Fault = e.offset, fmt.Errorf("%s %s %w", name, source.Quote(bytes.TrimSpace(e.text)), err)
		}
		return v
	}
	if !o.hasBox {
		box.Fault = errors.New("this object has no <bndbox>")
	}
	for i, name := range cornerNames {
		box.Numbers[i] = read(&o.corners[i], name, "this object's <bndbox>")
	}
	if file.Needs.ImageSizes {
		const within = "the image's <size>, by which this object is placed,"
		box.ImageWidth, box.ImageHeight = read(&a.width, "width", within), read(&a.height, "height", within)
	}
	if file.Needs.ImageSizes && box.Fault == nil && min(box.ImageWidth, box.ImageHeight) <= 0 {
		offset = a.width.offset
	}
	return offset, b.Add(&box)
}
