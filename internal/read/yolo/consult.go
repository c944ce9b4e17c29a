package yolo

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// consult finds each part's YAML and its class names.
func (p *planner) consult() error {
	given, err := readGivenNames(p.plan.Options.Names)
	if err != nil {
		return err
	}
	s := newSearch(p.plan, p.parts)
	for _, part := range p.parts {
		p.findYAML(s, part)
		part.names = given
		if given == nil && p.yaml != nil && p.yaml.classes != nil {
			part.names = p.yaml
		}
		if part.names == nil {
			part.names = s.namesFor(part.folder.Path)
		}
	}
	if given == nil && p.yaml != nil && p.yaml.doubt != nil {
		s.noteOnce(p.yaml, p.yaml.doubt)
	}
	p.labelNotes, p.labelFault = s.notes, s.fault
	p.noteUnnamedParts()
	return nil
}

func readGivenNames(path string) (*namesFile, error) {
	if path == "" {
		return nil, nil
	}
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	given := &namesFile{name: in.Name, kind: classesList}
	if IsYAMLName(path) {
		given.kind = dataYAML
	}
	if err := given.read(in); err != nil {
		return nil, err
	}
	if given.classes == nil {
		return nil, cmp.Or(given.doubt, in.Errorf("it gives no class names"))
	}
	return given, nil
}

func (p *planner) findYAML(s *search, part *part) {
	part.yaml = p.yaml
	if part.yaml == nil {
		part.yaml = s.yamlFor(part.folder.Path)
	}
	if part.yaml != nil {
		part.keypoints = part.yaml.keypoints
	} else if lone := s.loneYAML(); lone != nil && lone.keypoints > 0 && part.sample.fits(Pose(lone.keypoints)) {
		part.keypoints = lone.keypoints
	}
	mayHaveKeypoints := part.sample.breadth() == longRows && !p.plan.Options.Fields.IsSet()
	if part.yaml != nil && part.yaml.fault != nil && mayHaveKeypoints && !s.isNoted[part.yaml] {
		s.isNoted[part.yaml] = true
		p.plan.Notes.Add(part.yaml.fault)
	}
}

// noteUnnamedParts tells of the parts whose classes are numbers, beside those that have names.
func (p *planner) noteUnnamedParts() {
	if !slices.ContainsFunc(p.parts, func(part *part) bool { return part.names != nil }) {
		return
	}
	unnamed := remedy.GiveNames.For(errors.New("no file names its classes, so they are shown by their numbers"))
	for _, part := range p.parts {
		if part.names == nil && part.sample.hasNumberedClasses() {
			p.labelNotes = append(p.labelNotes, source.Errorf(part.name, "%w", unnamed))
		}
	}
}
