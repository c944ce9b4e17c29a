package read

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/files/archive"
	"github.com/rectsum/rectsum/internal/read/look"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/yolo"
)

// Input is a FILE whose format is known, and whose boxes or problems are yet to be read. It must be closed.
type Input struct {
	Name       string
	Photos     *photo.Set // it may be nil
	AreResults bool       // it is a COCO list of results
	IsBlank    bool       // it is label files with no text

	paths   []string
	reader  *Reader
	options dataset.Options
	format  *format
	source  *source.Input // nil for a folder
	plan    *dataset.Plan // nil for a single file
}

// Open opens a file, a folder, an archive or "-" for standard input. Several paths must be YOLO files.
func (r *Reader) Open(paths []string) (*Input, error) { return r.open(paths, r.options) }

// OpenPredictions is Open for a model's output, whose split is told only by the folders below its FILE.
func (r *Reader) OpenPredictions(paths []string) (*Input, error) {
	o := r.options
	o.ArePredictions, o.Before = true, nil
	return r.open(paths, o)
}

func (r *Reader) open(paths []string, o dataset.Options) (*Input, error) {
	in := &Input{paths: paths, reader: r, options: o}
	err := in.identify(paths)
	if err == nil && o.Fields.IsSet() && o.Fields.AnyUse == nil && !in.format.usesFields {
		err = in.unused(remedy.Roles, "a table or YOLO labels")
	}
	if err != nil {
		in.Close()
		return nil, err
	}
	in.Photos = cmp.Or(r.photos, in.Photos)
	r.last = in
	return in, nil
}

func (in *Input) Close() {
	if in.source != nil {
		in.source.Close()
	}
}

func (in *Input) identify(paths []string) (err error) {
	r, path := in.reader, paths[0]
	if r.CountLabelFiles(paths) > 0 {
		plan, anyText, err := yolo.PlanFiles(paths, in.options)
		in.IsBlank = !anyText
		return in.takePlan(plan, err)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != "-" {
		in.Photos = r.photosInFolder(path)
		return in.planTree(path, files.Disk(path))
	}
	in.source, err = source.Open(path, in.options.Config)
	if err != nil {
		return err
	}
	in.Name = in.source.Name
	in.format, err = detect(in.source, in.options.From, in.options.Fields.IsSet())
	switch {
	case errors.Is(err, errArchive) && in.source.File != nil:
		return in.planArchive(path)
	case err != nil:
		return err
	case in.format.plan != nil:
		return in.takePlan(in.format.plan(in.source, in.options))
	}
	in.AreResults = in.format.name == coco.Format.Name && coco.AreResults(look.At(in.source, false).Start())
	return nil
}

func (in *Input) planArchive(path string) error {
	members, err := archive.Open(in.source, dataSetFormats.Keeps(&in.options))
	if err != nil {
		return err
	}
	reopen := func() (*source.Input, error) { return source.Open(path, source.Config{}) }
	if path == "-" {
		reopen = func() (*source.Input, error) { return in.source, nil } // which is never closed
	}
	in.Photos = in.reader.photosInArchive(in.Name, reopen)
	return in.planTree(in.Name, members)
}

func (in *Input) planTree(name string, top fs.FS) error {
	tree, err := in.options.Run.Walk(name, top, dataSetFormats.Keeps(&in.options))
	if err != nil {
		return err
	}
	in.options.Photos = cmp.Or(in.reader.photos, in.Photos)
	return in.takePlan(dataSetFormats.Plan(tree, in.options))
}

func (in *Input) takePlan(plan *dataset.Plan, err error) error {
	if err != nil {
		return err
	}
	in.plan, in.Name, in.format = plan, plan.Tree.Name, formatCalled(plan.Format.Name)
	if plan.ListPhotos != nil {
		in.Photos = photo.NewSet(in.Name, in.reader.request.Output, plan.ListPhotos)
	}
	return nil
}

func (in *Input) IsProblem() bool { return in.format.name == problemFormat }

func (in *Input) ReadProblems(options problem.Options) error {
	in.enter(splits.Of(in.Name))
	return problem.Read(in.source, options)
}

// ReadBoxes hands the boxes to a sink. isJoined says that they will take their splits from a truth.
func (in *Input) ReadBoxes(to boxes.Sink, isJoined bool) error {
	if in.plan != nil {
		return in.readPlan(to)
	}
	split := splits.Of(in.Name)
	if isJoined {
		split = "" // runs/detect/train holds the results of val
	}
	if !in.enter(split) {
		return nil
	}
	photosSplit := split
	if in.AreResults {
		photosSplit = ""
	}
	to.NextPart(&boxes.Part{Split: split, Photos: in.Photos.Finder(filepath.Dir(in.Name), photosSplit, nil)})
	return in.format.read(in.source, &settings{in.options.Fields, in.reader.request.ClassOffset}, to)
}

// ReadOtherSplits reads the splits of a data set that are not wanted, as far as they can be read, and returns their photos.
func (in *Input) ReadOtherSplits(to boxes.Sink) (photos []*photo.Set) {
	hasSplit := func(part *dataset.Part) bool { return part.Split != "" }
	if in.plan == nil || in.paths[0] == "-" || !slices.ContainsFunc(in.plan.Parts, hasSplit) {
		return nil
	}
	for _, split := range append(splits.All[:], "") {
		if in.options.Wants(split) {
			continue
		}
		other := &Input{reader: in.reader, options: in.options}
		other.options.Splits, other.options.Config.Note = []string{split}, func(error) {}
		if other.identify(in.paths) == nil {
			photos = append(photos, cmp.Or(in.reader.photos, other.Photos))
			_ = other.plan.Read(dataset.Reading{To: to, Photos: photos[len(photos)-1]}) // a fault there is no fault of this run
		}
		other.Close()
	}
	return photos
}

// enter reports whether a single file of some split is to be read.
func (in *Input) enter(split string) (isWanted bool) {
	isWanted = split == "" || in.options.Wants(split)
	if isWanted {
		in.describe(&dataset.Part{Name: in.Name, Part: choose.Part{Split: split}})
	}
	return isWanted
}

func (in *Input) readPlan(to boxes.Sink) error {
	for _, part := range in.plan.Parts {
		in.describe(part)
	}
	if r := in.reader; in.plan.Format == yolo.Format {
		r.usedNames, r.options.Before, in.plan.Options.Before = true, in.plan, nil
	}
	return in.plan.Read(dataset.Reading{To: to, Photos: in.Photos, Rest: in.source})
}

func (in *Input) describe(part *dataset.Part) {
	r := in.reader
	r.hasSplit[part.Split] = true
	if r.request.Describe != nil {
		r.request.Describe(part.Describe(in.format.name))
	}
}

func (in *Input) unused(setting remedy.Setting, needs string) error {
	return &remedy.UnusedError{Setting: setting, Input: in.Name, What: "the format " + in.format.name, Needs: needs}
}
