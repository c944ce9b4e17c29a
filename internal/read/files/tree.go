// Package files lists a folder or an archive, and opens its files. It knows no format.
package files

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/source"
)

// Tree is the files of one input. Its paths have slashes, and start from its top.
type Tree struct {
	Name    string
	Folders []Folder // each before those below it

	Dangling []string // links that lead nowhere, and whatever else is neither a file nor a folder
	Repeats  []Repeat
	Outputs  []File // the names that the run's output has in it, or will have
	Run      *Run

	files    fs.FS
	isWalked bool
}

// Folder is some of the files in one folder, in order.
type Folder struct {
	Path  string
	Names []string
}

// File is one of them.
type File struct{ Folder, Name string }

func (f File) Path() string { return path.Join(f.Folder, f.Name) }

// Repeat is a link to a folder that is listed under another path.
type Repeat struct{ Link, Listed string }

// Disk is os.DirFS, but also opens names that are not UTF-8, and the folders above.
type Disk string

func (d Disk) Open(name string) (fs.File, error)     { return os.Open(d.join(name)) }
func (d Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.join(name)) }
func (d Disk) join(name string) string               { return filepath.Join(string(d), name) }

// Loose returns a tree with no listing, for files that are known by their paths on the disk.
func (r *Run) Loose(name string) *Tree {
	return &Tree{Name: name, Run: cmp.Or(r, new(Run)), files: Disk("")}
}

// FileAt returns the file of a Loose tree that has this path on the disk.
func FileAt(path string) File { return File{filepath.ToSlash(filepath.Dir(path)), filepath.Base(path)} }

// NameOf returns what messages call a file or a folder.
func (t *Tree) NameOf(path string) string {
	if !t.isWalked {
		return filepath.FromSlash(path)
	}
	return filepath.Join(t.Name, path)
}

// Holds reports whether a folder is within what was walked.
func (t *Tree) Holds(folder string) bool {
	return t.isWalked && folder != ".." && !strings.HasPrefix(folder, "../")
}

// IsOnDisk is false for an archive.
func (t *Tree) IsOnDisk() bool {
	_, isDisk := t.files.(Disk)
	return isDisk
}

// List returns the files of a folder that was not walked. It need not be there, or ours to read.
func (t *Tree) List(folder string) (names []string) {
	entries, _ := list(t.files, folder)
	for _, e := range entries {
		if isLitter(e.name) || e.isFolder {
			continue
		}
		if e.isFile || t.leadsToFile(File{folder, e.name}) {
			names = append(names, e.name)
		}
	}
	return names
}

// leadsToFile is false for a pipe, which would wait for ever if it were opened.
func (t *Tree) leadsToFile(link File) bool {
	info, err := fs.Stat(t.files, link.Path())
	return err == nil && info.Mode().IsRegular()
}

// IsPipe tells one among the Dangling from a link.
func (t *Tree) IsPipe(path string) bool {
	info, err := fs.Stat(t.files, path)
	return err == nil && info.Mode()&fs.ModeSymlink == 0
}

// ListLabels is List for a folder on the disk whose files may be read as labels. It also has the links that lead nowhere.
func (t *Tree) ListLabels(folder string) (names []string) {
	if t.Run.Output != nil {
		t.findOutput(folder, guard.RealPath(folder))
	}
	entries, _ := list(t.files, folder)
	for _, e := range entries {
		if isLitter(e.name) || e.isFolder {
			continue
		}
		if link := (File{folder, e.name}); !e.isFile {
			target, err := fs.Stat(t.files, link.Path())
			t.findOutputBehind(link, target)
			e.isFile = err != nil || target.Mode().IsRegular() // opening a broken link will give the error
		}
		if e.isFile {
			names = append(names, e.name)
		}
	}
	return names
}

// Adopt makes the links of a tree, which was walked at this path, those of a Loose one.
func (t *Tree) Adopt(at string, walked *Tree) {
	for _, link := range walked.Dangling {
		t.Dangling = append(t.Dangling, path.Join(at, link))
	}
	for _, f := range walked.Outputs {
		t.Outputs = append(t.Outputs, File{path.Join(at, f.Folder), f.Name})
	}
	for _, r := range walked.Repeats {
		t.Repeats = append(t.Repeats, Repeat{Link: path.Join(at, r.Link), Listed: path.Join(at, r.Listed)})
	}
}

// Open calls use with a file as an input.
func (t *Tree) Open(f File, config source.Config, use func(*source.Input) error) error {
	name := t.NameOf(f.Path())
	file, err := t.files.Open(f.Path())
	if err != nil {
		return source.Unreadable(name, err)
	}
	defer file.Close()
	in, err := source.OfFile(name, file, config)
	if err != nil {
		return err
	}
	return use(in)
}

// Consult is Open for a file that tells of labels, such as a list, which no output may replace.
func (t *Tree) Consult(f File, use func(*source.Input) error) error {
	if t.Run.Output != nil {
		info, _ := fs.Stat(t.files, f.Path()) // opening it will give the error
		if err := t.Run.Output.Check(t.NameOf(f.Path()), info); err != nil {
			return err
		}
	}
	return t.Open(f, source.Config{}, use)
}

// maxListBytes is the limit on a list of images.
const maxListBytes = 256 << 20

// ReadList returns the whole text of a list of images.
func (t *Tree) ReadList(f File) (text []byte, err error) {
	err = t.Consult(f, func(in *source.Input) error {
		text, err = in.Peek(maxListBytes + 1)
		if len(text) > maxListBytes {
			text, err = nil, in.Errorf("this list of images is longer than the limit of 256 MiB")
		}
		return err
	})
	return text, err
}

// Size returns the bytes of a file as it is stored, or 0 if that cannot be told.
func (t *Tree) Size(f File) int64 {
	info, err := fs.Stat(t.files, f.Path())
	if err != nil {
		return 0
	}
	return info.Size()
}

// Packed is files that can unpack to far more than they take, as an archive's can.
type Packed interface {
	// CheckSizes returns an error if a file with a wanted name, or all of them, are too large.
	CheckSizes(isWanted func(name string) bool, maxBytes uint64) error
	// NewUnpacker returns a function, for one thread, that reads a whole file into buffer.
	// It gives up on any trouble, and on a file that does not fit.
	NewUnpacker() func(folder, name string, buffer []byte) (text []byte, ok bool)
}

// CheckSizes is Packed's, and passes any other files.
func (t *Tree) CheckSizes(isWanted func(name string) bool, maxBytes uint64) error {
	packed, isPacked := t.files.(Packed)
	if !isPacked {
		return nil
	}
	return source.Locate(packed.CheckSizes(isWanted, maxBytes), t.Name, source.Start)
}

// Extension returns a file's in lower case, with any .gz taken off first.
func Extension(name string) string { return strings.ToLower(path.Ext(withoutGzip(name))) }

// Stem returns a file's name without its Extension.
func Stem(name string) string {
	name = withoutGzip(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

func withoutGzip(name string) string {
	end := max(0, len(name)-len(".gz"))
	if strings.EqualFold(name[end:], ".gz") {
		return name[:end]
	}
	return name
}

// StemOf returns that of an input, or "" for standard input.
func StemOf(in *source.Input) string {
	if in.Name == source.Name("-") {
		return ""
	}
	return Stem(filepath.Base(in.Name))
}
