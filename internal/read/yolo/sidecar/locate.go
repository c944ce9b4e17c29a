package sidecar

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

// maxListBytes is the limit on a list of images.
const maxListBytes = 256 << 20

// locator finds the label files that the entries of a YAML stand for.
type locator struct {
	tree        *files.Tree
	isLabelName func(name string) bool
	home        string // the YAML's folder
	root        location
	listed      map[string]map[string]string // in each folder, the label file for each stem
}

// location is a path as a YAML or a list writes it, and the folder that it starts from.
type location struct{ from, written string }

func (l location) join(written string) location {
	written = strings.ReplaceAll(written, `\`, "/")
	if filepath.IsAbs(written) {
		return location{"", path.Clean(written)}
	}
	return location{l.from, path.Join(l.written, written)}
}

func (l location) path() string { return path.Join(l.from, l.written) }

// labels returns where the labels of some images are: the last images in the path becomes labels.
func (l location) labels() string {
	names := strings.Split(l.written, "/")
	for i, name := range slices.Backward(names) {
		if name == "images" {
			names[i] = "labels"
			break
		}
	}
	return path.Join(l.from, strings.Join(names, "/"))
}

// locate fills in the splits from the first root that has any labels. The YAML's path may be
// that of another machine.
func (l *locator) locate(splits []split, written string) error {
	home := location{from: l.home}
	roots := []location{home}
	if written != "" {
		lastName := path.Base(home.join(written).written)
		roots = []location{home.join(written), location{from: "."}.join(written), home.join(lastName), home}
		roots = slices.DeleteFunc(roots, func(root location) bool { return !isFolder(root.path()) })
	}
	l.listed = map[string]map[string]string{}
	for _, l.root = range roots {
		anyFound := false
		for i := range splits {
			splits[i].found = nil
			for _, entry := range splits[i].entries {
				found, err := l.labelsOf(entry.Value)
				if err != nil {
					return err
				}
				splits[i].found = append(splits[i].found, found)
				anyFound = anyFound || len(found) > 0
			}
		}
		if anyFound {
			break
		}
	}
	return nil
}

// labelsOf returns the label files of an entry. As in Ultralytics, a leading ../ may be one too many.
func (l *locator) labelsOf(entry string) ([]files.File, error) {
	found, err := l.labelsAt(l.root.join(entry))
	shorter, goesUp := strings.CutPrefix(strings.ReplaceAll(entry, `\`, "/"), "../")
	if len(found) > 0 || err != nil || !goesUp {
		return found, err
	}
	return l.labelsAt(l.root.join(shorter))
}

func (l *locator) labelsAt(images location) ([]files.File, error) {
	if info, err := os.Stat(images.path()); err == nil && info.Mode().IsRegular() {
		return l.labelsOfList(images.path())
	}
	labels := images.labels()
	if !isFolder(labels) {
		return nil, nil
	}
	tree, err := files.Walk(labels, files.Disk(labels), l.isLabelName)
	if err != nil {
		return nil, err
	}
	for i := range tree.Folders {
		tree.Folders[i].Path = path.Join(labels, tree.Folders[i].Path)
	}
	l.tree.Adopt(labels, tree)
	return dataset.Each(tree.Folders), nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// labelsOfList returns the label files of the images that a text file lists. An image with none has nothing in it.
func (l *locator) labelsOfList(list string) (found []files.File, err error) {
	var text []byte
	err = l.tree.Open(files.FileAt(list), source.Config{}, func(in *source.Input) (err error) {
		text, err = in.Peek(maxListBytes + 1)
		if len(text) > maxListBytes {
			return in.Errorf("this list of images is longer than the limit of 256 MiB")
		}
		return err
	})
	starts := []location{{from: path.Dir(list)}, l.root, {from: "."}}
	for len(text) > 0 && err == nil {
		var line []byte
		line, text = source.CutLine(text)
		for _, start := range starts {
			if f, exists := l.labelOf(start.join(string(bytes.TrimSpace(line)))); exists {
				found = append(found, f)
				break
			}
		}
	}
	slices.SortStableFunc(found, func(a, b files.File) int { return strings.Compare(a.Folder, b.Folder) })
	return found, err
}

func (l *locator) labelOf(image location) (f files.File, exists bool) {
	f.Folder = location{image.from, path.Dir(image.written)}.labels()
	if l.listed[f.Folder] == nil {
		l.listed[f.Folder] = map[string]string{}
		for _, name := range l.tree.Peek(f.Folder) {
			if l.isLabelName(name) {
				l.listed[f.Folder][files.Stem(name)] = name
			}
		}
	}
	f.Name, exists = l.listed[f.Folder][files.Stem(path.Base(image.written))]
	return f, exists
}
