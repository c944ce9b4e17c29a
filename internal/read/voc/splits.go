// Pascal VOC keeps all its label files in one folder, and lists each split beside it:
//
//	Annotations/2007_000027.xml
//	ImageSets/Main/train.txt      has the line 2007_000027

package voc

import (
	"bytes"
	"math/bits"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
)

const imageSets = "ImageSets"

func isListName(name string) bool {
	return files.Extension(name) == ".txt" && splits.Named(files.Stem(name)) != ""
}

// membership has a bit for each of splits.All that lists a file.
type membership uint8

// addParts makes a part of each folder or, where lists lie beside it, of each of its splits.
func addParts(p *dataset.Plan, folders []files.Folder) error {
	listsOf := func(folder files.Folder) string { return path.Join(folder.Path, "..", imageSets, "Main") }
	neighbours := map[string][]files.Folder{}
	for _, folder := range folders {
		neighbours[listsOf(folder)] = append(neighbours[listsOf(folder)], folder)
	}
	byLists := map[string]map[string]membership{}
	for _, folder := range folders {
		at := listsOf(folder)
		members, isRead := byLists[at]
		if !isRead {
			var err error
			if members, err = readLists(p, at, neighbours[at]); err != nil && p.Options.UsesSplits() {
				return err
			}
			byLists[at] = members
		}
		if members == nil {
			p.AddFolder(folder)
		} else {
			addSplits(p, folder, members)
		}
	}
	return nil
}

// readLists returns the splits of each file of some folders by its stem, or nil if no list has any lines.
func readLists(p *dataset.Plan, at string, folders []files.Folder) (members map[string]membership, err error) {
	for _, name := range p.Tree.List(at) {
		if !isListName(name) {
			continue
		}
		f := files.File{Folder: at, Name: name}
		text, err := p.Tree.ReadList(f)
		if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		if members == nil {
			members = stemsOf(folders)
		}
		split := splits.Named(files.Stem(name))
		if stray := assign(members, text, split); stray.count > 0 && p.Options.UsesSplits() && p.Options.Wants(split) {
			const lacking = "%s is the name of no .xml file (%s in all)"
			sign := source.ErrorAt(p.Tree.NameOf(f.Path()), stray.first, lacking, phrase.Quote(stray.text), phrase.Count(stray.count, "line"))
			p.Note(sign)
			p.ExpectSplit(split, sign)
		}
	}
	return members, nil
}

func stemsOf(folders []files.Folder) map[string]membership {
	members := make(map[string]membership, len(folders[0].Names))
	for _, folder := range folders {
		for _, name := range folder.Names {
			members[files.Stem(name)] = 0
		}
	}
	return members
}

// strayLines is those of a list that name no file.
type strayLines struct {
	count int
	first source.Position
	text  string
}

// assign puts the file of each line in a split. The line, or else its first field, is a stem or the path of a photo or of a label file.
func assign(members map[string]membership, list []byte, split string) (stray strayLines) {
	bit := membership(1) << slices.Index(splits.All[:], split)
	stemsByKey := sync.OnceValue(func() map[string]string {
		byKey := map[string]string{}
		for stem := range members {
			if _, isTaken := byKey[photo.Key(stem)]; isTaken {
				byKey[photo.Key(stem)] = "" // it could be either file
			} else {
				byKey[photo.Key(stem)] = stem
			}
		}
		return byKey
	})
	take := func(name string) bool {
		if _, isFile := members[name]; !isFile {
			name = photo.WithoutExtension(name)
		}
		if _, isFile := members[name]; !isFile {
			name = stemsByKey()[photo.Key(strings.TrimSuffix(name, ".xml"))]
		}
		others, isFile := members[name]
		if isFile {
			members[name] = others | bit
		}
		return isFile
	}
	for number := 1; len(list) > 0; number++ {
		var text []byte
		text, list = source.CutLine(list)
		line := string(bytes.TrimSpace(text))
		if line == "" || take(line) || take(strings.Fields(line)[0]) {
			continue
		}
		if stray.count == 0 {
			stray.first, stray.text = source.Position{Line: number}, line
		}
		stray.count++
	}
	return stray
}

func addSplits(p *dataset.Plan, folder files.Folder, members map[string]membership) {
	names := map[string][]string{}
	for _, name := range folder.Names {
		in := members[files.Stem(name)]
		p.MayRepeatFiles = p.MayRepeatFiles || bits.OnesCount8(uint8(in)) > 1
		for i, split := range splits.All {
			if in&(1<<i) != 0 {
				names[split] = append(names[split], name)
			}
		}
		if in == 0 {
			names[""] = append(names[""], name)
		}
	}
	for _, split := range append(splits.All[:], "") {
		if len(names[split]) > 0 {
			part := p.AddFolder(files.Folder{Path: folder.Path, Names: names[split]})
			part.Split, part.IsListed = split, true
		}
	}
}
