package archive

import (
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
)

// members is the files of an archive, in order of their clean names. The library's own
// fs.FS would index them again, which for small labels is a tenth of the time and memory.
type members []member

// member is a file, and its own entry in a listing. Its name lies here, so that sorting need not visit the rest.
type member struct {
	path string
	file *zip.File
	kind fs.FileMode
}

func (m *member) Name() string               { return m.path[1+strings.LastIndexByte(m.path, '/'):] }
func (m *member) IsDir() bool                { return false }
func (m *member) Type() fs.FileMode          { return m.kind }
func (m *member) Info() (fs.FileInfo, error) { return m.file.FileInfo(), nil }

func (m members) search(path string) (index int, found bool) {
	return slices.BinarySearchFunc(m, path, func(m member, path string) int { return strings.Compare(m.path, path) })
}

// below returns the files in and below a folder, and what their names start with.
func (m members) below(dir string) (files members, prefix string) {
	if dir == "." {
		return m, ""
	}
	first, _ := m.search(dir + "/")
	end, _ := m.search(dir + "0") // the character after the slash
	return m[first:end], dir + "/"
}

func folderInfo(name string) fs.FileInfo { return (&zip.FileHeader{Name: name + "/"}).FileInfo() }

func (m members) ReadDir(dir string) ([]fs.DirEntry, error) {
	files, prefix := m.below(dir)
	var entries []fs.DirEntry
	anyFolder := false
	for len(files) > 0 {
		name, _, isDeeper := strings.Cut(files[0].path[len(prefix):], "/")
		if !isDeeper {
			entries = append(slices.Grow(entries, len(files)), &files[0]) // the rest are likely beside it
			files = files[1:]
			continue
		}
		inner, _ := files.below(prefix + name)
		entries = append(entries, fs.FileInfoToDirEntry(folderInfo(name)))
		files = files[len(inner):]
		anyFolder = true
	}
	if anyFolder { // whose slash has sorted it after a.txt
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return entries, nil
}

// Stat prefers a folder to a file of the same name, which an archive can hold both of.
func (m members) Stat(name string) (fs.FileInfo, error) {
	if files, _ := m.below(name); len(files) > 0 || name == "." {
		return folderInfo(name), nil
	}
	i, found := m.search(name)
	if !found {
		return nil, fs.ErrNotExist
	}
	return m[i].Info()
}

// Open opens a file, but no folder.
func (m members) Open(name string) (fs.File, error) {
	i, found := m.search(name)
	if !found {
		return nil, fs.ErrNotExist
	}
	if err := checkPacking(m[i].file); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	content, err := m[i].file.Open()
	if err != nil {
		return nil, err
	}
	return openMember{content, m[i].file}, nil
}

type openMember struct {
	io.ReadCloser
	file *zip.File
}

func (m openMember) Stat() (fs.FileInfo, error) { return m.file.FileInfo(), nil }

// IsDeflated is source.Member's.
func (m openMember) IsDeflated() bool { return m.file.Method == zip.Deflate }
