// Ultralytics and YOLOv5 write what a model finds below runs, in the format of the labels
// themselves. Added to those it would count each object twice.

package dataset

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/photo"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
)

var runFolders = []string{"runs/detect", "runs/segment", "runs/pose", "runs/obb", "runs/track", "runs/val"}

// isInRuns reports whether a folder of a tree holds a model's output.
func isInRuns(folder string) bool {
	folder = "/" + folder + "/"
	return slices.ContainsFunc(runFolders, func(runs string) bool { return strings.Contains(folder, "/"+runs+"/") })
}

func separateRuns(all []files.Folder) (own, runs []files.Folder) {
	for _, folder := range all {
		if isInRuns(folder.Path) {
			runs = append(runs, folder)
		} else {
			own = append(own, folder)
		}
	}
	return own, runs
}

// leaveOut tells of the runs that hold boxes, in any format.
func (p *Plan) leaveOut(runs []files.Folder, formats Formats) {
	var left []string
	for _, f := range formats {
		claimed, err := p.claimedBy(f, runs)
		if err != nil {
			continue // too large to look at, which choose has told
		}
		least := Labels
		if f == p.Format && !f.FilePerImage {
			least = Lookalike // such as results, which would be passed over with a note anywhere else
		}
		for i, found := range p.survey(f, claimed) {
			if found.best >= least {
				left = append(left, p.Tree.NameOf(claimed[i].Path))
			}
		}
	}
	slices.Sort(left)
	if left = slices.Compact(left); len(left) > 0 {
		note := fmt.Errorf("left out a model's output: %s", phrase.List(left, listed))
		p.Notes.Add(remedy.GiveAsInput.For(note))
	}
}

// PhotosOf returns the folders of a tree of photos, but for a model's output, which has boxes painted on.
func PhotosOf(tree *files.Tree, top fs.FS) (folders []photo.Folder) {
	own, _ := separateRuns(tree.Folders)
	for _, folder := range own {
		name := tree.NameOf(folder.Path)
		folders = append(folders, photo.Folder{
			Name: name, Split: SplitOf(name), Files: top, Path: folder.Path, Names: folder.Names,
		})
	}
	return folders
}
