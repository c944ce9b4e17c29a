package dataset

import (
	"slices"

	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

// surveyFiles is how many in each folder are examined for what can only get a note.
const surveyFiles = 100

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
	folders, runs := separateRuns(tree.Folders)
	chosen := p.choose(formats, folders)
	if chosen.evidence < Proof && len(runs) > 0 {
		folders, runs = tree.Folders, nil
		chosen = p.choose(formats, folders)
	}
	p.Format, p.Proof = chosen.format, chosen.proof
	p.rivals = p.findRivals(formats, folders)
	switch {
	case chosen.tooLarge != nil && chosen.evidence < Proof:
		return nil, chosen.tooLarge
	case chosen.evidence < Blank:
		return nil, p.nothingToRead(formats)
	case chosen.tooLarge != nil:
		p.Notes.Add(chosen.tooLarge)
	}
	p.leaveOut(runs, formats)
	if err := p.Format.Divide(p, chosen.claimed); err != nil {
		return nil, err
	}
	if chosen.evidence == Blank {
		if err := p.doubtEmptySet(formats); err != nil {
			return nil, err
		}
	}
	if !p.Format.FilePerImage {
		p.noteCopiedParts()
	}
	return p, nil
}

// choice is a format, and what speaks for it.
type choice struct {
	format   *Format
	claimed  []files.Folder
	evidence Evidence
	proof    files.File
	tooLarge error // about a format that would have come first, and cannot be looked at
}

// choose returns the first format that has the best evidence in some folders.
func (p *Plan) choose(formats Formats, folders []files.Folder) (best choice) {
	for _, f := range formats {
		if best.evidence == Proof || !p.Options.allows(f) {
			continue
		}
		claimed, err := p.claimedBy(f, folders)
		if best.tooLarge == nil {
			best.tooLarge = err
		}
		if evidence, proof := p.bestEvidence(f, claimed); evidence > best.evidence {
			best = choice{f, claimed, evidence, proof, best.tooLarge}
		}
	}
	return best
}

func (o *Options) allows(f *Format) bool { return o.From == "" || o.From == f.Name }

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

// bestEvidence examines files until one proves the format.
func (p *Plan) bestEvidence(f *Format, claimed []files.Folder) (best Evidence, proof files.File) {
	r := &files.Reader{Tree: p.Tree}
	defer r.Close()
	for _, folder := range claimed {
		for _, name := range folder.Names {
			file := files.File{Folder: folder.Path, Name: name}
			best = max(best, f.Examine(r, file, &p.Options).Evidence)
			if best == Proof {
				return best, file
			}
		}
	}
	return best, files.File{}
}

// rival is a format that the files prove, and that is not read.
type rival struct {
	format *Format
	files  int
}

func (p *Plan) findRivals(formats Formats, folders []files.Folder) (rivals []rival) {
	for _, f := range formats {
		if f == p.Format {
			continue
		}
		claimed, _ := p.claimedBy(f, folders) // what is too large to look at proves nothing
		other, best := rival{format: f}, SideFile
		for _, found := range p.survey(f, claimed) {
			best = max(best, found.best)
			if found.best >= Labels {
				other.files += found.labelFiles
			}
		}
		if best == Proof {
			rivals = append(rivals, other)
		}
	}
	return rivals
}

// surveyed is what the first files of a folder show. The rest are taken for label files by their names.
type surveyed struct {
	best       Evidence
	labelFiles int
}

func (p *Plan) survey(f *Format, claimed []files.Folder) []surveyed {
	found := make([]surveyed, len(claimed))
	p.InParallel(len(claimed), func(r *files.Reader, i int) {
		for n, name := range claimed[i].Names {
			isLabels := NamingOf(name) != Customary
			if n < surveyFiles {
				evidence := f.Examine(r, files.File{Folder: claimed[i].Path, Name: name}, &p.Options).Evidence
				found[i].best = max(found[i].best, evidence)
				isLabels = evidence >= Blank
			}
			if isLabels {
				found[i].labelFiles++
			}
		}
	})
	return found
}

// refuse makes an error about the data set as a whole.
func (p *Plan) refuse(err error) error { return &source.Error{Name: p.Tree.Name, Err: err} }
