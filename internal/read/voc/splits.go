// Pascal VOC keeps all its label files in one folder, and lists each split beside it:
//
//	Annotations/2007_000027.xml
//	ImageSets/Main/train.txt      has the line 2007_000027

package voc

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

func isListName(name string) bool {
	return files.Extension(name) == ".txt" && dataset.SplitNamed(files.Stem(name)) != ""
}

// list is the lines of one split's file.
type list struct {
	name, split string
	text        []byte
}

// addParts makes a part of each folder or, where lists lie beside it, of each of its splits.
func addParts(p *dataset.Plan, folders []files.Folder) {
	listsOf := func(folder files.Folder) string { return path.Join(folder.Path, "..", dataset.ImageSets, "Main") }
	neighbours := map[string][]files.Folder{}
	for _, folder := range folders {
		neighbours[listsOf(folder)] = append(neighbours[listsOf(folder)], folder)
	}
	splits := map[string]map[string]string{}
	for _, folder := range folders {
		at := listsOf(folder)
		if _, isRead := splits[at]; !isRead {
			splits[at] = assignSplits(p, readLists(p, at), neighbours[at])
		}
		if splits[at] == nil {
			p.AddFolder(folder)
		} else {
			addSplits(p, folder, splits[at])
		}
	}
}

// readLists returns those in a folder that have any lines, in the order of their splits.
func readLists(p *dataset.Plan, folder string) (lists []list) {
	for _, name := range p.Tree.List(folder) {
		if !isListName(name) {
			continue
		}
		f := files.File{Folder: folder, Name: name}
		text, err := p.Tree.ReadList(f)
		if err != nil {
			p.Notes.Add(fmt.Errorf("%w, so it gives no split", err))
		}
		if len(bytes.TrimSpace(text)) > 0 {
			lists = append(lists, list{p.Tree.NameOf(f.Path()), dataset.SplitNamed(files.Stem(name)), text})
		}
	}
	rank := func(l list) int { return slices.Index(place.Splits[:], l.split) }
	slices.SortStableFunc(lists, func(a, b list) int { return rank(a) - rank(b) })
	return lists
}

// assignSplits returns the split of each file by its stem, or nil if there are no lists.
func assignSplits(p *dataset.Plan, lists []list, folders []files.Folder) map[string]string {
	if len(lists) == 0 {
		return nil
	}
	splitOf := make(map[string]string, len(folders[0].Names))
	for _, folder := range folders {
		for _, name := range folder.Names {
			splitOf[files.Stem(name)] = ""
		}
	}
	for _, l := range lists {
		l.assign(splitOf, &p.Notes)
	}
	return splitOf
}

// strayLines is some lines of a list that are at fault in one way.
type strayLines struct {
	count int
	first source.Position
	text  []byte
}

func (s *strayLines) add(line int, text []byte) {
	if s.count == 0 {
		s.first, s.text = source.Position{Line: line}, text
	}
	s.count++
}

func (l list) assign(splitOf map[string]string, notes *dataset.Notes) {
	var unknown, repeated strayLines
	for number, rest := 1, l.text; len(rest) > 0; number++ {
		var line []byte
		line, rest = source.CutLine(rest)
		stem := bytes.TrimSpace(line)
		if len(stem) == 0 {
			continue
		}
		split, isFile := splitOf[string(stem)]
		if !isFile {
			stem = bytes.Fields(stem)[0]
			split, isFile = splitOf[string(stem)]
		}
		switch {
		case !isFile:
			unknown.add(number, line)
		case split == "":
			splitOf[string(stem)] = l.split
		case split != l.split:
			repeated.add(number, stem)
		}
	}
	if unknown.count > 0 {
		const note = "%s is the name of no .xml file (%s in all)"
		notes.Add(source.ErrorAt(l.name, unknown.first, note, phrase.Quote(unknown.text), phrase.Count(unknown.count, "line")))
	}
	if repeated.count > 0 {
		const note = "%s is in the list of %s too, and counts only there (%s in all)"
		first := splitOf[string(repeated.text)]
		notes.Add(source.ErrorAt(l.name, repeated.first, note,
			phrase.Quote(repeated.text), first, phrase.Count(repeated.count, "line")))
	}
}

func addSplits(p *dataset.Plan, folder files.Folder, splitOf map[string]string) {
	names := map[string][]string{}
	for _, name := range folder.Names {
		split := splitOf[files.Stem(name)]
		names[split] = append(names[split], name)
	}
	for _, split := range append(place.Splits[:], "") {
		if len(names[split]) > 0 {
			p.AddFolder(files.Folder{Path: folder.Path, Names: names[split]}).Split = split
		}
	}
}
