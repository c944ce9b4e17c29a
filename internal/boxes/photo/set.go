package photo

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rectsum/rectsum/internal/base/guard"
)

// Folder is the photos in one.
type Folder struct {
	Name  string // its path, for messages and for telling how near it is
	Split string

	Files fs.FS
	Path  string // in Files
	Names []string

	place  string // its absolute path, with slashes and one at its end
	output *guard.Output
}

// Set is the photos of a data set. It lists them when the first is wanted.
type Set struct {
	name  string
	byKey func() (map[string][]*File, error) // each in order of place
}

// NewSet returns a Set that refuses to open the output, if that is one of its photos.
func NewSet(name string, output *guard.Output, list func() ([]Folder, error)) *Set {
	index := func() (map[string][]*File, error) {
		folders, err := list()
		count := 0
		for i := range folders {
			folders[i].place, folders[i].output = placeOf(folders[i].Name), output
			count += len(folders[i].Names)
		}
		slices.SortStableFunc(folders, func(a, b Folder) int { return strings.Compare(a.place, b.place) })
		byKey, all := make(map[string][]*File, count), make([]File, 0, count)
		for i, folder := range folders {
			for _, name := range folder.Names {
				all = append(all, File{Folder: &folders[i], name: name})
				key := Key(name)
				byKey[key] = append(byKey[key], &all[len(all)-1])
			}
		}
		return byKey, err
	}
	return &Set{name, sync.OnceValues(index)}
}

// Named returns the photos that can be meant by a name, wherever they lie. A nil Set has none.
func (s *Set) Named(name string) []*File {
	if s == nil {
		return nil
	}
	byKey, _ := s.byKey() // a Finder gives the error
	return byKey[Key(name)]
}

func placeOf(folder string) string {
	absolute, _ := filepath.Abs(folder) // without a working folder, all are equally far
	return asPlace(filepath.ToSlash(absolute))
}

func asPlace(folder string) string { return strings.TrimSuffix(path.Clean(folder), "/") + "/" }

// below returns the files in and below a place, of some that are in order of place.
func below(place string, files []*File) []*File {
	compare := func(f *File, place string) int { return strings.Compare(f.Folder.place, place) }
	first, _ := slices.BinarySearchFunc(files, place, compare)
	end, _ := slices.BinarySearchFunc(files, place[:len(place)-1]+"0", compare) // the character after the slash
	return files[first:end]
}

// in is below for the place itself.
func in(place string, files []*File) []*File {
	files = below(place, files)
	n := 0
	for n < len(files) && files[n].Folder.place == place {
		n++
	}
	return files[:n]
}
