package read

import (
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/yolo"
)

// describers is the files that say what YOLO's classes are, in order of preference.
var describers = []struct {
	endings    []string // one that starts with a slash is a whole name
	isYAML     bool
	onlyInside bool // such a file above the data set is too likely to be about something else
}{
	{endings: []string{"/classes.txt"}},
	{endings: []string{"/data.yaml", "/data.yml"}, isYAML: true},
	{endings: []string{".names", "/_darknet.labels"}},
	{endings: []string{".yaml", ".yml"}, isYAML: true, onlyInside: true},
}

// describerOf returns the index in describers of a file's name, or -1.
func describerOf(name string) int {
	for i := range describers {
		for _, ending := range describers[i].endings {
			end := name[max(0, len(name)-len(ending)):]
			if strings.EqualFold(end, strings.TrimPrefix(ending, "/")) {
				return i
			}
		}
	}
	return -1
}

// levelsUp is how far above a label's folder its description may lie, as for train/labels/.
const levelsUp = 2

// descriptions finds and reads the files that describe a data set's labels.
type descriptions struct {
	set     *dataSet
	note    func(error)
	lone    map[int][]string    // the set's own files, by describer
	outside map[string][]string // like set.describers, for the folders that the walk did not list
	read    map[string]described
}

type described struct {
	description yolo.Description
	err         error
}

func newDescriptions(s *dataSet, note func(error)) *descriptions {
	d := &descriptions{s, note, map[int][]string{}, map[string][]string{}, map[string]described{}}
	for folder, names := range s.describers {
		for _, name := range names {
			d.lone[describerOf(name)] = append(d.lone[describerOf(name)], path.Join(folder, name))
		}
	}
	return d
}

// candidates yields the files that may describe a folder's labels, best first, and
// together those that are equally good. The data set's own come before those above it.
func (d *descriptions) candidates(folder string) iter.Seq2[int, []string] {
	return func(yield func(describer int, paths []string) bool) {
		for _, inside := range []bool{true, false} {
			for i, describer := range describers {
				// A lone file serves the whole data set, wherever it was put.
				if inside && len(d.lone[i]) == 1 && !yield(i, d.lone[i]) {
					return
				}
				for level, dir := 0, folder; level <= levelsUp; level, dir = level+1, path.Join(dir, "..") {
					_, isInside := d.set.describers[dir]
					if isInside == inside && (inside || !describer.onlyInside) && !yield(i, d.filesIn(dir, i)) {
						return
					}
				}
			}
		}
	}
}

func (d *descriptions) filesIn(dir string, describer int) (paths []string) {
	names, isListed := d.set.describers[dir]
	if !isListed {
		names, isListed = d.outside[dir]
	}
	if !isListed {
		entries, _ := fs.ReadDir(d.set.files, dir) // a folder above need not be there, or ours to read
		for _, entry := range entries {
			if !entry.IsDir() && !isLitter(entry.Name()) && describerOf(entry.Name()) >= 0 {
				names = append(names, entry.Name())
			}
		}
		d.outside[dir] = names
	}
	for _, name := range names {
		if describerOf(name) == describer {
			paths = append(paths, path.Join(dir, name))
		}
	}
	return paths
}

func (d *descriptions) describe(describer int, path string) (r described, isNew bool) {
	r, isOld := d.read[path]
	if isOld {
		return r, false
	}
	read := yolo.ReadNames
	if describers[describer].isYAML {
		read = yolo.ReadYAML
	}
	r.err = d.set.open(path, source.Config{}, func(in *source.Input) (err error) {
		r.description, err = read(in)
		return err
	})
	d.read[path] = r
	return r, true
}

// classesFor returns the names of the classes in a folder, or nil if there are none.
func (d *descriptions) classesFor(folder string) (*place.Classes, error) {
	for describer, paths := range d.candidates(folder) {
		var found []*place.Classes
		var names []string
		anyNew := false
		for _, path := range paths {
			r, isNew := d.describe(describer, path)
			if r.err != nil && !describers[describer].onlyInside {
				return nil, r.err
			}
			if r.err != nil && isNew {
				d.note(r.err)
			}
			classes := r.description.Classes
			if r.err == nil && classes != nil && !slices.ContainsFunc(found, classes.Equal) {
				found = append(found, classes)
				names = append(names, d.set.nameOf(path))
				anyNew = anyNew || isNew
			}
		}
		if len(found) > 1 && anyNew {
			d.note(fmt.Errorf("%s name the classes differently, so none of them is used", source.List(names, 5)))
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			break
		}
	}
	return nil, nil
}

// keypointsFor returns the values that follow each box in a folder, or 0 if no YAML says.
func (d *descriptions) keypointsFor(folder string) int {
	for describer, paths := range d.candidates(folder) {
		if !describers[describer].isYAML || len(paths) != 1 {
			continue
		}
		r, isNew := d.describe(describer, paths[0])
		if r.err != nil && isNew {
			d.note(r.err)
		}
		if r.err != nil || r.description != (yolo.Description{}) {
			return r.description.Keypoints
		}
	}
	return 0
}
