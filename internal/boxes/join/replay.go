// Held boxes are placed by handing them to a sink, as their reader would have done.

package join

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/boxes"
)

const boxesPerBatch = 512

// boxAt is a box of one of several Sets.
type boxAt struct{ set, index int32 }

// replay is the boxes of some Sets, in the order that they are to be placed in.
type replay struct {
	sets         []*Set
	count        int
	nth          func(i int) (boxAt, boxes.Outcome)
	matchOf      func(boxAt, boxes.Outcome) *boxes.Match // it may be nil
	isFirstTruth bool                                    // so the least score is not for the first Set

	begun map[*heldFile]*boxes.File
}

// Place hands the boxes to a sink, in the order that they were read. sinkFor takes the name of the input.
func (s *Set) Place(sinkFor func(name string) (boxes.Sink, error), threads int) error {
	nth := func(i int) (boxAt, boxes.Outcome) {
		if s.images[s.at(int32(i)).image].isUnwanted {
			return boxAt{0, int32(i)}, boxes.LeftOut
		}
		return boxAt{0, int32(i)}, boxes.NoOutcome
	}
	return (&replay{sets: []*Set{s}, count: int(s.count), nth: nth}).run(sinkFor, threads)
}

func (p *replay) run(sinkFor func(name string) (boxes.Sink, error), threads int) error {
	p.begun = map[*heldFile]*boxes.File{}
	var files []*boxes.File
	for _, s := range p.sets {
		to, err := sinkFor(s.Name)
		if err != nil {
			return err
		}
		for _, part := range s.parts {
			to.NextPart(part)
		}
		for _, file := range without(s.files, func(f *heldFile) bool { return f.isUnwanted }) {
			t := file.traits
			t.ImageSized = t.ImageSized || (s.isScaled && t.NamesImages && t.Shape != boxes.Cells)
			if p.begun[file], err = to.Begin(t); err != nil {
				return err
			}
			files = append(files, p.begun[file])
		}
	}
	err := p.placeRecords(threads)
	for _, s := range p.sets {
		if err == nil {
			err = p.placeLowScored(s)
		}
	}
	for _, file := range files {
		err = cmp.Or(err, file.End())
	}
	return err
}

// placeRecords fills batches on all threads.
func (p *replay) placeRecords(threads int) (err error) {
	taken := 0
	take := func(next *run) (isLast bool) {
		next.key, next.indices = p.keyOf(taken), next.indices[:0]
		for taken < p.count && len(next.indices) < boxesPerBatch && p.keyOf(taken) == next.key {
			box, _ := p.nth(taken)
			next.indices = append(next.indices, box.index)
			taken++
		}
		return taken == p.count
	}
	if p.count == 0 {
		return nil
	}
	pipeline := parallel.NewPipeline(threads, parallel.Stages[run]{Take: take, Work: p.fill})
	defer pipeline.Close()
	for isDone := false; !isDone && err == nil; {
		var next *run
		next, isDone = pipeline.Next()
		name := p.sets[next.key.set].origins[next.key.origin].name
		err = source.Locate(next.batch.Commit(name, source.Start, func() { p.fill(next) }), name, source.Start)
	}
	return err
}

// placeLowScored lets the tally count the predictions that were not held.
func (p *replay) placeLowScored(s *Set) error {
	if s.LeastScore == nil || s.count == 0 {
		return nil
	}
	var b boxes.Batch
	fill := func() {
		file := p.begun[s.origins[0].file]
		b.ResetIn(file, file.Part, boxes.LeftOut)
		for i, n := range s.lowScored {
			if l := &s.labels[i]; n > 0 {
				_ = b.Add(&boxes.Box{Label: l.text, ID: l.id, IsNamed: l.isNamed, HasScore: true, Others: n - 1}) // what is left out has no fault
			}
		}
	}
	fill()
	return b.Commit(s.Name, source.Start, fill)
}

// run is some boxes that share a batch.
type run struct {
	key     runKey
	indices []int32
	batch   boxes.Batch
	box     boxes.Box
}

// runKey is what the boxes of a batch must have in common.
type runKey struct {
	set, origin int32
	part        *boxes.Part
	outcome     boxes.Outcome
}

func (p *replay) keyOf(i int) runKey {
	box, outcome := p.nth(i)
	s := p.sets[box.set]
	r := s.at(box.index)
	return runKey{box.set, r.origin, s.images[r.image].part, outcome}
}

func (p *replay) fill(next *run) {
	key, b := next.key, &next.batch
	s := p.sets[key.set]
	file := p.begun[s.origins[key.origin].file]
	b.ResetIn(file, key.part, key.outcome)
	var written []byte
	for _, index := range next.indices {
		r := s.at(index)
		image, detail := &s.images[r.image], &s.details[r.detail]
		if file.Needs.Sites {
			written = append(written[:0], image.name.Written...)
			b.Site = boxes.Site{Line: int(r.line), OwnName: image.name.Own, Image: written, ID: detail.id}
		}
		if p.matchOf != nil {
			b.Site.Match = p.matchOf(boxAt{key.set, index}, key.outcome)
		}
		s.fillBox(&next.box, r)
		next.box.HasScore = r.hasScore && !(p.isFirstTruth && key.set == 0)
		if err := b.Add(&next.box); err != nil {
			b.Fail(locate(err, r, detail))
		}
	}
}

func (s *Set) fillBox(box *boxes.Box, r *record) {
	l, size := s.labelOf(r), s.sizeOf(r)
	*box = boxes.Box{
		Numbers: r.numbers, Shape: r.shape, Ignored: r.isMarkedToLeaveOut, Absent: r.isAbsent,
		HasScore: r.hasScore, Score: r.score, Value: r.value, ImageWidth: size[0], ImageHeight: size[1],
		Label: l.text, ID: l.id, IsNamed: l.isNamed, LabelFault: l.fault, Fault: s.faultOf(r),
	}
	box.IsUnreadable = r.isUnreadable || (l.doubt != nil && !r.isAbsent)
	for i := 0; s.areFractions && i < len(box.Numbers); i++ {
		box.Numbers[i] = wide.Of(r.numbers[i]).Mul(uint64(size[i%2])).Div(boxes.Unit).Clamp(1 << 62)
	}
}

// faultOf returns the box's own fault, or else a fault that joining has shown.
func (s *Set) faultOf(r *record) error {
	if fault := s.details[r.detail].fault; fault != nil || !s.ArePredictions {
		return fault
	}
	return cmp.Or(s.labelOf(r).doubt, s.images[r.image].fault)
}

func locate(err error, r *record, d *detail) error {
	if _, isElsewhere := errors.AsType[*source.Error](err); isElsewhere {
		return err
	}
	if d.faultAt.Line > 0 && errors.Is(err, d.fault) {
		return source.At(d.faultAt, err)
	}
	return source.At(source.Position{Line: int(r.line), Column: int(r.column)}, err)
}
