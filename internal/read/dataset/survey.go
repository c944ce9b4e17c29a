package dataset

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place"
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
	s := &surveyor{plan: trial}
	return trial.read(Reading{To: place.NewSurvey(func() place.Basket { return &basket{surveyor: s} })})
}

// surveyor puts what baskets hold into their parts, which come one after another.
type surveyor struct {
	plan    *Plan
	part    *Part
	indexOf map[uint64]int // of each of its images, by its name as written
}

// basket is the hashes of some boxes.
type basket struct {
	surveyor *surveyor

	hashes    []uint64
	runs      []run
	names     []byte // of the runs' images, one after another
	latest    string // the own name of the last run
	hasScores bool
}

// run is some boxes of one image. It says where they end, and where its name does.
type run struct{ boxesEnd, nameEnd int }

func (b *basket) Reset() {
	b.hashes, b.runs, b.names, b.hasScores = b.hashes[:0], b.runs[:0], b.names[:0], false
	b.latest = ""
}

func (b *basket) Add(box *boxes.Box, site *place.Site) {
	if box.Fault != nil || box.Absent {
		return
	}
	label := maphash.Bytes(hashSeed, bytes.TrimSpace(box.Label))
	n := &box.Numbers
	b.hashes = append(b.hashes, maphash.Comparable(hashSeed, [...]int64{n[0], n[1], n[2], n[3], int64(label)}))
	// Truth has its own uses for that field: a flag of 0 or 1, or after a YOLO box a track id.
	isFlag := box.Score == 0 || box.Score == boxes.Unit
	isTrack := box.Remarks&boxes.OddScore != 0 && box.Score%boxes.Unit == 0
	b.hasScores = b.hasScores || (box.HasScore && box.Score != place.NoScore && !isFlag && !isTrack)
	switch {
	case site.OwnName == "":
		b.names = append(b.names, site.Image...)
	case site.OwnName != b.latest: // and not the name within a VOC file, which is often that of another
		b.names, b.latest = append(b.names, site.OwnName...), site.OwnName
	default:
		b.runs = b.runs[:len(b.runs)-1]
	}
	b.runs = append(b.runs, run{len(b.hashes), len(b.names)})
}

func (b *basket) Blame(source.Position, error)   {}
func (b *basket) Locate(string, source.Position) {}

func (b *basket) Commit(_ *place.File, placed *place.Part) {
	s := b.surveyor
	if part := s.plan.Parts[placed.Index]; part != s.part {
		s.part, s.indexOf = part, map[uint64]int{}
	}
	s.part.HasScores = s.part.HasScores || b.hasScores
	var last run
	for _, r := range b.runs {
		s.add(b.names[last.nameEnd:r.nameEnd], b.hashes[last.boxesEnd:r.boxesEnd])
		last = r
	}
}

func (s *surveyor) add(name []byte, hashes []uint64) {
	image := &choose.Image{Key: uint64(s.part.ID)} // the boxes of a table that names none differ from those of others
	if len(name) > 0 {
		image = s.imageCalled(name)
	}
	if room := cap(s.part.Boxes) - len(s.part.Boxes); room < len(hashes) {
		s.part.Boxes = slices.Grow(s.part.Boxes, len(s.part.Boxes)+len(hashes)) // append would leave more garbage
	}
	for _, hash := range hashes {
		image.Boxes += hash
		s.part.Boxes = append(s.part.Boxes, choose.Box{Hash: hash, Image: image.Key})
	}
}

func (s *surveyor) imageCalled(name []byte) *choose.Image {
	written := maphash.Bytes(hashSeed, name)
	index, isKnown := s.indexOf[written]
	if !isKnown {
		index, s.indexOf[written] = len(s.part.Images), len(s.part.Images)
		text := string(name)
		s.part.Images = append(s.part.Images, choose.Image{
			Name: maphash.String(hashSeed, photo.WithoutExtension(text)), Key: maphash.String(hashSeed, photo.Key(text)),
		})
	}
	return &s.part.Images[index]
}
