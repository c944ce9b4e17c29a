// A Set is the sink that holds boxes until they can be joined.

package join

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// heldFile is a file that a Set has begun.
type heldFile struct {
	boxes.Remarks
	set        *Set
	traits     boxes.Traits
	needs      boxes.Needs // of placing the file
	counting   boxes.Counting
	isUnwanted bool
}

func (s *Set) NextPart(part *boxes.Part) {
	if part == s.part {
		return
	}
	s.part, s.imageIndex = part, map[string]int32{}
	if !s.IsUnwanted {
		s.parts = append(s.parts, part)
	}
}

// Begin asks for what placing will need, and for all that can help a join.
func (s *Set) Begin(t boxes.Traits) (*boxes.File, error) {
	needs, err := s.NeedsOf(t)
	if err != nil {
		return nil, err
	}
	file := &heldFile{set: s, traits: t, needs: needs, counting: needs.CountingOf(t), isUnwanted: s.IsUnwanted}
	s.files = append(s.files, file)
	needs.Labels, needs.Scores, needs.Sites, needs.Images = t.Labelled, t.Scored, true, true
	needs.ArePredictions = s.ArePredictions
	needs.PhotoSizes = needs.PhotoSizes || (needs.ImageSizes && s.ArePredictions) // their truth may give a size
	return &boxes.File{FileSink: file, Needs: needs, Part: s.part}, nil
}

func (f *heldFile) NewBatch(site *boxes.Site) boxes.BatchSink { return &batch{site: site} }
func (f *heldFile) End() error                                { return nil }

// batch is some boxes on their way into a Set. Its records point into its own lists until they are committed.
type batch struct {
	file *heldFile
	site *boxes.Site

	remarks    boxes.Remarks
	fault      error // the first fault that is no single box's
	awaitsFail bool  // the reader is about to say where the fault of the latest box is

	records []record
	images  []sighting
	details []detail // index 0 means no detail
	text    []byte   // the spellings of its images

	labels       []label // stay from batch to batch
	labelIndex   map[string]int32
	recentLabels [256]int32 // by a hash, to spare most boxes the map
	inSet        []int32    // for each label that has been committed, its index in the Set
	lowScored    []int64    // by label
	key          []byte

	files             []writtenIn
	located, detailed int // of the records, and of the details
}

// sighting is an image as some boxes in a row name it.
type sighting struct {
	start, idEnd, end int // of its id and its name in the text
	own               string
	size              size
	fault             error
	inSet             int32
}

// writtenIn is the file of the records up to an index.
type writtenIn struct {
	name string
	end  int
}

func (b *batch) Empty(of boxes.FileSink, _ *boxes.Part, _ boxes.Outcome) {
	b.file = of.(*heldFile)
	b.remarks, b.fault, b.awaitsFail = boxes.Remarks{}, nil, false
	b.records, b.images, b.text, b.files = b.records[:0], b.images[:0], b.text[:0], b.files[:0]
	b.details = append(b.details[:0], detail{})
	b.located, b.detailed = 0, 0
	clear(b.lowScored)
}

func (b *batch) Add(box *boxes.Box) error {
	site := b.site
	b.seeImage(box, site)
	if box.IsOnlyImage {
		b.images[len(b.images)-1].fault = box.Fault
		return nil
	}
	label := b.seeLabel(box)
	if b.needsNoRecord(box) {
		b.lowScored[label]++
		return nil
	}
	b.records = append(b.records, record{})
	r := &b.records[len(b.records)-1] // field by field, as copying a whole record would stall
	r.numbers, r.shape = box.Numbers, box.Shape
	r.score, r.hasScore, r.value = box.Score, box.HasScore, box.Value
	r.image, r.label = int32(len(b.images)-1), label
	r.line, r.column = int32(site.Line), int32(site.Column)
	r.isCrowd, r.isDifficult, r.isMarkedToLeaveOut = box.IsCrowd, box.IsDifficult, box.Ignored
	if site.ID != nil || box.Fault != nil {
		r.detail, b.details = int32(len(b.details)), append(b.details, detail{id: site.ID, fault: box.Fault})
	}
	r.isAbsent, r.isUnreadable = box.Absent, box.IsUnreadable
	if box.Fault == nil {
		b.remarks.See(box)
	}
	b.awaitsFail = box.Fault != nil && !box.Absent
	if b.awaitsFail {
		return box.Fault // so that the reader says where it is
	}
	return nil
}

// needsNoRecord is true of a prediction below the least score. But the first box of an image gives
// errors about the image their position, and the first graded score shows that the Set has scores.
func (b *batch) needsNoRecord(box *boxes.Box) bool {
	least, latest := b.file.set.LeastScore, len(b.records)-1
	if least == nil || !box.HasScore || box.Score >= *least || latest < 0 {
		return false
	}
	r := &b.records[latest]
	return int(r.image) == len(b.images)-1 && r.hasScore && !r.isAbsent && (boxes.IsGraded(r.score) || r.score == box.Score)
}

func (b *batch) seeImage(box *boxes.Box, site *boxes.Site) {
	size := size{box.ImageWidth, box.ImageHeight}
	if n := len(b.images); n > 0 {
		last := &b.images[n-1]
		isSameName := bytes.Equal(b.text[last.start:last.idEnd], site.ImageID) && bytes.Equal(b.text[last.idEnd+1:last.end], site.Image)
		if isSameName && last.own == site.OwnName && last.size == size {
			return
		}
	}
	next := sighting{start: len(b.text), idEnd: len(b.text) + len(site.ImageID), own: site.OwnName, size: size}
	b.text = append(append(append(b.text, site.ImageID...), 0), site.Image...)
	next.end = len(b.text)
	b.images = append(b.images, next)
}

func (b *batch) seeLabel(box *boxes.Box) int32 {
	var hash uint8
	for _, c := range box.Label {
		hash = hash*10 + c // so that small numbers all differ
	}
	recent := &b.recentLabels[hash]
	if int(*recent) >= len(b.labels) || !b.labels[*recent].isOf(box) {
		*recent = b.findLabel(box)
	}
	return *recent
}

func (l *label) isOf(box *boxes.Box) bool {
	return l.isNamed == box.IsNamed && bytes.Equal(l.text, box.Label) && bytes.Equal(l.id, box.ID)
}

func (b *batch) findLabel(box *boxes.Box) int32 {
	b.key = appendLabelKey(b.key[:0], box.Label, box.ID, box.IsNamed)
	index, isKnown := b.labelIndex[string(b.key)]
	if isKnown {
		return index
	}
	if b.labelIndex == nil {
		b.labelIndex = map[string]int32{}
	}
	b.labelIndex[string(b.key)] = int32(len(b.labels))
	b.labels, b.lowScored = append(b.labels, newLabel(box)), append(b.lowScored, 0)
	return int32(len(b.labels) - 1)
}

// newLabel leaves room after the text, which the placer's quick way to short labels reads into.
func newLabel(box *boxes.Box) label {
	text := append(make([]byte, 0, 16), box.Label...)
	return label{text: text, id: bytes.Clone(box.ID), isNamed: box.IsNamed, fault: box.LabelFault}
}

func appendLabelKey(key, text, id []byte, isNamed bool) []byte {
	key = append(key, text...)
	if isNamed {
		key = append(append(key, 0), id...)
	}
	return key
}

func (b *batch) Fail(err error) {
	if !b.awaitsFail {
		b.fault = cmp.Or(b.fault, err)
		return
	}
	b.awaitsFail = false
	if placed, ok := errors.AsType[*source.Error](err); ok {
		last := &b.details[len(b.details)-1]
		last.faultAt, last.fault = placed.At, placed.Err
	}
}

func (b *batch) IsUnlocated() bool { return b.located < len(b.records) || b.fault != nil }

func (b *batch) Locate(name string, start source.Position) {
	b.fault = source.Locate(b.fault, name, start)
	if b.located < len(b.records) {
		b.files = append(b.files, writtenIn{name, len(b.records)})
	}
	for ; b.located < len(b.records); b.located++ {
		b.records[b.located].line += int32(start.Line - 1)
	}
	for ; b.detailed < len(b.details); b.detailed++ {
		if d := &b.details[b.detailed]; d.faultAt.Line > 0 {
			d.faultAt = start.Plus(d.faultAt)
		}
	}
}

func (b *batch) Commit(name string, start source.Position, _ func()) error {
	b.Locate(name, start)
	file, s := b.file, b.file.set
	file.Remarks.Add(&b.remarks)
	for i := range b.images {
		b.commitImage(&b.images[i], file)
	}
	for _, l := range b.labels[len(b.inSet):] {
		b.inSet = append(b.inSet, s.indexOf(l))
	}
	for i, n := range b.lowScored {
		s.lowScored[b.inSet[i]] += n
	}
	first := 0
	for _, in := range b.files {
		if n := len(s.origins); n == 0 || s.origins[n-1] != (origin{file, in.name}) {
			s.origins = append(s.origins, origin{file, in.name})
		}
		for i := first; i < in.end; i++ {
			b.commitRecord(&b.records[i])
		}
		first = in.end
	}
	return b.fault
}

func (b *batch) commitImage(seen *sighting, file *heldFile) {
	s, spelling := b.file.set, b.text[seen.start:seen.end]
	if seen.own != "" {
		spelling = append(b.key[:0], seen.own...)
	}
	index, isKnown := s.imageIndex[string(spelling)]
	if !isKnown {
		index, s.imageIndex[string(spelling)] = int32(len(s.images)), int32(len(s.images))
		name := photo.Name{Own: seen.own, Written: string(b.text[seen.idEnd+1 : seen.end])}
		id := string(b.text[seen.start:seen.idEnd])
		s.images = append(s.images, image{name: name, id: id, part: s.part, isNormalised: file.traits.Normalised, isUnwanted: file.isUnwanted})
	}
	known := &s.images[index]
	if !known.size.isKnown() {
		known.size = seen.size
	}
	known.fault, seen.inSet = cmp.Or(known.fault, seen.fault), index
}

func (s *Set) indexOf(l label) int32 {
	key := string(appendLabelKey(nil, l.text, l.id, l.isNamed))
	index, isKnown := s.labelIndex[key]
	if !isKnown {
		index, s.labelIndex[key] = int32(len(s.labels)), int32(len(s.labels))
		s.labels, s.lowScored = append(s.labels, l), append(s.lowScored, 0)
	}
	return index
}

func (b *batch) commitRecord(r *record) {
	s, seen := b.file.set, &b.images[r.image]
	r.image, r.label, r.origin = seen.inSet, b.inSet[r.label], int32(len(s.origins)-1)
	s.hasScores = s.hasScores || r.hasScore
	s.hasGradedScores = s.hasGradedScores || (r.hasScore && boxes.IsGraded(r.score))
	image := &s.images[r.image]
	if s.LeastScore != nil && r.isBelow(*s.LeastScore) && image.hasBoxes { // an earlier batch has the first box
		s.lowScored[r.label]++
		return
	}
	image.hasBoxes = image.hasBoxes || !r.isAbsent
	hasOwnSize := seen.size.isKnown() && seen.size != image.size
	if r.detail > 0 || hasOwnSize {
		d := b.details[r.detail]
		d.size = seen.size
		r.detail, s.details = int32(len(s.details)), append(s.details, d)
	}
	s.add(r)
}
