package dataset

import (
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/files"
)

// listed is how many files a message names.
const listed = 5

// IsSideFolder reports whether some format keeps there what is no labels.
func (p *Plan) IsSideFolder(folder string) bool {
	return slices.ContainsFunc(p.formats, func(f *Format) bool { return f.Owns != nil && f.Owns(folder) })
}

// PassOver takes a file that is in no part. Unless everyone would expect that, it
// is the sign of a split that its path names, and gets a note if it is not empty.
func (p *Plan) PassOver(f files.File, found Finding) {
	isExpected := found.Evidence == SideFile || NamingOf(f.Name) != Ordinary || p.IsSideFolder(f.Folder) || p.formats.consult(f.Name)
	switch {
	case isExpected && found.Evidence != Lookalike:
		return
	case found.Evidence == Blank:
		p.expectSplitOf(f.Path(), "it is empty")
		return
	case !found.IsOutput:
		p.expectSplitOf(f.Path(), "it is not read as "+p.Format.Title)
	}
	p.passed = append(p.passed, f.Path())
}

// noteContents tells what the data set holds beside labels. It comes after the reading, which is what classifies most files.
func (p *Plan) noteContents() {
	for _, r := range p.Tree.Repeats {
		p.Note(source.Errorf(p.Tree.NameOf(r.Link), "it is the same folder as %s, which is read once", p.Tree.NameOf(r.Listed)))
	}
	p.notePaths("passed over what is not read as "+p.Format.Title, p.passed)
	var archives []string
	for _, archive := range Each(named(isArchive, p.Tree.Folders)) {
		archives = append(archives, archive.Path())
	}
	p.notePaths("did not open what is packed", archives)
	p.notePaths("passed over what leads nowhere", p.Tree.Dangling)
}

func (p *Plan) notePaths(what string, paths []string) {
	var names []string
	for _, path := range paths {
		names = append(names, p.Tree.NameOf(path))
	}
	if len(names) > 0 {
		p.Note(fmt.Errorf("%s: %s", what, phrase.List(names, listed)))
	}
}
