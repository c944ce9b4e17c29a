// Package guard keeps a run from replacing a file that it reads.
package guard

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// Output is the file that a run is to write. A nil Output is none, and passes every check.
type Output struct {
	path     string
	existing fs.FileInfo // nil if it is new
	places   []string    // the real path of its name, and of where that leads if it is a link
	clash    atomic.Pointer[error]
}

// New returns nil for a device or a pipe, which writing does not replace.
func New(path string) *Output {
	existing, err := os.Stat(path)
	if path == "" || path == "-" || (err == nil && !existing.Mode().IsRegular()) {
		return nil
	}
	o := &Output{path: path, existing: existing}
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		o.places = append(o.places, filepath.Join(RealPath(folder), name))
		if path, err = os.Readlink(path); err != nil {
			break
		}
		if !filepath.IsAbs(path) {
			path = folder + path
		}
	}
	return o
}

// Is reports whether a file is the output, under any name.
func (o *Output) Is(file fs.FileInfo) bool {
	return o != nil && o.existing != nil && os.SameFile(o.existing, file)
}

// NamesIn returns those that the output has, or will have, in the folder with this RealPath.
func (o *Output) NamesIn(realFolder string) (names []string) {
	if o == nil {
		return nil
	}
	for _, place := range o.places {
		if filepath.Dir(place) == realFolder {
			names = append(names, filepath.Base(place))
		}
	}
	return names
}

// PlacesWithin returns the real paths that the output has in or below the folder with this RealPath.
func (o *Output) PlacesWithin(realFolder string) []string {
	if o == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.places), func(place string) bool { return !IsWithin(realFolder, place) })
}

// IsWithin reports whether a real path is a folder, or lies below it under names that are not hidden.
func IsWithin(realFolder, realPath string) bool {
	below, err := filepath.Rel(realFolder, realPath)
	return err == nil && (below == "." || !strings.Contains("/"+filepath.ToSlash(below), "/."))
}

// Check returns an error if a file that is read is the output. It is safe for concurrent use.
func (o *Output) Check(name string, file fs.FileInfo) error {
	if !o.Is(file) {
		return nil
	}
	return o.Refuse(name)
}

// Refuse returns the error for the file of this name, which is known to be the output.
func (o *Output) Refuse(name string) error {
	err := fmt.Errorf("cannot write %s: it would replace %s, which this run reads; choose another name", o.path, name)
	if o.existing == nil {
		err = fmt.Errorf("cannot write %s: the next run would take it for labels; write it outside the data set", o.path)
	}
	o.clash.CompareAndSwap(nil, &err)
	return err
}

// Err returns the first error of the checks, as a reader may pass over a file that gives it one.
func (o *Output) Err() error {
	if o == nil || o.clash.Load() == nil {
		return nil
	}
	return *o.clash.Load()
}

// RealPath returns one spelling for all the paths that links give a folder on the disk.
func RealPath(folder string) string {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved // first, as ".." after a link is not its parent
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return folder
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return absolute
	}
	return resolved
}
