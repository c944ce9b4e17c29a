// Package dataset takes the listing of a folder or an archive to a plan for reading it.
//
// A data set has one format, and is a list of parts. A part is what can be read in one
// way: one folder's label files, or one file with the labels of many images. Making
// the plan reads only the heads of files, and what those mean is each Format's affair.
package dataset

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/photo"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

// Plan is how to read one data set.
type Plan struct {
	Tree    *files.Tree
	Options Options
	Format  *Format
	Proof   files.File // that proved it, if one did
	Parts   []Part
	Notes   Notes
	// AnyScored says that some part has room for scores, in a format whose parts can differ in that.
	AnyScored bool
	// Begin starts on the parts, if the format has a file for each image.
	Begin func(to *place.Placer) (*Reader, error)

	// These are for the results that may follow it.
	Classes *boxes.Classes // that all its parts agree on, if they are YOLO's
	// ListPhotos is set if the photos are not those of the Tree.
	ListPhotos func() ([]photo.Folder, error)

	rivals []rival
	passed []string // paths
}

// Part is some files that are read in one way.
type Part struct {
	Name   string // for messages
	Files  files.Folder
	Split  string
	Passed int // of its files, which the reading has found to be no labels

	Layout string // of its rows, if the format has several
	Names  string // the file that its class names come from
}

// Reader reads the label files of a plan, whose parts it knows by their index.
type Reader struct {
	File *place.File
	// Classify is a quick Format.Examine, which need not tell Proof from Labels. Calls run concurrently.
	Classify func(name string, head []byte) Evidence
	// Parse adds the boxes of a whole file to a batch. Calls run concurrently.
	Parse func(b *place.Batch, part int, text []byte)
	// Stream reads a file that is too large for that.
	Stream func(in *source.Input, part int) error
	// End tells what there is to tell of all the boxes.
	End func() error
}

// AddFolder makes a part of some files in one folder.
func (p *Plan) AddFolder(folder files.Folder) *Part {
	name := p.Tree.NameOf(folder.Path)
	p.Parts = append(p.Parts, Part{Name: name, Files: folder, Split: SplitOf(name)})
	return &p.Parts[len(p.Parts)-1]
}

// AddFile makes a part of one file.
func (p *Plan) AddFile(f files.File) {
	name := p.Tree.NameOf(f.Path())
	only := files.Folder{Path: f.Folder, Names: []string{f.Name}}
	p.Parts = append(p.Parts, Part{Name: name, Files: only, Split: SplitOf(name)})
}

// Describe returns a line that says how a part of some format is read.
func (part Part) Describe(format string) string {
	facts := []string{"read as " + format}
	if n := len(part.Files.Names); n > 1 {
		facts = append(facts, fmt.Sprintf("%d files", n))
	}
	if part.Split != "" {
		facts = append(facts, "split "+part.Split)
	}
	if part.Layout != "" {
		facts = append(facts, part.Layout)
	}
	if part.Names != "" {
		facts = append(facts, "names from "+part.Names)
	}
	return part.Name + ": " + strings.Join(facts, ", ")
}

// InParallel calls look with each index below n, and a Reader that is its thread's own.
func (p *Plan) InParallel(n int, look func(r *files.Reader, i int)) {
	threads := min(n, cmp.Or(p.Options.Threads, runtime.GOMAXPROCS(0)))
	const batchesPerThread = 8 // enough to even out the work, and too few for their Readers to cost anything
	var group errgroup.Group
	group.SetLimit(threads)
	batches := min(n, threads*batchesPerThread)
	for batch := range batches {
		group.Go(func() error {
			r := &files.Reader{Tree: p.Tree}
			defer r.Close()
			for i := n * batch / batches; i < n*(batch+1)/batches; i++ {
				look(r, i)
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
}

// Each lists the files of some folders.
func Each(folders []files.Folder) (all []files.File) {
	for _, folder := range folders {
		for _, name := range folder.Names {
			all = append(all, files.File{Folder: folder.Path, Name: name})
		}
	}
	return all
}

// CheckOutput returns an error if the run's output has a name in the data set that its format claims.
func (p *Plan) CheckOutput() error {
	output := p.Tree.Run.Output
	for _, f := range p.Tree.Outputs {
		if p.Format.Claims(f.Name, &p.Options) {
			return output.Refuse(p.Tree.NameOf(f.Path()))
		}
	}
	return output.Err()
}
