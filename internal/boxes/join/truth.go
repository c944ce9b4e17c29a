package join

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// Truth is a Set that predictions can be joined to. It knows its images by all that predictions may call them.
type Truth struct {
	set        *Set // a copy, whose images go on with the photos that have no labels
	options    Options
	vocabulary *vocabulary

	boxesOf  [][]int32 // for each image
	measures []measure // for each image

	byID, byName, byAlias map[string][]int32
	isLabelFolder         map[string]bool // by the innermost name
	photoParts            map[*photo.Folder]*boxes.Part
}

// measure is the size of an image in pixels, from its labels or else from its photo, once it is needed.
type measure struct {
	pixels size
	fault  error
	isDone bool
}

// NewTruth takes a Set that names its images.
func NewTruth(held *Set, o Options) *Truth {
	s := new(*held)
	s.images = slices.Clip(s.images)
	t := &Truth{
		set: s, options: o, measures: make([]measure, len(s.images)),
		byID: map[string][]int32{}, byName: make(map[string][]int32, len(s.images)), byAlias: map[string][]int32{},
		isLabelFolder: map[string]bool{}, photoParts: map[*photo.Folder]*boxes.Part{},
	}
	t.vocabulary, s.labels = newVocabulary(held, o.Names)
	t.boxesOf = s.groupBoxes(len(s.images), func(image int32) int32 { return image })
	list := func(index map[string][]int32, key string, i int) {
		if key != "" {
			index[key] = append(index[key], int32(i))
		}
	}
	for i := range s.images {
		image := &s.images[i]
		list(t.byID, image.id, i)
		list(t.byName, photo.Key(image.name.String()), i)
		if image.name.Own != "" {
			list(t.byAlias, photo.Key(image.name.Written), i) // VOC's <filename>
		}
	}
	for _, part := range s.parts {
		t.isLabelFolder[innermost(foldersIn(part.Folder))] = true
	}
	return t
}

func (t *Truth) image(i int32) *image { return &t.set.images[i] }
func (t *Truth) isCOCO() bool         { return len(t.byID) > 0 }

// named returns the images that a name can mean. A photo with no labels is an image with nothing in it.
func (t *Truth) named(name string) []int32 {
	key := photo.Key(name)
	if len(t.byName[key]) == 0 && len(t.byAlias[key]) > 0 {
		return t.byAlias[key]
	}
	mayLackEmptyImages := t.image(0).isNormalised
	if !mayLackEmptyImages && (len(t.byName[key]) > 0 || len(t.byID[name]) > 0) {
		return t.byName[key]
	}
	for _, photos := range t.set.Photos {
		for _, file := range photos.Named(name) {
			if !slices.ContainsFunc(t.byName[key], func(i int32) bool { return t.mayBeOn(file, t.image(i)) }) {
				t.byName[key] = append(t.byName[key], t.addEmptyImage(photos, file))
			}
		}
	}
	return t.byName[key]
}

// mayBeOn reports whether an image may be a photo that has its name.
func (t *Truth) mayBeOn(file *photo.File, image *image) bool {
	split, folder := file.Folder.Split, innermost(foldersIn(file.Folder.Name))
	isOfOtherSplit := split != "" && image.part.Split != "" && image.part.Split != split
	isOfOtherFolder := folder != "" && t.isLabelFolder[folder] && image.name.Own != "" && innermost(image.folders()) != folder
	return !isOfOtherSplit && !isOfOtherFolder
}

func (t *Truth) addEmptyImage(photos *photo.Set, file *photo.File) (index int32) {
	folder := file.Folder
	if t.photoParts[folder] == nil {
		finder := photos.Finder(folder.Name, folder.Split, nil)
		t.photoParts[folder] = &boxes.Part{Folder: folder.Name, Split: folder.Split, Photos: finder, Classes: t.image(0).part.Classes}
	}
	isUnwanted := folder.Split != "" && !t.options.wants(folder.Split)
	t.set.images = append(t.set.images, image{name: photo.Name{Own: file.Stem()}, part: t.photoParts[folder], isUnwanted: isUnwanted})
	t.boxesOf, t.measures = append(t.boxesOf, nil), append(t.measures, measure{})
	return int32(len(t.set.images) - 1)
}

// measure finds the size in pixels of some images, reading the heads of photos on all threads.
func (t *Truth) measure(images []int32) {
	var unknown []int32
	for _, i := range images {
		if i == notFound || t.measures[i].isDone {
			continue
		}
		t.measures[i].isDone = true
		if image := t.image(i); image.size.isKnown() && !image.isNormalised {
			t.measures[i].pixels = image.size
		} else {
			unknown = append(unknown, i)
		}
	}
	parallel.Ranges(t.options.Threads, len(unknown), func(first, end int) {
		for _, i := range unknown[first:end] {
			pixels, err := t.image(i).part.Photos.SizeOf(t.image(i).name)
			t.measures[i].fault = err
			if err == nil {
				t.measures[i].pixels = size{int64(pixels.X) * boxes.Unit, int64(pixels.Y) * boxes.Unit}
			}
		}
	})
}
