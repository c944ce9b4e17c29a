package dataset

import (
	"fmt"
	"path"
	"slices"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/files"
)

func (p *Plan) anyPartHasSplit() bool {
	return slices.ContainsFunc(p.Parts, func(part *Part) bool { return part.Split != "" })
}

// keepWantedSplits drops the other parts. If the input has no split below its top, the names above it give one to all.
func (p *Plan) keepWantedSplits(anySplit bool) {
	p.hasSplit = map[string]bool{}
	for _, part := range p.Parts {
		p.hasSplit[part.Split] = true
	}
	switch own := splits.Of(p.Tree.Name); {
	case anySplit:
		p.Parts = slices.DeleteFunc(p.Parts, func(part *Part) bool { return !p.Options.Wants(part.Split) })
	case own != "" && !p.Options.Wants(own) && !p.Options.ArePredictions:
		p.Parts = nil
	}
}

func (p *Plan) takeSplitFromAbove() {
	for _, split := range splits.All {
		if p.hasSplit[split] {
			return
		}
	}
	for _, part := range p.Parts {
		part.Split = splits.Of(p.Tree.Name)
	}
}

// lostSplit is a sign of a split, which is an error unless some part has that split.
type lostSplit struct {
	split     string
	sign      error
	isPartial bool // the sign is an error even if some part has the split
}

// ExpectSplit takes a sign that the data set has a split. A test split often has no labels, so that sign is dropped.
func (p *Plan) ExpectSplit(split string, sign error) {
	if split == "train" || split == "val" {
		p.lost = append(p.lost, lostSplit{split: split, sign: sign})
	}
}

// LosePartOf takes the error for some labels of a split that are not found, though others are.
func (p *Plan) LosePartOf(split string, err error) {
	p.lost = append(p.lost, lostSplit{split: split, sign: err, isPartial: true})
}

func (p *Plan) expectSplitOf(path, what string) {
	if split := splits.Of(path); split != "" && !isInRuns(path) {
		p.ExpectSplit(split, source.Errorf(p.Tree.NameOf(path), "%s, so the split %s has no labels that are read", what, split))
	}
}

// findLostSplits looks at what is not read, given the plans of all the formats.
func (p *Plan) findLostSplits(all []*Plan) {
	for _, other := range all {
		for _, part := range other.Parts {
			if other != p && part.Split != "" && len(part.Boxes) > 0 && !part.HasScores {
				const elsewhere = "the split %s is only here, in %s, and the rest is read as %s; each can be given as a FILE"
				sign := source.Errorf(part.Name, elsewhere, part.Split, other.Format.Title, p.Format.Title)
				p.lost = append(p.lost, lostSplit{split: part.Split, sign: sign})
			}
		}
	}
	for _, link := range p.Tree.Dangling {
		p.expectSplitOf(link, "it leads nowhere")
	}
	for _, archive := range Each(named(isArchive, p.Tree.Folders)) {
		p.expectSplitOf(archive.Path(), "it is an archive within the data set")
	}
}

// checkLostSplits refuses to give the result of some splits as that of all.
func (p *Plan) checkLostSplits() error {
	lost := slices.DeleteFunc(slices.Clone(p.lost), func(lost lostSplit) bool {
		return !p.Options.Wants(lost.split) || (p.hasSplit[lost.split] && !lost.isPartial)
	})
	var read, whole []string
	for _, split := range splits.All {
		if !p.hasSplit[split] || !p.Options.Wants(split) {
			continue
		}
		read = append(read, split)
		if !slices.ContainsFunc(lost, func(lost lostSplit) bool { return lost.split == split }) {
			whole = append(whole, split)
		}
	}
	switch {
	case len(lost) == 0 || read == nil:
		return nil
	case len(p.Options.Splits) > 0 || whole == nil:
		return lost[0].sign
	}
	return remedy.KeepSplits.OneOf(whole, lost[0].sign)
}

// checkLinks refuses a label file that cannot be opened, as it is a link that leads nowhere.
func (p *Plan) checkLinks() error {
	isRead := map[string]bool{}
	for _, part := range p.Parts {
		isRead[part.Path] = part.IsFolder
	}
	for _, link := range p.Tree.Dangling {
		name := path.Base(link)
		isLabels := p.Format.Claims(name, &p.Options) && NamingOf(name) == Ordinary && !p.formats.consult(name)
		if isLabels && isRead[path.Dir(link)] && !p.Tree.IsPipe(link) {
			return source.Errorf(p.Tree.NameOf(link), "this label file is a link that leads nowhere; restore its target, or remove it")
		}
	}
	return nil
}

// countFilesOnce drops a file that an earlier part has too, unless that has another split and each has its own result.
func (p *Plan) countFilesOnce() {
	if !p.MayRepeatFiles {
		return
	}
	type overlap struct{ earlier, later string }
	splitsOf, repeats := map[files.File][]string{}, map[overlap]int{}
	for _, part := range p.Parts {
		folder := part.Files.Path
		if !p.Tree.Holds(folder) {
			folder = guard.RealPath(folder)
		}
		part.Files.Names = slices.DeleteFunc(slices.Clone(part.Files.Names), func(name string) bool {
			f := files.File{Folder: folder, Name: name}
			earlier := splitsOf[f]
			if slices.Contains(earlier, part.Split) {
				return true
			}
			splitsOf[f] = append(earlier, part.Split)
			if earlier != nil {
				repeats[overlap{earlier[0], part.Split}]++
			}
			return earlier != nil && !p.Options.BySplit
		})
	}
	p.Parts = slices.DeleteFunc(p.Parts, func(part *Part) bool { return len(part.Files.Names) == 0 })
	outcome := "count once"
	if p.Options.BySplit {
		outcome = "count in both"
	}
	for i, later := range splits.All {
		for _, earlier := range splits.All[:i] {
			if n := repeats[overlap{earlier, later}]; n > 0 {
				p.Note(p.refuse(fmt.Errorf("%s and %s share %s, whose boxes %s", earlier, later, phrase.Count(n, "label file"), outcome)))
			}
		}
	}
}
