// Package read takes paths to the boxes or problems that they hold. It has the table
// of formats, and walks folders and archives. Each reader is a package below it.
package read

import (
	"bytes"
	"errors"
	"os"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/npy"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/remedy"
)

// Request says how inputs are to be read.
type Request struct {
	Config source.Config
	From   string // one of Formats, or "" to tell from the content
	Fields roles.Fields
	Images string // the path of a COCO data set, whose sizes and names lists of results borrow
}

// Receiver is where inputs go. It is asked once for each, by the input's name.
type Receiver struct {
	Boxes    func(name string) (*place.Placer, error)
	Problems func(name string) (problem.Options, error)
	// KeepsApart says that files of YOLO labels are inputs of their own, and not one data set.
	KeepsApart bool
}

// job is the reading of some paths.
type job struct {
	request   Request
	to        Receiver
	path      string // the current one
	catalogue *coco.Catalogue
	anyText   bool
}

// Read reads each path: a file, a folder, an archive, or "-" for standard input.
func (r Request) Read(paths []string, to Receiver) error {
	j := &job{request: r, to: to}
	for rest := paths; len(rest) > 0; {
		j.path = rest[0]
		n := j.countLabelFiles(rest)
		var err error
		if n > 0 {
			err = j.readSet(looseFiles(rest[:n]))
		} else {
			j.anyText = true
			err = j.readPath()
		}
		if err != nil {
			return err
		}
		rest = rest[max(n, 1):]
	}
	if len(paths) > 0 && !j.anyText {
		return &source.Error{Name: paths[0], Err: ErrEmpty}
	}
	return nil
}

// countLabelFiles returns how many of the first paths are YOLO files that make one data set.
func (j *job) countLabelFiles(paths []string) (n int) {
	for ; j.request.From == "yolo" && n < len(paths) && !(j.to.KeepsApart && n == 1); n++ {
		info, err := os.Stat(paths[n])
		if err != nil || !info.Mode().IsRegular() || extension(paths[n]) != yoloExtension {
			break
		}
	}
	return n
}

func (j *job) readPath() error {
	if info, err := os.Stat(j.path); err == nil && info.IsDir() && j.path != "-" {
		set, err := walk(j.path, folder(j.path))
		if err != nil {
			return err
		}
		return j.readSet(set)
	}
	in, err := source.Open(j.path, j.request.Config)
	if err != nil {
		return err
	}
	defer in.Close()
	f, err := detect(&head{input: in, hasRoles: j.request.Fields.IsSet()}, j.request.From)
	if errors.Is(err, errArchive) && in.File != nil {
		return j.readArchive(in)
	}
	if err == nil {
		err = j.checkSettings(in.Name, f)
	}
	if err != nil {
		return err
	}
	return f.read(j, in)
}

func (j *job) readArchive(in *source.Input) error {
	files, err := openArchive(in)
	if err != nil {
		return err
	}
	set, err := walk(in.Name, files)
	if err != nil {
		return err
	}
	return j.readSet(set)
}

func (j *job) checkSettings(name string, f *format) error {
	what := "the format " + f.name
	switch {
	case j.request.Fields.IsSet() && !f.usesFields:
		return &remedy.UnusedError{Setting: remedy.Roles, Input: name, What: what, Needs: "a table or YOLO labels"}
	case j.request.Images != "" && !f.usesImages:
		return &remedy.UnusedError{Setting: remedy.Images, Input: name, What: what, Needs: "a list of COCO results"}
	}
	return nil
}

func (j *job) readProblems(in *source.Input) error {
	options, err := j.to.Problems(in.Name)
	if err != nil {
		return err
	}
	return problem.Read(in, options)
}

func readsTable(read func(*source.Input, roles.Fields, *place.Placer) error) func(*job, *source.Input) error {
	return func(j *job, in *source.Input) error {
		to, err := j.to.Boxes(in.Name)
		if err != nil {
			return err
		}
		return read(in, j.request.Fields, to)
	}
}

func readAnyTable(in *source.Input, fields roles.Fields, to *place.Placer) error {
	if fields.IsSet() && (&head{input: in}).isMatrix() {
		return table.ReadMatrix(in, fields, to)
	}
	return table.Read(in, fields, to)
}

func (j *job) readCOCO(in *source.Input) error {
	to, err := j.to.Boxes(in.Name)
	if err == nil && j.request.Images != "" && j.catalogue == nil {
		j.catalogue, err = readCatalogue(j.request.Images, j.request.Config)
	}
	if err != nil {
		return err
	}
	return coco.Read(in, j.catalogue, to)
}

func readCatalogue(path string, config source.Config) (*coco.Catalogue, error) {
	in, err := source.Open(path, config)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return coco.ReadCatalogue(in)
}

// Board reads starting values: NPY, a JSON matrix or delimited numbers. The board
// may read from its file until it is released.
func Board(path string, scale decimal.Scale, config source.Config) (b board.Board, release func(), err error) {
	config.Progress = nil // an NPY board is read while another stage reports
	in, err := source.Open(path, config)
	if err != nil {
		return nil, nil, err
	}
	h := &head{input: in}
	if startsWith(npy.Magic)(h) {
		b, err = npy.Open(in, scale)
		return b, in.Close, err
	}
	defer in.Close()
	if _, err := detect(h, "table"); err != nil {
		return nil, nil, err
	}
	readText := table.ReadBoard
	if bytes.IndexByte([]byte("[{"), h.start()[0]) >= 0 {
		readText = problem.ReadBoard
	}
	store, err := readText(in, scale)
	if err != nil {
		return nil, nil, err
	}
	return store, store.Close, nil
}
