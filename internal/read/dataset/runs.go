// Ultralytics and YOLOv5 write what a model finds below runs, in the format of the labels
// themselves. Added to those it would count each object twice.

package dataset

import (
	"fmt"
	"io/fs"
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

// NoteRuns tells of those that are left out and hold boxes, in any format.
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
