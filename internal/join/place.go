package join

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/source"
)

// boxesPerBatch is how many are placed at a time.
const boxesPerBatch = 512

// Place gives the boxes back to their placer, in the order that they were read.
func (s *Set) Place() error {
	var p placing
	for i := range s.count {
		if err := p.add(s, i, nil); err != nil {
			return err
		}
	}
	return p.end(s)
}

// placing gathers boxes that can share a batch.
type placing struct {
	set     *Set
	held    place.Held
	indices []int32
	matches []*place.Match
}

func (p *placing) add(s *Set, index int32, match *place.Match) error {
	r := s.at(index)
	from := &s.sources[r.origin]
	held := place.Held{File: from.file, Part: s.images[r.image].part, FileName: from.name, Outcome: r.outcome}
	if held != p.held || len(p.indices) == boxesPerBatch {
		if err := p.flush(); err != nil {
			return err
		}
		p.set, p.held = s, held
	}
	p.indices, p.matches = append(p.indices, index), append(p.matches, match)
	return nil
}

func (p *placing) flush() error {
	if len(p.indices) == 0 {
		return nil
	}
	err := p.held.Put(p.fill)
	p.indices, p.matches = p.indices[:0], p.matches[:0]
	return err
}

// end lets each file of some sets judge its boxes as a whole.
func (p *placing) end(sets ...*Set) error {
	err := p.flush()
	for _, s := range sets {
		for _, from := range s.sources {
			err = cmp.Or(err, from.file.End())
		}
	}
	return err
}

func (p *placing) fill(b *place.Batch) {
	s := p.set
	var box boxes.Box
	var written []byte
	for i, index := range p.indices {
		r := s.at(index)
		image, detail := &s.images[r.image], &s.details[r.detail]
		if p.held.File.Needs.UsesSites {
			written = append(written[:0], image.name.Written...)
			b.InFileOf(image.name.Own)
			b.At(place.Site{Line: int(r.line), Image: written, ID: detail.id, Match: p.matches[i]})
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
