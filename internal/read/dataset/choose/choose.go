// Package choose decides which parts of a data set to read, so that copies do not count twice and a
// model's output is not added to its truth. It reads no file and knows no format: Parts and Format are
// pure functions, from what is known of each part to a plan or a refusal.
package choose

import (
	"slices"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// Part is a folder of label files, or one file with the labels of many images.
type Part struct {
	Path     string // below the top of the data set
	Split    string
	IsFolder bool
	IsListed bool // lists divide its folder, and so its path tells nothing of its split

	Images    []Image // that have boxes; none if it does not name them
	Boxes     []Box
	HasScores bool

	// Classes is the names of its ids. It is nil if it has none, or if the run does not use labels.
	Classes *boxes.Classes
	// PhotoOf returns a hash of the bytes of an image's photo, or 0 if the image has no photo. It may be nil.
	PhotoOf func(written string) uint64
}

// Image is what tells one image from another, mostly as hashes.
type Image struct {
	Written string
	Name    uint64 // of Written, without its extension
	Key     uint64 // the same for all spellings of the name
	Boxes   uint64 // of all its labelled boxes, in any order
	Whole   uint64 // likewise, with their Extras
	Count   int    // of its boxes
}

// Box is a box as hashes.
type Box struct {
	Hash   uint64 // of its label and its numbers
	Extras uint32 // of its value, its score and the size of its image
	Image  uint32 // from the Key of its image; 0 if it names none
}

// Whole is equal only for boxes that are equal in all but their image.
func (b Box) Whole() uint64 { return b.Hash * (2*uint64(b.Extras) + 1) }

// Plan is what becomes of each part.
type Plan struct {
	Kept []*Part
	// These are left out.
	Scored, Boxless, Copies []*Part
}

// root returns the path before the split word.
func (p *Part) root() (root string, hasRoot bool) {
	root, split, _ := splits.Cut(p.Path)
	return root, split != "" && !p.IsListed
}

func (p *Part) sharesRoot(other *Part) bool {
	root, hasRoot := p.root()
	otherRoot, otherHasRoot := other.root()
	return (hasRoot && otherHasRoot && root == otherRoot) || p.sharesLists(other)
}

func (p *Part) sharesLists(other *Part) bool { return p.IsListed && p.Path == other.Path }

// isApart reports whether two parts may have images of the same names, and still be different.
func (p *Part) isApart(other *Part) bool {
	return (p.hasSplit() && other.hasSplit() && p.Split != other.Split) || p.sharesLists(other)
}

func (p *Part) hasSplit() bool    { return p.Split != "" }
func (p *Part) hasBoxes() bool    { return len(p.Boxes) > 0 }
func (p *Part) namesImages() bool { return len(p.Images) > 0 }

// AreApart reports whether the paths alone show that all the parts are to be read.
func AreApart(parts []*Part) bool {
	for i, p := range parts {
		for _, earlier := range parts[:i] {
			if !p.isApart(earlier) || !p.sharesRoot(earlier) {
				return false
			}
		}
	}
	return true
}

// Parts chooses among those of one format. usesSplits says that the result tells the splits from each other.
func Parts(all []*Part, usesSplits bool) (Plan, *Refusal) {
	if AreApart(all) {
		return Plan{Kept: all}, nil
	}
	plan := leaveOut(all, usesSplits)
	clash := findClash(plan.Kept)
	if clash == nil {
		return plan, nil
	}
	return Plan{}, clash.refuse(without(all, plan.Scored, plan.Boxless), plan.Kept, usesSplits)
}

func leaveOut(all []*Part, usesSplits bool) (plan Plan) {
	plan.Scored = scoredAmong(all)
	rest := without(all, plan.Scored)
	if slices.ContainsFunc(rest, func(p *Part) bool { return p.hasSplit() && p.hasBoxes() }) {
		plan.Boxless = filter(rest, func(p *Part) bool { return p.IsFolder && !p.IsListed && !p.hasSplit() && !p.hasBoxes() })
	}
	plan.Copies = copiesAmong(without(rest, plan.Boxless), usesSplits)
	plan.Kept = without(rest, plan.Boxless, plan.Copies)
	return plan
}

// scoredAmong returns the parts with scores beside some without, but not a part that is a whole split of their data set.
func scoredAmong(all []*Part) []*Part {
	truth := filter(all, func(p *Part) bool { return p.hasBoxes() && !p.HasScores })
	partsIn := map[string]int{}
	for _, p := range all {
		partsIn[p.Split]++
	}
	return filter(all, func(p *Part) bool {
		isSplitOfTruth := partsIn[p.Split] == 1 && slices.ContainsFunc(truth, p.sharesRoot)
		return p.HasScores && len(truth) > 0 && !isSplitOfTruth
	})
}

func filter(parts []*Part, is func(*Part) bool) []*Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool { return !is(p) })
}

func without(parts []*Part, others ...[]*Part) []*Part {
	isOther := map[*Part]bool{}
	for _, p := range slices.Concat(others...) {
		isOther[p] = true
	}
	return filter(parts, func(p *Part) bool { return !isOther[p] })
}

// holders is the parts that have each image, by one of its hashes.
type holders map[uint64][]*Part

func holdersBy(hash func(Image) uint64, parts []*Part) holders {
	images := 0
	for _, p := range parts {
		images += len(p.Images)
	}
	h := make(holders, images)
	for _, p := range parts {
		alone := []*Part{p} // for the many images that no other part has
		for _, image := range p.Images {
			switch known := h[hash(image)]; {
			case known == nil:
				h[hash(image)] = alone
			case known[len(known)-1] != p:
				h[hash(image)] = append(known, p)
			}
		}
	}
	return h
}

func (i Image) name() uint64     { return i.Name }
func (i Image) boxes() uint64    { return i.Boxes }
func (i Image) identity() uint64 { return i.Key ^ i.Boxes }
func (i Image) content() uint64  { return i.Key ^ i.Whole }
