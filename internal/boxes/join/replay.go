package join

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
)

const boxesPerBatch = 512

// Place hands the boxes to a sink, in the order that they were read.
func (s *Set) Place(to boxes.Sink, threads int) error {
	begun := map[*heldFile]*boxes.File{}
	if err := s.begin(to, begun); err != nil {
		return err
	}
	return placeAll(threads, int(s.count), func(i int) boxAt { return boxAt{s, int32(i)} }, nil, begun, s)
}

func (s *Set) begin(to boxes.Sink, begun map[*heldFile]*boxes.File) (err error) {
	parts := s.parts
	if s.isJoined {
		parts = nil
		for _, image := range s.images {
			parts = append(parts, image.part)
		}
	}
	for _, part := range parts {
		to.NextPart(part)
	}
	for _, file := range s.files {
		t := file.traits
		t.ImageSized = t.ImageSized || (s.isScaled && t.NamesImages && t.Shape != boxes.Cells)
		if begun[file], err = to.Begin(t); err != nil {
			return err
		}
	}
	return nil
}

// boxAt is a box of a Set.
type boxAt struct {
	set   *Set
	index int32
}

func (b boxAt) record() *record { return b.set.at(b.index) }

// run is some boxes that share a batch.
type run struct {
	set     *Set
	origin  int32
	file    *boxes.File
	part    *boxes.Part
	outcome boxes.Outcome
	box     boxes.Box
	indices []int32
	batch   boxes.Batch
}

// placeAll places count boxes of some sets, filling their batches on all threads. matchOf may be nil.
func placeAll(threads, count int, nth func(int) boxAt, matchOf func(boxAt) *boxes.Match, begun map[*heldFile]*boxes.File, sets ...*Set) (err error) {
	taken := 0
	take := func(next *run) (isLast bool) {
		next.begin(nth(taken), begun)
		for taken < count && next.accept(nth(taken)) {
			taken++
		}
		return taken == count
	}
	pipeline := parallel.NewPipeline(threads, parallel.Stages[run]{Take: take, Work: func(r *run) { r.fill(matchOf) }})
	defer pipeline.Close()
	for isDone := count == 0; !isDone && err == nil; {
		var next *run
		next, isDone = pipeline.Next()
		name := next.set.sources[next.origin].name
		err = source.Locate(next.batch.Commit(name, source.Start, func() { next.fill(matchOf) }), name, source.Start)
	}
	for _, s := range sets {
		for _, file := range s.files {
			err = cmp.Or(err, begun[file].End())
		}
	}
	return err
}

func (p *run) begin(first boxAt, begun map[*heldFile]*boxes.File) {
	s, r := first.set, first.record()
	from := &s.sources[r.origin]
	p.set, p.origin, p.indices = s, r.origin, p.indices[:0]
	p.file, p.part, p.outcome = begun[from.file], s.images[r.image].part, r.outcome
}

// accept takes a box if there is room, and it is Held like the first.
func (p *run) accept(box boxAt) (isTaken bool) {
	r := box.record()
	isAlike := box.set == p.set && r.origin == p.origin && r.outcome == p.outcome
	if !isAlike || p.set.images[r.image].part != p.part || len(p.indices) == boxesPerBatch {
		return false
	}
	p.indices = append(p.indices, box.index)
	return true
}

func (p *run) fill(matchOf func(boxAt) *boxes.Match) {
	s, b := p.set, &p.batch
	b.ResetIn(p.file, p.part, p.outcome)
	var written []byte
	for _, index := range p.indices {
		r := s.at(index)
		image, detail := s.images[r.image], &s.details[r.detail]
		if p.file.Needs.Sites {
			written = append(written[:0], image.name.Written...)
			b.Site = boxes.Site{Line: int(r.line), OwnName: image.name.Own, Image: written, ID: detail.id}
			if matchOf != nil {
				b.Site.Match = matchOf(boxAt{s, index})
			}
		}
		s.fillBox(&p.box, r)
		if err := b.Add(&p.box); err != nil {
			b.Fail(locate(err, r, detail))
		}
	}
}

func (s *Set) fillBox(box *boxes.Box, r *record) {
	l, size := &s.labels[r.label], s.sizeOf(r)
	*box = boxes.Box{
		Numbers: r.numbers, Shape: r.shape, Ignored: r.isIgnored, Absent: r.isAbsent,
		HasScore: r.hasScore, Score: r.score, Value: r.value, ImageWidth: size[0], ImageHeight: size[1],
		Label: l.text, ID: l.id, IsNamed: l.isNamed, LabelFault: l.fault, Fault: s.faultOf(r),
	}
	box.IsUnreadable = box.Fault != nil && len(box.Label) == 0 && !box.Absent
}

// faultOf returns the box's own, or what joining it has shown.
func (s *Set) faultOf(r *record) error {
	if fault := s.details[r.detail].fault; fault != nil || !s.isJoined {
		return fault
	}
	if doubt := s.labels[r.label].doubt; doubt != nil {
		return doubt
	}
	return s.images[r.image].fault
}

func locate(err error, r *record, d *detail) error {
	if _, isElsewhere := errors.AsType[*source.Error](err); isElsewhere {
		return err
	}
	if err == d.fault && d.faultAt.Line > 0 {
		return source.At(d.faultAt, err)
	}
	return source.At(source.Position{Line: int(r.line), Column: int(r.column)}, err)
}
