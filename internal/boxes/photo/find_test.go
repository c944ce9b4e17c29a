package photo

import (
	"fmt"
	"image"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// setOf lists some paths. Photos have different bytes, but for those in a folder called copy, and those in large are larger.
func setOf(files fstest.MapFS, paths string, opened fs.FS) *Set {
	return NewSet("set", nil, func() (folders []Folder, err error) {
		for file := range strings.FieldsSeq(paths) {
			folder, name := path.Dir(file), path.Base(file)
			data := asPNG(1, 1)
			if strings.Contains(folder, "large") {
				data = asPNG(2, 1)
			}
			if !strings.Contains(folder, "copy") {
				data = append(data, file...)
			}
			files[file] = &fstest.MapFile{Data: data}
			folders = append(folders, Folder{Name: folder, Split: splits.Of(folder), Files: opened, Path: folder, Names: []string{name}})
		}
		return folders, nil
	})
}

func TestWhichPhotoABoxHas(t *testing.T) {
	written := func(name string) Name { return Name{Written: name} }
	for _, c := range []struct {
		name, photos string
		labels       string // their folder, and then the stems of their files if they have one for each image
		image        Name
		want         string
	}{
		{"folders and extension aside", "x/a.PNG x/b.png", "l", written(`C:\data\a.jpg`), "x/a.PNG"},
		{"other dots are part of the name", "x/a.rf.1.jpg x/a.jpg", "l", written("a.rf.1"), "x/a.rf.1.jpg"},
		{"leading zeros", "x/000007.jpg x/70.jpg", "l", written("7"), "x/000007.jpg"},
		{"only for whole numbers", "x/07a.jpg", "l", written("7a"), `set has no photo for "7a"`},
		{"composition", "x/\u1100\u1161.jpg", "l", written("가"), "x/\u1100\u1161.jpg"},
		{"the mirror of its folder", "s/images/b/a.jpg s/images/c/a.jpg", "s/labels/c a", Name{Own: "a"}, "s/images/c/a.jpg"},
		{"and no other, if that has photos", "s/images/b/a.jpg s/images/c/z.jpg", "s/labels/c a z", Name{Own: "a"}, `set has no photo for "a"`},
		{"a label file's own name first", "JPEGImages/a.jpg JPEGImages/b.jpg", "Annotations a", Name{Own: "a", Written: "b.jpg"}, "JPEGImages/a.jpg"},
		{"and then the one written in it", "JPEGImages/b.jpg", "Annotations a", Name{Own: "a", Written: "b.jpg"}, "JPEGImages/b.jpg"},
		{"an exact stem", "x/a.jpg x/a.jpg.png", "x a.jpg", Name{Own: "a"}, "x/a.jpg"},
		{"the path as written", "x/a.jpg y/a.jpg", ".", written("y/a.jpg"), "y/a.jpg"},
		{"by name, its split first", "x/a.jpg y/val/a.jpg", "x/labels/val", written("a"), "y/val/a.jpg"},
		{"then the nearest", "x/i/val/a.jpg y/i/val/a.jpg", "y/l/val", written("a"), "y/i/val/a.jpg"},
		{"never another split", "x/train/a.jpg", "l/val", written("a"), `set has no photo for "a"`},
		{"then its own spelling", "x/1.jpg x/01.jpg", "l", written("1"), "x/1.jpg"},
		{"a result's number has no spelling", "x/1.jpg x/01.jpg", "l", Name{Written: "1", LacksZeros: true}, `several photos are named like "1": x/1.jpg, x/01.jpg`},
		{"a tie", "x/a.jpg x/a.png", "l", written("a"), `several photos are named like "a": x/a.jpg, x/a.png`},
		{"copies are no tie", "copy1/a.jpg copy2/a.jpg", "l", written("a"), "copy1/a.jpg"},
		{"nor is a HEIC beside its JPEG", "x/a.heic x/a.jpg", "l", written("a"), "x/a.jpg"},
		{"no name", "x/a.jpg", "l", Name{}, "it names no image, so it has no photo"},
	} {
		t.Run(c.name, func(t *testing.T) {
			files, labels := fstest.MapFS{}, strings.Fields(c.labels)
			finder := setOf(files, c.photos, files).Finder(labels[0], splits.Of(labels[0]), slices.Values(labels[1:]))
			file, err := finder.Find(c.image)
			got := fmt.Sprint(err)
			if err == nil {
				got = file.Name()
			}
			if filepath.ToSlash(got) != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

type countingFS struct {
	files  fs.FS
	opened map[string]int
}

func (c countingFS) Open(name string) (fs.File, error) {
	c.opened[name]++
	return c.files.Open(name)
}

func TestSizesOpenOnlyThePhotosThatAreNamedOnceEach(t *testing.T) {
	files := fstest.MapFS{}
	counted := countingFS{files, map[string]int{}}
	finder := setOf(files, "x/a.png y/a.png x/b.png large/b.png x/unnamed.png", counted).Finder("labels", "", nil)
	if len(files) > 0 {
		t.Error("the photos were listed before one was wanted")
	}
	for range 3 {
		if size, err := finder.SizeOf(Name{Written: "a"}); err != nil || size != image.Pt(3, 2) {
			t.Errorf("a tie between equal sizes gave %v, %v", size, err)
		}
		if _, err := finder.SizeOf(Name{Written: "b"}); !strings.Contains(fmt.Sprint(err), "differ in size") {
			t.Errorf("a tie between sizes gave %v", err)
		}
	}
	if got := fmt.Sprint(counted.opened); got != "map[large/b.png:1 x/a.png:1 x/b.png:1 y/a.png:1]" {
		t.Errorf("opened %s", got)
	}
}
