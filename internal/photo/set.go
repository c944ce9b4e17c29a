package photo

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rectsum/rectsum/internal/guard"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/remedy"
)

// Folder is the photos in one.
type Folder struct {
	Name  string // its path, for messages and for telling how near it is
	Split string

	Files fs.FS
	Path  string // in Files
	Names []string
}

// Set is the photos of a data set. It lists them when the first is wanted.
type Set struct {
	name  string
	byKey func() (map[string][]*File, error)
}

// NewSet returns a Set that refuses to open the output, if that is one of its photos.
func NewSet(name string, output *guard.Output, list func() ([]Folder, error)) *Set {
	index := func() (map[string][]*File, error) {
		folders, err := list()
		byKey := map[string][]*File{}
		for i, folder := range folders {
			for _, name := range folder.Names {
				key := Key(name)
				byKey[key] = append(byKey[key], &File{folder: &folders[i], name: name, output: output})
			}
		}
		return byKey, err
	}
	return &Set{name, sync.OnceValues(index)}
}

// Finder finds the photos for the boxes that are written in one folder.
type Finder struct {
	Set    *Set // nil if there are none
	Split  string
	Folder string
	// DropsZeros says that the boxes write 007 as 7, as results do, so their spelling of a number tells nothing.
	DropsZeros bool
}

// These are among the errors of a Finder. Any other is for a photo that cannot be read.
var (
	ErrMissing = errors.New("no photo")
	ErrTied    = errors.New("several photos")
)

// Find returns the only photo that fits the name of an image best.
func (f Finder) Find(name string) (*File, error) {
	best, err := f.candidates(name)
	if err != nil {
		return nil, err
	}
	if len(best) > 1 {
		return nil, tie(name, best, "")
	}
	return best[0], nil
}

// SizeOf returns the size of an image. Several photos may fit its name, if they agree.
func (f Finder) SizeOf(name string) (size image.Point, err error) {
	best, err := f.candidates(name)
	for i, file := range best {
		other, err := file.Size()
		if err != nil {
			return size, fmt.Errorf("its photo gives no size: %v", err) // not wrapped, as the fault is placed at the box
		}
		if i > 0 && other != size {
			return size, tie(name, best, ", and differ in size")
		}
		size = other
	}
	return size, err
}

func tie(name string, files []*File, how string) error {
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	err := fmt.Errorf("%w are named like %s%s: %s", ErrTied, phrase.Quote(name), how, phrase.List(names, 2))
	return remedy.SkipUnadvised.For(remedy.GivePhotos.For(err))
}

// candidates returns the photos of an image's name that are equally likely: those in the boxes'
// split, then those nearest to them, then those whose paths end most like the name.
func (f Finder) candidates(name string) ([]*File, error) {
	switch {
	case name == "":
		return nil, fmt.Errorf("it names no image, so it has %w", ErrMissing)
	case f.Set == nil:
		return nil, remedy.GivePhotos.For(fmt.Errorf("%w is known for %s", ErrMissing, phrase.Quote(name)))
	}
	byKey, err := f.Set.byKey()
	if err != nil {
		return nil, remedy.NeverSkip.For(fmt.Errorf("the photos cannot be listed: %v", err))
	}
	files := byKey[Key(name)]
	if len(files) == 0 {
		return nil, remedy.GivePhotos.For(fmt.Errorf("%s has %w named like %s", f.Set.name, ErrMissing, phrase.Quote(name)))
	}
	files = highest(files, func(file *File) int { return oneIf(f.Split != "" && file.folder.Split == f.Split) })
	files = highest(files, func(file *File) int { return sharedStart(namesIn(f.Folder), namesIn(file.folder.Name)) })
	if f.DropsZeros && Key(name) == name {
		return files, nil
	}
	return highest(files, func(file *File) int { return likeness(name, file.Name()) }), nil
}

// highest returns the files with the highest rank.
func highest(files []*File, rank func(*File) int) (best []*File) {
	if len(files) == 1 {
		return files
	}
	top := -1
	for _, file := range files {
		r := rank(file)
		if r > top {
			best, top = nil, r
		}
		if r == top {
			best = append(best, file)
		}
	}
	return best
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func namesIn(folder string) []string {
	absolute, _ := filepath.Abs(folder) // without a working folder, all are equally far
	return strings.Split(absolute, string(filepath.Separator))
}

func sharedStart(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// likeness counts how much of two paths is spelt the same, from their ends: names, and then the extension.
func likeness(a, b string) int {
	backwards := func(path string) []string {
		names := strings.FieldsFunc(WithoutExtension(path), func(c rune) bool { return c == '/' || c == '\\' })
		slices.Reverse(names)
		return names
	}
	return 2*sharedStart(backwards(a), backwards(b)) + oneIf(filepath.Ext(a) == filepath.Ext(b))
}
