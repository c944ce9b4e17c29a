// Package join sets predictions beside their truth, image by image. It is the step between reading and placing
// for the inputs that need it: their boxes are held in Sets, joined, perhaps matched, and only then placed.
//
// Results say little of what they mean. An image_id may be an id or a name, and classes count from 0 or
// from 1. So each way of reading them is tried, and the truth's own boxes vote.
package join

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// Set is the boxes of one input. It knows no format.
type Set struct {
	Name   string
	Photos *photo.Set // it may be nil
	// AreResults says that its classes are numbers, and that its images may be named by ids.
	AreResults     bool
	ArePredictions bool

	needsOf  func(boxes.Traits) (boxes.Needs, error)
	parts    []*boxes.Part
	files    []*heldFile
	isScaled bool

	pages   [][]record // so that growing copies nothing
	spare   []record
	count   int32
	images  []*image
	labels  []label
	sources []origin
	details []detail // but for the first

	hasScores, isJoined bool
	// These find what has been seen, by its spelling. Images are so only within a part.
	imageIndex, labelIndex map[string]int32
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
	detail       int32 // 0 if it has none
	line, column int32

	shape                                                boxes.Shape
	outcome                                              boxes.Outcome
	hasScore, isCrowd, isIgnored, isAbsent, isUnreadable bool
}

// detail is what few boxes have.
type detail struct {
	id      *boxes.ID
	fault   error
	faultAt source.Position
	size    size // of its image, if the others of that image give another
}

// origin is a file that boxes are written in.
type origin struct {
	file *heldFile
	name string
}

// size is a width and a height in billionths, or zeros if it is not known.
type size [2]int64

func (s size) isKnown() bool { return min(s[0], s[1]) > 0 }

type image struct {
	name         photo.Name
	id           string // "" if its file has none
	size         size   // as it is declared
	isNormalised bool
	fault        error
	part         *boxes.Part

	pixels     size // of an image of truth, from its labels or else its photo, once it is needed
	noPixels   error
	isMeasured bool

	inTruth int32 // the image that one of predictions is joined to, or notFound
}

const notFound = -1

type label struct {
	text, id []byte
	isNamed  bool
	fault    error // it is not text
	doubt    error // its id has two names
}

// NewSet returns an empty Set, which is a boxes.Sink. needsOf tells what placing will need of each file.
func NewSet(name string, needsOf func(boxes.Traits) (boxes.Needs, error)) *Set {
	return &Set{Name: name, needsOf: needsOf, details: make([]detail, 1), labelIndex: map[string]int32{}}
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
	s.hasScores = s.hasScores || r.hasScore
}

// NamesImages reports whether it has any with a name or an id, so that others can be joined to it.
func (s *Set) NamesImages() bool {
	return slices.ContainsFunc(s.images, func(i *image) bool { return i.name.String() != "" })
}

// byImage returns the indices of the boxes of each image, in order.
func (s *Set) byImage() [][]int32 {
	counts := make([]int, len(s.images))
	for i := range s.count {
		counts[s.at(i).image]++
	}
	all, lists := make([]int32, s.count), make([][]int32, len(s.images))
	for image, n := range counts {
		lists[image], all = all[:0:n], all[n:]
	}
	for i := range s.count {
		image := s.at(i).image
		lists[image] = append(lists[image], i)
	}
	return lists
}

// sizeOf returns that of a box's image, as it is declared for the box.
func (s *Set) sizeOf(r *record) size {
	if own := s.details[r.detail].size; own.isKnown() {
		return own
	}
	return s.images[r.image].size
}
