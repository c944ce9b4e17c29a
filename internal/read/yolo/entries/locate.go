package entries

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/names"
)

// locator finds the label files that the entries of a YAML stand for.
type locator struct {
	plan    *dataset.Plan
	places  places
	split   string                       // of the entry at hand
	listed  map[string]map[string]string // in each folder, the label file for each stem
	isTaken map[taken]bool
}

// taken is the real path of a folder or a list that has given labels to a split.
type taken struct{ split, path string }

// errRepeat is for an entry that leads where an earlier one of its split did, and so need not be read.
var errRepeat = errors.New("the entry repeats another")

func (l *locator) isLabelName(name string) bool { return l.plan.Format.Claims(name, &l.plan.Options) }

// labelsOf returns those at the first place of an entry that has any.
func (l *locator) labelsOf(entry string) (Found, error) {
	var unlabelled Found // a split may have only photos
	for at := range l.places.of(withSlashes(entry)) {
		look := l.labelsInFolder
		if info, err := os.Stat(at.path()); err == nil && info.Mode().IsRegular() {
			look = l.labelsOfList
		}
		f, err := look(at)
		if len(f.Files) > 0 {
			l.isTaken[taken{l.split, guard.RealPath(f.at)}] = true
		}
		if len(f.Files) > 0 || err != nil {
			return f, err
		}
		if unlabelled.images == nil && !at.isGuess {
			unlabelled.images, unlabelled.lost = f.images, f.lost
		}
	}
	return unlabelled, nil
}

func (l *locator) isRepeat(path string) bool { return l.isTaken[taken{l.split, guard.RealPath(path)}] }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// whyClosed returns nil unless something is at the path of a folder of labels, and cannot be listed.
func (l *locator) whyClosed(labels string) error {
	if _, err := os.Lstat(labels); err != nil {
		return nil
	}
	_, err := os.ReadDir(labels)
	if err == nil {
		return nil
	}
	return source.Unreadable(l.plan.Tree.NameOf(labels), err)
}

func (l *locator) labelsInFolder(at location) (f Found, err error) {
	if isFolder(at.path()) {
		f.images = []images{{folder: at.path()}}
	}
	for _, labels := range at.labelFolders() {
		if !isFolder(labels) {
			f.lost = cmp.Or(f.lost, l.whyClosed(labels))
			continue
		}
		if l.isRepeat(labels) {
			return f, errRepeat
		}
		tree, err := l.plan.Tree.Run.Walk(labels, files.Disk(labels), l.isLabelName)
		if err != nil {
			return Found{}, err
		}
		l.plan.Tree.Adopt(labels, tree)
		own, runs := dataset.SeparateRuns(tree.Folders)
		if !mayHoldLabels(own) {
			own, runs = runs, nil
		}
		if mayHoldLabels(own) {
			f.Files, f.runs, f.at = dataset.Each(below(labels, own)), below(labels, runs), labels
			break
		}
	}
	return f, nil
}

func mayHoldLabels(folders []files.Folder) bool {
	return slices.ContainsFunc(folders, func(folder files.Folder) bool { return slices.ContainsFunc(folder.Names, names.MayBeLabels) })
}

func below(top string, folders []files.Folder) []files.Folder {
	for i := range folders {
		folders[i].Path = path.Join(top, folders[i].Path)
	}
	return folders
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
func (l *locator) labelsOfList(list location) (Found, error) {
	all, tree := Found{at: list.path()}, l.plan.Tree
	if l.isRepeat(all.at) {
		return all, errRepeat
	}
	text, err := tree.ReadList(files.FileAt(all.at))
	for _, lines := range imageFoldersOf(text) {
		f := l.labelsOfLines(lines, path.Dir(all.at))
		all.Files = append(all.Files, f.Files...)
		all.images = append(all.images, f.images...)
		all.lost = cmp.Or(all.lost, f.lost)
		if f.at == "" && all.lost == nil {
			const lost = "neither images nor labels are found for %s; correct its lines, or remove them"
			all.lost = source.ErrorAt(tree.NameOf(all.at), source.Position{Line: lines.line}, lost, phrase.Quote(lines.written))
		}
	}
	slices.SortStableFunc(all.Files, func(a, b files.File) int { return strings.Compare(a.Folder, b.Folder) })
	return all, err
}

// labelsOfLines settles on one place for all the images of a folder, so that one with no labels never takes another's.
func (l *locator) labelsOfLines(lines *imageFolder, listFolder string) (f Found) {
	for at := range l.places.of(lines.written, listFolder) {
		listed := []images{{folder: at.path(), stems: lines.stems}}
		for _, folder := range at.labelFolders() {
			byStem := l.labelFilesIn(folder)
			for _, stem := range lines.stems {
				if name, exists := byStem[stem]; exists {
					f.Files = append(f.Files, files.File{Folder: folder, Name: name})
				}
			}
			if len(byStem) == 0 {
				f.lost = cmp.Or(f.lost, l.whyClosed(folder))
			}
			isTheirLabelFolder := folder != at.path() && len(byStem) > 0
			if len(f.Files) > 0 || isTheirLabelFolder {
				return Found{Files: f.Files, at: folder, images: listed}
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
	for _, name := range l.plan.Tree.ListLabels(folder) {
		if l.isLabelName(name) {
			byStem[files.Stem(name)] = name
		}
	}
	l.listed[folder] = byStem
	return byStem
}
