// Package coco reads the boxes of a COCO file: a data set, whose boxes are scaled
// to their images, or a list of results, which has neither sizes nor names.
package coco

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// batchSize is how many annotations are placed at a time.
const batchSize = 512

// fileReader reads one file.
type fileReader struct {
	input         *source.Input
	stream        *jsonwalk.Stream[parsed]
	inAnnotations atomic.Pointer[boxes.File] // set while other threads should parse them
	catalogue     *catalogue
	seen          map[string]bool // the data set's lists
	options       Options
	areResults    bool

	file  *boxes.File
	list  string // what errors call the annotations
	items int    // of that list so far

	// Annotations wait if what they refer to comes later in the file.
	mustWait           bool
	waiting            [][]annotation
	queued             []annotation
	batch              boxes.Batch
	box                boxes.Box // room for each box
	idText, nameText   []byte
	spelt              spelling
	imageID, imageName [64]byte // room to spell them
}

func newFileReader(in *source.Input) *fileReader {
	r := &fileReader{input: in, seen: map[string]bool{}}
	r.stream = jsonwalk.NewStream(in, chunk.Format[parsed]{Cut: jsonwalk.CutAfter('}', '{'), Parse: r.parseChunk})
	return r
}

// Options is what the caller knows of a file.
type Options struct {
	ClassOffset int64 // to add to the categories of results
	// IsForImages says that the file is read for its images, and so needs no annotations.
	IsForImages bool
}

// AreResults tells a list of them from a data set, by the first bytes that are not white space.
func AreResults(start []byte) bool { return bytes.HasPrefix(start, []byte("[")) }

// Read reads one file.
func Read(in *source.Input, o Options, to boxes.Sink) error {
	r := newFileReader(in)
	defer r.stream.Close()
	first, _, err := r.stream.Peek()
	if err != nil {
		return err
	}
	r.options, r.areResults = o, first == '[' && !o.IsForImages
	traits := boxes.Traits{
		Name: in.Name, What: "COCO", Shape: boxes.CornerSize, ImageSized: !r.areResults, NamesImages: true,
		Labelled: true, Scored: true,
	}
	if r.areResults {
		traits.OfferSizes = remedy.GiveImages.For
	}
	if r.file, err = to.Begin(traits); err != nil {
		return err
	}
	r.catalogue = newCatalogue(r.file.Needs.Sites)
	if r.areResults {
		err = r.readAnnotations("results")
	} else {
		err = r.readWholeDataSet()
	}
	if err == nil {
		err = cmp.Or(r.stream.End(), r.file.End())
	}
	if n := r.file.Count(boxes.Rotated); n > 0 && err == nil {
		in.Notef(0, boxes.RotatedNote, n)
	}
	return err
}

func (r *fileReader) readWholeDataSet() error {
	err := r.readDataSet(func() error {
		needs := r.file.Needs
		lacksImages := (needs.ImageSizes || needs.Sites) && !r.seen["images"]
		lacksNames := needs.Labels && !r.seen["categories"]
		r.mustWait = lacksImages || lacksNames
		return r.readAnnotations("annotations")
	})
	switch {
	case err != nil:
		return err
	case r.options.IsForImages && !r.seen["images"]:
		return r.input.ErrorAt(source.Start, `the file has no "images"`)
	case !r.options.IsForImages && !r.seen["annotations"]:
		return r.input.ErrorAt(source.Start, `the file has no "annotations", so no boxes`)
	case r.file.Needs.Images:
		r.file.Part.Classes = &r.catalogue.classes
		err = r.listImages()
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
	}
	r.items += items
	if !r.mustWait && len(annotations) >= batchSize { // enough to be placed where they lie
		if err := r.flush(); err != nil {
			return err
		}
		return r.place(annotations)
	}
	for len(annotations) > 0 {
		n := min(len(annotations), batchSize-len(r.queued))
		r.queued, annotations = append(r.queued, annotations[:n]...), annotations[n:]
		if len(r.queued) < batchSize {
			break
		}
		if err := r.flush(); err != nil {
			return err
		}
	}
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
	if r.areResults && r.file.Needs.PhotoSizes && !r.file.Needs.Images {
		r.readHeads(annotations)
	}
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
	return r.batch.Commit(r.input.Name, source.Start, fill)
}

// readHeads has the sizes of the photos ready, as placing would read them on one thread.
func (r *fileReader) readHeads(results []annotation) {
	parallel.Ranges(r.input.Config.Threads, len(results), func(first, end int) {
		for i := first; i < end; i++ {
			if a := &results[i]; i == 0 || a.image != results[i-1].image {
				_, _ = r.file.Part.Photos.SizeOf(photo.Name{Written: string(a.appendImage(nil))}) // placing gives the error
			}
		}
	})
}

func (r *fileReader) add(a *annotation) error {
	box := &r.box
	*box = boxes.Box{
		Numbers: a.numbers, Shape: a.shape, Remarks: a.remarks, Fault: a.err, IsCrowd: a.isCrowd,
		Value: a.value, Score: a.score, HasScore: a.hasScore,
	}
	needs := &r.file.Needs
	if needs.Sites {
		r.giveSite(box, a)
	}
	if needs.ImageSizes && !r.areResults && box.Fault == nil {
		box.Fault = r.catalogue.setSize(box, a.image)
	}
	if needs.IsSurvey {
		box.Fault = a.err // the run may have no use for a size
	}
	hasLabel := a.category != noID || a.categoryName != text{}
	if needs.EveryLabel && !hasLabel {
		return r.batch.AddFault(errors.New("it has no category_id"))
	}
	if needs.Labels && hasLabel {
		if err := r.giveLabel(box, a); err != nil && needs.LabelsAffectResult {
			return r.batch.AddFault(err)
		}
	}
	return r.batch.Add(box)
}

func (r *fileReader) giveSite(box *boxes.Box, a *annotation) {
	site := &r.batch.Site
	if r.areResults {
		spelt := r.spell(a)
		site.Image, site.ImageID, site.LacksZeros = spelt.name, spelt.id, true
	} else {
		r.nameImage(a.image)
	}
	site.Line, site.Column, site.ID = a.at.Line, a.at.Column, a.self
	if r.file.Needs.SitesAffectResult && !r.areResults {
		box.Fault = cmp.Or(box.Fault, r.catalogue.refiled[a.image])
	}
}

// spelling is how the latest result names its image, which the next mostly has too.
type spelling struct {
	image    id
	fileName text
	id, name []byte
}

func (r *fileReader) spell(a *annotation) *spelling {
	s := &r.spelt
	if len(s.name) == 0 || s.image != a.image || s.fileName != a.fileName {
		*s = spelling{a.image, a.fileName, a.image.appendTo(s.id[:0]), a.appendImage(s.name[:0])}
	}
	return s
}

// appendImage writes what a result calls its image.
func (a *annotation) appendImage(room []byte) []byte {
	if a.fileName != (text{}) && a.fileName.Value() != "" {
		return append(room, a.fileName.Value()...)
	}
	return a.image.appendTo(room)
}

func (r *fileReader) giveLabel(box *boxes.Box, a *annotation) error {
	category, arePredictions := a.category, r.file.Needs.ArePredictions
	r.idText = category.appendTo(r.idText[:0])
	if !r.areResults {
		r.catalogue.classes.Label(box, r.idText)
		box.IsNamed = box.IsNamed && !(arePredictions && bytes.Equal(box.Label, r.idText))
		return r.catalogue.classes.DoubtOf(r.idText)
	}
	if hasName := a.categoryName != (text{}) && a.categoryName.Value() != string(r.idText); hasName {
		r.nameText = append(r.nameText[:0], a.categoryName.Value()...)
		box.Label, box.IsNamed = r.nameText, true
		if arePredictions {
			box.ID = r.idText
		}
		return nil
	}
	if offset := r.options.ClassOffset; offset != 0 && !category.isNumber() {
		return fmt.Errorf("its category_id %s is no number to add to", phrase.Quote(r.idText))
	} else if offset != 0 && !arePredictions { // a join adds it itself
		r.idText = strconv.AppendInt(r.idText[:0], category.number+offset, 10)
	}
	box.Label = r.idText
	return nil
}
