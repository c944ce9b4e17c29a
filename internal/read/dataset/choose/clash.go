package choose

import (
	"cmp"
	"regexp"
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
	parts = those(parts, (*Part).hasBoxes)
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
		inSplit := those(parts, func(p *Part) bool { return p.Split == split && !p.IsListed })
		if slices.ContainsFunc(inSplit, func(p *Part) bool { return !p.sharesRoot(inSplit[0]) }) {
			c = cmp.Or(c, &clash{sideOf: rootOrPath})
			c.split, c.parts = split, append(c.parts, inSplit...)
		}
	}
	return c
}

// comparison finds the parts that share images, without trying every pair.
type comparison struct {
	byName, byBoxes, byIdentity holders
	inSplits                    splitBoxes
	// patternOf is a part's path but for its numbers. The frames of video1 and video2 have the same names.
	patternOf      map[*Part]string
	isOfOnePattern map[uint64]bool // for each name, all that have it
}

func newComparison(parts []*Part) *comparison {
	c := &comparison{
		byName: holdersBy(Image.name, parts), byBoxes: holdersBy(Image.boxes, parts),
		byIdentity: holdersBy(Image.identity, parts), inSplits: boxesOfSplits(parts),
		patternOf: map[*Part]string{}, isOfOnePattern: map[uint64]bool{},
	}
	numbers := regexp.MustCompile("[0-9]+")
	for _, p := range parts {
		c.patternOf[p] = numbers.ReplaceAllString(p.Path, "0")
	}
	for name, holders := range c.byName {
		isOther := func(p *Part) bool { return c.patternOf[p] != c.patternOf[holders[0]] }
		if len(holders) > 1 && !slices.ContainsFunc(holders, isOther) {
			c.isOfOnePattern[name] = true
		}
	}
	return c
}

// versionsOf returns the parts that are not apart from p, and share over half of its images.
func (c *comparison) versionsOf(p *Part) []*Part {
	if c.inSplits.areComparedWith(p) {
		return c.splitsWithin(p)
	}
	hasSameImage := map[*Part]bool{}
	for _, image := range p.Images {
		for _, other := range c.byIdentity[image.identity()] {
			if other != p && !p.isApart(other) {
				hasSameImage[other] = true
			}
		}
	}
	byName, byBoxes := map[*Part]int{}, map[*Part]int{}
	for _, image := range p.Images {
		for _, other := range c.byBoxes[image.Boxes] {
			byBoxes[other]++
		}
		if c.isOfOnePattern[image.Name] && len(hasSameImage) == 0 {
			continue // or thousands of videos would each be counted against all
		}
		for _, other := range c.byName[image.Name] {
			if c.patternOf[other] != c.patternOf[p] || hasSameImage[other] {
				byName[other]++
			}
		}
	}
	var versions []*Part
	for _, shared := range []map[*Part]int{byName, byBoxes} {
		for other, n := range shared {
			if 2*n > len(p.Images) && len(p.Images) <= len(other.Images) && other != p && !p.isApart(other) {
				versions = append(versions, other)
			}
		}
	}
	return versions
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
