package coco

import (
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

// Reader reads the COCO files among some inputs, in order.
type Reader struct {
	// Images is the path of a data set whose sizes and names lists of results take, or "".
	Images string

	given *catalogue // read from Images
}

// UsedImages reports whether any file has needed them.
func (r *Reader) UsedImages() bool { return r.given != nil }

// Read reads one file.
func (r *Reader) Read(in *source.Input, to *place.Placer) error {
	f := newFileReader(in, newCatalogue())
	defer f.stream.Close()
	first, _, err := f.stream.Peek()
	if err != nil {
		return err
	}
	if first != '[' {
		return f.read(dataSet, to)
	}
	if r.Images == "" {
		return f.read(bareResults, to)
	}
	if r.given == nil {
		r.given, err = readCatalogue(r.Images, in.Config)
	}
	if err != nil {
		return err
	}
	f.catalogue = r.given
	return f.read(sizedResults, to)
}
