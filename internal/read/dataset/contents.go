package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// listed is how many files a message names.
const listed = 5

// PassOver lists a file that is left out, unless everyone would expect that.
func (p *Plan) PassOver(f files.File, evidence Evidence) {
	isExpected := evidence == SideFile || NamingOf(f.Name) != Ordinary || IsInImageSets(f.Folder)
	if evidence == Lookalike || !isExpected {
		p.passed = append(p.passed, f.Path())
	}
}

// NoteContents tells what the data set holds beside one kind of labels. It comes after
// the reading, which is what sorts most files.
func (p *Plan) NoteContents() {
	p.noteRivals()
	p.noteUnlikeParts()
	for _, r := range p.Tree.Repeats {
		const repeated = "it is the same folder as %s, which is read once"
		p.Notes.Add(source.Errorf(p.Tree.NameOf(r.Link), repeated, p.Tree.NameOf(r.Listed)))
	}
	p.notePaths("passed over what is not read as "+p.Format.Title, p.passed)
	p.notePaths("passed over what leads nowhere", p.Tree.Dangling)
}

func (p *Plan) notePaths(what string, paths []string) {
	var names []string
	for _, path := range paths {
		names = append(names, p.Tree.NameOf(path))
	}
	if len(names) > 0 {
		p.Notes.Add(fmt.Errorf("%s: %s", what, phrase.List(names, listed)))
	}
}

func (p *Plan) noteRivals() {
	own := 0
	for _, part := range p.Parts {
		own += part.labelFiles()
	}
	for _, other := range p.rivals {
		note := fmt.Errorf("%s: read as %s (%s); it also has %s", p.Tree.Name, p.Format.Title,
			phrase.Count(own, "file"), phrase.Count(other.files, other.format.Title+" file"))
		p.Notes.Add(remedy.NameFormat.Like(other.format.Name, note))
	}
}

func (p *Part) labelFiles() int { return len(p.Files.Names) - p.Passed }

// kind is the parts whose paths differ only in splits, numbers and punctuation.
type kind struct {
	first        *Part
	parts, files int
}

// noteUnlikeParts shows old copies, predictions kept elsewhere and second data sets, without guessing which is which.
func (p *Plan) noteUnlikeParts() {
	if !p.Tree.Holds(".") {
		return // the user has named each part, or a YAML has
	}
	var kinds []*kind
	byWords := map[string]*kind{}
	for i := range p.Parts {
		part := &p.Parts[i]
		words := p.wordsOf(part)
		if byWords[words] == nil {
			byWords[words] = &kind{first: part}
			kinds = append(kinds, byWords[words])
		}
		byWords[words].parts++
		byWords[words].files += part.labelFiles()
	}
	if len(kinds) < 2 {
		return
	}
	slices.SortStableFunc(kinds, func(a, b *kind) int { return b.files - a.files })
	var names []string
	for _, k := range kinds {
		names = append(names, k.String())
	}
	const note = "%s: its parts are not alike, and all are added: %s; name one to read it alone"
	p.Notes.Add(fmt.Errorf(note, p.Tree.Name, phrase.List(names, listed)))
}

// wordsOf returns those in the path of a part that name no split.
func (p *Plan) wordsOf(part *Part) string {
	path := part.Files.Path
	if !p.Format.FilePerImage {
		path += "/" + files.Stem(part.Files.Names[0])
	}
	isSplit := func(word string) bool { return SplitNamed(word) != "" }
	words := slices.Collect(wordsOf(strings.ToLower(path)))
	return strings.Join(slices.DeleteFunc(words, isSplit), " ")
}

func (k *kind) String() string {
	if k.parts == 1 {
		return fmt.Sprintf("%s (%s)", k.first.Name, phrase.Count(k.files, "file"))
	}
	return fmt.Sprintf("%s and its like (%s)", k.first.Name, phrase.Count(k.files, "file"))
}
