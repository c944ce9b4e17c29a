// Package coco reads the boxes of a COCO file: a data set, whose boxes are scaled
// to their images, or a list of results, which borrows the sizes of its images.
package coco

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// batchSize is how many annotations are placed at a time.
const batchSize = 512

// fileReader reads one file.
type fileReader struct {
	input         *source.Input
	stream        *jsonwalk.Stream[parsed]
	inAnnotations atomic.Pointer[place.File] // set while other threads should parse them
	catalogue     *catalogue
	seen          map[string]bool // the data set's lists
	results       *results        // nil for a data set

	file  *place.File
	list  string // what errors call the annotations
	items int    // of that list so far

	// Annotations wait if what they refer to comes later in the file.
	mustWait bool
	waiting  [][]annotation
	queued   []annotation
	batch    place.Batch
	idText   []byte
	imageID  [24]byte // room to spell one
}

func newFileReader(in *source.Input, catalogue *catalogue) *fileReader {
	r := &fileReader{input: in, catalogue: catalogue, seen: map[string]bool{}}
	r.stream = jsonwalk.NewStream(in, chunk.Format[parsed]{Cut: jsonwalk.CutAfter('}', '{'), Parse: r.parseChunk})
	return r
}

func (r *fileReader) read(to *place.Placer) (err error) {
	in := r.input
	traits := place.Traits{
		Name: in.Name, What: "COCO", Shape: boxes.CornerSize, ImageSized: true, NamesImages: true,
		Labelled: true, Scored: true,
	}
	if r.results != nil {
		traits.ImageSized = r.results.hasSizes()
		traits.OfferSizes = remedy.GiveImages.For
	}
	r.file, err = to.Begin(traits)
	if err != nil {
		return err
	}
	if r.results != nil {
		err = r.readAnnotations("results")
	} else {
		err = r.readWholeDataSet()
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(r.stream.End(), r.file.End()); err != nil {
		return err
	}
	r.note()
	return nil
}

// note tells what there is to tell of all the boxes.
func (r *fileReader) note() {
	in := r.input
	if n := r.file.Count(boxes.Rotated); n > 0 {
		in.Notef(0, boxes.RotatedNote, n)
	}
	if r.results == nil {
		return
	}
	for _, doubt := range []error{r.results.doubtImages(), r.results.doubtClasses()} {
		if doubt != nil {
			in.Notef(0, "%w", doubt)
		}
	}
}

func (r *fileReader) readWholeDataSet() error {
	err := r.readDataSet(func() error {
		needs := r.file.Needs
		lacksImages := (needs.ImageSizes || needs.Sites) && !r.seen["images"]
		lacksNames := needs.Labels && !r.seen["categories"]
		r.mustWait = lacksImages || lacksNames
		return r.readAnnotations("annotations")
	})
	if err == nil && !r.seen["annotations"] {
		return r.input.ErrorAt(source.Start, `the file has no "annotations", so no boxes`)
	}
	for i := 0; i < len(r.waiting) && err == nil; i++ {
		err = r.place(r.waiting[i])
		r.waiting[i] = nil
	}
	return err
}

func (r *fileReader) readDataSet(readAnnotations func() error) error {
	lists := map[string]func() error{
		"images": r.readImages, "categories": r.readCategories, "annotations": readAnnotations,
	}
	var key string
	readKey := func(c *jsonwalk.Cursor) { key = string(c.Key()) }
	return r.stream.Each('{', "a COCO data set", readKey, func(at source.Position) error {
		switch {
		case r.seen[key]:
			return r.input.ErrorAt(at, "the key %q comes twice", key)
		case lists[key] == nil:
			return r.stream.Skip()
		}
		r.seen[key] = true
		return lists[key]()
	})
}

func (r *fileReader) readAnnotations(list string) error {
	r.list = list
	r.inAnnotations.Store(r.file)
	defer r.inAnnotations.Store(nil)
	var one []annotation
	read := func(c *jsonwalk.Cursor) { one = appendAnnotation(one[:0], c, r.file) }
	err := r.stream.Each('[', list, read, func(at source.Position) error {
		for i := range one {
			one[i].at = source.Start
		}
		if err := r.queue(one, 1, at); err != nil {
			return err
		}
		return r.stream.TakeParsed(r.takeParsed)
	})
	return cmp.Or(r.flush(), err) // a bad annotation comes before the text that stopped the list
}

// queue takes the annotations of the next items, whose positions count from start.
func (r *fileReader) queue(annotations []annotation, items int, start source.Position) error {
	for i := range annotations {
		a := &annotations[i]
		a.at, a.index = start.Plus(a.at), uint32(r.items)+a.index
		r.queued = append(r.queued, *a)
		if len(r.queued) < batchSize {
			continue
		}
		if err := r.flush(); err != nil {
			return err
		}
	}
	r.items += items
	return nil
}

func (r *fileReader) flush() error {
	queued := r.queued
	if r.mustWait {
		r.waiting = append(r.waiting, queued)
		r.queued = make([]annotation, 0, batchSize)
		return nil
	}
	r.queued = queued[:0]
	return r.place(queued)
}

func (r *fileReader) place(annotations []annotation) error {
	fill := func() {
		r.batch.Reset(r.file)
		for i := range annotations {
			a := &annotations[i]
			if err := r.add(a); err != nil {
				r.batch.Fail(r.input.ErrorAt(a.at, "%s[%d]: %w", r.list, a.index, err))
			}
		}
	}
	fill()
	return r.file.Commit(&r.batch, r.input.Name, source.Start, fill)
}

func (r *fileReader) add(a *annotation) error {
	box := boxes.Box{
		Numbers: a.numbers, Shape: a.shape, Remarks: a.remarks, Fault: a.err,
		Value: a.value, Score: a.score, HasScore: a.hasScore,
	}
	needs := &r.file.Needs
	if needs.Sites || needs.ImageSizes {
		r.giveImage(&box, a)
	}
	if needs.EveryLabel && a.category == noID {
		return r.batch.AddFault(errors.New("it has no category_id"))
	}
	if needs.Labels && a.category != noID {
		if err := r.giveLabel(&box, a); err != nil {
			return r.batch.AddFault(err)
		}
	}
	return r.batch.Add(&box)
}

// giveImage gives a box its site and its image's size, as far as they are needed.
func (r *fileReader) giveImage(box *boxes.Box, a *annotation) {
	image, isListed := a.image, true
	var fault error
	if r.results != nil {
		image, isListed, fault = r.results.imageOf(a)
	}
	if r.file.Needs.Sites {
		if !r.file.Needs.IsSurvey {
			box.Fault = cmp.Or(box.Fault, r.catalogue.refiled[image])
		}
		name := r.catalogue.nameOf(image, r.imageID[:])
		if !isListed {
			name = a.appendImage(r.imageID[:0])
		}
		r.batch.At(place.Site{Line: a.at.Line, Image: name, ID: a.self()})
	}
	if !r.file.Needs.ImageSizes || box.Fault != nil {
		return
	}
	box.Fault = fault
	if isListed {
		box.Fault = r.catalogue.setSize(box, image)
	}
}

func (r *fileReader) giveLabel(box *boxes.Box, a *annotation) (err error) {
	category, classes := a.category, &r.catalogue.classes
	if r.results != nil {
		category, err = r.results.categoryOf(a)
		classes = r.results.classes.Classes
	}
	r.idText = category.appendTo(r.idText[:0])
	classes.Label(box, r.idText)
	if r.file.Needs.IsSurvey {
		return nil
	}
	return cmp.Or(err, r.catalogue.renamed[category])
}
