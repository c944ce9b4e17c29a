package choose

import "slices"

// Refusal says that the parts cannot simply be added, and how else they can be read.
type Refusal struct {
	Split      string // that lies under several roots, or "" if some parts share their images
	Candidates []Candidate
	Together   []*Part // all the candidates, and the parts that are not in doubt
}

// Candidate is one side of a doubt.
type Candidate struct {
	Own    []*Part // as they were found, but for copies of each other
	Chosen []*Part // those, and the parts that are not in doubt if they go with them
}

// MostCandidates is how many have their Chosen parts worked out.
const MostCandidates = 20

// refuse takes the parts as they were found, and those of them that are no copies.
func (c *clash) refuse(found, kept []*Part, usesSplits bool) *Refusal {
	sides := c.sidesAmong(found)
	others := without(kept, slices.Concat(sides...))
	refusal := &Refusal{Split: c.split, Together: slices.Clone(others)}
	for _, side := range sides {
		for _, own := range settled(side, usesSplits) {
			refusal.Candidates = append(refusal.Candidates, Candidate{Own: own, Chosen: own})
			refusal.Together = append(refusal.Together, own...)
		}
	}
	for i := range min(len(refusal.Candidates), MostCandidates) {
		candidate := &refusal.Candidates[i]
		if all := slices.Concat(candidate.Own, others); findClash(all) == nil {
			candidate.Chosen = all
		}
	}
	return refusal
}

// sidesAmong groups the parts that clash with those that belong to them.
func (c *clash) sidesAmong(found []*Part) (sides [][]*Part) {
	indexOf := map[string]int{}
	for _, p := range c.parts {
		indexOf[c.sideOf(p)] = -1
	}
	for _, p := range found {
		side := c.sideOf(p)
		if indexOf[side] < 0 {
			indexOf[side], sides = len(sides), append(sides, nil)
		}
		if i, isInDoubt := indexOf[side]; isInDoubt {
			sides[i] = append(sides[i], p)
		}
	}
	return sides
}

// settled returns some parts without their copies, or else the sides of a clash among them.
func settled(parts []*Part, usesSplits bool) (sides [][]*Part) {
	kept := leaveOut(parts, usesSplits).Kept
	inner := findClash(kept)
	if inner == nil {
		return [][]*Part{kept}
	}
	sides = inner.sidesAmong(kept)
	if len(sides) == 1 {
		return slices.Collect(slices.Chunk(kept, 1))
	}
	if rest := without(kept, slices.Concat(sides...)); len(rest) > 0 {
		sides = append(sides, rest)
	}
	var all [][]*Part
	for _, side := range sides {
		all = append(all, settled(side, usesSplits)...)
	}
	return all
}
