package join

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
)

const boxesPerBatch = 512

// Place gives the boxes back to their placer, in the order that they were read.
func (s *Set) Place(threads int) error {
	return placeAll(threads, int(s.count), func(i int) boxAt { return boxAt{s, int32(i)} }, nil, s)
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
	held    place.Held
	indices []int32
	batch   place.Batch
}

// placeAll places count boxes of some sets, filling their batches on all threads. matchOf may be nil.
func placeAll(threads, count int, nth func(int) boxAt, matchOf func(boxAt) *place.Match, sets ...*Set) (err error) {
	for _, s := range sets {
		for _, from := range s.sources {
			from.file.Release()
		}
	}
	taken := 0
	take := func(next *run) (isLast bool) {
		next.begin(nth(taken))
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
		err = next.held.Commit(&next.batch, func() { next.fill(matchOf) })
	}
	for _, s := range sets {
		for _, from := range s.sources {
			err = cmp.Or(err, from.file.End())
		}
	}
	return err
}

func (p *run) begin(first boxAt) {
	s, r := first.set, first.record()
	from := &s.sources[r.origin]
	p.set, p.origin, p.indices = s, r.origin, p.indices[:0]
	p.held = place.Held{File: from.file, Part: s.images[r.image].part, FileName: from.name, Outcome: r.outcome}
}

// accept takes a box if there is room, and it is Held like the first.
func (p *run) accept(box boxAt) (isTaken bool) {
	r := box.record()
	isAlike := box.set == p.set && r.origin == p.origin && r.outcome == p.held.Outcome
	if !isAlike || p.set.images[r.image].part != p.held.Part || len(p.indices) == boxesPerBatch {
		return false
	}
	p.indices = append(p.indices, box.index)
	return true
}

func (p *run) fill(matchOf func(boxAt) *place.Match) {
	s, b := p.set, &p.batch
	p.held.Reset(b)
	var box boxes.Box
	var written []byte
	for _, index := range p.indices {
		r := s.at(index)
		image, detail := s.images[r.image], &s.details[r.detail]
		if p.held.File.Needs.UsesSites {
			written = append(written[:0], image.name.Written...)
			b.InFileOf(image.name.Own)
			site := place.Site{Line: int(r.line), Image: written, ID: detail.id}
			if matchOf != nil {
				site.Match = matchOf(boxAt{s, index})
			}
			b.At(site)
		}
		s.fillBox(&box, r)
		var err error
		if hasNoLabel := box.Fault != nil && len(box.Label) == 0 && !box.Absent; hasNoLabel {
			err = b.AddFault(box.Fault) // no filter can leave it out
		} else {
			err = b.Add(&box)
		}
		if err != nil {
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
