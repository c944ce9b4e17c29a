// Package read takes paths to the boxes or problems that they hold. It has the table of formats,
// and reads single files and the parts of a data set's plan. Each reader is a package below it.
package read

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/files/archive"
	"github.com/rectsum/rectsum/internal/read/look"
	"github.com/rectsum/rectsum/internal/read/problem"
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
	// ClassOffset is added to the categories of results. It may be nil.
	ClassOffset *int64
	// Matching says how the last input is matched with the truth before it. It is nil if there are no outcomes.
	Matching *join.Matching
	// ShowsPhotos says that the caller will, so those of Images are of use to any boxes.
	ShowsPhotos bool
	// Output is the file that is to be written, which must be none of those that are read. It may be nil.
	Output *guard.Output
	// Describe is told how each part is read. It may be nil.
	Describe func(line string)
}

// Receiver is where inputs go. It is asked once for each, by the input's name.
type Receiver struct {
	Boxes    func(name string) (*place.Placer, error)
	Problems func(name string) (problem.Options, error)
	// ReleaseLater is given what to do once the photos are no longer needed.
	ReleaseLater func(release func())
	// KeepsApart says that files of YOLO labels are inputs of their own, and not one data set.
	KeepsApart bool
}

// reading is the reading of some paths.
type reading struct {
	request Request
	to      Receiver
	options dataset.Options

	photos     *photo.Set // that the user gave, or nil
	usedPhotos bool
	usedNames  bool
	hasSplit   map[string]bool // among what is read

	joins joins

	anyText  bool
	lastName string // of an input, and what it was
	lastWhat string
}

// Read reads each path: a file, a folder, an archive, or "-" for standard input.
func (q Request) Read(paths []string, to Receiver) error {
	if len(paths) > 1 && q.Fields.IsSet() {
		q.Fields.AnyUse = new(atomic.Bool)
	}
	r := &reading{request: q, to: to, hasSplit: map[string]bool{}}
	r.options = dataset.Options{
		Config: q.Config, Run: &files.Run{Output: q.Output}, From: q.From, Fields: q.Fields,
		Splits: q.Splits, BySplit: q.BySplit, Parts: map[string]bool{},
	}
	for _, part := range q.Parts {
		r.options.Parts[filepath.Clean(part)] = false
	}
	if q.Names != "" {
		var err error
		if r.options.Names, err = names.Read(q.Names); err != nil {
			return err
		}
	}
	r.photos = r.photosAt(q.Images)
	for rest := paths; len(rest) > 0; {
		n := r.countLabelFiles(rest)
		r.joins.next = rest[max(n, 1):]
		if r.willBeJoined(false) {
			r.options.Splits = nil // the paths of predictions tell nothing of their splits
		}
		var err error
		if n > 0 {
			err = r.readLabelFiles(rest[:n])
		} else {
			r.anyText = true
			err = r.readPath(rest[0])
		}
		if err != nil {
			return err
		}
		rest = r.joins.next
	}
	if len(paths) > 0 && !r.anyText {
		return &source.Error{Name: paths[0], Err: ErrEmpty}
	}
	return cmp.Or(q.Output.Err(), r.checkUnused())
}

// Table reads one file as a table.
func Table(path string, fields roles.Fields, config source.Config, to *place.Placer) error {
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

// countLabelFiles returns how many of the first paths are YOLO files that make one data set.
func (r *reading) countLabelFiles(paths []string) (n int) {
	if r.to.KeepsApart {
		paths = paths[:1]
	}
	if r.request.Matching != nil && len(paths) > 1 {
		paths = paths[:len(paths)-1] // the last is the predictions
	}
	for r.request.From == yolo.Format.Name && n < len(paths) && yolo.IsLabelFile(paths[n]) {
		n++
	}
	return n
}

func (r *reading) readLabelFiles(paths []string) error {
	plan, anyText, err := yolo.PlanFiles(paths, r.options)
	if err != nil {
		return err
	}
	r.anyText = r.anyText || anyText
	return r.readPlan(plan, nil, nil)
}

func (r *reading) readPath(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != "-" {
		return r.readTree(path, files.Disk(path), r.photosInFolder(path))
	}
	in, err := source.Open(path, r.request.Config)
	if err != nil {
		return err
	}
	defer in.Close()
	f, err := detect(in, r.request.From, r.request.Fields.IsSet())
	switch {
	case errors.Is(err, errArchive) && in.File != nil:
		return r.readArchive(path, in)
	case err != nil:
		return err
	case f.plan == nil:
		return r.readFile(in, f)
	}
	plan, err := f.plan(in, r.options)
	if err != nil {
		return err
	}
	var photos *photo.Set
	if plan.ListPhotos != nil {
		photos = photo.NewSet(in.Name, r.request.Output, plan.ListPhotos)
	}
	return r.readPlan(plan, photos, in)
}

func (r *reading) readArchive(path string, in *source.Input) error {
	members, err := archive.Open(in, dataSetFormats.Keeps(&r.options))
	if err != nil {
		return err
	}
	reopen := func() (*source.Input, error) { return source.Open(path, source.Config{}) }
	if path == "-" {
		reopen = func() (*source.Input, error) { return in, nil } // which is never closed
	}
	return r.readTree(in.Name, members, r.photosInArchive(in.Name, reopen))
}

func (r *reading) readTree(name string, top fs.FS, photos *photo.Set) error {
	tree, err := r.options.Run.Walk(name, top, dataSetFormats.Keeps(&r.options))
	if err != nil {
		return err
	}
	plan, err := dataSetFormats.Plan(tree, r.options)
	if err != nil {
		return err
	}
	return r.readPlan(plan, photos, nil)
}

func (r *reading) readFile(in *source.Input, f *format) error {
	if err := r.admit(in.Name, f); err != nil {
		return err
	}
	areResults := f.name == coco.Format.Name && coco.AreResults(look.At(in, false).Start())
	split := splits.Of(in.Name)
	if r.willBeJoined(areResults) {
		split = "" // runs/detect/train holds the results of val
	}
	isWanted := split == "" || r.options.Wants(split)
	if isWanted {
		r.describe(&dataset.Part{Name: in.Name, Part: choose.Part{Split: split}}, f)
	}
	if f.name == problemFormat {
		options, err := r.to.Problems(in.Name)
		if err != nil {
			return err
		}
		return problem.Read(in, options)
	}
	return r.readBoxes(in.Name, areResults, r.photos, func(to *place.Placer) error {
		if !isWanted {
			return nil
		}
		photosSplit := split
		if areResults {
			photosSplit = ""
		}
		to.NextPart(&place.Part{Split: split, Photos: r.photos.Finder(filepath.Dir(in.Name), photosSplit, nil)})
		return f.read(in, &settings{r.request.Fields, r.request.ClassOffset}, to)
	})
}

// describe takes each part that is read.
func (r *reading) describe(part *dataset.Part, f *format) {
	r.hasSplit[part.Split] = true
	if r.request.Describe != nil {
		r.request.Describe(part.Describe(f.name))
	}
}

// readBoxes calls read with the placer of a new input.
func (r *reading) readBoxes(name string, areResults bool, photos *photo.Set, read func(to *place.Placer) error) error {
	to, err := r.to.Boxes(name)
	if err != nil {
		return err
	}
	if r.photos != nil {
		to.TakeSizesFromPhotos()
	}
	to.NameIDs(r.options.Names.Classes)
	held := r.hold(name, areResults, photos, to)
	if err := read(to); err != nil {
		return err
	}
	err = r.release(held, areResults, to)
	r.usedNames = r.usedNames || to.UsedNames() || areResults
	r.usedPhotos = r.usedPhotos || to.UsedPhotos() || r.request.ShowsPhotos || r.request.Matching != nil
	return err
}

// readPlan reads a data set. One that was planned from a single input may read on in that.
func (r *reading) readPlan(plan *dataset.Plan, photos *photo.Set, in *source.Input) error {
	f := formatCalled(plan.Format.Name)
	for _, part := range plan.Parts {
		r.describe(part, f)
	}
	if err := r.admit(plan.Tree.Name, f); err != nil {
		return err
	}
	photos = cmp.Or(r.photos, photos)
	if plan.Format == yolo.Format {
		r.usedNames, r.options.Before, plan.Options.Before = true, plan, nil
	}
	return r.readBoxes(plan.Tree.Name, false, photos, func(to *place.Placer) error {
		return plan.Read(dataset.Reading{To: to, Photos: photos, Rest: in})
	})
}

// admit checks that the roles, if any are given and there is no other input, apply to one.
func (r *reading) admit(name string, f *format) error {
	r.lastName, r.lastWhat = name, "the format "+f.name
	if fields := r.request.Fields; fields.IsSet() && fields.AnyUse == nil && !f.usesFields {
		return r.unused(remedy.Roles, "a table or YOLO labels")
	}
	return nil
}

// checkUnused returns an error for a setting that applied to none of the inputs.
func (r *reading) checkUnused() error {
	q := &r.request
	usedImages := r.joins.given != nil || (r.photos != nil && r.usedPhotos)
	for _, split := range q.Splits {
		if !r.hasSplit[split] {
			return fmt.Errorf("no input has labels in the split %s", split)
		}
	}
	for _, part := range q.Parts {
		if !r.options.Parts[filepath.Clean(part)] {
			return fmt.Errorf("%s is no part of a folder or an archive that is read, and has none below it", part)
		}
	}
	switch {
	case q.Fields.AnyUse != nil && !q.Fields.AnyUse.Load():
		r.lastWhat = "this or any other input"
		return r.unused(remedy.Roles, "a table or YOLO labels with a field for each role")
	case q.Names != "" && !r.usedNames:
		return r.unused(remedy.Names, "labels that are used, and are only ids")
	case r.photos != nil && !usedImages:
		return r.unused(remedy.Images, "boxes in pixels that name their images")
	case q.Images != "" && !usedImages:
		return r.unused(remedy.Images, "a list of COCO results")
	case q.ClassOffset != nil && !r.joins.anyResults:
		return r.unused(remedy.ClassOffset, "a list of COCO results")
	}
	return nil
}

func (r *reading) unused(setting remedy.Setting, needs string) error {
	return &remedy.UnusedError{Setting: setting, Input: r.lastName, What: r.lastWhat, Needs: needs}
}
