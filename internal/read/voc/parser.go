package voc

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/boxes"
)

const (
	maxDepth   = 64
	maxObjects = 100_000
)

var cornerNames = [4]string{"xmin", "ymin", "xmax", "ymax"}

// annotation is the text of one image's elements.
type annotation struct {
	filename        element
	database, owner element
	width, height   element
	objects         []object
}

// object is one box. An <object> with several makes one for each.
type object struct {
	name, rotation      element
	corners             [4]element
	hasBox, isDifficult bool
	offset              int
}

type element struct {
	text          []byte
	offset, count int
}

// role is what the parser does with an element.
type role uint8

const (
	noRole role = iota
	isFilename
	isDatabase
	isOwner
	isWidth
	isHeight
	isObject
	isName
	isRotation
	isDifficult
	isAttribute
	isKey
	isValue
	isBox
	isCorner // and the next three, in the order of cornerNames
)

// node is an element that is read, or that holds one.
type node struct {
	name     string
	role     role
	children []node
}

var schema = node{name: "annotation", children: []node{
	{name: "object", role: isObject, children: []node{
		{name: "name", role: isName},
		{name: "bndbox", role: isBox, children: []node{
			{name: "xmin", role: isCorner},
			{name: "ymin", role: isCorner + 1},
			{name: "xmax", role: isCorner + 2},
			{name: "ymax", role: isCorner + 3},
			{name: "rotation", role: isRotation},
		}},
		{name: "difficult", role: isDifficult},
		{name: "rotation", role: isRotation},
		{name: "attributes", children: []node{
			{name: "attribute", role: isAttribute, children: []node{
				{name: "name", role: isKey},
				{name: "value", role: isValue},
			}},
		}},
	}},
	{name: "size", children: []node{{name: "width", role: isWidth}, {name: "height", role: isHeight}}},
	{name: "filename", role: isFilename},
	{name: "source", children: []node{{name: "database", role: isDatabase}}},
	{name: "owner", children: []node{{name: "name", role: isOwner}}},
}}

var unread node

func (n *node) child(name []byte) *node {
	for i := range n.children {
		if n.children[i].name == string(name) {
			return &n.children[i]
		}
	}
	return &unread
}

// parser makes an annotation of tags and text, whichever tokenizer gives them. It matches the tags itself.
type parser struct {
	offset int // of the current tag
	open   []openElement

	annotation     annotation
	firstObject    int     // of those that the open <object> has made
	name, rotation element // its own
	difficult      element
	key, value     element  // of its open <attribute>
	reading        *element // whose text comes next

	box boxes.Box // room for its user, who would otherwise allocate each box
}

type openElement struct {
	tag  []byte // as written
	node *node
}

// reset keeps only the memory.
func (p *parser) reset() {
	*p = parser{open: p.open[:0], annotation: annotation{objects: p.annotation.objects[:0]}}
}

// start opens an element, whose name is its tag in lower case and without a namespace.
func (p *parser) start(tag, name []byte) error {
	switch {
	case len(p.open) == maxDepth:
		return fmt.Errorf("elements are nested deeper than the limit of %d", maxDepth)
	case len(p.annotation.objects) > maxObjects:
		return fmt.Errorf("the image has more objects than the limit of %d", maxObjects)
	case p.reading != nil && p.reading.count > 0:
		return errors.New("this element stands where there should be only text")
	case len(p.open) == 0 && string(name) != schema.name:
		return fmt.Errorf("this is <%.48s>, but Pascal VOC starts with <annotation>", tag)
	}
	n := &schema
	if len(p.open) > 0 {
		n = p.innermost().node.child(name)
	}
	isStrayObject := n == &unread && string(name) == "object" && p.open[1].node.role != isObject
	if isStrayObject {
		return fmt.Errorf("this <object> is within <%.48s>, where Pascal VOC has none", p.innermost().tag)
	}
	p.open = append(p.open, openElement{tag, n})
	if n.role != noRole {
		p.begin(n.role)
	}
	return nil
}

func (p *parser) innermost() *openElement { return &p.open[len(p.open)-1] }

func (p *parser) begin(r role) {
	a := &p.annotation
	switch r {
	case isFilename:
		p.glance(&a.filename)
	case isDatabase:
		p.glance(&a.database)
	case isOwner:
		p.glance(&a.owner)
	case isWidth:
		p.read(&a.width)
	case isHeight:
		p.read(&a.height)
	case isObject:
		p.firstObject, p.name, p.rotation, p.difficult = len(a.objects), element{}, element{}, element{}
		a.objects = append(a.objects, object{offset: p.offset})
	case isName:
		if p.name.count == 0 {
			p.read(&p.name)
		}
	case isRotation:
		p.glance(&p.rotation)
	case isDifficult:
		p.glance(&p.difficult)
	case isKey:
		p.glance(&p.key)
	case isValue:
		p.glance(&p.value)
	case isBox:
		if a.objects[len(a.objects)-1].hasBox {
			a.objects = append(a.objects, object{offset: p.offset})
		}
		a.objects[len(a.objects)-1].hasBox = true
	case isCorner, isCorner + 1, isCorner + 2, isCorner + 3:
		p.read(&a.objects[len(a.objects)-1].corners[r-isCorner])
	}
}

func (p *parser) read(e *element) {
	e.offset = p.offset
	e.count++
	p.reading = e
}

// glance is read for an element that may hold anything, as it is no fault if it tells nothing.
func (p *parser) glance(e *element) {
	*e = element{}
	p.reading = e
}

func (p *parser) end(tag []byte) error {
	if len(p.open) == 0 || !bytes.Equal(p.innermost().tag, tag) {
		return fmt.Errorf("this is not XML: </%.48s> does not close the element that is open", tag)
	}
	p.close()
	return nil
}

// close ends the innermost element.
func (p *parser) close() {
	switch p.innermost().node.role {
	case isObject:
		for i := p.firstObject; i < len(p.annotation.objects); i++ {
			o := &p.annotation.objects[i]
			o.name, o.rotation, o.isDifficult = p.name, p.rotation, boxes.IsTrue(p.difficult.text)
		}
	case isAttribute:
		if string(bytes.TrimSpace(p.key.text)) == "rotation" { // where CVAT puts an angle
			p.rotation = p.value
		}
	}
	p.open, p.reading = p.open[:len(p.open)-1], nil
}
