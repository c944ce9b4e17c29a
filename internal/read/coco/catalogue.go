package coco

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// catalogue is what annotations refer to: the sizes of a data set's images, and
// the names of its categories.
type catalogue struct {
	sizes      map[id]size
	faults     map[id]error  // about sizes
	fileNames  map[id][]byte // if keepsNames
	order      []id          // if the File Needs images
	keepsNames bool

	classes boxes.Classes

	refiled map[id]error // about ids that have two files
}

type size struct{ width, height int64 }

func newCatalogue(keepsNames bool) *catalogue {
	return &catalogue{
		sizes: map[id]size{}, faults: map[id]error{}, fileNames: map[id][]byte{}, keepsNames: keepsNames,
		refiled: map[id]error{},
	}
}

// nameOf returns an image's file name, or else its id, for which it may use room.
func (c *catalogue) nameOf(image id, room []byte) []byte {
	if image == noID {
		return nil
	}
	if name := c.fileNames[image]; name != nil {
		return name
	}
	return image.appendTo(room[:0])
}

// listImages tells of all the images, for results to be joined to.
func (r *fileReader) listImages() error {
	c := r.catalogue
	for ids := range slices.Chunk(c.order, batchSize) {
		fill := func() {
			r.batch.Reset(r.file)
			for _, image := range ids {
				r.nameImage(image)
				r.batch.AddImage(c.sizes[image].width, c.sizes[image].height, cmp.Or(c.faults[image], c.refiled[image]))
			}
		}
		fill()
		if err := r.batch.Commit(r.input.Name, source.Start, fill); err != nil {
			return err
		}
	}
	return nil
}

// nameImage says which image the next box of the batch is in.
func (r *fileReader) nameImage(image id) {
	r.batch.Site.Image = r.catalogue.nameOf(image, r.imageName[:])
	if r.file.Needs.Images {
		r.batch.Site.ImageID = image.appendTo(r.imageID[:0])
	}
}

func (r *fileReader) readImages() error {
	var self id
	var found size
	var fault error
	var fileName []byte
	catalogue := r.catalogue
	read := func(c *jsonwalk.Cursor) {
		self, found, fault, fileName = noID, size{}, nil, nil
		for key, value := range c.Members("an image") {
			if string(value) == "null" {
				continue
			}
			switch string(key) {
			case "id":
				self = readID(value)
			case "file_name":
				if catalogue.keepsNames {
					fileName = jsonwalk.AppendText(nil, value)
				}
			case "width":
				found.width = coordinate(&fault, "its image's width", value)
			case "height":
				found.height = coordinate(&fault, "its image's height", value)
			}
		}
	}
	return r.stream.Each('[', "images", read, func(at source.Position) error {
		if old, isListed := catalogue.sizes[self]; isListed && old != found {
			fault = fmt.Errorf("its image is listed again at line %d, with another size", at.Line)
		}
		catalogue.sizes[self] = found
		if r.file.Needs.Images {
			catalogue.order = append(catalogue.order, self)
		}
		if fault != nil && catalogue.faults[self] == nil {
			catalogue.faults[self] = fault
		}
		switch earlier := catalogue.fileNames[self]; {
		case len(fileName) == 0:
		case earlier == nil:
			catalogue.fileNames[self] = fileName
		case !bytes.Equal(earlier, fileName):
			catalogue.refiled[self] = r.twice("image", self, fileName, string(earlier), at)
		}
		return nil
	})
}

func (r *fileReader) readCategories() error {
	var self id
	var name []byte
	read := func(c *jsonwalk.Cursor) {
		self, name = noID, nil
		for key, value := range c.Members("a category") {
			switch string(key) {
			case "id":
				self = readID(value)
			case "name":
				if string(value) != "null" {
					name = jsonwalk.AppendText([]byte{}, value)
				}
			}
		}
	}
	return r.stream.Each('[', "categories", read, func(at source.Position) error {
		if name == nil || self == noID {
			return nil
		}
		id := string(self.appendTo(nil))
		earlier, isRenamed := r.catalogue.classes.OtherName(id, string(name))
		if isRenamed {
			r.catalogue.classes.Doubt(id, r.twice("category", self, name, earlier, at))
		}
		r.catalogue.classes.Name(id, string(name), nil)
		return nil
	})
}

// twice is the fault of each box that refers to an id with two meanings.
func (r *fileReader) twice(what string, self id, name []byte, earlier string, at source.Position) error {
	const twice = "the %s id %s is both %s and, at line %d of %s, %s; give each an id of its own"
	err := fmt.Errorf(twice, what, self.appendTo(nil), phrase.Quote(earlier), at.Line, r.input.Name, phrase.Quote(name))
	return remedy.NeverSkip.For(err)
}

// setSize gives a box the size of its image.
func (c *catalogue) setSize(box *boxes.Box, image id) error {
	found, isListed := c.sizes[image]
	switch {
	case image == noID:
		return errors.New("it has no image_id, so its image's size is not known")
	case !isListed:
		return fmt.Errorf("its image_id %s is not among the images", phrase.Quote(image.appendTo(nil)))
	}
	box.ImageWidth, box.ImageHeight = found.width, found.height
	return c.faults[image]
}
