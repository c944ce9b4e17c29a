package archive

import (
	"archive/zip"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// members is the files of an archive, in order of their clean names. The library's own
// fs.FS would index them again, which for small labels is a tenth of the time and memory.
type members []*zip.File

func (m members) search(name string) (index int, found bool) {
	return slices.BinarySearchFunc(m, name, func(f *zip.File, name string) int { return strings.Compare(f.Name, name) })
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
	for len(files) > 0 {
		info, taken := files[0].FileInfo(), 1
		if name, _, isDeeper := strings.Cut(files[0].Name[len(prefix):], "/"); isDeeper {
			inner, _ := files.below(prefix + name)
			info, taken = folderInfo(name), len(inner)
		}
		entries = append(entries, fs.FileInfoToDirEntry(info))
		files = files[taken:]
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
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
	return m[i].FileInfo(), nil
}

// Open opens a file, but no folder.
func (m members) Open(name string) (fs.File, error) {
	i, found := m.search(name)
	if !found {
		return nil, fs.ErrNotExist
	}
	if err := checkPacking(m[i]); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	content, err := m[i].Open()
	if err != nil {
		return nil, err
	}
	return openMember{content, m[i]}, nil
}

type openMember struct {
	io.ReadCloser
	file *zip.File
}

func (m openMember) Stat() (fs.FileInfo, error) { return m.file.FileInfo(), nil }
