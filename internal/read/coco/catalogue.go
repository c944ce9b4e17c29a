package coco

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/photo"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
	"github.com/rectsum/rectsum/internal/source"
)

// catalogue is what annotations refer to: the sizes of a data set's images, and
// the names of its categories.
type catalogue struct {
	sizes      map[id]size
	faults     map[id]error  // about sizes
	fileNames  map[id][]byte // if keepsNames
	byName     map[string]id // by photo.Key, once that is needed; noID for a name that several have
	keepsNames bool
	hasImages  bool

	classes boxes.Classes
	renamed error // a note on the first id that has two names, until it is told
}

type size struct{ width, height int64 }

func newCatalogue(keepsNames bool) *catalogue {
	return &catalogue{
		sizes: map[id]size{}, faults: map[id]error{}, fileNames: map[id][]byte{}, keepsNames: keepsNames,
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

// named returns the image whose file has a name, if exactly one does.
func (c *catalogue) named(name string) (image id, found bool) {
	if c.byName == nil {
		c.byName = make(map[string]id, len(c.fileNames))
		for image, fileName := range c.fileNames {
			key := photo.Key(string(fileName))
			if _, isTaken := c.byName[key]; isTaken {
				image = noID
			}
			c.byName[key] = image
		}
	}
	image, found = c.byName[photo.Key(name)]
	return image, found && image != noID
}

// readCatalogue reads a data set without its annotations.
func readCatalogue(path string, config source.Config) (*catalogue, error) {
	in, err := source.Open(path, config)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	r := newFileReader(in, newCatalogue(true))
	defer r.stream.Close()
	if err := r.readDataSet(r.stream.Skip); err != nil {
		return nil, err
	}
	if !r.catalogue.hasImages {
		return nil, in.ErrorAt(source.Start, `the file has no "images"`)
	}
	return r.catalogue, r.stream.End()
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
	catalogue.hasImages = true
	return r.stream.Each('[', "images", read, func(at source.Position) error {
		if old, isListed := catalogue.sizes[self]; isListed && old != found {
			fault = fmt.Errorf("its image is listed again at line %d, with another size", at.Line)
		}
		catalogue.sizes[self] = found
		if fault != nil && catalogue.faults[self] == nil {
			catalogue.faults[self] = fault
		}
		if len(fileName) > 0 && catalogue.fileNames[self] == nil {
			catalogue.fileNames[self] = fileName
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
		if isRenamed && r.catalogue.renamed == nil {
			const twice = "the category id %s is named %s here and %s before; the last name is used"
			r.catalogue.renamed = r.input.ErrorAt(at, twice, phrase.Quote(id), phrase.Quote(name), phrase.Quote(earlier))
		}
		r.catalogue.classes.Name(id, string(name), nil)
		return nil
	})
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
