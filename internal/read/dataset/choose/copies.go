package choose

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
)

// RowsToBeACopy is how many boxes two tables with no images must share. Smaller tables can be equal by chance.
const RowsToBeACopy = 10

// copiesAmong returns the parts whose images all stand in other parts. They are tried one
// at a time against the parts that remain, so that of two equal parts one stays.
func copiesAmong(parts []*Part, usesSplits bool) []*Part {
	holdersOf := holdersBy(Image.content, parts)
	for _, p := range filter(parts, (*Part).isLongTable) {
		holdersOf[p.whole()] = append(holdersOf[p.whole()], p)
	}
	inSplits := boxesOfSplits(parts, Box.Whole)
	isCopy := map[*Part]bool{}
	standsElsewhere := func(p *Part, content uint64) bool {
		for len(holdersOf[content]) > 0 && isCopy[holdersOf[content][0]] { // or thousands of copies would each be passed by all
			holdersOf[content] = holdersOf[content][1:]
		}
		mayBeOriginal := func(other *Part) bool { return other != p && !isCopy[other] && p.mayRepeat(other, usesSplits) }
		first := slices.IndexFunc(holdersOf[content], mayBeOriginal)
		return first >= 0 && !p.Classes.Disagree(holdersOf[content][first].Classes) // other names are a clash in any case
	}
	for _, p := range inOrderOfTrial(parts) {
		isOwn := func(image Image) bool { return !standsElsewhere(p, image.content()) }
		switch {
		case p.isLongTable() && standsElsewhere(p, p.whole()):
			isCopy[p] = true
		case inSplits.areComparedWith(p):
			isCopy[p] = inSplits.shared(p) == len(p.Boxes)
		case p.namesImages():
			isCopy[p] = !slices.ContainsFunc(p.Images, isOwn)
		}
	}
	return filter(parts, func(p *Part) bool { return isCopy[p] })
}

// isLongTable reports whether a part names no images, and is compared with such parts as a whole.
func (p *Part) isLongTable() bool { return !p.namesImages() && len(p.Boxes) >= RowsToBeACopy }

func (p *Part) whole() (sum uint64) {
	for _, box := range p.Boxes {
		sum += box.Whole()
	}
	return sum
}

// inOrderOfTrial starts with the parts that are least missed: parts with no split, then parts
// with no names, and otherwise from the last path. So "boxes (1).csv" comes before "boxes.csv".
func inOrderOfTrial(parts []*Part) []*Part {
	worth := func(p *Part) (n int) {
		if p.hasSplit() {
			n += 2
		}
		if p.Classes != nil {
			n++
		}
		return n
	}
	stem := func(p *Part) string { return strings.TrimSuffix(p.Path, path.Ext(p.Path)) }
	return slices.SortedStableFunc(slices.Values(parts), func(a, b *Part) int { return cmp.Or(worth(a)-worth(b), cmp.Compare(stem(b), stem(a))) })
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
	hashOf     func(Box) uint64
	times      func() map[uint64]int
}

func boxesOfSplits(parts []*Part, hashOf func(Box) uint64) splitBoxes {
	parts = filter(parts, func(p *Part) bool { return p.hasSplit() && p.hasBoxes() })
	count := func() map[uint64]int {
		times := map[uint64]int{}
		for _, p := range parts {
			for _, box := range p.Boxes {
				times[hashOf(box)]++
			}
		}
		return times
	}
	isUnnamed := func(p *Part) bool { return !p.namesImages() }
	return splitBoxes{parts, slices.ContainsFunc(parts, isUnnamed), hashOf, sync.OnceValue(count)}
}

// areComparedWith reports whether a part is to be compared with the splits box by box.
func (s splitBoxes) areComparedWith(p *Part) bool {
	return len(s.parts) > 0 && p.hasBoxes() && !p.hasSplit() && (s.anyUnnamed || !p.namesImages())
}

// shared returns how many boxes of a part stand in the splits, each in a place of its own.
func (s splitBoxes) shared(p *Part) (n int) {
	taken := map[uint64]int{}
	for _, box := range p.Boxes {
		if hash := s.hashOf(box); taken[hash] < s.times()[hash] {
			taken[hash]++
			n++
		}
	}
	return n
}
