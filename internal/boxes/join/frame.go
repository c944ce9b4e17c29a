// Truth and predictions may be in pixels, in fractions, or in the pixels of a resized photo. To compare
// them exactly, all the boxes of an image are scaled to the least common multiple of its sizes.

package join

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes/match"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// side is the usable boxes of the truth, or of the predictions, in one image.
type side struct {
	boxes   []match.Box
	indices []int32 // in their Set
	sizes   []size  // that their coordinates span
}

// frame is both sides of an image. Each thread reuses one frame for all its images.
type frame struct {
	truth, predictions side
	matcher            match.Matcher
}

// eachImage calls work on all threads with each image of the truth, and returns the error of the first image.
func (t *Truth) eachImage(work func(f *frame, image int32) error) error {
	errs := make([]error, len(t.set.images))
	parallel.Ranges(t.options.Threads, len(errs), func(first, end int) {
		var f frame
		for image := first; image < end; image++ {
			errs[image] = work(&f, int32(image))
		}
	})
	return cmp.Or(errs...)
}

// fill puts the truth of an image in a frame, with those of some predictions that take part, all in the same units.
func (t *Truth) fill(f *frame, image int32, predictions *Set, indices []int32, takesPart func(index int32) bool) error {
	measured := &t.measures[image]
	f.truth.gather(t.set, t.boxesOf[image], measured.pixels, func(int32) bool { return true })
	f.predictions.gather(predictions, indices, measured.pixels, takesPart)
	if f.unify() {
		return nil
	}
	cause := cmp.Or(measured.fault, errors.New("its coordinates or sizes are too large to compare exactly"))
	return fmt.Errorf("the image %s: %w", phrase.Quote(t.image(image).name.String()), cause)
}

// gather takes the boxes that can be matched. Where they declare no size, they are in the pixels of the image.
func (d *side) gather(s *Set, indices []int32, pixels size, takesPart func(index int32) bool) {
	n := len(indices)
	d.boxes, d.indices, d.sizes = slices.Grow(d.boxes[:0], n), slices.Grow(d.indices[:0], n), slices.Grow(d.sizes[:0], n)
	for _, i := range indices {
		r := s.at(i)
		if r.isAbsent || s.details[r.detail].fault != nil || !takesPart(i) {
			continue
		}
		e := s.origins[r.origin].file.counting.Edges(r.shape, &r.numbers)
		left, top, right, bottom := e[0].Clamp(match.MaxEdge), e[1].Clamp(match.MaxEdge), e[2].Clamp(match.MaxEdge), e[3].Clamp(match.MaxEdge)
		if right < left || bottom < top {
			continue
		}
		own := s.sizeOf(r)
		if s.areFractions {
			own = unitSize
		} else if !own.isKnown() {
			own = pixels
		}
		d.indices = append(d.indices, i)
		d.sizes = append(d.sizes, own)
		d.boxes = append(d.boxes, match.Box{})
		box := &d.boxes[len(d.boxes)-1] // field by field, as copying a whole box would stall
		box.Edges[0], box.Edges[1], box.Edges[2], box.Edges[3] = left, top, right, bottom
		box.Label, box.Kind = s.labelOf(r).class, r.kind()
		if r.hasScore {
			box.Score = r.score
		}
	}
}

func (r *record) kind() match.Kind {
	switch {
	case r.isCrowd:
		return match.Crowd
	case r.isDifficult || r.isMarkedToLeaveOut:
		return match.Ignored
	}
	return match.Counted
}

// unify puts both sides in the same units. It is false if a size is lacking, or an edge would pass the limit.
func (f *frame) unify() bool {
	sides := []*side{&f.truth, &f.predictions}
	common := size{1, 1}
	anyUnknown, anyNormalised := false, false
	for _, d := range sides {
		for i, own := range d.sizes {
			anyUnknown, anyNormalised = anyUnknown || !own.isKnown(), anyNormalised || own == unitSize
			if own.isKnown() && (i == 0 || own != d.sizes[i-1]) {
				common = size{multipleOf(common[0], own[0]), multipleOf(common[1], own[1])}
			}
		}
	}
	if anyUnknown && anyNormalised {
		return false
	}
	for _, d := range sides {
		var factors size
		for i, own := range d.sizes {
			switch {
			case anyUnknown:
				factors = size{1, 1} // all are in pixels
			case i == 0 || own != d.sizes[i-1]:
				factors = size{common[0] / own[0], common[1] / own[1]}
			}
			if !factors.isKnown() || !scale(&d.boxes[i].Edges, factors) {
				return false
			}
		}
	}
	return true
}

// multipleOf returns the least common multiple, or 0 if it is past the limit.
func multipleOf(a, b int64) int64 {
	divisor, rest := a, b
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	multiple, _ := times(a/divisor, b)
	return multiple
}

func scale(edges *match.Edges, factors size) (ok bool) {
	for i, edge := range edges {
		if edges[i], ok = times(edge, factors[i%2]); !ok {
			return false
		}
	}
	return true
}

func times(v, factor int64) (product int64, ok bool) {
	if high, low := bits.Mul64(geom.Magnitude(v), uint64(factor)); high != 0 || low >= match.MaxEdge {
		return 0, false
	}
	return v * factor, true
}
