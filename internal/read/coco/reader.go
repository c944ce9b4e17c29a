package coco

import (
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// Reader reads the COCO files among some inputs, in order.
type Reader struct {
	// Images is the path of a data set whose sizes and names lists of results take, or "".
	Images string

	given *catalogue // read from Images

	// Without Images, results take them from the data set that they follow.
	latest      *catalogue
	latestFiles []string // that data set, and those before it with no results between
	isFollowed  bool     // by results
}

// UsedImages reports whether any file has needed them.
func (r *Reader) UsedImages() bool { return r.given != nil }

// Read reads one file.
func (r *Reader) Read(in *source.Input, to *place.Placer) error {
	f := newFileReader(in, newCatalogue(to))
	defer f.stream.Close()
	first, _, err := f.stream.Peek()
	if err != nil {
		return err
	}
	if first != '[' {
		r.remember(in.Name, f.catalogue)
		return f.read(dataSet, to)
	}
	borrowed, err := r.catalogueFor(in, to)
	if err != nil {
		return err
	}
	if borrowed == nil {
		return f.read(bareResults, to)
	}
	f.catalogue = borrowed
	return f.read(sizedResults, to)
}

func (r *Reader) remember(name string, c *catalogue) {
	if r.isFollowed {
		r.latestFiles, r.isFollowed = nil, false
	}
	r.latest = c
	r.latestFiles = append(r.latestFiles, name)
}

// catalogueFor returns what a list of results refers to, or nil if its boxes stand by themselves.
func (r *Reader) catalogueFor(results *source.Input, to *place.Placer) (c *catalogue, err error) {
	r.isFollowed = true
	switch {
	case r.Images != "":
		if r.given == nil {
			r.given, err = readCatalogue(r.Images, results.Config, to)
		}
		return r.given, err
	case !to.IsScaled():
		return nil, nil
	case len(r.latestFiles) > 1:
		const several = "these results follow several COCO files, whose ids may repeat: %s"
		return nil, remedy.GiveImages.For(results.Errorf(several, source.List(r.latestFiles, 3)))
	}
	return r.latest, nil
}
