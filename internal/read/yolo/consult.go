package yolo

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/yolo/sidecar"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// consult finds each part's YAML and its class names.
func (p *planner) consult() (err error) {
	var given *sidecar.File
	if path := p.plan.Options.Names; path != "" {
		given, err = sidecar.ReadNames(path)
	}
	if err != nil {
		return err
	}
	var folders []string
	for _, part := range p.parts {
		folders = append(folders, part.folder.Path)
	}
	search := sidecar.NewSearch(p.plan, folders, p.holdsLabels)
	var names []*sidecar.File
	for _, part := range p.parts {
		p.findYAML(search, part)
		part.names = given
		if given == nil {
			part.names = search.NamesFor(part.folder.Path, p.yaml)
		}
		names = append(names, part.names)
	}
	p.plan.Classes = sidecar.AgreedClasses(names)
	p.labelNotes, p.labelFault = search.Notes, search.Fault
	p.noteUnnamedParts()
	return nil
}

func (p *planner) findYAML(search *sidecar.Search, part *part) {
	part.yaml = p.yaml
	if part.yaml == nil {
		part.yaml = search.YAMLFor(part.folder.Path)
	}
	part.keypoints = search.KeypointsFor(part.yaml, part.sample.FitsPose)
	mayHaveKeypoints := part.sample.HasLongRows() && !p.given.IsGiven()
	if !mayHaveKeypoints {
		return
	}
	if fault := search.TakeFault(part.yaml); fault != nil {
		p.plan.Notes.Add(fault)
	}
}

// noteUnnamedParts tells of the parts whose classes are numbers, beside those that have names.
func (p *planner) noteUnnamedParts() {
	if !slices.ContainsFunc(p.parts, func(part *part) bool { return part.names != nil }) {
		return
	}
	unnamed := remedy.GiveNames.For(errors.New("no file names its classes, so they are shown by their numbers"))
	for _, part := range p.parts {
		if part.names == nil && part.sample.HasNumberedClasses() {
			p.labelNotes = append(p.labelNotes, source.Errorf(part.name, "%w", unnamed))
		}
	}
}

// holdsLabels tells a label file, or a list of images, from the list of classes that it is named like.
func (p *planner) holdsLabels(name string, text []byte) bool {
	if strings.EqualFold(name, sidecar.ClassesName) {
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
