// A box's photo is where its labels say:
//
//	labels/val/a.txt       labels/val/a.jpg, or images/val/a.jpg
//	Annotations/a.xml      Annotations/a.jpg, or JPEGImages/a.jpg
//	"b/a.jpg" in x.csv     b/a.jpg, from the table's folder or from the top of the photos
//
// Labels that do not lie so take the nearest photo of their name, but never one of another split.

package photo

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
)

// Name is what labels call an image.
type Name struct {
	Own     string // the stem of its label file, if it has one to itself
	Written string // in the labels, perhaps with folders
	// LacksZeros says that 007 is written as 7, as in results, so the spelling of a number tells nothing.
	LacksZeros bool
}

// Finder finds the photos for the boxes that are written in one folder. A nil Finder has none.
type Finder struct {
	set   *Set
	split string

	place, top func() string   // of the labels, and of the photos
	homes      func() []string // the places that hold the photos of its label files, if any do
}

// Finder returns one for a folder. If that has a label file for each image, stems yields theirs.
func (s *Set) Finder(folder, split string, stems iter.Seq[string]) *Finder {
	if s == nil {
		return nil
	}
	f := &Finder{set: s, split: split}
	f.place = sync.OnceValue(func() string { return placeOf(folder) })
	f.top = sync.OnceValue(func() string { return placeOf(s.name) })
	f.homes = sync.OnceValue(func() []string {
		isElsewhere := func(place string) bool { return stems == nil || !s.hasAnyIn(place, stems) }
		return slices.DeleteFunc(mirrorsOf(f.place()), isElsewhere)
	})
	return f
}

func (s *Set) hasAnyIn(place string, stems iter.Seq[string]) bool {
	for stem := range stems {
		if len(in(place, s.Named(stem))) > 0 {
			return true
		}
	}
	return false
}

// mirrorsOf returns the place of some labels, and those that have a word for photos in place of the last for labels.
func mirrorsOf(place string) []string {
	names, mirrors := strings.Split(place, "/"), []string{place}
	for i, name := range slices.Backward(names) {
		if !strings.EqualFold(name, "labels") && !strings.EqualFold(name, "annotations") {
			continue
		}
		for _, names[i] = range []string{"images", "JPEGImages", "Images"} {
			mirrors = append(mirrors, strings.Join(names, "/"))
		}
		break
	}
	return mirrors
}

// These are among the errors of a Finder. Any other is for a photo that cannot be read.
var (
	ErrMissing = errors.New("no photo")
	ErrTied    = errors.New("several photos")
)

// Find returns the photo of an image. Several may fit its name, if they have the same bytes.
func (f *Finder) Find(name Name) (*File, error) {
	best, err := f.candidates(name)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(best[1:], func(other *File) bool { return !other.isCopyOf(best[0]) }) {
		return nil, tie(name, best, "")
	}
	return best[0], nil
}

// SizeOf returns the size of an image. Several photos may fit its name, if they agree.
func (f *Finder) SizeOf(name Name) (size image.Point, err error) {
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

func (n Name) String() string { return cmp.Or(n.Own, n.Written) }

func tie(name Name, files []*File, how string) error {
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	err := fmt.Errorf("%w are named like %s%s: %s", ErrTied, phrase.Quote(name.String()), how, phrase.List(names, 2))
	return remedy.SkipUnadvised.For(remedy.GivePhotos.For(err))
}

// candidates returns the photos of an image that are equally likely.
func (f *Finder) candidates(name Name) ([]*File, error) {
	switch {
	case name.String() == "":
		return nil, fmt.Errorf("it names no image, so it has %w", ErrMissing)
	case f == nil:
		return nil, remedy.GivePhotos.For(fmt.Errorf("%w is known for %s", ErrMissing, phrase.Quote(name.String())))
	}
	if _, err := f.set.byKey(); err != nil {
		return nil, remedy.NeverSkip.For(fmt.Errorf("the photos cannot be listed: %v", err))
	}
	for _, written := range []string{name.Own, strings.ReplaceAll(name.Written, `\`, "/")} {
		files := f.locate(written)
		switch {
		case len(files) == 0:
		case name.LacksZeros && Key(written) == written:
			return readable(files), nil
		default:
			return Likest(written, readable(files), (*File).Name), nil
		}
	}
	err := fmt.Errorf("%s has %w for %s", f.set.name, ErrMissing, phrase.Quote(name.String()))
	return nil, remedy.GivePhotos.For(err)
}

func (f *Finder) locate(written string) (files []*File) {
	all := f.set.Named(written)
	if len(all) == 0 {
		return nil
	}
	if homes := f.homes(); len(homes) > 0 {
		for i := 0; i < len(homes) && len(files) == 0; i++ {
			files = in(homes[i], all)
		}
		return files
	}
	if folder := path.Dir(written); folder != "." {
		for _, from := range []string{f.place(), f.top(), ""} {
			if files = in(asPlace(from+folder), all); len(files) > 0 {
				return files
			}
		}
		if all = Likest(written, all, (*File).Name); len(all) == 1 && f.mayTake(all[0]) {
			return all
		}
	}
	return f.nearest(all)
}

func (f *Finder) mayTake(file *File) bool {
	return f.split == "" || file.Folder.Split == "" || file.Folder.Split == f.split
}

// nearest climbs from the labels until a folder has some of the files below it. Those of the split come before those of none.
func (f *Finder) nearest(all []*File) (unsplit []*File) {
	for place := f.place(); ; place = asPlace(path.Dir(place[:len(place)-1])) {
		files := all
		isTop := strings.Count(place, "/") == 1
		if !isTop {
			files = below(place, all)
		}
		if own := those(files, func(file *File) bool { return f.split == "" || file.Folder.Split == f.split }); len(own) > 0 {
			return own
		}
		if len(unsplit) == 0 {
			unsplit = those(files, f.mayTake)
		}
		if isTop {
			return unsplit
		}
	}
}

// readable leaves out a HEIC photo beside the JPEG that was made of it.
func readable(files []*File) []*File {
	if others := those(files, func(file *File) bool { return !isUnread(file.name) }); len(others) > 0 {
		return others
	}
	return files
}

func those(files []*File, is func(*File) bool) []*File {
	isOther := func(file *File) bool { return !is(file) }
	if !slices.ContainsFunc(files, isOther) {
		return files
	}
	return slices.DeleteFunc(slices.Clone(files), isOther)
}
