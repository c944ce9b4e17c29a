// A folder's class names come from the nearest YAML on its way up, to two folders above the path that was given.
// Failing that they come from the nearest list. Nothing else is searched, as an id is never wrong.

package names

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/config"
)

// levelsAbove is how far above the path given a file may lie, as for train/labels.
const levelsAbove = 2

// Source is a file that tells of labels, or is meant to.
type Source struct {
	Names     dataset.Names
	Keypoints int

	kind  Kind
	fault error // why it cannot be read
}

// Search finds the files that tell of each folder's labels. It looks at each folder once.
type Search struct {
	tree        *files.Tree
	holdsLabels func(name string, text []byte) bool
	listed      map[string][]string // the files of each folder in the tree
	sources     map[string][]*Source
}

// NewSearch starts one in a data set. A .txt file is a list of names only if holdsLabels is false of it.
func NewSearch(tree *files.Tree, holdsLabels func(name string, text []byte) bool) *Search {
	s := &Search{tree, holdsLabels, map[string][]string{}, map[string][]*Source{}}
	for _, folder := range tree.Folders {
		s.listed[folder.Path] = folder.Names
	}
	return s
}

// sourcesIn returns those of a folder, best first.
func (s *Search) sourcesIn(folder string) []*Source {
	found, isKnown := s.sources[folder]
	switch {
	case isKnown:
	case s.tree.Holds(folder):
		found = s.readAll(folder, s.listed[folder])
	default:
		found = files.Remember(s.tree, "names", folder, func() []*Source { return s.readAll(folder, s.tree.List(folder)) })
	}
	s.sources[folder] = found
	return found
}

func (s *Search) readAll(folder string, names []string) (found []*Source) {
	isInside := s.tree.Holds(folder)
	for _, name := range names {
		kind := KindOf(name)
		if kind == NoKind || (kind == LabelsList && !isInside) {
			continue
		}
		f := files.File{Folder: folder, Name: name}
		n := &Source{Names: dataset.Names{File: s.tree.NameOf(f.Path())}, kind: kind}
		n.fault = s.tree.Consult(f, func(in *source.Input) error {
			if kind <= OtherYAML {
				return n.readYAML(in, isInside, names)
			}
			return s.readList(n, name, in)
		})
		if n.Names.Classes != nil || n.Keypoints > 0 || (n.fault != nil && (isInside || kind != OtherYAML)) {
			found = append(found, n)
		}
	}
	slices.SortStableFunc(found, func(a, b *Source) int { return int(a.kind - b.kind) })
	return found
}

// readYAML takes one with another name than data.yaml only if it has the keys, as a repository has many.
func (n *Source) readYAML(in *source.Input, isInside bool, beside []string) error {
	text, _ := in.Peek(config.MaxBytes + 1) // reading it will give the error
	if n.kind == OtherYAML && !hasKeys().Match(text) {
		return nil
	}
	yaml, err := config.Read(in)
	if err == nil && (isInside || n.kind == DataYAML || yaml.HasTrain()) {
		n.Names.Classes, n.Keypoints = yaml.Classes, yaml.Keypoints
		return yaml.CheckNames(beside)
	}
	return err
}

var hasKeys = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^|[{,] *|^ *")["']?(names|kpt_shape)["']? *:`)
})

func (s *Search) readList(n *Source, name string, in *source.Input) (err error) {
	text, _ := in.Peek(maxListBytes + 1) // likewise
	if n.kind != DarknetList && s.holdsLabels(name, text) {
		return nil
	}
	n.Names.Classes, err = readList(in)
	if _, isOther := errors.AsType[otherLanguageError](err); isOther {
		return nil
	}
	return err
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

func (n *Source) isYAML() bool { return n.kind <= OtherYAML }

// YAMLFor returns the nearest that tells of labels, or nil. Of equals it takes one that gives keypoints.
func (s *Search) YAMLFor(labels string) (best *Source) {
	for folder := range s.upFrom(labels) {
		for _, n := range s.sourcesIn(folder) {
			if n.isYAML() && (best == nil || (n.kind == best.kind && n.Keypoints > best.Keypoints)) {
				best = n
			}
		}
		if best != nil {
			break
		}
	}
	return best
}

// AnyKeypoints returns the values that the data set's YAMLs give a box, wherever they lie, if they agree.
func (s *Search) AnyKeypoints() (values int) {
	for _, folder := range s.tree.Folders {
		for _, n := range s.sourcesIn(folder.Path) {
			if n.Keypoints > 0 && values > 0 && n.Keypoints != values {
				return 0
			}
			values = max(values, n.Keypoints)
		}
	}
	return values
}

// Found is the names of a folder's classes. Its errors matter only if labels are used.
type Found struct {
	Names dataset.Names
	Fault error
	Tie   error // a note: files that are equally near disagree, so there are no names
}

// For returns the names in a folder. A YAML that the user named as the data set comes before all others.
func (s *Search) For(labels string, named *Source) Found {
	var lists []*Source // on the way
	var nearestList *Found
	for folder := range s.upFrom(labels) {
		here := slices.DeleteFunc(slices.Clone(s.sourcesIn(folder)), func(n *Source) bool { return n.Names.Classes == nil && n.fault == nil })
		yamls := here[:len(here)-len(listsAmong(here))]
		lists = append(lists, listsAmong(here)...)
		switch {
		case named != nil && named.Names.Classes != nil:
			if path.Dir(filepath.ToSlash(named.Names.File)) == folder {
				return s.checked(Found{Names: named.Names}, lists)
			}
		case len(yamls) > 0:
			return s.checked(s.bestOf(yamls), lists)
		case nearestList == nil && len(lists) > 0:
			nearestList = new(s.bestOf(lists))
		}
	}
	if named != nil && named.Names.Classes != nil {
		return s.checked(Found{Names: named.Names}, lists)
	}
	return *cmp.Or(nearestList, new(Found))
}

func listsAmong(sources []*Source) []*Source {
	for len(sources) > 0 && sources[0].isYAML() {
		sources = sources[1:]
	}
	return sources
}

// ListsIn returns the names that the lists in some folders agree on, if they have any.
func (s *Search) ListsIn(folders []string) (agreed dataset.Names) {
	for _, folder := range folders {
		lists := listsAmong(s.sourcesIn(folder))
		switch {
		case len(lists) == 0:
		case agreed.Classes == nil && lists[0].fault == nil:
			agreed = lists[0].Names
		case !lists[0].Names.Classes.Equal(agreed.Classes):
			return dataset.Names{}
		}
	}
	return agreed
}

// bestOf takes the first of some sources in one folder, unless another of its kind cannot be read or disagrees.
func (s *Search) bestOf(sources []*Source) Found {
	first := sources[0]
	for _, n := range sources {
		switch {
		case n.kind != first.kind:
		case n.fault != nil:
			return Found{Fault: s.offer(n.fault, sources...)}
		case !n.Names.Classes.Equal(first.Names.Classes):
			const differs = "it names the classes otherwise than %s, so they are shown by their numbers"
			return Found{Tie: s.offer(source.Errorf(n.Names.File, differs, first.Names.File), first, n)}
		}
	}
	return Found{Names: first.Names}
}

// checked refuses the names of a YAML if a list on the way to it is in another order, or of other classes.
func (s *Search) checked(yaml Found, lists []*Source) Found {
	for _, list := range lists {
		if yaml.Names.Classes != nil && list.Names.Classes != nil && yaml.Names.Classes.Contradict(list.Names.Classes) {
			err := fmt.Errorf("%s names the classes otherwise than %s", list.Names.File, yaml.Names.File)
			yaml.Fault = s.offer(err, list, &Source{Names: yaml.Names})
			break
		}
	}
	return yaml
}

// offer adds the remedy of giving one of some sources, which must not be within an archive.
func (s *Search) offer(err error, sources ...*Source) error {
	var paths []string
	for _, n := range sources {
		if s.tree.IsOnDisk() && n.fault == nil {
			paths = append(paths, n.Names.File)
		}
	}
	return remedy.GiveNames.OneOf(paths, err)
}
