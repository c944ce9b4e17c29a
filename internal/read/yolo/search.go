// A folder's class names come from the nearest folder that has any, from its own up to two above
// the path that was given. There the best kind of file wins, and the only one of its kind below that
// folder counts too: labelImg leaves its classes.txt in whichever split was labelled last. A folder that
// finds nothing on its way up takes a lone file from elsewhere in the data set, or at last a labels.txt.

package yolo

import (
	"iter"
	"path"
	"slices"
	"sync"

	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// levelsAbove is how far above the path given a file may lie, as for train/labels.
const levelsAbove = 2

// search finds the files that tell of each folder's labels. It looks at each folder once.
type search struct {
	tree      *files.Tree
	inside    []*namesFile      // the data set's own
	shelves   map[string]*shelf // by folder
	hasLabels map[string]bool   // folders, in or below them

	// These serve the folders that find nothing on their way up.
	loneNames, loneList, loneYAML func() *namesFile

	notes   []error
	isNoted map[*namesFile]bool
	fault   error
}

// shelf is what one folder has.
type shelf struct {
	byKind [noKind][]*namesFile
	below  [noKind]lone // in the data set

	names    *namesFile
	hasNames bool // though they may disagree, or be unreadable
	isChosen bool
	yaml     *namesFile
}

// lone is a file, if the count is 1.
type lone struct {
	file  *namesFile
	count int
}

func newSearch(plan *dataset.Plan, parts []*part) *search {
	s := &search{
		tree: plan.Tree, shelves: map[string]*shelf{}, hasLabels: map[string]bool{}, isNoted: map[*namesFile]bool{},
	}
	s.loneNames = sync.OnceValue(s.findLoneNames)
	s.loneList = sync.OnceValue(s.findLoneList)
	s.loneYAML = sync.OnceValue(s.findLoneYAML)
	var found []files.File
	for _, folder := range s.tree.Folders {
		found = appendNamesFiles(found, folder)
	}
	s.inside = make([]*namesFile, len(found))
	plan.InParallel(len(found), func(_ *files.Reader, i int) { s.inside[i] = s.read(found[i]) })
	for _, n := range s.inside {
		s.shelfOf(n.folder).put(n)
		for folder := n.folder; n.offersNames() && folder != "."; {
			folder = path.Dir(folder)
			below := &s.shelfOf(folder).below[n.kind]
			below.file = n
			below.count++
		}
	}
	for _, part := range parts {
		for folder := part.folder.Path; !s.hasLabels[folder]; folder = path.Dir(folder) {
			s.hasLabels[folder] = true
		}
	}
	return s
}

func appendNamesFiles(found []files.File, folder files.Folder) []files.File {
	for _, name := range folder.Names {
		if kindOf(name) != noKind {
			found = append(found, files.File{Folder: folder.Path, Name: name})
		}
	}
	return found
}

func (s *search) read(f files.File) *namesFile {
	n := &namesFile{name: s.tree.NameOf(f.Path()), folder: f.Folder, kind: kindOf(f.Name)}
	n.fault = s.tree.Open(f, source.Config{}, n.read)
	return n
}

// offersNames reports whether a file gives names, or is known by its own name to be meant to.
func (n *namesFile) offersNames() bool {
	return n.classes != nil || (n.fault != nil && n.kind < otherYAML)
}

// tellsOfLabels reports whether a file is a YAML about a data set, or may be one.
func (n *namesFile) tellsOfLabels() bool {
	return n.kind.isYAML() && (n.classes != nil || n.keypoints > 0 || n.fault != nil)
}

func (s *search) shelfOf(folder string) *shelf {
	if found := s.shelves[folder]; found != nil {
		return found
	}
	found := new(shelf)
	s.shelves[folder] = found
	if s.tree.Holds(folder) {
		return found
	}
	for _, f := range appendNamesFiles(nil, files.Folder{Path: folder, Names: s.tree.Peek(folder)}) {
		// Outside the data set, a file that only may be about it is more likely about something else.
		n := s.read(f)
		isAboutLabels := n.classes != nil && n.splits != nil && !n.splits.Train.IsZero()
		if n.kind < otherYAML || isAboutLabels {
			found.put(n)
		}
	}
	return found
}

// put adds a file. The folder's YAML is the best kind, and among equals one that gives keypoints.
func (s *shelf) put(n *namesFile) {
	s.byKind[n.kind] = append(s.byKind[n.kind], n)
	if !n.tellsOfLabels() {
		return
	}
	if s.yaml == nil || n.kind < s.yaml.kind || (n.kind == s.yaml.kind && s.yaml.keypoints == 0) {
		s.yaml = n
	}
}

// upFrom yields a folder and those above it, as far as the search goes. Standard input has no folder.
func (s *search) upFrom(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		levelsLeft := levelsAbove
		for folder != "" && levelsLeft >= 0 && yield(folder) {
			folder = path.Join(folder, "..")
			if !s.tree.Holds(folder) {
				levelsLeft--
			}
		}
	}
}

// yamlFor returns the nearest YAML that tells of labels, or nil.
func (s *search) yamlFor(labels string) *namesFile {
	for folder := range s.upFrom(labels) {
		if yaml := s.shelfOf(folder).yaml; yaml != nil {
			return yaml
		}
	}
	return nil
}

// namesFor returns the file that names the classes in a folder, or nil.
func (s *search) namesFor(labels string) *namesFile {
	for folder := range s.upFrom(labels) {
		shelf := s.shelfOf(folder)
		if !shelf.isChosen {
			shelf.isChosen = true
			s.chooseAt(folder, shelf)
		}
		if shelf.hasNames {
			return shelf.names
		}
	}
	if lone := s.loneNames(); lone != nil {
		return lone
	}
	for folder := range s.upFrom(labels) {
		if lists := s.shelfOf(folder).byKind[labelsList]; len(lists) > 0 && lists[0].classes != nil {
			return lists[0]
		}
	}
	return s.loneList()
}

// chooseAt settles the names that a folder gives, if it has any.
func (s *search) chooseAt(folder string, at *shelf) {
	var candidates []*namesFile // best first
	for kind := range labelsList {
		own := s.offering(at.byKind[kind])
		at.hasNames = at.hasNames || len(own) > 0
		candidates = append(candidates, own...)
		if below := s.below(folder)[kind]; len(own) == 0 && below.count == 1 {
			candidates = append(candidates, below.file)
		}
	}
	if !at.hasNames {
		return
	}
	// A file below that loses, and has labels of its own, is not about this folder at all.
	isForOthers := func(n *namesFile) bool { return n.folder != folder && s.hasLabels[n.folder] }
	candidates = append(candidates[:1], slices.DeleteFunc(candidates[1:], isForOthers)...)
	at.names = s.choose(append(candidates, s.betterAbove(folder, candidates[0].kind)...))
}

// below returns the data set's files of each kind that are below a folder, which may be above the data set.
func (s *search) below(folder string) [noKind]lone {
	if !s.tree.Holds(folder) && len(s.inside) > 0 {
		folder = "."
	}
	return s.shelfOf(folder).below
}

// betterAbove returns the first file above a folder, within the data set, whose kind is preferred to this one.
func (s *search) betterAbove(folder string, than kind) []*namesFile {
	for s.tree.Holds(folder) && folder != "." {
		folder = path.Dir(folder)
		for _, better := range s.shelfOf(folder).byKind[:than] {
			if len(better) > 0 && better[0].classes != nil {
				return better[:1]
			}
		}
	}
	return nil
}

// offering returns the files that offer names, and makes a note of those that only seem to.
func (s *search) offering(all []*namesFile) (offering []*namesFile) {
	for _, n := range all {
		switch {
		case n.offersNames():
			offering = append(offering, n)
		case n.fault != nil:
			s.noteOnce(n, n.fault)
		case n.doubt != nil:
			s.noteOnce(n, n.doubt)
		}
	}
	return offering
}

func (s *search) noteOnce(n *namesFile, note error) {
	if !s.isNoted[n] {
		s.isNoted[n] = true
		s.notes = append(s.notes, note)
	}
}

// choose returns the first of some files, unless it cannot be read or another of its kind disagrees.
func (s *search) choose(candidates []*namesFile) *namesFile {
	first := candidates[0]
	for _, n := range candidates {
		if n.kind == first.kind && n.fault != nil && s.fault == nil {
			s.fault = n.fault
		}
	}
	if first.fault != nil {
		return nil
	}
	rival := first.rivalAmong(candidates)
	switch {
	case rival == nil:
		return first
	case rival.kind == first.kind:
		s.noteRivals(first, rival, "so neither is used")
		return nil
	}
	s.noteRivals(first, rival, "and is not used")
	return first
}

// rivalAmong returns the first file that names the classes differently, or nil.
func (n *namesFile) rivalAmong(others []*namesFile) *namesFile {
	for _, other := range others {
		if other.classes != nil && other.digest != n.digest {
			return other
		}
	}
	return nil
}

func (s *search) noteRivals(first, rival *namesFile, outcome string) {
	format := "it names the classes otherwise than %s, " + outcome
	s.notes = append(s.notes, remedy.GiveNames.For(source.Errorf(rival.name, format, first.name)))
}
