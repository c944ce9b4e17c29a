package dataset

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
)

var hashSeed = maphash.MakeSeed()

// survey reads the parts once without placing them, to learn their images and boxes. Bad rows do not count.
func (p *Plan) survey() error {
	if p.isSurveyed {
		return nil
	}
	p.isSurveyed = true
	trial := &Plan{Tree: p.Tree, Options: p.Options, Format: p.Format, Parts: p.Parts, Begin: p.Begin}
	trial.Options.Config.Note = func(error) {}
	trial.Options.Config.IsSurvey = true
	return trial.read(Reading{To: &surveyor{plan: trial}})
}

// surveyor is a boxes.Sink that only notes hashes, in the parts of a plan.
type surveyor struct {
	plan    *Plan
	part    *Part
	indexOf map[uint64]int // of each image of that part, by its name as written
}

func (s *surveyor) NextPart(next *boxes.Part) {
	if part := s.plan.Parts[next.Index]; part != s.part {
		s.part, s.indexOf = part, map[uint64]int{}
	}
}

func (s *surveyor) Begin(t boxes.Traits) (*boxes.File, error) {
	needs := boxes.Needs{
		Labels: t.Labelled, Sites: true, Scores: t.Scored, ImageSizes: t.ImageSized,
		Values: true, Scale: s.plan.Options.Scale, IsSurvey: true,
	}
	return &boxes.File{FileSink: s, Needs: needs, Part: new(boxes.Part)}, nil
}

func (s *surveyor) NewBatch(site *boxes.Site) boxes.BatchSink {
	return &hashBatch{surveyor: s, site: site}
}
func (s *surveyor) Count(boxes.Remark) int64 { return 0 }
func (s *surveyor) End() error               { return nil }

// hashBatch is the hashes of some boxes.
type hashBatch struct {
	surveyor *surveyor
	site     *boxes.Site
	fault    error // the first that is no single box's

	hashes    []choose.Box
	runs      []run
	names     []byte // of the runs' images, one after another
	latest    string // the own name of the last run
	hasScores bool
}

// run is some boxes of one image. It says where they end, and where its name does.
type run struct{ boxesEnd, nameEnd int }

func (b *hashBatch) Empty(boxes.FileSink, *boxes.Part, boxes.Outcome) {
	b.hashes, b.runs, b.names, b.hasScores = b.hashes[:0], b.runs[:0], b.names[:0], false
	b.latest, b.fault = "", nil
}

func (b *hashBatch) Add(box *boxes.Box) error {
	if box.Fault != nil || box.Absent {
		return nil
	}
	site := b.site
	label := maphash.Bytes(hashSeed, bytes.TrimSpace(box.Label))
	n := &box.Numbers
	if !box.HasScore {
		box.Score = boxes.NoScore
	}
	b.hashes = append(b.hashes, choose.Box{
		Hash:   maphash.Comparable(hashSeed, [...]int64{n[0], n[1], n[2], n[3], int64(label)}),
		Extras: uint32(maphash.Comparable(hashSeed, [...]int64{box.Value, box.Score, box.ImageWidth, box.ImageHeight})),
	})
	b.hasScores = b.hasScores || boxes.IsGraded(box.Score)
	switch {
	case site.OwnName == "":
		b.names = append(b.names, site.Image...)
	case site.OwnName != b.latest: // and not the name within a VOC file, which is often that of another
		b.names, b.latest = append(b.names, site.OwnName...), site.OwnName
	default:
		b.runs = b.runs[:len(b.runs)-1]
	}
	b.runs = append(b.runs, run{len(b.hashes), len(b.names)})
	return nil
}

func (b *hashBatch) Fail(err error)    { b.fault = cmp.Or(b.fault, err) }
func (b *hashBatch) IsUnlocated() bool { return b.fault != nil }
func (b *hashBatch) Locate(name string, start source.Position) {
	b.fault = source.Locate(b.fault, name, start)
}

func (b *hashBatch) Commit(name string, start source.Position, _ func()) error {
	s := b.surveyor
	s.part.HasScores = s.part.HasScores || b.hasScores
	var last run
	for _, r := range b.runs {
		s.add(b.names[last.nameEnd:r.nameEnd], b.hashes[last.boxesEnd:r.boxesEnd])
		last = r
	}
	return source.Locate(b.fault, name, start)
}

func (s *surveyor) add(name []byte, hashes []choose.Box) {
	image := new(choose.Image)
	if len(name) > 0 {
		image = s.imageCalled(name)
	}
	if room := cap(s.part.Boxes) - len(s.part.Boxes); room < len(hashes) {
		s.part.Boxes = slices.Grow(s.part.Boxes, len(s.part.Boxes)+len(hashes)) // append would leave more garbage
	}
	image.Count += len(hashes)
	for _, box := range hashes {
		box.Image = uint32(image.Key)
		image.Boxes += box.Hash
		image.Whole += box.Whole()
		s.part.Boxes = append(s.part.Boxes, box)
	}
}

func (s *surveyor) imageCalled(name []byte) *choose.Image {
	written := maphash.Bytes(hashSeed, name)
	index, isKnown := s.indexOf[written]
	if !isKnown {
		index, s.indexOf[written] = len(s.part.Images), len(s.part.Images)
		text := string(name)
		s.part.Images = append(s.part.Images, choose.Image{
			Written: text, Name: maphash.String(hashSeed, photo.WithoutExtension(text)), Key: maphash.String(hashSeed, photo.Key(text)),
		})
	}
	return &s.part.Images[index]
}
