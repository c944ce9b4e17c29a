package sidecar

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/guard"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

// locator finds the label files that the entries of a YAML stand for.
type locator struct {
	tree        *files.Tree
	isLabelName func(name string) bool
	places      places
	listed      map[string]map[string]string // in each folder, the label file for each stem
}

// found is the label files of an entry, or of some lines of a list.
type found struct {
	files []files.File
	at    string // the folder or the list that gave them
	doubt string // how that was reached, if it is worth a note
	notes []error

	images []images // where its photos would be
}

// labelsOf returns those at the first place of an entry that has any.
func (l *locator) labelsOf(entry string) (found, error) {
	var unlabelled found // a split may have only photos
	for at := range l.places.of(withSlashes(entry)) {
		look := l.labelsInFolder
		if info, err := os.Stat(at.path()); err == nil && info.Mode().IsRegular() {
			look = l.labelsOfList
		}
		f, err := look(at)
		if len(f.files) > 0 || err != nil {
			f.doubt = l.doubt(at.guess, f.at)
			return f, err
		}
		if unlabelled.images == nil && at.guess == noGuess {
			unlabelled.images = f.images
		}
	}
	return unlabelled, nil
}

// doubt words a guess that led to a path, unless that is safe.
func (l *locator) doubt(how guess, at string) string {
	switch {
	case how == droppedFolders:
		return "by dropping its leading folders"
	case how == fromWorkingFolder && !isWithin(at, l.places.home):
		return "from the working folder, outside the YAML's"
	}
	return ""
}

func isWithin(inner, folder string) bool {
	relative, err := filepath.Rel(guard.RealPath(folder), guard.RealPath(inner))
	return err == nil && filepath.IsLocal(relative)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (l *locator) labelsInFolder(at location) (f found, err error) {
	if isFolder(at.path()) {
		f.images = []images{{folder: at.path()}}
	}
	isNoDocument := func(file files.File) bool { return dataset.NamingOf(file.Name) != dataset.Customary }
	for _, labels := range at.labelFolders() {
		if !isFolder(labels) {
			continue
		}
		tree, err := l.tree.Run.Walk(labels, files.Disk(labels), l.isLabelName)
		if err != nil {
			return found{}, err
		}
		for i := range tree.Folders {
			tree.Folders[i].Path = path.Join(labels, tree.Folders[i].Path)
		}
		l.tree.Adopt(labels, tree)
		if all := dataset.Each(tree.Folders); slices.ContainsFunc(all, isNoDocument) {
			f.files, f.at = all, labels
			break
		}
	}
	return f, nil
}

// imageFolder is the lines of a list that name one folder.
type imageFolder struct {
	written string
	line    int // the first
	stems   []string
}

func imageFoldersOf(list []byte) (folders []*imageFolder) {
	byPath := map[string]*imageFolder{}
	for number := 1; len(list) > 0; number++ {
		var line []byte
		line, list = source.CutLine(list)
		image := withSlashes(string(bytes.TrimSpace(line)))
		if image == "" {
			continue
		}
		written := path.Dir(image)
		if byPath[written] == nil {
			byPath[written] = &imageFolder{written: written, line: number}
			folders = append(folders, byPath[written])
		}
		byPath[written].stems = append(byPath[written].stems, files.Stem(path.Base(image)))
	}
	return folders
}

// labelsOfList returns the label files of the images that a text file lists. An image with none has nothing in it.
func (l *locator) labelsOfList(list location) (found, error) {
	all := found{at: list.path()}
	text, err := l.tree.ReadList(files.FileAt(all.at))
	var guessed, lost error // the first of each
	for _, lines := range imageFoldersOf(text) {
		f := l.labelsOfLines(lines, path.Dir(all.at))
		all.files = append(all.files, f.files...)
		all.images = append(all.images, f.images...)
		note := func(format string, args ...any) error {
			return source.ErrorAt(l.tree.NameOf(all.at), source.Position{Line: lines.line}, format, args...)
		}
		if f.at == "" && lost == nil {
			lost = note("neither images nor labels are found for %s, so its lines are left out", phrase.Quote(lines.written))
		}
		if f.doubt != "" && guessed == nil {
			guessed = note(guessNote, phrase.Quote(lines.written), l.tree.NameOf(f.at), f.doubt)
		}
	}
	all.notes = slices.DeleteFunc([]error{guessed, lost}, func(note error) bool { return note == nil })
	slices.SortStableFunc(all.files, func(a, b files.File) int { return strings.Compare(a.Folder, b.Folder) })
	return all, err
}

const guessNote = "%s is taken for %s, which is found only %s"

// labelsOfLines settles on one place for all the images of a folder, so that one with no labels never takes another's.
func (l *locator) labelsOfLines(lines *imageFolder, listFolder string) (f found) {
	for at := range l.places.of(lines.written, listFolder) {
		listed := []images{{folder: at.path(), stems: lines.stems}}
		for _, folder := range at.labelFolders() {
			byStem := l.labelFilesIn(folder)
			for _, stem := range lines.stems {
				if name, exists := byStem[stem]; exists {
					f.files = append(f.files, files.File{Folder: folder, Name: name})
				}
			}
			isTheirLabelFolder := folder != at.path() && len(byStem) > 0
			if len(f.files) > 0 || isTheirLabelFolder {
				return found{files: f.files, at: folder, doubt: l.doubt(at.guess, folder), images: listed}
			}
		}
		if f.at == "" && isFolder(at.path()) {
			f.at, f.images = at.path(), listed // the images may all be empty
		}
	}
	return f
}

func (l *locator) labelFilesIn(folder string) (byStem map[string]string) {
	if byStem, isListed := l.listed[folder]; isListed {
		return byStem
	}
	byStem = map[string]string{}
	for _, name := range l.tree.ListLabels(folder) {
		if l.isLabelName(name) {
			byStem[files.Stem(name)] = name
		}
	}
	l.listed[folder] = byStem
	return byStem
}
