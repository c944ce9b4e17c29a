// A YAML is often read far from where it was written. If its path is found, from the YAML's folder or
// the working one or under datasets in either, its entries are looked for only there. Otherwise each goes
// down one list of places. For path: /content/pets and train: images/train, those are
//
//	pets/images/train                the path's last name, beside the YAML
//	images/train                     beside the YAML, and then in the working folder
//	datasets/…/images/train          where Ultralytics keeps data, in either folder
//	content/pets/images/train, …     beside the YAML, with leading folders dropped one by one

package entries

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// location is a path as a YAML or a list writes it, and the folder that it starts from.
type location struct {
	from, written string
	isGuess       bool // it is far from what was written
}

func withSlashes(written string) string { return strings.ReplaceAll(written, `\`, "/") }

func (l location) join(written string) location {
	if filepath.IsAbs(written) {
		return location{written: path.Clean(written)}
	}
	l.written = path.Join(l.written, written)
	return l
}

func (l location) path() string { return path.Join(l.from, l.written) }

// places is where the paths of one YAML are looked for.
type places struct {
	roots   []location
	home    string // where what is left of a path starts from, once its leading folders are dropped
	topPath string // that comes before those, if it was not found
}

// placesOf returns those to try for a YAML in some folder, given its key path or "".
func placesOf(home, topPath string) (tries []places) {
	topPath = withSlashes(topPath)
	beside, working := location{from: home}, location{from: "."}
	stored := []location{working.join("datasets").join(topPath), beside.join("datasets").join(topPath)}
	for _, root := range append([]location{beside.join(topPath), working.join(topPath)}, stored...) {
		if topPath != "" && isFolder(root.path()) {
			tries = append(tries, places{roots: []location{root}, home: root.path()})
		}
	}
	if tries != nil {
		return tries
	}
	working.isGuess = true
	roots := append([]location{beside, working}, stored...)
	if topPath != "" {
		roots = slices.Insert(roots, 0, beside.join(path.Base(topPath)))
	}
	return []places{{roots, home, topPath}}
}

// of yields the places of a path, in order. That of a line in a list starts from the list's folder too.
func (p places) of(written string, listFolder ...string) iter.Seq[location] {
	var roots []location
	for _, folder := range listFolder {
		roots = append(roots, location{from: folder})
	}
	return func(yield func(location) bool) {
		// As in Ultralytics, a leading ../ may be one too many.
		shorter, goesUp := strings.CutPrefix(written, "../")
		for _, root := range append(roots, p.roots...) {
			if !yield(root.join(written)) || (goesUp && !yield(root.join(shorter))) {
				return
			}
		}
		for _, end := range p.endsOf(written, listFolder != nil) {
			for _, end.from = range append(listFolder, p.home) {
				if !yield(end) {
					return
				}
			}
		}
	}
}

// endsOf returns what is left of a path, the YAML's own before it, as its leading folders are dropped.
func (p places) endsOf(written string, isLine bool) (ends []location) {
	names := strings.Split(location{written: p.topPath}.join(written).written, "/")
	ownNames := slices.DeleteFunc(strings.Split(path.Clean(written), "/"), isUnnamed)
	const mostNames = 32 // so that a vast path takes no longer than its length
	isGuess := false
	for i := max(1, len(names)-mostNames); i < len(names); i++ {
		isGuess = isGuess || !isUnnamed(names[i-1])
		end := path.Join(names[i:]...)
		// What is left of test/images would stand for every split. The lines of a list pick their own files from it.
		isWholeSet := strings.EqualFold(end, "images") || strings.EqualFold(end, "labels")
		mayBeWhole := len(ownNames) <= 1 || (isLine && splits.Of(names[i-1]) == "")
		if !isUnnamed(names[i]) && (!isWholeSet || mayBeWhole) {
			ends = append(ends, location{written: end, isGuess: isGuess})
		}
	}
	return ends
}

func isUnnamed(name string) bool { return name == "" || name == "." || name == ".." }

// labelFolders returns where the labels of the images in a folder may be. The last images in
// what is written becomes labels. Without one they lie beside the images, or else the whole path has one.
func (l location) labelFolders() []string {
	if renamed, ok := toLabels(l.written); ok {
		return []string{path.Join(l.from, renamed)}
	}
	absolute, _ := filepath.Abs(l.path()) // without a working folder, nothing relative is found
	for _, whole := range []string{l.path(), filepath.ToSlash(absolute)} {
		if renamed, ok := toLabels(whole); ok {
			return []string{l.path(), renamed}
		}
	}
	return []string{l.path()}
}

func toLabels(images string) (labels string, ok bool) {
	names := strings.Split(images, "/")
	for i, name := range slices.Backward(names) {
		if name == "images" {
			names[i] = "labels"
			return strings.Join(names, "/"), true
		}
	}
	return "", false
}
