package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
)

// Settle finishes a plan whose parts the user has named, or a YAML has, so that all are added.
func (p *Plan) Settle() error {
	p.keepWantedSplits(p.anyPartHasSplit())
	p.countFilesOnce()
	return cmp.Or(p.checkOutput(nil), p.checkLostSplits(), p.checkLinks())
}

// chooseParts finishes the plan of a folder or an archive, given those of all its formats.
func (p *Plan) chooseParts(all []*Plan) error {
	if err := p.checkOutput(all); err != nil {
		return err
	}
	if !p.keepNamedParts() {
		p.findLostSplits(all)
		if err := cmp.Or(p.checkLostSplits(), p.compareParts(), p.checkLookalikes()); err != nil {
			return err
		}
	}
	p.takeSplitFromAbove()
	p.countFilesOnce()
	return p.checkLinks()
}

func (p *Plan) checkLookalikes() error {
	for _, part := range p.Parts {
		if part.Lookalike != nil {
			return remedy.NameParts.For(part.Lookalike)
		}
	}
	return nil
}

func (p *Plan) facts() (facts []*choose.Part) {
	for _, part := range p.Parts {
		facts = append(facts, &part.Part)
	}
	return facts
}

// mayOverlap is false if the parts are tables with no split, no scores and no images, and no two start alike.
func (p *Plan) mayOverlap() bool {
	isSeen := map[uint64]bool{}
	for _, part := range p.Parts {
		if part.Split != "" || part.MayHaveScores || !part.NamesNoImages || isSeen[part.FirstRows] {
			return !choose.AreApart(p.facts())
		}
		isSeen[part.FirstRows] = part.FirstRows != 0
	}
	return false
}

func (p *Plan) compareParts() error {
	if !p.mayOverlap() {
		return nil
	}
	if err := p.survey(); err != nil {
		return err
	}
	for _, part := range p.Parts {
		finder := sync.OnceValue(func() *photo.Finder { return p.finderOf(part, p.Options.Photos) })
		part.PhotoOf = func(written string) uint64 {
			if file, err := finder().Find(photo.Name{Written: written}); err == nil {
				return file.Digest()
			}
			return 0
		}
		if p.Options.UsesLabels {
			part.Classes = part.Names.Classes
		}
	}
	chosen, refusal := choose.Parts(p.facts(), p.Options.UsesSplits())
	if refusal != nil {
		return p.offerCandidates(refusal)
	}
	p.noteParts("left out what has scores, beside labels that have none", chosen.Scored)
	p.noteParts("left out what has no good box and no split", chosen.Boxless)
	p.noteParts("left out what only repeats other parts", chosen.Copies)
	isKept := setOf(chosen.Kept)
	p.Parts = slices.DeleteFunc(p.Parts, func(part *Part) bool { return !isKept[&part.Part] })
	return nil
}

func setOf(parts []*choose.Part) map[*choose.Part]bool {
	set := map[*choose.Part]bool{}
	for _, part := range parts {
		set[part] = true
	}
	return set
}

func (p *Plan) noteParts(what string, parts []*choose.Part) {
	var paths []string
	for _, part := range parts {
		paths = append(paths, part.Path)
	}
	p.notePaths(what, slices.Compact(paths))
}

func (p *Plan) offerCandidates(refusal *choose.Refusal) error {
	why := "some of its parts have the same images, and may be versions of each other"
	if refusal.Split != "" {
		why = fmt.Sprintf("it has the split %s in several places, which may be versions or different data sets", refusal.Split)
	}
	choice := &remedy.Choice{Err: p.refuse(errors.New(why + "; say which to read"))}
	shown := refusal.Candidates[:min(len(refusal.Candidates), choose.MostCandidates)]
	for _, candidate := range shown {
		title := fmt.Sprintf("%s (%s):", phrase.List(p.namesFor(candidate.Own), 3), spellSize(p.sizeOf(candidate.Own)))
		choice.Options = append(choice.Options, remedy.Option{Title: title, Parts: p.namesFor(candidate.Chosen)})
	}
	title := fmt.Sprintf("all %d together (%s):", len(refusal.Candidates), spellSize(p.sizeOf(refusal.Together)))
	choice.Options = append(choice.Options, remedy.Option{Title: title, Parts: p.namesFor(refusal.Together)})
	return choice
}

// sizeOf counts what reading some parts would give, in which a file that two lists name counts once.
func (p *Plan) sizeOf(parts []*choose.Part) (size choose.Size) {
	type file struct{ folder, stem string }
	isCounted := map[file]bool{}
	for _, part := range parts {
		size.Images += len(part.Images)
		size.Boxes += len(part.Boxes)
		for i := 0; i < len(part.Images) && part.IsListed && !p.Options.BySplit; i++ {
			image := file{part.Path, part.Images[i].Written}
			if isCounted[image] {
				size.Images, size.Boxes = size.Images-1, size.Boxes-part.Images[i].Count
			}
			isCounted[image] = true
		}
	}
	return size
}

// namesFor returns the fewest paths by which keepNamedParts finds some parts.
func (p *Plan) namesFor(parts []*choose.Part) (names []string) {
	isWanted, isPart := setOf(parts), map[string]bool{}
	wantedBelow, hasOthers := map[string]int{}, map[string]bool{}
	for _, part := range p.Parts {
		isPart[part.Path] = true
		for folder := range above(part.Path) {
			wantedBelow[folder]++
			hasOthers[folder] = hasOthers[folder] || !isWanted[&part.Part]
		}
	}
	for _, part := range parts {
		widest := part.Path
		for folder := range above(part.Path) {
			if wantedBelow[folder] > 1 && !hasOthers[folder] && !isPart[folder] {
				widest = folder
			}
		}
		names = append(names, p.Tree.NameOf(widest))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// above yields the folders that a path of a tree lies in, from the nearest to the top.
func above(at string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at != "." && yield(path.Dir(at)) {
			at = path.Dir(at)
		}
	}
}

// keepNamedParts reports whether the user has named any. A folder that is no part stands for all those below it.
func (p *Plan) keepNamedParts() bool {
	named := p.Options.Parts
	if len(named) == 0 {
		return false
	}
	isPart := map[string]bool{}
	for _, part := range p.Parts {
		isPart[part.Path] = true
	}
	isNamed := func(at string) bool {
		name := filepath.Clean(p.Tree.NameOf(at))
		_, isNamed := named[name]
		if isNamed {
			named[name] = true
		}
		return isNamed
	}
	kept := slices.DeleteFunc(slices.Clone(p.Parts), func(part *Part) bool {
		isKept := isNamed(part.Path)
		for folder := range above(part.Path) {
			isKept = (!isPart[folder] && isNamed(folder)) || isKept
		}
		return !isKept
	})
	if len(kept) > 0 {
		p.Parts = kept
	}
	return len(kept) > 0
}

// checkOutput refuses one with a name that the format claims, or that is a label file of another of all the formats.
func (p *Plan) checkOutput(all []*Plan) error {
	output := p.Tree.Run.Output
	for _, f := range p.Tree.Outputs {
		holds := func(part *Part) bool { return part.Files.Path == f.Folder && slices.Contains(part.Files.Names, f.Name) }
		isRead := slices.ContainsFunc(all, func(other *Plan) bool { return slices.ContainsFunc(other.Parts, holds) })
		if isRead || p.Format.Claims(f.Name, &p.Options) {
			return output.Refuse(p.Tree.NameOf(f.Path()))
		}
	}
	return output.Err()
}
