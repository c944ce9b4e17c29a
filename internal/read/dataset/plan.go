// Package dataset takes the listing of a folder or an archive to a plan for reading it.
//
// A data set has one format, and is a list of parts. A part is what can be read in one
// way: one folder's label files, or one file with the labels of many images. What
// the files mean is each Format's affair. Their heads make the parts, and only where those may
// overlap are they surveyed, for the package choose to decide.
package dataset

import (
	"fmt"
	"strings"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
	"github.com/rectsum/rectsum/internal/read/files"
)

// Plan is how to read one data set.
type Plan struct {
	Tree    *files.Tree
	Options Options
	Format  *Format
	Proof   files.File // that proved it, if one did
	Parts   []*Part

	// Begin starts on the parts, if the format has a file for each image.
	Begin func(to boxes.Sink) (*Reader, error)
	// ListPhotos is set if the photos are not those of the Tree.
	ListPhotos func() ([]photo.Folder, error)
	// MayRepeatFiles says that lists have put some file in several parts.
	MayRepeatFiles bool

	formats    Formats
	passed     []string // the paths of files that get a note
	lost       []lostSplit
	hasSplit   map[string]bool // among all the parts that were found
	isSurveyed bool
}

// Part is some files that are read in one way.
type Part struct {
	choose.Part
	ID    int    // its index when it was made, by which its format knows it
	Name  string // for messages
	Files files.Folder

	Layout string // of its rows, if the format has several
	Origin string // the entry that names it, if one does
	Names  Names

	// These tell what a file's header has room for.
	MayHaveScores, NamesNoImages bool
	FirstRows                    uint64 // a hash of the first boxes of a table, or 0 if it is too short to be a copy
	// Lookalike is the error for a file beside the part that is not read, but seems to hold more of its rows.
	Lookalike error
}

// Reader reads the label files of a plan, whose parts it knows by their ID.
type Reader struct {
	File *boxes.File
	// Classify is a quick Format.Examine, which need not tell Proof from Labels. Calls run concurrently.
	Classify func(name string, head []byte) Evidence
	// Parse adds the boxes of a whole file to a batch. Calls run concurrently.
	Parse func(b *boxes.Batch, part int, text []byte)
	// Stream reads a file that is too large for that.
	Stream func(in *source.Input, part int) error
	// End tells what there is to tell of all the boxes.
	End func() error
}

// AddFolder makes a part of some files in one folder.
func (p *Plan) AddFolder(folder files.Folder) *Part {
	part := p.add(folder.Path, folder)
	part.IsFolder = true
	return part
}

// AddFile makes a part of one file.
func (p *Plan) AddFile(f files.File) *Part {
	return p.add(f.Path(), files.Folder{Path: f.Folder, Names: []string{f.Name}})
}

func (p *Plan) add(path string, own files.Folder) *Part {
	part := &Part{ID: len(p.Parts), Name: p.Tree.NameOf(path), Files: own}
	part.Path, part.Split = path, splits.Of(path)
	p.Parts = append(p.Parts, part)
	return part
}

// File returns one of the part's files.
func (p *Part) File(i int) files.File {
	return files.File{Folder: p.Files.Path, Name: p.Files.Names[i]}
}

// Note tells the user of something that is done.
func (p *Plan) Note(note error) { p.Options.Config.Note(note) }

// AgreedNames returns those that all the parts have, if they have any.
func (p *Plan) AgreedNames() (agreed Names) {
	for _, part := range p.Parts {
		switch classes := part.Names.Classes; {
		case agreed.Classes == nil:
			agreed = part.Names
		case classes != nil && !classes.Equal(agreed.Classes):
			return Names{}
		}
	}
	return agreed
}

// Describe returns a line that says how a part of some format is read.
func (part *Part) Describe(format string) string {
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
	if part.Origin != "" {
		facts = append(facts, "found for "+part.Origin)
	}
	if part.Names.File != "" {
		facts = append(facts, "names from "+part.Names.File)
	}
	return part.Name + ": " + strings.Join(facts, ", ")
}

// InParallel calls look with each index below n, and a Reader that is its thread's own.
func (p *Plan) InParallel(n int, look func(r *files.Reader, i int)) {
	parallel.Ranges(p.Options.Config.Threads, n, func(first, end int) {
		r := &files.Reader{Tree: p.Tree}
		defer r.Close()
		for i := first; i < end; i++ {
			look(r, i)
		}
	})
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

// refuse makes an error about the data set as a whole.
func (p *Plan) refuse(err error) error { return &source.Error{Name: p.Tree.Name, Err: err} }
