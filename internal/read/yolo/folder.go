package yolo

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/source"
)

// classesFile has a name on each line: the first for class 0.
const classesFile = "classes.txt"

// ReadFolder reads every .txt file in and below a folder. Unless it is nil,
// progress is told the share of the files read.
func (r *Reader) ReadFolder(folder string, progress func(fraction float64)) error {
	paths, err := list(folder, nil)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return &source.Error{Name: folder, Err: errors.New("the folder has no .txt files of YOLO labels in or below it")}
	}
	r.sawAny = true
	// A lone classes.txt serves the whole data set, wherever it was put.
	var fallback string
	if all := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isClasses(path) }); len(all) == 1 {
		fallback = filepath.Dir(all[0])
	}
	for i, path := range paths {
		if progress != nil {
			progress(float64(i) / float64(len(paths)))
		}
		if err := r.readFile(path, fallback); err != nil {
			return err
		}
	}
	return nil
}

// ReadFile reads one file, or standard input for "-".
func (r *Reader) ReadFile(path string) error { return r.readFile(path, "") }

func (r *Reader) readFile(path, fallback string) error {
	if isClasses(path) {
		return nil
	}
	var names [][]byte
	if len(r.to.Labels) > 0 && path != "-" {
		var err error
		if names, err = r.namesFor(cmp.Or(fallback, filepath.Dir(path)), 2); err != nil {
			return err
		}
	}
	in, err := source.Open(path, nil)
	if err != nil {
		return err
	}
	defer in.Close()
	return r.read(in, names)
}

func isClasses(path string) bool { return strings.EqualFold(filepath.Base(path), classesFile) }

// namesFor returns the names in the folder's classes.txt or, failing that, in
// that of a folder up to so many levels above, as for labels/train/.
func (r *Reader) namesFor(folder string, levels int) (names [][]byte, err error) {
	if names, known := r.classes[folder]; known {
		return names, nil
	}
	in, err := source.Open(filepath.Join(folder, classesFile), nil)
	switch {
	case err == nil:
		defer in.Close()
		var text []byte
		text, err = io.ReadAll(io.LimitReader(in, source.MaxRow))
		names = slices.Collect(bytes.Lines(text))
	case errors.Is(err, fs.ErrNotExist) && levels > 0:
		names, err = r.namesFor(filepath.Join(folder, ".."), levels-1)
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	}
	r.classes[folder] = names
	return names, err
}

// list returns the label files in and below folder, in order. It follows links,
// which data sets are often assembled from, but not back into a folder above.
func list(folder string, above []fs.FileInfo) (paths []string, err error) {
	info, err := os.Stat(folder)
	if err != nil {
		return nil, source.Unreadable(folder, err)
	}
	if !info.IsDir() || slices.ContainsFunc(above, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, source.Unreadable(folder, err)
	}
	for _, entry := range entries {
		path, name := filepath.Join(folder, entry.Name()), strings.TrimSuffix(strings.ToLower(entry.Name()), ".gz")
		switch {
		case name == "" || name[0] == '.' || name == "__macosx": // what editors and archivers leave behind
		case !entry.IsDir() && filepath.Ext(name) == ".txt":
			paths = append(paths, path)
		case !entry.Type().IsRegular():
			below, err := list(path, append(above, info))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			paths = append(paths, below...)
		}
	}
	return paths, nil
}
