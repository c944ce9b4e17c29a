package join

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// Set is the boxes of one input. It is filled as a boxes.Sink, and does not change after that.
// Join returns a copy that shares the records, and has other images and labels.
type Set struct {
	Intake
	part  *boxes.Part   // that is being read
	parts []*boxes.Part // that are to be placed
	files []*heldFile

	pages   [][]record // so that growing copies nothing
	spare   []record
	count   int32
	images  []image
	labels  []label
	origins []origin
	details []detail // index 0 means no detail

	lowScored       []int64 // by label: the predictions below LeastScore that have no record
	hasScores       bool
	hasGradedScores bool // some score is neither 0 nor 1

	imageIndex map[string]int32 // by spelling, within the latest part
	labelIndex map[string]int32

	isScaled     bool // each box's image is to span the grid, as in the truth
	areFractions bool // the coordinates are fractions of the image, though the format does not say so
}

// Intake is what a Set is told before it is filled.
type Intake struct {
	Name   string
	Photos []*photo.Set
	// NeedsOf tells what placing will need of each file.
	NeedsOf func(boxes.Traits) (boxes.Needs, error)

	ArePredictions bool
	AreResults     bool // they are a COCO list of results
	// LeastScore lets the predictions below it be counted and not held. It is nil to hold all.
	LeastScore *int64
	// IsUnwanted says that the next files are of splits that are compared, but not placed.
	IsUnwanted bool
}

// NewSet returns an empty Set.
func NewSet(intake Intake) *Set {
	return &Set{
		Intake: intake, part: new(boxes.Part), details: make([]detail, 1),
		imageIndex: map[string]int32{}, labelIndex: map[string]int32{},
	}
}

const (
	recordsPerPage = 1 << 12
	// mostPagesAtOnce is large since memory costs nothing until it is touched, and each small step would start a collection.
	mostPagesAtOnce = 128
)

// record is a box. It has no pointer, as the collector would visit each of a million.
type record struct {
	numbers      [4]int64
	score, value int64
	image, label int32
	origin       int32
	detail       int32
	line, column int32

	shape                                    boxes.Shape
	hasScore, isAbsent, isUnreadable         bool
	isCrowd, isDifficult, isMarkedToLeaveOut bool
}

func (r *record) isBelow(least int64) bool { return r.hasScore && r.score < least }

// detail is what few boxes have.
type detail struct {
	id      *boxes.ID
	fault   error
	faultAt source.Position
	size    size // of the box's image, if the other boxes of the image give another size
}

// origin is a file that boxes are written in.
type origin struct {
	file *heldFile
	name string
}

// size is a width and a height in billionths, or zeros if it is not known.
type size [2]int64

var unitSize = size{boxes.Unit, boxes.Unit}

func (s size) isKnown() bool { return min(s[0], s[1]) > 0 }

type image struct {
	name  photo.Name
	id    string // "" if its file gives it none
	size  size   // as it is declared
	fault error
	part  *boxes.Part

	isNormalised, isUnwanted, hasBoxes bool

	// Join sets these.
	inTruth int32   // or notFound
	labels  []label // what the Set's labels mean in this image; nil if they mean what they say
}

const notFound = -1

type label struct {
	text, id []byte
	isNamed  bool
	fault    error // the text is not UTF-8
	doubt    error // the id has two names
	class    int32 // equal for a label of truth and a label of joined predictions that are the same
}

func (s *Set) at(i int32) *record { return &s.pages[i/recordsPerPage][i%recordsPerPage] }

func (s *Set) add(r *record) {
	if s.count%recordsPerPage == 0 {
		if len(s.spare) == 0 {
			s.spare = pages.Make[record](recordsPerPage * min(1+4*len(s.pages), mostPagesAtOnce))
		}
		s.pages, s.spare = append(s.pages, s.spare[:recordsPerPage]), s.spare[recordsPerPage:]
	}
	*s.at(s.count) = *r
	s.count++
}

// NamesImages reports whether some image has a name or an id, so that predictions can be joined to the Set.
func (s *Set) NamesImages() bool {
	return slices.ContainsFunc(s.images, func(i image) bool { return i.name.String() != "" })
}

// HasScores reports whether some box has a score.
func (s *Set) HasScores() bool { return s.hasScores }

func (s *Set) hasLabels() bool {
	return slices.ContainsFunc(s.labels, func(l label) bool { return len(l.text) > 0 })
}

// traits returns those of the first file, which stand for the input's.
func (s *Set) traits() *boxes.Traits { return &s.firstFile().traits }

func (s *Set) firstFile() *heldFile {
	if len(s.files) == 0 {
		return new(heldFile)
	}
	return s.files[0]
}

// groupBoxes returns the indices of the boxes in each of some groups, in the order of the input.
// groupOf takes an image of the Set to its group, or to notFound.
func (s *Set) groupBoxes(groups int, groupOf func(image int32) int32) [][]int32 {
	counts := make([]int, groups)
	for i := range s.count {
		if group := groupOf(s.at(i).image); group != notFound {
			counts[group]++
		}
	}
	all, lists := make([]int32, s.count), make([][]int32, groups)
	for group, n := range counts {
		lists[group], all = all[:0:n], all[n:]
	}
	for i := range s.count {
		if group := groupOf(s.at(i).image); group != notFound {
			lists[group] = append(lists[group], i)
		}
	}
	return lists
}

// sizeOf returns the size of a box's image, as it is declared for the box.
func (s *Set) sizeOf(r *record) size {
	if own := s.details[r.detail].size; own.isKnown() && !s.areFractions {
		return own
	}
	return s.images[r.image].size
}

func (s *Set) labelOf(r *record) *label {
	if meant := s.images[r.image].labels; meant != nil {
		return &meant[r.label]
	}
	return &s.labels[r.label]
}

// looksLikeFractions reports whether no coordinate is far from 0..1, and some coordinate is not whole.
func (s *Set) looksLikeFractions() (anyFraction bool) {
	for i := range s.count {
		for _, n := range &s.at(i).numbers {
			if !boxes.MayBeFraction(n) {
				return false
			}
			anyFraction = anyFraction || n%boxes.Unit != 0
		}
	}
	return anyFraction && !s.traits().Normalised
}
