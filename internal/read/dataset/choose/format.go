package choose

import (
	"math"
	"slices"
)

// Size is what the parts of one format hold, without copies and without boxes that have scores.
type Size struct{ Images, Boxes int }

// Format returns which of some formats to read, given the parts of each in order of preference. It is the
// first with nine tenths as many boxes as any. It is in doubt if it lacks over a fifth of the images that are named.
func Format(formats [][]*Part) (winner int, sizes []Size, isInDoubt bool) {
	var named []uint64
	most, least := 0, math.MaxInt
	fewestInImage, mostInImage := math.MaxInt, 0
	for _, parts := range formats {
		parts = filter(parts, func(p *Part) bool { return !p.HasScores })
		images, boxes := differentIn(parts)
		named = append(named, images...)
		sizes = append(sizes, Size{len(images), boxes})
		most, least = max(most, boxes), min(least, boxes)
		for _, p := range parts {
			for _, image := range p.Images {
				fewestInImage, mostInImage = min(fewestInImage, image.Count), max(mostInImage, image.Count)
			}
		}
	}
	winner = slices.IndexFunc(sizes, func(s Size) bool { return 10*s.Boxes >= 9*most })
	// Equal totals show a conversion that renamed its images, unless every image has as many boxes.
	isRenamed := most == least && fewestInImage != mostInImage
	all, own := len(distinct(named)), sizes[winner].Images
	return winner, sizes, !isRenamed && own > 0 && 5*(all-own) > all
}

func differentIn(parts []*Part) (images []uint64, boxes int) {
	var all []uint64
	for _, p := range parts {
		for _, image := range p.Images {
			images = append(images, image.Key)
		}
		for _, box := range p.Boxes {
			all = append(all, box.Hash^uint64(box.Image))
		}
	}
	return distinct(images), len(distinct(all))
}

func distinct(hashes []uint64) []uint64 {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
