// A folder's class names come from the nearest folder that has any, from its own up to two above
// the path that was given. There the best kind of file wins, and the only one of its kind below that
// folder counts too: labelImg leaves its classes.txt in whichever split was labelled last. A folder that
// finds nothing on its way up takes a lone file from elsewhere in the data set, or at last a labels.txt.

package sidecar

import (
	"iter"
	"path"
	"sync"

	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

// levelsAbove is how far above the path given a file may lie, as for train/labels.
const levelsAbove = 2

// Search finds the files that tell of each folder's labels. It looks at each folder once.
type Search struct {
	// These matter only if labels are used.
	Notes []error
	Fault error

	holdsLabels func(name string, text []byte) bool

	tree      *files.Tree
	inside    []*File                 // the data set's own
	byFolder  map[string]*folderFiles // by folder
	hasLabels map[string]bool         // folders, in or below them

	// These serve the folders that find nothing on their way up.
	loneNames, loneList, loneYAML func() *File

	isNoted map[*File]bool
}

// folderFiles is what one folder has.
type folderFiles struct {
	byKind [noKind][]*File
	below  [noKind]lone // in the data set

	names    *File
	hasNames bool // though they may disagree, or be unreadable
	isChosen bool
	yaml     *File
}

// lone is a file, if the count is 1.
type lone struct {
	file  *File
	count int
}

// NewSearch reads the files of a data set that has labels in some folders. A .txt file
// is a list of names only if holdsLabels is false of it.
func NewSearch(plan *dataset.Plan, labelFolders []string, holdsLabels func(name string, text []byte) bool) *Search {
	s := &Search{
		tree: plan.Tree, holdsLabels: holdsLabels,
		byFolder: map[string]*folderFiles{}, hasLabels: map[string]bool{}, isNoted: map[*File]bool{},
	}
	s.loneNames = sync.OnceValue(s.findLoneNames)
	s.loneList = sync.OnceValue(s.findLoneList)
	s.loneYAML = sync.OnceValue(s.findLoneYAML)
	var found []files.File
	for _, folder := range s.tree.Folders {
		found = appendNamesFiles(found, folder)
	}
	s.inside = make([]*File, len(found))
	plan.InParallel(len(found), func(_ *files.Reader, i int) { s.inside[i] = s.read(found[i]) })
	for _, n := range s.inside {
		s.filesIn(n.folder).put(n)
		for folder := n.folder; n.offersNames() && folder != "."; {
			folder = path.Dir(folder)
			below := &s.filesIn(folder).below[n.kind]
			below.file = n
			below.count++
		}
	}
	for _, folder := range labelFolders {
		for ; !s.hasLabels[folder]; folder = path.Dir(folder) {
			s.hasLabels[folder] = true
		}
	}
	return s
}

func appendNamesFiles(found []files.File, folder files.Folder) []files.File {
	for _, name := range folder.Names {
		if IsName(name) {
			found = append(found, files.File{Folder: folder.Path, Name: name})
		}
	}
	return found
}

func (s *Search) read(f files.File) *File {
	n := &File{name: s.tree.NameOf(f.Path()), folder: f.Folder, kind: kindOf(f.Name)}
	n.fault = s.tree.Consult(f, func(in *source.Input) error {
		if n.kind != classesList && n.kind != labelsList {
			return n.read(in)
		}
		text, _ := in.Peek(maxNamesBytes + 1) // read gives the error
		if len(text) <= maxNamesBytes && s.holdsLabels(f.Name, text) {
			return nil
		}
		return n.read(in)
	})
	return n
}

// offersNames reports whether a file gives names, or is known by its own name to be meant to.
func (n *File) offersNames() bool {
	return n.classes != nil || (n.fault != nil && n.kind < otherYAML)
}

// tellsOfLabels reports whether a file is a YAML about a data set, or may be one.
func (n *File) tellsOfLabels() bool {
	return n.kind.isYAML() && (n.classes != nil || n.keypoints > 0 || n.fault != nil)
}

func (s *Search) filesIn(folder string) *folderFiles {
	if found := s.byFolder[folder]; found != nil {
		return found
	}
	found := new(folderFiles)
	s.byFolder[folder] = found
	if s.tree.Holds(folder) {
		return found
	}
	for _, f := range appendNamesFiles(nil, files.Folder{Path: folder, Names: s.tree.List(folder)}) {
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
func (s *folderFiles) put(n *File) {
	s.byKind[n.kind] = append(s.byKind[n.kind], n)
	if !n.tellsOfLabels() {
		return
	}
	if s.yaml == nil || n.kind < s.yaml.kind || (n.kind == s.yaml.kind && s.yaml.keypoints == 0) {
		s.yaml = n
	}
}

// upFrom yields a folder and those above it, as far as the search goes. Standard input has no folder.
func (s *Search) upFrom(folder string) iter.Seq[string] {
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

// YAMLFor returns the nearest YAML that tells of labels, or nil.
func (s *Search) YAMLFor(labels string) *File {
	for folder := range s.upFrom(labels) {
		if yaml := s.filesIn(folder).yaml; yaml != nil {
			return yaml
		}
	}
	return nil
}

// KeypointsFor returns the values that follow each box in a folder that has this YAML, which
// may be nil. A YAML from elsewhere in the data set counts only if the rows fit it.
func (s *Search) KeypointsFor(yaml *File, fits func(values int) bool) int {
	if yaml != nil {
		return yaml.keypoints
	}
	if lone := s.loneYAML(); lone != nil && lone.keypoints > 0 && fits(lone.keypoints) {
		return lone.keypoints
	}
	return 0
}

// TakeFault returns why a file cannot be read, unless it can or that has been told.
func (s *Search) TakeFault(n *File) error {
	if n == nil || n.fault == nil || s.isNoted[n] {
		return nil
	}
	s.isNoted[n] = true
	return n.fault
}

// NamesFor returns the file that names the classes in a folder, or nil. A YAML that
// the user named as the data set comes before all others.
func (s *Search) NamesFor(labels string, named *File) *File {
	if named != nil && named.classes != nil {
		return named
	}
	if named != nil && named.doubt != nil {
		s.noteOnce(named, named.doubt)
	}
	for folder := range s.upFrom(labels) {
		at := s.filesIn(folder)
		if !at.isChosen {
			at.isChosen = true
			s.chooseAt(folder, at)
		}
		if at.hasNames {
			return at.names
		}
	}
	if lone := s.loneNames(); lone != nil {
		return lone
	}
	for folder := range s.upFrom(labels) {
		if lists := s.filesIn(folder).byKind[labelsList]; len(lists) > 0 && lists[0].classes != nil {
			return lists[0]
		}
	}
	return s.loneList()
}
