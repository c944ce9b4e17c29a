// Ultralytics and YOLOv5 write what a model finds below runs, in the format of the labels
// themselves. Added to those it would count each object twice.

package dataset

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/files"
)

// isInRuns reports whether a folder of a tree holds a model's output.
func isInRuns(folder string) bool { return strings.Contains("/"+folder+"/", "/runs/") }

// SeparateRuns takes folders whose paths start from the top of a data set.
func SeparateRuns(all []files.Folder) (own, runs []files.Folder) {
	for _, folder := range all {
		if isInRuns(folder.Path) {
			runs = append(runs, folder)
		} else {
			own = append(own, folder)
		}
	}
	return own, runs
}

// separateUnnamedRuns is SeparateRuns for the plan's tree, but keeps the folders in runs that the user has named as parts.
func (p *Plan) separateUnnamedRuns() (own, runs []files.Folder) {
	isNamed := func(at string) bool {
		_, isNamed := p.Options.Parts[filepath.Clean(p.Tree.NameOf(at))]
		return isNamed && isInRuns(at)
	}
	own, all := SeparateRuns(p.Tree.Folders)
	for _, folder := range all {
		hasNamedFile := func(name string) bool { return isNamed(path.Join(folder.Path, name)) }
		isWanted := len(p.Options.Parts) > 0 && (isNamed(folder.Path) ||
			slices.ContainsFunc(slices.Collect(above(folder.Path)), isNamed) || slices.ContainsFunc(folder.Names, hasNamedFile))
		if isWanted {
			own = append(own, folder)
		} else {
			runs = append(runs, folder)
		}
	}
	return own, runs
}

// NoteRuns tells of the folders that are left out and hold boxes, in any format.
func (p *Plan) NoteRuns(runs []files.Folder) {
	formats := p.formats
	if formats == nil {
		formats = Formats{p.Format}
	}
	var left []string
	for _, folder := range runs {
		holdsBoxes := func(f *Format) bool {
			claimed, _ := p.claimedBy(f, []files.Folder{folder}) // what is too large to look at is not read
			evidence, _ := p.bestEvidence(f, claimed, true)
			wouldBeNoted := evidence == Lookalike && f == p.Format && !f.FilePerImage // as results are
			return evidence >= Labels || wouldBeNoted
		}
		if slices.ContainsFunc(formats, holdsBoxes) {
			left = append(left, p.Tree.NameOf(folder.Path))
		}
	}
	if len(left) > 0 {
		p.Note(remedy.GiveAsInput.For(fmt.Errorf("left out a model's output: %s", phrase.List(left, listed))))
	}
}

// PhotosOf returns the folders of a tree of photos, but for a model's output, which has boxes painted on.
func PhotosOf(tree *files.Tree, top fs.FS) (folders []photo.Folder) {
	own, _ := SeparateRuns(tree.Folders)
	for _, folder := range own {
		name := tree.NameOf(folder.Path)
		folders = append(folders, photo.Folder{
			Name: name, Split: splits.Of(name), Files: top, Path: folder.Path, Names: folder.Names,
		})
	}
	return folders
}
