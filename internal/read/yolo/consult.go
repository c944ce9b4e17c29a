package yolo

import (
	"bytes"
	"slices"
	"sync"

	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
	"github.com/rectsum/rectsum/internal/read/yolo/names"
)

// folderOf returns what is known of a part's layout.
func (p *planner) folderOf(part *part, anyKeypoints func() int) layout.Folder {
	folder := layout.Folder{Sample: &part.sample}
	yaml := p.yaml
	if yaml == nil {
		yaml = p.search.YAMLFor(part.folder.Path)
	}
	switch {
	case yaml != nil:
		folder.YAML, folder.Keypoints = yaml.Names.File, yaml.Keypoints
		folder.RulesOutPoses = yaml.Names.Classes != nil && yaml.Keypoints == 0
	case part.sample.HasLongRows() && anyKeypoints() > 0 && part.sample.FitsPose(anyKeypoints()):
		folder.Keypoints = anyKeypoints()
	}
	return folder
}

// findNames gives each part those of the user, or its own, or its neighbours', or those of the input before.
func (p *planner) findNames() {
	var folders []string
	for _, part := range p.parts {
		if part.folder.Path != "" {
			folders = append(folders, part.folder.Path)
		}
	}
	ofNeighbours := sync.OnceValue(func() dataset.Names { return p.search.ListsIn(folders) })
	before := p.plan.Options.Before
	isImageBefore := sync.OnceValue(func() map[string]bool { return imagesOf(before) })
	isNew := func(name string) bool { return names.MayBeLabels(name) && !isImageBefore()[files.Stem(name)] }
	for _, part := range p.parts {
		part.found.Names = p.plan.Options.Names
		if part.found.Names.Classes == nil {
			part.found = p.search.For(part.folder.Path, p.yaml)
		}
		if part.found == (names.Found{}) {
			part.found.Names = ofNeighbours()
		}
		if part.found.Names.Classes != nil || part.found.Fault != nil || before == nil {
			continue
		}
		hasOwnImages := len(part.folder.Names) == 0 || slices.ContainsFunc(part.folder.Names, isNew)
		if part.sample.HasScores(part.verdict.Layout) || !hasOwnImages {
			part.found = names.Found{Names: before.AgreedNames()}
		}
	}
}

func imagesOf(plan *dataset.Plan) map[string]bool {
	isImage := map[string]bool{}
	for _, part := range plan.Parts {
		for _, name := range part.Files.Names {
			isImage[files.Stem(name)] = true
		}
	}
	return isImage
}

// holdsLabels tells a label file, or a list of images, from the list of classes that it is named like.
func (p *planner) holdsLabels(name string, text []byte) bool {
	if names.KindOf(name) == names.ClassesList {
		return classify(name, text, &p.given) == dataset.Labels
	}
	var r row
	for r.start(text); r.next(); {
		first, _, _ := bytes.Cut(r.field(0), []byte(","))
		if r.isLabel() || namesAnImage(first) {
			return true
		}
	}
	return false
}
