// Ultralytics and YOLOv5 write what a model finds below runs, in the format of the labels
// themselves. Added to those it would count each object twice.

package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

var runFolders = []string{"runs/detect", "runs/segment", "runs/pose", "runs/obb", "runs/track", "runs/val"}

// IsInRuns reports whether a folder of a tree holds a model's output.
func IsInRuns(folder string) bool {
	folder = "/" + folder + "/"
	return slices.ContainsFunc(runFolders, func(runs string) bool { return strings.Contains(folder, "/"+runs+"/") })
}

func separateRuns(all []files.Folder) (own, runs []files.Folder) {
	for _, folder := range all {
		if IsInRuns(folder.Path) {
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
		least := Meant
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
		note := fmt.Errorf("left out a model's output: %s", source.List(left, listed))
		p.Notes.Add(remedy.GiveAsInput.For(note))
	}
}
