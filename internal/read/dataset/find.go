package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
	"github.com/rectsum/rectsum/internal/read/files"
)

// glancedFiles is how many in each folder are examined for a second format, or for a message.
const glancedFiles = 100

// Formats is those that a data set can have, in order of preference.
type Formats []*Format

// Keeps returns the test of a file's name by which a listing is made.
func (formats Formats) Keeps(o *Options) func(name string) bool {
	return func(name string) bool {
		for _, f := range formats {
			if f.Claims(name, o) {
				return true
			}
		}
		return formats.consult(name) || isArchive(name)
	}
}

func (formats Formats) consult(name string) bool {
	for _, f := range formats {
		if f.Consults != nil && f.Consults(name) {
			return true
		}
	}
	return false
}

// Plan chooses the format of a folder or an archive, and the parts to read.
func (formats Formats) Plan(tree *files.Tree, o Options) (*Plan, error) {
	blank := &Plan{Tree: tree, Options: o, formats: formats}
	own, runs := blank.separateUnnamedRuns()
	claims, err := blank.findClaims(own)
	readsRuns := false
	if err == nil && len(runs) > 0 && (len(claims) == 0 || claims[0].evidence < Proof) {
		claims, err = blank.findClaims(tree.Folders)
		runs, readsRuns = nil, true
	}
	if err != nil {
		return nil, err
	}
	if len(claims) == 0 {
		return nil, blank.nothingToRead()
	}
	var plans []*Plan
	for _, c := range claims {
		p := new(*blank)
		p.Format, p.Proof = c.format, c.proof
		if err := p.Format.Divide(p, c.folders); err != nil {
			return nil, err
		}
		plans = append(plans, p)
	}
	p, err := chooseFormat(plans)
	if err == nil && claims[0].evidence == Blank {
		err = p.checkEmptySet()
	}
	if err != nil {
		return nil, err
	}
	p.NoteRuns(runs)
	if err := p.chooseParts(plans); err != nil {
		return nil, err
	}
	if readsRuns {
		inRuns := slices.DeleteFunc(p.facts(), func(part *choose.Part) bool { return !isInRuns(part.Path) })
		p.noteParts("read a model's output, as nothing outside runs holds a box", inRuns)
	}
	return p, nil
}

// claim is a format's files, and how far they speak for it.
type claim struct {
	format   *Format
	folders  []files.Folder
	evidence Evidence
	proof    files.File
}

// findClaims returns those of the formats that some folders prove, or else the likeliest, if there is one.
func (p *Plan) findClaims(folders []files.Folder) (proven []claim, err error) {
	likeliest := claim{evidence: Lookalike}
	var tooLarge error
	for _, f := range p.formats {
		if !p.Options.allows(f) {
			continue
		}
		c := claim{format: f}
		if c.folders, err = p.claimedBy(f, folders); err != nil {
			tooLarge = cmp.Or(tooLarge, err)
		}
		c.evidence, c.proof = p.bestEvidence(f, c.folders, len(proven) > 0)
		if c.evidence == Proof {
			proven = append(proven, c)
		} else if c.evidence > likeliest.evidence {
			likeliest = c
		}
	}
	switch {
	case tooLarge != nil && proven != nil:
		return nil, remedy.PickFormat.Like(proven[0].format.Name, tooLarge)
	case proven == nil && likeliest.format != nil:
		return []claim{likeliest}, tooLarge
	}
	return proven, tooLarge
}

func (o *Options) allows(f *Format) bool { return o.From == f.Name || (o.From == "" && f.Wanted != "") }

// claimedBy returns a format's files in some folders, unless they are too large to unpack.
func (p *Plan) claimedBy(f *Format, folders []files.Folder) ([]files.Folder, error) {
	claims := func(name string) bool { return f.Claims(name, &p.Options) }
	if err := p.Tree.CheckSizes(claims, f.MaxBytes); err != nil {
		return nil, err
	}
	return named(claims, folders), nil
}

// named returns the files in some folders whose names are wanted.
func named(isWanted func(name string) bool, folders []files.Folder) (found []files.Folder) {
	isOther := func(name string) bool { return !isWanted(name) }
	for _, folder := range folders {
		if !slices.ContainsFunc(folder.Names, isWanted) {
			continue
		}
		if slices.ContainsFunc(folder.Names, isOther) {
			folder.Names = slices.DeleteFunc(slices.Clone(folder.Names), isOther)
		}
		found = append(found, folder)
	}
	return found
}

// bestEvidence examines files until one proves the format. A glance takes only the first of each folder.
func (p *Plan) bestEvidence(f *Format, claimed []files.Folder, isGlance bool) (best Evidence, proof files.File) {
	r := &files.Reader{Tree: p.Tree}
	defer r.Close()
	for _, folder := range claimed {
		for i := 0; i < len(folder.Names) && (i < glancedFiles || !isGlance); i++ {
			file := files.File{Folder: folder.Path, Name: folder.Names[i]}
			best = max(best, f.Examine(r, file, &p.Options).Evidence)
			if best == Proof {
				return best, file
			}
		}
	}
	return best, files.File{}
}

// chooseFormat takes a plan for each format that the files prove, and keeps in each the splits that are wanted.
func chooseFormat(plans []*Plan) (*Plan, error) {
	anySplit := slices.ContainsFunc(plans, (*Plan).anyPartHasSplit)
	var names []string
	for _, p := range plans {
		p.keepWantedSplits(anySplit)
		names = append(names, p.Format.Name)
	}
	if len(plans) == 1 {
		return plans[0], nil
	}
	var parts [][]*choose.Part
	for i, p := range plans {
		if err := p.survey(); err != nil {
			return nil, remedy.PickFormat.OneOf(slices.Delete(names, i, i+1), err)
		}
		parts = append(parts, p.facts())
	}
	winner, sizes, isInDoubt := choose.Format(parts)
	var contents []string
	for i, p := range plans {
		contents = append(contents, fmt.Sprintf("%s (%s)", p.Format.Title, spellSize(sizes[i])))
	}
	p := plans[winner]
	if isInDoubt {
		err := fmt.Errorf("it has labels of different images in %s", strings.Join(contents, " and in "))
		return nil, p.refuse(remedy.PickFormat.OneOf(names, err))
	}
	for i := range plans {
		if i != winner {
			note := fmt.Errorf("read as %s; it also has %s", contents[winner], contents[i])
			p.Note(p.refuse(remedy.NameFormat.Like(names[i], note)))
		}
	}
	return p, nil
}

func spellSize(size choose.Size) string {
	switch {
	case size.Boxes == 0:
		return "no boxes without scores"
	case size.Images == 0:
		return phrase.Boxes(size.Boxes)
	}
	return phrase.Boxes(size.Boxes) + " in " + phrase.Count(size.Images, "image")
}
