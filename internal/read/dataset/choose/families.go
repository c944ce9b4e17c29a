// video1 and video2 have frames of the same names, and so have labels_v1 and labels_v2. Their
// paths cannot tell the two cases apart, but their photos can: videos differ, and versions do not.

package choose

import (
	"cmp"
	"regexp"
	"slices"
)

// photosToCompare is how many images of each part are looked at.
const photosToCompare = 3

// families numbers the parts. Parts have one number if their paths differ only in digits, and each has photos of its own.
func families(parts []*Part) map[*Part]int {
	digits := regexp.MustCompile("[0-9]+")
	familyOf, byPattern := map[*Part]int{}, map[string][]*Part{}
	for i, p := range parts {
		pattern := digits.ReplaceAllString(p.Path, "0")
		familyOf[p], byPattern[pattern] = i, append(byPattern[pattern], p)
	}
	for _, siblings := range byPattern {
		if len(siblings) == 1 {
			continue
		}
		members := withOwnPhotos(siblings)
		for _, p := range members {
			familyOf[p] = familyOf[members[0]]
		}
	}
	return familyOf
}

// withOwnPhotos returns the siblings most of whose sampled photos no other sibling has under the same name.
func withOwnPhotos(siblings []*Part) []*Part {
	isSampled := sampleNames(siblings)
	type photo struct{ name, bytes uint64 }
	photosOf, times := map[*Part][]photo{}, map[photo]int{}
	for _, p := range siblings {
		for _, image := range p.Images {
			if !isSampled[image.Name] {
				continue
			}
			own := photo{name: image.Name}
			if p.PhotoOf != nil {
				own.bytes = p.PhotoOf(image.Written)
			}
			photosOf[p] = append(photosOf[p], own)
			times[own]++
		}
	}
	return filter(siblings, func(p *Part) bool {
		unique := slices.DeleteFunc(slices.Clone(photosOf[p]), func(own photo) bool { return own.bytes == 0 || times[own] > 1 })
		return 2*len(unique) > len(photosOf[p])
	})
}

// sampleNames takes from each sibling its first names that another sibling has too. They come in the
// order of their text, so that siblings mostly take the same names, and every run takes the same.
func sampleNames(siblings []*Part) map[uint64]bool {
	byName, isSampled := holdersBy(Image.name, siblings), map[uint64]bool{}
	for _, p := range siblings {
		var shared []Image
		for _, image := range p.Images {
			if len(byName[image.Name]) > 1 {
				shared = append(shared, image)
			}
		}
		// Videos often start alike, with a black frame or a title, so the last digits sort first.
		slices.SortFunc(shared, func(a, b Image) int { return compareFromEnd(a.Written, b.Written) })
		for _, image := range shared[:min(len(shared), photosToCompare)] {
			isSampled[image.Name] = true
		}
	}
	return isSampled
}

func compareFromEnd(a, b string) int {
	for i := 1; i <= min(len(a), len(b)); i++ {
		if order := cmp.Compare(a[len(a)-i], b[len(b)-i]); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}
