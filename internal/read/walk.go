package read

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/source"
)

// dataSet is the files in and below a folder or an archive that could matter.
type dataSet struct {
	name  string
	files fs.FS
	// isLoose says that the user named each file, so none is passed over.
	isLoose bool

	members    map[string][]member // by extension, in order
	describers map[string][]string // the names of those that may give class names, by folder
	passed     []string            // paths
}

// member is a file in a data set.
type member struct{ folder, name string }

func (m member) path() string { return path.Join(m.folder, m.name) }

// folder is os.DirFS, but also opens names that are not UTF-8, and the folders above.
type folder string

func (f folder) Open(name string) (fs.File, error)     { return os.Open(f.join(name)) }
func (f folder) Stat(name string) (fs.FileInfo, error) { return os.Stat(f.join(name)) }
func (f folder) join(name string) string               { return filepath.Join(string(f), name) }

// nameOf returns what messages call a file of the set.
func (s *dataSet) nameOf(path string) string {
	if s.isLoose {
		return path
	}
	return filepath.Join(s.name, path)
}

// extension returns a file's in lower case, with any .gz taken off first.
func extension(name string) string { return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) }

// otherData is the extensions of files that hold boxes, but are only read by themselves.
var otherData = []string{".json", ".csv", ".tsv", ".npy", ".zip"}

// matters reports whether the walk keeps a file of this name.
func matters(name string) bool {
	ext := extension(name)
	isLabels := slices.ContainsFunc(setFormats(), func(f *format) bool { return f.set.extension == ext })
	return isLabels || slices.Contains(otherData, ext) || describerOf(name) >= 0
}

// isLitter reports whether a name is one that editors and archivers leave behind.
func isLitter(name string) bool { return name[0] == '.' || strings.EqualFold(name, "__MACOSX") }

func looseFiles(paths []string) *dataSet {
	s := &dataSet{name: paths[0], files: folder(""), isLoose: true, members: map[string][]member{}}
	for _, p := range paths {
		if describerOf(filepath.Base(p)) < 0 {
			m := member{filepath.ToSlash(filepath.Dir(p)), filepath.Base(p)}
			s.members[yoloExtension] = append(s.members[yoloExtension], m)
		}
	}
	return s
}

func walk(name string, files fs.FS) (*dataSet, error) {
	s := &dataSet{name: name, files: files, members: map[string][]member{}, describers: map[string][]string{}}
	info, err := fs.Stat(files, ".")
	if err != nil {
		return nil, source.Unreadable(name, err)
	}
	return s, s.walk(".", []fs.FileInfo{info})
}

// walk lists a folder and those below it. It follows links, which data sets are
// often assembled from, but not back into a folder above.
func (s *dataSet) walk(dir string, above []fs.FileInfo) error {
	entries, err := list(s.files, dir)
	if err != nil {
		return source.Unreadable(s.nameOf(dir), err)
	}
	s.describers[dir] = nil
	for i, entry := range entries {
		m := member{dir, entry.name}
		if isLitter(m.name) {
			continue
		}
		if entry.isRegular {
			s.add(m, len(entries)-i)
			continue
		}
		info, err := fs.Stat(s.files, m.path())
		isAbove := func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }
		switch {
		case errors.Is(err, fs.ErrPermission):
			return source.Unreadable(s.nameOf(m.path()), err)
		case err == nil && info.Mode().IsRegular():
			s.add(m, len(entries)-i)
		case err != nil || !info.IsDir():
			s.passed = append(s.passed, m.path())
		case !slices.ContainsFunc(above, isAbove):
			if err := s.walk(m.path(), append(above, info)); err != nil {
				return err
			}
		}
	}
	return nil
}

// add keeps a file if it matters. Its folder has so many entries left, which are likely of its kind.
func (s *dataSet) add(m member, left int) {
	switch ext := extension(m.name); {
	case describerOf(m.name) >= 0:
		s.describers[m.folder] = append(s.describers[m.folder], m.name)
	case s.members[ext] != nil || matters(m.name):
		s.members[ext] = append(slices.Grow(s.members[ext], left), m)
	}
}

// entry is a name in a folder.
type entry struct {
	name      string
	isRegular bool // for sure
}

// list returns a folder's entries in order of name.
func list(files fs.FS, dir string) ([]entry, error) {
	if entries, ok := listDirectly(files, dir); ok {
		return entries, nil
	}
	found, err := fs.ReadDir(files, dir)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{e.Name(), e.Type().IsRegular()}
	}
	return entries, err
}
