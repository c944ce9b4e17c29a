package sidecar

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/rectsum/rectsum/internal/guard"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// IsYAMLName reports whether a path has the extension of a YAML file.
func IsYAMLName(path string) bool {
	return files.Extension(path) == ".yaml" || files.Extension(path) == ".yml"
}

// split is one of a YAML's, and the paths that it gives.
type split struct {
	name    string
	entries []*yaml.Node
}

// DataSet is what a YAML stands for when it is itself the input.
type DataSet struct {
	YAML  *File
	Files []LabelFile // each once, in the first split that has it
	Notes []error
	// NoLabels is the error to give if none of the Files turns out to hold labels.
	NoLabels error

	images []images
	run    *files.Run
}

// LabelFile is one in a DataSet.
type LabelFile struct {
	File  files.File
	Split string
}

// ReadDataSet reads a YAML, and finds the label files of its splits in a Loose tree.
func ReadDataSet(in *source.Input, tree *files.Tree, isLabelName func(name string) bool) (*DataSet, error) {
	set := &DataSet{YAML: &File{name: in.Name, kind: dataYAML}, run: tree.Run}
	if err := set.YAML.read(in); err != nil {
		return nil, err
	}
	splits, err := set.YAML.splits.list(in)
	if err != nil {
		return nil, err
	}
	l := &locator{
		tree: tree, isLabelName: isLabelName, listed: map[string]map[string]string{},
		places: newPlaces(files.FileAt(in.Name).Folder, resolve(&set.YAML.splits.Path).Value),
	}
	taken := takenFiles{realFolders: map[string]string{}, splitOf: map[files.File]string{}}
	for _, s := range splits {
		found, err := set.locate(in, s, l)
		if err != nil {
			return nil, err
		}
		set.add(in, s, found, taken)
	}
	first := splits[0].entries[0]
	err = fmt.Errorf("no labels are found for %s, or for any other entry", phrase.Quote(first.Value))
	set.NoLabels = in.ErrorAt(positionOf(first), "%w", remedy.NameFolder.For(err))
	return set, nil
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

// locate returns the label files of a split, and makes a note of each entry that is missing or in doubt.
func (d *DataSet) locate(in *source.Input, s split, l *locator) (all []files.File, err error) {
	for _, entry := range s.entries {
		f, err := l.labelsOf(entry.Value)
		at, written := positionOf(entry), phrase.Quote(entry.Value)
		switch {
		case err != nil:
			return nil, err
		case len(f.files) == 0:
			d.note(in.ErrorAt(at, "no labels are found for %s at %s, so it is left out", s.name, written))
		case f.doubt != "":
			d.note(in.ErrorAt(at, guessNote, written, l.tree.NameOf(f.at), f.doubt))
		}
		d.Notes = append(d.Notes, f.notes...)
		all = append(all, f.files...)
		for _, named := range f.images {
			named.split = s.name
			d.images = append(d.images, named)
		}
	}
	return all, nil
}

// takenFiles is the split that each label file is read in, whatever links lead to it.
type takenFiles struct {
	realFolders map[string]string
	splitOf     map[files.File]string
}

func (d *DataSet) add(in *source.Input, s split, found []files.File, taken takenFiles) {
	repeats, earlier := 0, ""
	for _, f := range found {
		if taken.realFolders[f.Folder] == "" {
			taken.realFolders[f.Folder] = guard.RealPath(f.Folder)
		}
		same := files.File{Folder: taken.realFolders[f.Folder], Name: f.Name}
		if first, isRepeat := taken.splitOf[same]; isRepeat {
			repeats, earlier = repeats+1, first
			continue
		}
		taken.splitOf[same] = s.name
		d.Files = append(d.Files, LabelFile{f, s.name})
	}
	if repeats > 0 {
		const repeated = "%s repeats %d of the label files of %s, which are not read again"
		d.note(in.ErrorAt(positionOf(s.entries[0]), repeated, s.name, repeats, earlier))
	}
}

func (d *DataSet) note(err error) { d.Notes = append(d.Notes, err) }
