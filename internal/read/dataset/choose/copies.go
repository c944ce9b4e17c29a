package choose

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
)

// copiesAmong returns the parts whose images all stand in others. They are tried one
// at a time against those that remain, so that of two equal parts one stays.
func copiesAmong(parts []*Part, usesSplits bool) []*Part {
	holdersOf := holdersBy(Image.identity, parts)
	inSplits := boxesOfSplits(parts)
	isCopy := map[*Part]bool{}
	for _, p := range inOrderOfTrial(parts) {
		standsIn := func(other *Part) bool { return other != p && !isCopy[other] && p.mayRepeat(other, usesSplits) }
		isOwn := func(image Image) bool { return !slices.ContainsFunc(holdersOf[image.identity()], standsIn) }
		switch {
		case inSplits.areComparedWith(p):
			isCopy[p] = inSplits.shared(p) == len(p.Boxes)
		case p.namesImages():
			isCopy[p] = !slices.ContainsFunc(p.Images, isOwn)
		}
	}
	return those(parts, func(p *Part) bool { return isCopy[p] })
}

// inOrderOfTrial puts the parts with no split first, and goes from the last. So "boxes (1).csv" comes before "boxes.csv".
func inOrderOfTrial(parts []*Part) []*Part {
	stem := func(p *Part) string { return strings.TrimSuffix(p.Path, path.Ext(p.Path)) }
	backwards := slices.SortedStableFunc(slices.Values(parts), func(a, b *Part) int { return cmp.Compare(stem(b), stem(a)) })
	unsplit := those(backwards, func(p *Part) bool { return !p.hasSplit() })
	return append(unsplit, those(backwards, (*Part).hasSplit)...)
}

// mayRepeat reports whether an image that p shares with another part would count twice.
func (p *Part) mayRepeat(other *Part, usesSplits bool) bool {
	if usesSplits && p.hasSplit() {
		return other.Split == p.Split
	}
	return !p.isApart(other) || !p.sharesRoot(other) // so that folds count once
}

// splitBoxes is the boxes of all the parts that have a split, for tables that name no images.
type splitBoxes struct {
	parts      []*Part
	anyUnnamed bool
	times      func() map[uint64]int
}

func boxesOfSplits(parts []*Part) splitBoxes {
	parts = those(parts, func(p *Part) bool { return p.hasSplit() && p.hasBoxes() })
	count := func() map[uint64]int {
		times := map[uint64]int{}
		for _, p := range parts {
			for _, box := range p.Boxes {
				times[box.Hash]++
			}
		}
		return times
	}
	isUnnamed := func(p *Part) bool { return !p.namesImages() }
	return splitBoxes{parts, slices.ContainsFunc(parts, isUnnamed), sync.OnceValue(count)}
}

// areComparedWith reports whether a part is to be compared with them box by box.
func (s splitBoxes) areComparedWith(p *Part) bool {
	return len(s.parts) > 0 && p.hasBoxes() && !p.hasSplit() && (s.anyUnnamed || !p.namesImages())
}

// shared returns how many boxes of a part stand in the splits, each in a place of its own.
func (s splitBoxes) shared(p *Part) (n int) {
	taken := map[uint64]int{}
	for _, box := range p.Boxes {
		if taken[box.Hash] < s.times()[box.Hash] {
			taken[box.Hash]++
			n++
		}
	}
	return n
}
