package yolo

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// IsYAMLName reports whether a path has the extension of a YAML file.
func IsYAMLName(path string) bool {
	return files.Extension(path) == ".yaml" || files.Extension(path) == ".yml"
}

// split is one of a YAML's, and its label files.
type split struct {
	name    string
	entries []*yaml.Node
	found   [][]files.File // for each entry
}

// planYAML makes a data set of the splits that a YAML file names.
func planYAML(in *source.Input, o dataset.Options) (*dataset.Plan, error) {
	named := &namesFile{name: in.Name, kind: dataYAML}
	if err := named.read(in); err != nil {
		return nil, err
	}
	splits, err := named.splits.list(in)
	if err != nil {
		return nil, err
	}
	p := &planner{plan: &dataset.Plan{Tree: files.Loose(in.Name), Options: o, Format: Format}, yaml: named}
	l := locator{plan: p.plan, home: files.FileAt(in.Name).Folder}
	if err := l.locate(splits, resolve(&named.splits.Path).Value); err != nil {
		return nil, err
	}
	p.addSplits(in, splits)
	if err := p.finish(); err != nil {
		return nil, err
	}
	if len(p.parts) == 0 {
		first := splits[0].entries[0]
		err := fmt.Errorf("no labels are found for %s, or for any other entry", source.Quote(first.Value))
		return nil, in.ErrorAt(positionOf(first), "%w", remedy.NameFolder.For(err))
	}
	return p.plan, nil
}

// list returns the splits that have entries, which are paths.
func (e *splitEntries) list(in *source.Input) (splits []split, err error) {
	val := &e.Val
	for _, other := range []*yaml.Node{&e.Validation, &e.Valid} {
		if !hasValue(val) {
			val = other
		}
	}
	for i, node := range []*yaml.Node{&e.Train, val, &e.Test} {
		s := split{name: place.Splits[i]}
		entries := []*yaml.Node{node}
		if resolve(node).Kind == yaml.SequenceNode {
			entries = resolve(node).Content
		}
		for _, entry := range entries {
			if hasValue(entry) && resolve(entry).Kind != yaml.ScalarNode {
				return nil, in.ErrorAt(positionOf(entry), "%s should be a path, or a list of paths", s.name)
			}
			if hasValue(entry) && resolve(entry).Value != "" {
				s.entries = append(s.entries, resolve(entry))
			}
		}
		if len(s.entries) > 0 {
			splits = append(splits, s)
		}
	}
	if len(splits) == 0 {
		err := errors.New("this YAML has no train, val or test to say where the labels are")
		return nil, in.Errorf("%w", remedy.NameFolder.For(err))
	}
	return splits, nil
}

// addSplits adds each label file once, in the first split that has it.
func (p *planner) addSplits(in *source.Input, splits []split) {
	realFolders := map[string]string{}
	splitOf := map[files.File]string{}
	for _, s := range splits {
		repeats, earlier := 0, ""
		for i, found := range s.found {
			if len(found) == 0 {
				const missing = "no labels are found for %s at %s, so it is left out"
				p.plan.Notes.Add(in.ErrorAt(positionOf(s.entries[i]), missing, s.name, source.Quote(s.entries[i].Value)))
			}
			for _, f := range found {
				if realFolders[f.Folder] == "" {
					realFolders[f.Folder] = files.RealPath(f.Folder)
				}
				same := files.File{Folder: realFolders[f.Folder], Name: f.Name}
				if first, isRepeat := splitOf[same]; isRepeat {
					repeats, earlier = repeats+1, first
					continue
				}
				splitOf[same] = s.name
				p.addFile(f, s.name)
			}
		}
		if repeats > 0 {
			const repeated = "%s repeats %d of the label files of %s, which are not read again"
			p.plan.Notes.Add(in.ErrorAt(positionOf(s.entries[0]), repeated, s.name, repeats, earlier))
		}
	}
}
