// Package join sets predictions beside their truth. It is the step between reading and placing for
// the inputs that need it: their boxes are held in Sets, joined, perhaps matched, and only then placed.
//
// Predictions say little of what they mean, so a join settles two things, in this order:
//
//	ways.go       which image of the truth each predicted image is
//	classes.go    which class of the truth each predicted label is
//
// Where the files leave a doubt that could change the result, the join is refused. The package knows no format.
package join

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
)

// Options is what the user has said of predictions, and what the run does with them.
type Options struct {
	Threads int
	Note    func(error)

	Splits          []string       // that are wanted; all if there are none
	JoinBy          Key            // "" to try both
	Names           *boxes.Classes // for a truth that has only ids; it may be nil
	PredictionNames *boxes.Classes // the model's own; it may be nil
	ClassOffset     *int64         // nil to try the usual numberings
	MinScore        int64          // of the predictions that count
	SkipInvalid     bool

	// UsesImages says that the result depends on which image a box is in, and not only on the image's size.
	UsesImages bool
	Matching   *Matching // nil if there are no outcomes
}

func (o *Options) wants(split string) bool {
	return len(o.Splits) == 0 || slices.Contains(o.Splits, split)
}

// Join returns the predictions with the name, the size and the split of each one's image in the truth, and with the truth's labels.
func (t *Truth) Join(predictions *Set) (*Set, error) {
	left, err := t.locate(predictions)
	if err != nil {
		return nil, err
	}
	joined, err := t.joinModel(left[:1], t.options.Note)
	for i := 1; i < len(left) && err == nil; i++ {
		other, otherErr := t.joinModel(left[i:i+1], func(error) {})
		if otherErr != nil || !slices.EqualFunc(joined[0].images, other[0].images, placesAlike) {
			err = refusal(predictions, t.doubtWays(left))
		}
	}
	if err != nil {
		return nil, err
	}
	return joined[0], nil
}

// placesAlike reports whether two joins of an image give its boxes the same cells and labels.
func placesAlike(a, b image) bool {
	isSame := func(a, b label) bool { return a.class == b.class }
	return a.size == b.size && slices.EqualFunc(a.labels, b.labels, isSame)
}

func refusal(predictions *Set, err error) error {
	if err == nil {
		return nil
	}
	return &source.Error{Name: predictions.Name, Err: err}
}

// locate returns the way to the images of some predictions. It returns several only if the run does not use images.
func (t *Truth) locate(held *Set) ([]*way, error) {
	s := new(*held)
	s.isScaled = s.isScaled || s.firstFile().needs.ImageSizes || t.set.firstFile().needs.ImageSizes
	isTruthInFractions := t.set.looksLikeFractions() && !t.image(0).size.isKnown()
	s.areFractions = s.areFractions || (t.options.Matching != nil && s.looksLikeFractions() && !isTruthInFractions)
	left := narrow(t.ways(s), func(w *way) int { return t.overlapsOf(w).count })
	switch {
	case len(left) > 1 && t.options.UsesImages:
		return nil, refusal(s, t.doubtWays(left))
	case len(left) > 0:
		return left, nil
	case s.count > 0 && t.usesImages(s):
		return nil, refusal(s, t.lackOfWays(s))
	}
	return []*way{{predictions: s, inTruth: slices.Repeat([]int32{notFound}, len(s.images))}}, nil
}

func (t *Truth) usesImages(predictions *Set) bool {
	return t.options.UsesImages || predictions.isScaled
}

// joinModel takes a way for each shard of one model, and returns the joined shards.
func (t *Truth) joinModel(ways []*way, note func(error)) (joined []*Set, err error) {
	first := ways[0].predictions
	if err := t.checkSplit(ways); err != nil {
		return nil, refusal(first, err)
	}
	for _, w := range ways {
		s := t.takeImages(w)
		if err := t.checkLostImages(s); err != nil {
			return nil, err
		}
		if t.options.Matching != nil {
			if err := t.checkOverlaps(w); err != nil {
				return nil, refusal(s, err)
			}
		}
		joined = append(joined, s)
	}
	c := t.newClassifier(ways)
	if len(c.glossaries) == 0 || !first.firstFile().needs.LabelsAffectResult {
		return joined, nil
	}
	chosen, err := c.settle()
	if err != nil {
		return nil, refusal(first, err)
	}
	for shard, s := range joined {
		for own, glossary := range c.glossaryOf[shard] {
			s.images[own].labels = chosen.meant[glossary]
			s.labels = chosen.meant[glossary] // for the predictions that have no record
		}
	}
	if chosen.numbering != asWritten && t.options.ClassOffset == nil {
		note(source.Errorf(first.Name, "its classes are read %v %s", chosen.numbering, c.namer()))
	}
	return joined, nil
}

// checkSplit refuses a model all of whose images lie outside the splits that are wanted.
func (t *Truth) checkSplit(ways []*way) error {
	if slices.ContainsFunc(ways, func(w *way) bool { return w.anyWanted || w.found == 0 }) {
		return nil
	}
	split := ways[0].splits[0]
	if split == "" {
		return fmt.Errorf("these are the predictions for images that %s has in no split", t.set.Name)
	}
	const elsewhere = "these are the predictions for the split %s of %s, and not for %s"
	return remedy.PickSplit.Like(split, fmt.Errorf(elsewhere, split, t.set.Name, phrase.List(t.options.Splits, 3)))
}

// takeImages returns a copy of the predictions that has the truth's images.
func (t *Truth) takeImages(w *way) *Set {
	t.measureFor(w)
	s := new(*w.predictions)
	s.images, s.parts, s.AreResults = slices.Clone(s.images), nil, false
	for i := range s.images {
		own := &s.images[i]
		own.inTruth = w.inTruth[i]
		if own.inTruth == notFound {
			t.loseImage(own, t.usesImages(s))
		} else {
			t.takeImage(own, s)
		}
		if !own.isUnwanted {
			s.parts = append(s.parts, own.part)
		}
	}
	return s
}

func (t *Truth) takeImage(own *image, predictions *Set) {
	found, measured := t.image(own.inTruth), &t.measures[own.inTruth]
	own.name, own.id, own.part, own.isUnwanted = found.name, "", found.part, found.isUnwanted
	own.name.Written = cmp.Or(found.name.Written, found.name.Own)
	if t.usesImages(predictions) {
		own.fault = cmp.Or(own.fault, found.fault)
	}
	switch {
	case predictions.areFractions && found.size.isKnown():
		own.size = found.size
	case predictions.areFractions || (predictions.isScaled && !own.size.isKnown()):
		own.size, own.fault = measured.pixels, cmp.Or(own.fault, measured.fault)
		if own.fault != nil && !found.isNormalised && !predictions.areFractions {
			own.fault = remedy.IgnoreSizes.For(own.fault)
		}
	}
}

func (t *Truth) loseImage(own *image, isFault bool) {
	own.part = t.image(0).part
	switch name := own.name.String(); {
	case !isFault:
	case name == "":
		own.fault = errors.New("it names no image")
	default:
		own.fault = fmt.Errorf("its image %s is not among the images of %s, or is several of them", phrase.Quote(name), t.set.Name)
	}
}

// checkLostImages refuses the first prediction whose image the truth lacks, even if a filter would leave it out.
func (t *Truth) checkLostImages(s *Set) error {
	isLost := func(i image) bool { return i.inTruth == notFound && i.hasBoxes && i.fault != nil }
	if t.options.SkipInvalid || !slices.ContainsFunc(s.images, isLost) {
		return nil
	}
	first := int32(0)
	for !isLost(s.images[s.at(first).image]) {
		first++
	}
	r := s.at(first)
	err := remedy.AddEmptyImages.For(remedy.SkipInvalid.For(s.images[r.image].fault))
	if own := &s.details[r.detail]; own.fault != nil && r.isUnreadable {
		err = remedy.SkipInvalid.For(own.fault)
	}
	return source.Locate(locate(err, r, &s.details[r.detail]), s.origins[r.origin].name, source.Start)
}
