// Package coco reads the boxes of a COCO file: a data set, whose boxes are scaled
// to their images, or a list of results, whose boxes are in cells.
package coco

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

type image struct {
	listed        bool
	width, height int64
	err           error // about its size
}

type reader struct {
	decoder
	chunks       *feed
	to           *intake.Intake
	blank, batch intake.Batch
	list         string // what errors call the annotations
	added        int    // of them, or accounted for

	sizes map[id]image
	names map[id][]byte

	// Annotations wait here if what they refer to comes later in the file.
	waiting [][]annotation
	room    []byte
}

// Read reads one file.
func Read(in *source.Input, to *intake.Intake) (err error) {
	r := &reader{chunks: newFeed(in, &to.Options), to: to, sizes: map[id]image{}, names: map[id][]byte{}}
	defer r.chunks.stream.Close()
	r.start(in, r.chunks, source.Start)
	isResults := r.PeekKind() == '['
	r.blank, err = to.Begin(intake.Traits{
		Name: in.Name, What: "COCO", Shape: place.CornerSize, ImageSized: !isResults, Labelled: true, Scored: true,
	})
	if err != nil {
		return err
	}
	if isResults {
		r.list = "results"
		err = r.readAnnotations(r.add)
	} else {
		err = r.readDataSet()
	}
	if err != nil {
		return err
	}
	r.PeekKind()
	at := r.here()
	if _, err := r.ReadToken(); err != io.EOF {
		return cmp.Or(r.explain(err), in.ErrorAt(at, "there is more after the JSON's end"))
	}
	return nil
}

func (r *reader) readDataSet() error {
	r.list = "annotations"
	seen := map[string]bool{}
	err := r.each('{', "a COCO file", func(at source.Position) error {
		err := r.readKey()
		if err != nil {
			return err
		}
		key := string(r.key)
		if seen[key] {
			return r.input.ErrorAt(at, "the key %q comes twice", key)
		}
		switch key {
		case "images":
			err = r.each('[', key, r.readImage)
		case "categories":
			err = r.each('[', key, r.readCategory)
		case "annotations":
			if (seen["images"] || !r.blank.Scaled) && (seen["categories"] || len(r.to.Labels) == 0) {
				err = r.readAnnotations(r.add)
			} else {
				err = r.readAnnotations(r.hold)
			}
		default:
			return r.skip()
		}
		seen[key] = true
		return err
	})
	if err == nil && !seen["annotations"] {
		return r.input.ErrorAt(source.Start, `the file has no "annotations", so no boxes`)
	}
	for _, chunk := range r.waiting {
		for i := 0; i < len(chunk) && err == nil; i++ {
			err = r.add(&chunk[i])
		}
	}
	return err
}

func (r *reader) readAnnotations(use func(*annotation) error) error {
	r.chunks.inAnnotations.Store(true)
	defer r.chunks.inAnnotations.Store(false)
	var a annotation
	return r.each('[', r.list, func(at source.Position) error {
		if err := a.read(&r.decoder, at, &r.to.Options); err != nil {
			return err
		}
		if err := use(&a); err != nil {
			return err
		}
		return r.chunks.takeGuesses(&r.decoder, use)
	})
}

func (r *reader) hold(a *annotation) error {
	if n := len(r.waiting); n == 0 || len(r.waiting[n-1]) == cap(r.waiting[n-1]) {
		r.waiting = append(r.waiting, make([]annotation, 0, 1024))
	}
	last := &r.waiting[len(r.waiting)-1]
	*last = append(*last, *a)
	return nil
}

func (r *reader) readImage(at source.Position) error {
	self, im := id{}, image{listed: true}
	err := r.members("an image", func(key []byte, v jsontext.Value) {
		switch string(key) {
		case "id":
			self = readID(v)
		case "width":
			im.width = coordinate(&im.err, "its image's width", v)
		case "height":
			im.height = coordinate(&im.err, "its image's height", v)
		}
	})
	if old := r.sizes[self]; old.listed && (old.width != im.width || old.height != im.height) {
		im.err = fmt.Errorf("its image is listed again at line %d, with another size", at.Line)
	}
	if r.sizes[self].err == nil {
		r.sizes[self] = im
	}
	return err
}

func (r *reader) readCategory(source.Position) error {
	self, name := id{}, []byte(nil)
	err := r.members("a category", func(key []byte, v jsontext.Value) {
		switch string(key) {
		case "id":
			self = readID(v)
		case "name":
			name = text(nil, v)
		}
	})
	if name != nil {
		r.names[self] = name
	}
	return err
}

// add puts an annotation on the grid, or accounts for why it is not.
func (r *reader) add(a *annotation) error {
	b := &r.batch
	b.Reset(&r.blank)
	if err := r.to.CommitRow(b, r.place(b, a)); err != nil {
		return r.input.ErrorAt(a.at, "%s[%d]: %w", r.list, r.added, err)
	}
	r.added++
	return nil
}

func (r *reader) place(b *intake.Batch, a *annotation) error {
	if len(r.to.Labels) > 0 {
		if a.category == (id{}) {
			return errors.New("it has no category_id for --label to match")
		}
		r.room = a.category.appendTo(r.room[:0])
		if name, named := r.names[a.category]; named && !b.Keeps(name, r.room) || !named && !b.Keeps(r.room) {
			return nil
		}
	}
	if a.err != nil {
		return a.err
	}
	if b.Scaled {
		im := r.sizes[a.image]
		switch {
		case a.image == (id{}):
			return errors.New("it has no image_id, so its image's size is not known")
		case !im.listed:
			return fmt.Errorf("its image_id %s is not among the images", source.Quote(a.image.appendTo(nil)))
		}
		if err := cmp.Or(im.err, b.SetImage(im.width, im.height)); err != nil {
			return err
		}
	}
	return b.AddBox(&a.box, a.value)
}
