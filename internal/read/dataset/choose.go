package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// rivalFiles is how many in each folder are examined for a format that can only get a note.
const rivalFiles = 100

// Formats is those that a data set can have. Where its files prove several, the first wins.
type Formats []*Format

// Keeps returns the test of a file's name by which a listing is made.
func (formats Formats) Keeps(o *Options) func(name string) bool {
	return func(name string) bool {
		for _, f := range formats {
			if f.Claims(name, o) || (f.Consults != nil && f.Consults(name)) {
				return true
			}
		}
		return isArchive(name)
	}
}

// Plan chooses the format of a data set, and has that divide it into parts.
func (formats Formats) Plan(tree *files.Tree, o Options) (*Plan, error) {
	p := &Plan{Tree: tree, Options: o}
	claimed, evidence, err := p.choose(formats)
	if err != nil {
		return nil, err
	}
	if err := p.Format.Divide(p, claimed); err != nil {
		return nil, err
	}
	if evidence == Blank {
		if err := p.doubtEmptySet(formats); err != nil {
			return nil, err
		}
	}
	if p.Begin == nil {
		p.noteCopiedParts()
	}
	return p, nil
}

// choose sets the format to the first that has the best evidence, and returns the files that it claims.
func (p *Plan) choose(formats Formats) (chosen []files.Folder, best Evidence, err error) {
	var proved []*Format
	var tooLarge error
	for _, f := range formats {
		mayWin := best < Proof && p.Options.allows(f)
		claims := func(name string) bool { return f.Claims(name, &p.Options) }
		if err := p.Tree.CheckSizes(claims, f.MaxBytes); err != nil {
			if mayWin && tooLarge == nil {
				tooLarge = err
			}
			continue
		}
		claimed := claimedBy(claims, p.Tree)
		most := rivalFiles
		if mayWin {
			most = math.MaxInt
		}
		evidence, proof := p.bestEvidence(f, claimed, most)
		if mayWin && evidence > best {
			p.Format, p.Proof = f, proof
			chosen, best = claimed, evidence
		}
		if evidence == Proof && f != p.Format {
			proved = append(proved, f)
		}
	}
	switch {
	case tooLarge != nil && best < Proof:
		return nil, best, tooLarge
	case best < Blank:
		return nil, best, p.nothingToRead(formats, proved)
	case tooLarge != nil:
		p.Notes.Add(tooLarge)
	}
	for _, other := range proved {
		note := fmt.Errorf("%s: read as %s; it also has %s files", p.Tree.Name, p.Format.Title, other.Title)
		p.Notes.Add(remedy.NameFormat.Like(other.Name, note))
	}
	return chosen, best, nil
}

func (o *Options) allows(f *Format) bool { return o.From == "" || o.From == f.Name }

func claimedBy(claims func(name string) bool, tree *files.Tree) (claimed []files.Folder) {
	isForeign := func(name string) bool { return !claims(name) }
	for _, folder := range tree.Folders {
		if !slices.ContainsFunc(folder.Names, claims) {
			continue
		}
		if slices.ContainsFunc(folder.Names, isForeign) {
			folder.Names = slices.DeleteFunc(slices.Clone(folder.Names), isForeign)
		}
		claimed = append(claimed, folder)
	}
	return claimed
}

// bestEvidence examines up to so many files in each folder, until one proves the format.
func (p *Plan) bestEvidence(f *Format, claimed []files.Folder, most int) (best Evidence, proof files.File) {
	r := &files.Reader{Tree: p.Tree}
	defer r.Close()
	for _, folder := range claimed {
		for _, name := range folder.Names[:min(len(folder.Names), most)] {
			file := files.File{Folder: folder.Path, Name: name}
			best = max(best, f.Examine(r, file, &p.Options).Evidence)
			if best == Proof {
				return best, file
			}
		}
	}
	return best, files.File{}
}

// refuse makes an error about the data set as a whole.
func (p *Plan) refuse(err error) error { return &source.Error{Name: p.Tree.Name, Err: err} }
