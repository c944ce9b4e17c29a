package join

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// lookup is one way to find the images of predictions in the truth.
type lookup struct {
	isByID  bool
	split   string  // that it keeps to, or ""
	inTruth []int32 // for each image of the predictions, or notFound
	found   int
}

func (l *lookup) findsAll() bool { return l.found == len(l.inTruth) }

// covers reports whether it finds all that another does, and the same.
func (l *lookup) covers(other *lookup) bool {
	return slices.EqualFunc(l.inTruth, other.inTruth, func(own, others int32) bool { return others == notFound || own == others })
}

// catalogue is the images of the truth, by what predictions can call them.
type catalogue struct {
	truth                 *Set
	byID, byName, byAlias map[string][]int32
	photoParts            map[*photo.Folder]*boxes.Part
	wants                 func(split string) bool
}

func newCatalogue(truth *Set, wants func(split string) bool) *catalogue {
	c := &catalogue{truth, map[string][]int32{}, make(map[string][]int32, len(truth.images)), map[string][]int32{}, map[*photo.Folder]*boxes.Part{}, wants}
	list := func(index map[string][]int32, key string, i int) {
		if key != "" {
			index[key] = append(index[key], int32(i))
		}
	}
	for i, image := range truth.images {
		list(c.byID, image.id, i)
		list(c.byName, photo.Key(image.name.String()), i)
		if image.name.Own != "" {
			list(c.byAlias, photo.Key(image.name.Written), i) // VOC's <filename>
		}
	}
	return c
}

// named returns the images that a name can mean. A photo with no labels is one, with nothing in it.
func (c *catalogue) named(name string) []int32 {
	key, truth := photo.Key(name), c.truth
	if len(c.byName[key]) == 0 && len(c.byAlias[key]) > 0 {
		return c.byAlias[key]
	}
	listsAllImages := len(c.byID) > 0 || !truth.images[0].isNormalised
	if listsAllImages && (len(c.byName[key]) > 0 || len(c.byID[name]) > 0) {
		return c.byName[key]
	}
	for _, file := range truth.Photos.Named(name) {
		split := file.Folder.Split
		isOfIt := func(i int32) bool {
			return split == "" || truth.images[i].part.Split == split || truth.images[i].part.Split == ""
		}
		if !slices.ContainsFunc(c.byName[key], isOfIt) && (split == "" || c.wants(split)) {
			c.byName[key] = append(c.byName[key], int32(len(truth.images)))
			truth.images = append(truth.images, &image{name: photo.Name{Own: file.Stem()}, part: c.partOf(file.Folder)})
		}
	}
	return c.byName[key]
}

func (c *catalogue) partOf(folder *photo.Folder) *boxes.Part {
	if c.photoParts[folder] == nil {
		finder := c.truth.Photos.Finder(folder.Name, folder.Split, nil)
		c.photoParts[folder] = &boxes.Part{Split: folder.Split, Photos: finder, Classes: c.truth.images[0].part.Classes}
	}
	return c.photoParts[folder]
}

// only returns the one of some images that is in a split, or in any for "". Of several it takes one that is spelt like the name.
func (c *catalogue) only(images []int32, split, name string) int32 {
	isElsewhere := func(i int32) bool { return split != "" && c.truth.images[i].part.Split != split }
	if slices.ContainsFunc(images, isElsewhere) {
		images = slices.DeleteFunc(slices.Clone(images), isElsewhere)
	}
	if hasLostZeros := boxes.IsID(name); !hasLostZeros && name != "" {
		images = photo.Likest(name, images, func(i int32) string { return c.truth.images[i].name.String() })
	}
	if len(images) != 1 {
		return notFound
	}
	return images[0]
}

// find returns the image of one of the predictions' own. Its file name comes first, if that settles it.
func (c *catalogue) find(own *image, namesakes []int32, l *lookup) int32 {
	name := own.name.String()
	if hasFileName := name != own.id; hasFileName || !l.isByID {
		if found := c.only(namesakes, l.split, name); found != notFound || !l.isByID {
			return found
		}
	}
	return c.only(c.byID[own.id], l.split, "")
}

// lookups returns the different ways that find any image, with those by id first.
func (c *catalogue) lookups(predictions *Set) (all []*lookup) {
	namesakes := make([][]int32, len(predictions.images))
	for i, own := range predictions.images {
		namesakes[i] = c.named(own.name.String())
		if len(namesakes[i]) == 0 && own.name.Own != "" {
			namesakes[i] = c.named(own.name.Written)
		}
	}
	for _, isByID := range []bool{true, false} {
		for _, split := range append([]string{""}, splits.All[:]...) {
			if isByID && (len(c.byID) == 0 || !predictions.AreResults) {
				break
			}
			l := &lookup{isByID: isByID, split: split, inTruth: make([]int32, len(namesakes))}
			for i := range namesakes {
				if l.inTruth[i] = c.find(predictions.images[i], namesakes[i], l); l.inTruth[i] != notFound {
					l.found++
				}
			}
			if l.found > 0 && !slices.ContainsFunc(all, func(other *lookup) bool { return other.covers(l) }) {
				all = append(slices.DeleteFunc(all, l.covers), l)
			}
		}
	}
	return all
}

// measure finds the size in pixels of some images of the truth, reading the heads of photos on all threads.
func (s *Set) measure(images []int32, threads int) {
	var unknown []*image
	for _, i := range images {
		if i == notFound || s.images[i].isMeasured {
			continue
		}
		image := s.images[i]
		image.isMeasured = true
		if image.size.isKnown() && !image.isNormalised {
			image.pixels = image.size
		} else {
			unknown = append(unknown, image)
		}
	}
	parallel.Ranges(threads, len(unknown), func(first, end int) {
		for _, image := range unknown[first:end] {
			pixels, err := image.part.Photos.SizeOf(image.name)
			if image.noPixels = err; err == nil {
				image.pixels = size{int64(pixels.X) * boxes.Unit, int64(pixels.Y) * boxes.Unit}
			}
		}
	})
}
