package voc

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxDepth   = 64
	maxObjects = 100_000
)

var cornerNames = [4]string{"xmin", "ymin", "xmax", "ymax"}

// annotation is the text of one image's elements.
type annotation struct {
	filename      element
	width, height element
	objects       []object
	isAltered     bool // by decoding, so a U+FFFD in it stands for bytes that are not text
}

// object is one box. An <object> with several makes one for each.
type object struct {
	name, rotation element
	corners        [4]element
	hasBox         bool
	offset         int
}

type element struct {
	text          []byte
	offset, count int
}

// parser takes raw tokens, which are twice as fast as the checked ones, and so
// matches the tags itself.
type parser struct {
	text    []byte // as decoded
	decoder *xml.Decoder
	offset  int // of the current token
	open    []xml.Name

	annotation     annotation
	firstObject    int      // of those that the open <object> has made
	name, rotation element  // its own
	key, value     element  // of its open <attribute>
	reading        *element // whose text the tokens are
}

func newParser(raw []byte) *parser {
	p := new(parser)
	p.text, p.annotation.isAltered = decode(raw)
	p.decoder = newDecoder(p.text)
	return p
}

func nameOf(name xml.Name) string { return strings.ToLower(name.Local) }

// next returns the next annotation, or io.EOF.
func (p *parser) next() (*annotation, error) {
	p.annotation = annotation{isAltered: p.annotation.isAltered}
	for {
		p.offset = int(p.decoder.InputOffset())
		token, err := p.decoder.RawToken()
		if err == io.EOF && len(p.open) > 0 {
			innermost := p.open[len(p.open)-1].Local
			return nil, fmt.Errorf("the XML ends before <%.48s> is closed; is it cut short?", innermost)
		}
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = p.start(token.Name)
		case xml.CharData:
			if p.reading != nil {
				p.reading.text = append(p.reading.text, token...)
			}
		case xml.EndElement:
			err = p.end(token.Name)
			if err == nil && len(p.open) == 0 {
				return &p.annotation, nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

// isWithin reports whether exactly these elements are open inside the annotation.
func (p *parser) isWithin(names ...string) bool {
	return slices.EqualFunc(p.open[1:], names, func(open xml.Name, name string) bool { return nameOf(open) == name })
}

func (p *parser) start(tag xml.Name) error {
	name, a := nameOf(tag), &p.annotation
	corner := slices.Index(cornerNames[:], name)
	switch {
	case len(p.open) == maxDepth:
		return fmt.Errorf("elements are nested deeper than the limit of %d", maxDepth)
	case len(a.objects) > maxObjects:
		return fmt.Errorf("the image has more objects than the limit of %d", maxObjects)
	case p.reading != nil && p.reading.count > 0:
		return errors.New("this element stands where there should be only text")
	case len(p.open) == 0 && name != "annotation":
		return fmt.Errorf("this is <%.48s>, but Pascal VOC starts with <annotation>", tag.Local)
	case len(p.open) == 0:
	case name == "filename" && p.isWithin():
		p.glance(&a.filename)
	case name == "width" && p.isWithin("size"):
		p.read(&a.width)
	case name == "height" && p.isWithin("size"):
		p.read(&a.height)
	case name == "object" && p.isWithin():
		p.firstObject, p.name, p.rotation = len(a.objects), element{}, element{}
		a.objects = append(a.objects, object{offset: p.offset})
	case name == "object" && !slices.ContainsFunc(p.open, func(open xml.Name) bool { return nameOf(open) == "object" }):
		return fmt.Errorf("this <object> is within <%.48s>, where Pascal VOC has none", p.open[len(p.open)-1].Local)
	case name == "name" && p.isWithin("object") && p.name.count == 0:
		p.read(&p.name)
	case name == "rotation" && (p.isWithin("object") || p.isWithin("object", "bndbox")):
		p.glance(&p.rotation)
	case name == "name" && p.isWithin("object", "attributes", "attribute"):
		p.glance(&p.key)
	case name == "value" && p.isWithin("object", "attributes", "attribute"):
		p.glance(&p.value)
	case name == "bndbox" && p.isWithin("object"):
		if a.objects[len(a.objects)-1].hasBox {
			a.objects = append(a.objects, object{offset: p.offset})
		}
		a.objects[len(a.objects)-1].hasBox = true
	case corner >= 0 && p.isWithin("object", "bndbox"):
		p.read(&a.objects[len(a.objects)-1].corners[corner])
	}
	p.open = append(p.open, tag)
	return nil
}

func (p *parser) read(e *element) {
	e.offset = p.offset
	e.count++
	p.reading = e
}

// glance is read for an element that changes no result, and so may hold anything.
func (p *parser) glance(e *element) {
	*e = element{}
	p.reading = e
}

func (p *parser) end(tag xml.Name) error {
	if len(p.open) == 0 || p.open[len(p.open)-1] != tag {
		return fmt.Errorf("this is not XML: </%.48s> does not close the element that is open", tag.Local)
	}
	if len(p.open) == 2 && p.isWithin("object") {
		for i := p.firstObject; i < len(p.annotation.objects); i++ {
			p.annotation.objects[i].name, p.annotation.objects[i].rotation = p.name, p.rotation
		}
	}
	if len(p.open) == 4 && p.isWithin("object", "attributes", "attribute") && isRotationKey(p.key.text) {
		p.rotation = p.value
	}
	p.open, p.reading = p.open[:len(p.open)-1], nil
	return nil
}

// isRotationKey knows the attribute in which CVAT puts an angle.
func isRotationKey(key []byte) bool { return string(bytes.TrimSpace(key)) == "rotation" }
