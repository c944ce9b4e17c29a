package join

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
)

// Options is what the user has said of predictions, and what the run does with them.
type Options struct {
	Threads int
	Note    func(error)
	Names   *boxes.Classes // for a truth that has none; it may be nil
	Splits  []string       // that are wanted; all if there are none

	IsNumberingFixed bool
	// UsesImages says that the result depends on which image a box is in, and not only on its size.
	UsesImages bool
}

func (o *Options) wants(split string) bool {
	return len(o.Splits) == 0 || slices.Contains(o.Splits, split)
}

// joining is that of some predictions to their truth.
type joining struct {
	truth, predictions *Set
	options            Options
	needs              boxes.Needs // of the predictions
	vocabulary         *vocabulary

	truthOf, predictionsOf [][]int32 // the boxes of each image
}

func newJoining(predictions, truth *Set, o Options) *joining {
	j := &joining{truth: truth, predictions: predictions, options: o, vocabulary: newVocabulary(truth, predictions, o.Names)}
	if len(predictions.sources) > 0 {
		j.needs = predictions.sources[0].file.needs
	}
	predictions.isScaled = predictions.isScaled || slices.ContainsFunc(truth.files, func(f *heldFile) bool { return f.needs.ImageSizes })
	j.needs.ImageSizes = j.needs.ImageSizes || predictions.isScaled
	return j
}

// Join gives each prediction the name, the size and the split of its image in the truth, and each result the
// name of its class. One whose image is not there becomes invalid. The truth must name its images.
func Join(predictions, truth *Set, o Options) error { return newJoining(predictions, truth, o).join() }

func (j *joining) join() error {
	lookups := newCatalogue(j.truth, j.options.wants).lookups(j.predictions)
	j.truthOf, j.predictionsOf = j.truth.byImage(), j.predictions.byImage()
	usesImages := j.options.UsesImages || j.needs.ImageSizes
	switch {
	case j.predictions.count == 0 && len(lookups) == 0:
		return nil
	case usesImages && !j.predictions.NamesImages():
		return j.refuse(fmt.Errorf("these predictions name no images, so they cannot be joined to %s", j.truth.Name))
	case usesImages && len(lookups) == 0:
		return j.refuse(j.whyNoImage())
	case len(lookups) == 0:
		lookups = []*lookup{{inTruth: slices.Repeat([]int32{notFound}, len(j.predictions.images))}}
	}
	chosen, err := j.chooseReading(lookups)
	if err != nil {
		return j.refuse(err)
	}
	j.measure(chosen.lookup)
	if j.predictions.AreResults && j.needs.LabelsAffectResult {
		j.renameClasses(chosen)
	}
	j.takeImages(chosen.lookup, usesImages)
	return nil
}

func (j *joining) refuse(err error) error { return &source.Error{Name: j.predictions.Name, Err: err} }

func (j *joining) whyNoImage() error {
	const none = "these predictions name none of the images of %s, or only names that several have; the first is %s, and its first %s"
	first, truthsFirst := j.predictions.images[0].name.String(), j.truth.images[0].name.String()
	return fmt.Errorf(none, j.truth.Name, phrase.Quote(first), phrase.Quote(truthsFirst))
}

// measure finds the sizes of the images that a lookup finds, if the predictions lack what they need.
func (j *joining) measure(l *lookup) {
	lacksSize := func(i *image) bool { return !i.size.isKnown() }
	isScaled := j.needs.ImageSizes || j.truth.images[0].isNormalised
	if isScaled && (slices.ContainsFunc(j.predictions.images, lacksSize) || slices.ContainsFunc(j.truth.images, lacksSize)) {
		j.truth.measure(l.inTruth, j.options.Threads)
	}
}

// classesOf returns those of the part that a lookup puts an image of the predictions in.
func (j *joining) classesOf(l *lookup, own int32) *boxes.Classes {
	return j.truth.images[max(0, l.inTruth[own])].part.Classes
}

func (j *joining) renameClasses(chosen reading) {
	s, written := j.predictions, j.predictions.labels
	renamedIn := map[*boxes.Classes][]int32{}
	s.labels, s.labelIndex = nil, map[string]int32{}
	for own, indices := range j.predictionsOf {
		classes := j.classesOf(chosen.lookup, int32(own))
		for _, l := range written[len(renamedIn[classes]):] {
			renamed, _ := j.vocabulary.renamed(l, chosen.numbering, classes)
			renamedIn[classes] = append(renamedIn[classes], s.indexOf(renamed))
		}
		renamed := renamedIn[classes]
		for _, i := range indices {
			s.at(i).label = renamed[s.at(i).label]
		}
	}
	if chosen.numbering != (numbering{}) {
		j.options.Note(source.Errorf(s.Name, "its classes are read %v of %s", chosen.numbering, j.truth.Name))
	}
}

func (j *joining) takeImages(l *lookup, usesImages bool) {
	s := j.predictions
	s.isJoined, s.AreResults = true, false
	for i := range s.images {
		own := s.images[i]
		own.inTruth = l.inTruth[i]
		if own.inTruth == notFound {
			j.loseImage(int32(i), usesImages)
			continue
		}
		found := j.truth.images[own.inTruth]
		own.name, own.id, own.part = found.name, "", found.part
		own.name.Written = cmp.Or(found.name.Written, found.name.Own)
		if usesImages {
			own.fault = cmp.Or(own.fault, found.fault)
		}
		if !own.size.isKnown() && j.needs.ImageSizes {
			own.size, own.fault = found.pixels, cmp.Or(own.fault, found.noPixels)
		}
	}
}

// loseImage is for one that the truth lacks. If only some splits are read, it is taken to be in another.
func (j *joining) loseImage(own int32, usesImages bool) {
	s := j.predictions
	image := s.images[own]
	image.part = j.truth.images[0].part
	switch {
	case len(j.options.Splits) > 0 && image.part.Split != "":
		for _, i := range j.predictionsOf[own] {
			s.at(i).outcome = boxes.LeftOut
		}
	case !usesImages:
	case image.name.String() == "":
		image.fault = errors.New("it names no image")
	default:
		image.fault = fmt.Errorf("its image %s is not among those of %s, or is several of them", phrase.Quote(image.name.String()), j.truth.Name)
	}
}
