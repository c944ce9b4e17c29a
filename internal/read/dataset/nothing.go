package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/files"
)

// nothingToRead says what a data set has in place of labels.
func (p *Plan) nothingToRead() error {
	var wanted []string
	for _, f := range p.formats {
		if p.Options.allows(f) {
			wanted = append(wanted, cmp.Or(f.Wanted, f.Title+" files"))
		}
	}
	if len(wanted) == 0 {
		return p.refuse(fmt.Errorf("it is a folder or an archive, which is not read as %s", p.Options.From))
	}
	lack := "it has no " + wanted[0]
	if len(wanted) > 1 {
		lack = "it has no labels that are read"
	}
	anyFormat := *p
	anyFormat.Options.From = ""
	if claims, _ := anyFormat.findClaims(p.Tree.Folders); len(claims) > 0 && claims[0].evidence == Proof {
		other := claims[0].format
		err := fmt.Errorf("%s, but it has %s files", lack, other.Title)
		return p.refuse(remedy.NameFormat.Like(other.Name, err))
	}
	if why := p.likeliest(Foreign); why != nil {
		return p.refuse(fmt.Errorf("%s; the likeliest file is %w", lack, why))
	}
	if archives := Each(named(isArchive, p.Tree.Folders)); len(archives) > 0 {
		const nested = "%s; an archive is read only if it is named, and it has %s"
		return p.refuse(fmt.Errorf(nested, lack, p.Tree.NameOf(archives[0].Path())))
	}
	if len(p.Tree.Dangling) > 0 {
		return p.refuse(fmt.Errorf("%s; %s leads nowhere", lack, p.Tree.NameOf(p.Tree.Dangling[0])))
	}
	return p.refuse(errors.New("it has no " + strings.Join(wanted, ", and no ")))
}

func isArchive(name string) bool {
	return slices.Contains([]string{".zip", ".tar", ".tgz", ".7z", ".rar"}, files.Extension(name))
}

// checkEmptySet is for a data set whose label files are all empty, as a stray empty file would make it.
func (p *Plan) checkEmptySet() error {
	why := p.likeliest(Lookalike)
	if why == nil {
		return nil
	}
	return fmt.Errorf("%s has no boxes that are read; the likeliest file is %w", p.Tree.Name, why)
}

// likeliest returns what is wrong with the file that is most likely to have been meant as labels,
// among those that are passed over with at least some evidence.
func (p *Plan) likeliest(least Evidence) (why error) {
	r := &files.Reader{Tree: p.Tree}
	defer r.Close()
	best := 0
	for _, f := range p.formats {
		if !p.Options.allows(f) {
			continue
		}
		o := p.Options
		o.From = f.Name // with which a format may claim more files
		claims := func(name string) bool { return f.Claims(name, &o) && NamingOf(name) != Customary }
		if p.Tree.CheckSizes(claims, f.MaxBytes) != nil {
			continue
		}
		for _, folder := range named(claims, p.Tree.Folders) {
			for _, name := range folder.Names[:min(len(folder.Names), glancedFiles)] {
				file := files.File{Folder: folder.Path, Name: name}
				found := f.Examine(r, file, &o)
				if found.Evidence > Blank {
					found = Finding{Evidence: Lookalike, Why: remedy.NameFormat.Like(f.Name, fmt.Errorf("it looks like a %s", f.Title))}
				}
				isDocument := (NamingOf(name) != Ordinary || p.formats.consult(name)) && found.Evidence < Lookalike
				if rank := found.rank(file); found.Evidence >= least && rank > best && !isDocument {
					why, best = source.Locate(found.Why, p.Tree.NameOf(file.Path()), source.Start), rank
				}
			}
		}
	}
	return why
}

// labelWords is what the paths of labels tend to have in them.
var labelWords = []string{"annot", "label", "box", "gt"}

// rank is higher for a file that is more likely to have been meant as labels.
func (f Finding) rank(file files.File) int {
	if f.Why == nil {
		return 0
	}
	path := strings.ToLower(file.Path())
	rank := 2 * int(f.Evidence)
	if slices.ContainsFunc(labelWords, func(word string) bool { return strings.Contains(path, word) }) {
		rank++
	}
	return rank
}
