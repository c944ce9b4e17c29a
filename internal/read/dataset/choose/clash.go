package choose

import (
	"cmp"
	"slices"

	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// clash is some parts that may be versions of each other.
type clash struct {
	split string // that is under several roots, or "" if the parts share images
	parts []*Part
	// sideOf is the same for the parts that belong together.
	sideOf func(*Part) string
}

// findClash returns nil if the parts can be added.
func findClash(parts []*Part) *clash {
	parts = filter(parts, (*Part).hasBoxes)
	if c := splitUnderRoots(parts); c != nil {
		return c
	}
	comparison := newComparison(parts)
	for _, p := range parts {
		if others := comparison.versionsOf(p); len(others) > 0 {
			return &clash{parts: append(others, p), sideOf: pathButSplit}
		}
	}
	return nil
}

func pathButSplit(p *Part) string {
	before, split, after := splits.Cut(p.Path)
	if split == "" || p.IsListed {
		return p.Path
	}
	return before + "*" + after
}

func rootOrPath(p *Part) string {
	if root, hasRoot := p.root(); hasRoot {
		return root + "*"
	}
	return p.Path
}

func splitUnderRoots(parts []*Part) (c *clash) {
	for _, split := range slices.Backward(splits.All[:]) {
		inSplit := filter(parts, func(p *Part) bool { return p.Split == split && !p.IsListed })
		if slices.ContainsFunc(inSplit, func(p *Part) bool { return !p.sharesRoot(inSplit[0]) }) {
			c = cmp.Or(c, &clash{sideOf: rootOrPath})
			c.split, c.parts = split, append(c.parts, inSplit...)
		}
	}
	return c
}

// comparison finds the parts that share images, without trying every pair.
type comparison struct {
	byName, byBoxes, byIdentity holders // each list is in the order of familyOf
	inSplits                    splitBoxes
	familyOf                    map[*Part]int
}

func newComparison(parts []*Part) *comparison {
	familyOf := families(parts)
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b *Part) int { return familyOf[a] - familyOf[b] })
	return &comparison{
		byName: holdersBy(Image.name, parts), byBoxes: holdersBy(Image.boxes, parts), byIdentity: holdersBy(Image.identity, parts),
		inSplits: boxesOfSplits(parts, func(b Box) uint64 { return b.Hash }), familyOf: familyOf,
	}
}

// versionsOf returns the parts that are not apart from p, and have an image that is
// identical to an image of p, or over half of its images by their names or by their boxes.
func (c *comparison) versionsOf(p *Part) []*Part {
	if c.inSplits.areComparedWith(p) {
		return c.splitsWithin(p)
	}
	half := len(p.Images) / 2
	return slices.Concat(
		p.sharing(0, func(image Image) []*Part { return c.byIdentity[image.identity()] }),
		p.sharing(half, func(image Image) []*Part { return c.byBoxes[image.Boxes] }),
		p.sharing(half, func(image Image) []*Part { return c.outsideFamily(p, c.byName[image.Name]) }),
	)
}

// sharing returns the parts that are not apart from p, are no smaller, and hold more than so many of its images.
func (p *Part) sharing(most int, holdersOf func(Image) []*Part) (others []*Part) {
	shared := 0
	for _, image := range p.Images {
		if slices.ContainsFunc(holdersOf(image), func(other *Part) bool { return other != p }) {
			shared++
		}
	}
	if shared <= most {
		return nil // so one image that thousands of parts have is not counted for every pair
	}
	sharedWith := map[*Part]int{}
	for _, image := range p.Images {
		for _, other := range holdersOf(image) {
			sharedWith[other]++
			if sharedWith[other] == most+1 && other != p && len(p.Images) <= len(other.Images) && !p.isApart(other) {
				others = append(others, other)
			}
		}
	}
	return others
}

func (c *comparison) outsideFamily(p *Part, holders []*Part) []*Part {
	compare := func(other *Part, family int) int { return c.familyOf[other] - family }
	first, _ := slices.BinarySearchFunc(holders, c.familyOf[p], compare)
	end, _ := slices.BinarySearchFunc(holders, c.familyOf[p]+1, compare)
	return slices.Concat(holders[:first], holders[end:])
}

// splitsWithin is versionsOf for a table that is compared box by box.
func (c *comparison) splitsWithin(p *Part) []*Part {
	shared, inSplits := c.inSplits.shared(p), 0
	for _, other := range c.inSplits.parts {
		inSplits += len(other.Boxes)
	}
	if 2*shared <= min(len(p.Boxes), inSplits) {
		return nil
	}
	return slices.Clone(c.inSplits.parts)
}
