package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/source"
)

// walker lists each folder once. Data sets are often assembled from links, so it follows
// them, but only after all else: a folder that is reached twice then keeps its own name.
type walker struct {
	tree   *Tree
	keeps  func(name string) bool
	listed map[string]string // the path of each folder, by where it really is
	links  []visit           // to folders, and not yet followed
	filled map[string]bool   // the folders with a kept file in or below them
}

// visit is a folder to list.
type visit struct {
	path     string
	realPath string
	above    []fs.FileInfo // the links on the way to it
}

// Walk lists the files in and below the top of some files, whose names it is to keep.
func (r *Run) Walk(name string, files fs.FS, keeps func(name string) bool) (*Tree, error) {
	tree := &Tree{Name: name, Run: cmp.Or(r, new(Run)), files: files, isWalked: true}
	w := walker{tree: tree, keeps: keeps, listed: map[string]string{}, filled: map[string]bool{}}
	w.links = []visit{{path: ".", realPath: realPath(files, ".")}}
	for i := 0; i < len(w.links); i++ {
		if err := w.walk(w.links[i]); err != nil {
			return nil, err
		}
	}
	tree.Repeats = slices.DeleteFunc(tree.Repeats, func(r Repeat) bool { return !w.filled[r.Listed] })
	return tree, nil
}

func (w *walker) walk(v visit) error {
	if first, isListed := w.listed[v.realPath]; isListed {
		w.tree.Repeats = append(w.tree.Repeats, Repeat{Link: v.path, Listed: first})
		return nil
	}
	w.listed[v.realPath] = v.path
	w.tree.findOutput(v.path, v.realPath)
	entries, err := list(w.tree.files, v.path)
	if err != nil {
		return source.Unreadable(w.tree.NameOf(v.path), err)
	}
	var names []string
	var inner []visit
	for i, e := range entries {
		if isLitter(e.name) {
			continue
		}
		if e.isFolder {
			inner = append(inner, visit{path.Join(v.path, e.name), filepath.Join(v.realPath, e.name), v.above})
			continue
		}
		if !e.isFile {
			e.isFile, err = w.follow(v, e.name)
		}
		if err != nil {
			return err
		}
		if e.isFile && w.keeps(e.name) {
			names = append(slices.Grow(names, len(entries)-i), e.name) // the rest are likely of its kind
		}
	}
	w.add(Folder{v.path, names})
	for _, folder := range inner {
		if err := w.walk(folder); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) add(folder Folder) {
	if len(folder.Names) == 0 {
		return
	}
	w.tree.Folders = append(w.tree.Folders, folder)
	for at := folder.Path; !w.filled[at]; at = path.Dir(at) {
		w.filled[at] = true
	}
}

// follow looks at an entry that may be a link, and puts off a folder until later.
func (w *walker) follow(from visit, name string) (isFile bool, err error) {
	link := path.Join(from.path, name)
	info, err := fs.Stat(w.tree.files, link)
	// Windows does not tell where a junction really leads, so a loop of them is caught here.
	isLoop := slices.ContainsFunc(from.above, func(above fs.FileInfo) bool { return os.SameFile(above, info) })
	switch {
	case errors.Is(err, fs.ErrPermission):
		return false, source.Unreadable(w.tree.NameOf(link), err)
	case err == nil && info.Mode().IsRegular():
		w.tree.findOutputBehind(File{from.path, name}, info)
		return true, nil
	case err != nil || !info.IsDir():
		w.tree.Dangling = append(w.tree.Dangling, link)
	case !isLoop:
		w.links = append(w.links, visit{link, realPath(w.tree.files, link), append(slices.Clip(from.above), info)})
	}
	return false, nil
}

func realPath(files fs.FS, folder string) string {
	if disk, isDisk := files.(Disk); isDisk {
		return guard.RealPath(disk.join(folder))
	}
	return folder
}

// isLitter reports whether a name is one that editors and archivers leave behind.
func isLitter(name string) bool { return name[0] == '.' || strings.EqualFold(name, "__MACOSX") }

// entry is a name in a folder. It is neither a file nor a folder if it is a link, or the listing does not say.
type entry struct {
	name             string
	isFile, isFolder bool
}

// list returns a folder's entries in order of name.
func list(files fs.FS, folder string) ([]entry, error) {
	if entries, ok := listDirectly(files, folder); ok {
		return entries, nil
	}
	found, err := fs.ReadDir(files, folder)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{e.Name(), e.Type().IsRegular(), e.IsDir()}
	}
	return entries, err
}
