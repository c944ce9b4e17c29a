// Package read takes paths to the boxes or problems that they hold. It has the table of formats,
// and reads single files and the parts of a data set's plan. Each reader is a package below it.
package read

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/look"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/yolo"
	"github.com/rectsum/rectsum/internal/read/yolo/names"
)

// Request says how inputs are to be read.
type Request struct {
	Config source.Config
	From   string // one of Formats, or "" to tell from the content
	Fields roles.Fields
	// Images is the path of a COCO data set, whose sizes and names lists of results borrow,
	// or of a folder or a zip of photos, which take the place of each data set's own.
	Images  string
	Names   string   // the path of a file that names the classes of YOLO labels, and of any input that has only ids
	Splits  []string // to keep; all if there are none
	BySplit bool     // each split has a result of its own
	Parts   []string // the paths of those to add, in the data sets that have any of them
	// These say when two parts of a data set give the same result.
	Scale      decimal.Scale
	UsesLabels bool
	// ClassOffset is added to the categories of results that are not joined to a truth. It may be nil.
	ClassOffset *int64
	// Output is the file that is to be written, which must be none of those that are read. It may be nil.
	Output *guard.Output
	// Describe is told how each part is read. It may be nil.
	Describe func(line string)
}

// Reader opens the FILEs of one run.
type Reader struct {
	request      Request
	options      dataset.Options
	releaseLater func(release func())

	photos    *photo.Set      // that the user gave, or nil
	hasSplit  map[string]bool // among the parts that were read
	usedNames bool
	last      *Input
}

// NewReader takes a function that is told what to do once the photos are no longer needed.
func (q Request) NewReader(areSeveralFiles bool, releaseLater func(release func())) (r *Reader, err error) {
	if areSeveralFiles && q.Fields.IsSet() {
		q.Fields.AnyUse = new(atomic.Bool)
		q.Fields.IsNameUsed = make([]atomic.Bool, len(q.Fields.Names))
	}
	r = &Reader{request: q, releaseLater: releaseLater, hasSplit: map[string]bool{}}
	r.options = dataset.Options{
		Config: q.Config, Run: &files.Run{Output: q.Output}, From: q.From, Fields: q.Fields,
		Splits: q.Splits, BySplit: q.BySplit, Parts: map[string]bool{}, Scale: q.Scale, UsesLabels: q.UsesLabels,
	}
	for _, part := range q.Parts {
		r.options.Parts[filepath.Clean(part)] = false
	}
	r.photos = r.photosAt(q.Images)
	if q.Names != "" {
		r.options.Names, err = names.Read(q.Names)
	}
	return r, err
}

// Names returns the classes of Request.Names, or nil.
func (r *Reader) Names() *boxes.Classes { return r.options.Names.Classes }

// Names reads a list of classes, or a YAML.
func Names(path string) (*boxes.Classes, error) {
	found, err := names.Read(path)
	return found.Classes, err
}

// HasPhotos reports whether Request.Images is a folder or a zip.
func (r *Reader) HasPhotos() bool { return r.photos != nil }

// CountLabelFiles returns how many of the first paths are YOLO files, which can make one data set.
func (r *Reader) CountLabelFiles(paths []string) (n int) {
	for r.request.From == yolo.Format.Name && n < len(paths) && yolo.IsLabelFile(paths[n]) {
		n++
	}
	return n
}

// MayBeResults does not look into a pipe, whose writer may be waiting for an earlier pipe to be read.
func MayBeResults(path string) bool {
	info, err := os.Stat(path)
	if path == "-" || err != nil || !info.Mode().IsRegular() {
		return path == "-" || (err == nil && !info.IsDir())
	}
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return false
	}
	defer in.Close()
	return coco.AreResults(look.At(in, false).Start())
}

// ReadImagesFile reads the COCO file of Request.Images, without a note.
func (r *Reader) ReadImagesFile(to boxes.Sink) error {
	config := r.request.Config
	config.Note = func(error) {}
	in, err := source.Open(r.request.Images, config)
	if err != nil {
		return err
	}
	defer in.Close()
	to.NextPart(&boxes.Part{Split: splits.Of(in.Name)})
	return coco.Read(in, coco.Options{IsForImages: true}, to)
}

// Table reads one file as a table.
func Table(path string, fields roles.Fields, config source.Config, to boxes.Sink) error {
	in, err := source.Open(path, config)
	if err != nil {
		return err
	}
	defer in.Close()
	f, err := detect(in, "table", fields.IsSet())
	if err != nil {
		return err
	}
	return f.read(in, &settings{fields: fields}, to)
}

// Use says which settings the caller has found a use for.
type Use struct{ Names, Images, ClassOffset bool }

// CheckSplits returns an error for a split that is wanted, and that no input has had.
func (r *Reader) CheckSplits() error {
	for _, split := range r.request.Splits {
		if !r.hasSplit[split] {
			return fmt.Errorf("no input has labels in the split %s", split)
		}
	}
	return nil
}

// CheckUnused returns an error for a setting that applied to none of the inputs.
func (r *Reader) CheckUnused(use Use) error {
	q := &r.request
	if err := r.CheckSplits(); err != nil {
		return err
	}
	for i := range q.Fields.IsNameUsed {
		if !q.Fields.IsNameUsed[i].Load() {
			return fmt.Errorf("a role is given to the column %q, but no table has such a column", q.Fields.Names[i])
		}
	}
	for _, part := range q.Parts {
		if !r.options.Parts[filepath.Clean(part)] {
			return fmt.Errorf("%s is no part of a folder or an archive that is read, and has none below it", part)
		}
	}
	switch {
	case q.Fields.AnyUse != nil && !q.Fields.AnyUse.Load():
		const needs = "a table or YOLO labels with a field for each role"
		return &remedy.UnusedError{Setting: remedy.Roles, Input: r.last.Name, What: "this or any other input", Needs: needs}
	case q.Names != "" && !r.usedNames && !use.Names:
		return r.last.unused(remedy.Names, "labels that are used, and are only ids")
	case r.photos != nil && !use.Images:
		return r.last.unused(remedy.Images, "boxes in pixels that name their images")
	case q.Images != "" && !use.Images:
		return r.last.unused(remedy.Images, "a list of COCO results")
	case q.ClassOffset != nil && !use.ClassOffset:
		return r.last.unused(remedy.ClassOffset, "a list of COCO results, or outcomes")
	}
	return nil
}
