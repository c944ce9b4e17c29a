package choose

import (
	"math"
	"slices"
)

// Size is what the parts of one format hold, without copies and without boxes that have scores.
type Size struct{ Images, Boxes int }

// Format returns which of some formats to read, given the parts of each in order of preference. It is the
// first with nine tenths as many boxes as any. It is in doubt if it lacks many images that the others name.
func Format(formats [][]*Part) (winner int, sizes []Size, isInDoubt bool) {
	var named []uint64
	most, least := 0, math.MaxInt
	for _, parts := range formats {
		images, boxes := differentIn(parts)
		named = append(named, images...)
		sizes = append(sizes, Size{len(images), boxes})
		most, least = max(most, boxes), min(least, boxes)
	}
	winner = slices.IndexFunc(sizes, func(s Size) bool { return 10*s.Boxes >= 9*most })
	all := len(distinct(named))
	return winner, sizes, most != least && 5*(all-sizes[winner].Images) > all
}

func differentIn(parts []*Part) (images []uint64, boxes int) {
	var all []uint64
	for _, p := range those(parts, func(p *Part) bool { return !p.HasScores }) {
		for _, image := range p.Images {
			images = append(images, image.Key)
		}
		for _, box := range p.Boxes {
			all = append(all, box.Hash^box.Image)
		}
	}
	return distinct(images), len(distinct(all))
}

func distinct(hashes []uint64) []uint64 {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
