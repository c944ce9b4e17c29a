package coco

import (
	"cmp"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/photo"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// Reader reads the COCO files among some inputs, in order. A list of results has neither sizes
// nor class names, and takes them from what the user gave, or else from the truth that it follows.
type Reader struct {
	ImagesFile  string // the path of a COCO data set that the user gave, or ""
	HasPhotos   bool   // the user gave photos in its place
	ClassOffset *int64
	Names       Truth // of the classes, if the user gave any
	// MayBeFollowed says that the next file is not of the last input.
	MayBeFollowed bool

	// These say what the files so far have had a use for.
	UsedImagesFile, UsedNames, AnyResults bool

	given      *catalogue // read from ImagesFile
	coco, yolo truths
	latest     *truths // of those two
}

// Truth is a data set that results can follow.
type Truth struct {
	Name    string
	Classes *boxes.Classes // nil if it names none
	Photos  *photo.Set

	catalogue *catalogue // nil for YOLO labels
}

// truths is the data sets of one format that have come in a row, with no results between.
type truths struct {
	all        []Truth
	isFollowed bool
}

// AfterYOLO says that a data set of YOLO labels has been read.
func (r *Reader) AfterYOLO(t Truth) { r.remember(&r.yolo, t) }

func (r *Reader) remember(run *truths, t Truth) {
	if run.isFollowed {
		*run = truths{}
	}
	run.all = append(run.all, t)
	r.latest = run
}

// Read reads one file.
func (r *Reader) Read(in *source.Input, to *place.Placer) error {
	f := newFileReader(in, newCatalogue(to.NeedsSites() || r.HasPhotos || r.MayBeFollowed))
	defer f.stream.Close()
	first, _, err := f.stream.Peek()
	if err != nil {
		return err
	}
	if first != '[' {
		c := f.catalogue
		r.remember(&r.coco, Truth{Name: in.Name, Classes: &c.classes, Photos: to.Part().Photos.Set, catalogue: c})
		return f.read(to)
	}
	f.results, err = r.beginResults(in, to)
	if err != nil {
		return err
	}
	f.catalogue = cmp.Or(f.results.truth.catalogue, f.catalogue)
	return f.read(to)
}

// beginResults settles what a list of results refers to.
func (r *Reader) beginResults(in *source.Input, to *place.Placer) (*results, error) {
	r.AnyResults, r.coco.isFollowed, r.yolo.isFollowed = true, true, true
	truth, err := r.truthOf(in, to.IsScaled())
	if err != nil {
		return nil, err
	}
	part := to.Part()
	if !r.HasPhotos {
		part.Photos.Set = cmp.Or(truth.Photos, r.latest.agreed().Photos)
	}
	part.Photos.Split, part.Photos.DropsZeros = "", true // runs/detect/train holds the results of val
	to.NextPart(&part)

	list := &results{truth: truth, classes: truth, offset: r.ClassOffset}
	if r.HasPhotos || (truth.catalogue == nil && truth.Photos != nil) {
		list.photos = &part.Photos
		to.TakeSizesFromPhotos()
	}
	if r.Names.Classes != nil && (truth.catalogue == nil || r.HasPhotos) {
		r.UsedNames = true
		list.classes = r.Names
	}
	return list, err
}

// truthOf returns the zero Truth for results that stand by themselves.
func (r *Reader) truthOf(in *source.Input, isScaled bool) (_ Truth, err error) {
	switch {
	case r.ImagesFile != "":
		if r.given == nil {
			r.given, err = readCatalogue(r.ImagesFile, in.Config)
		}
		if err != nil {
			return Truth{}, err
		}
		r.UsedImagesFile = true
		return Truth{Name: source.Name(r.ImagesFile), Classes: &r.given.classes, catalogue: r.given}, nil
	case r.HasPhotos:
		return r.latest.agreed(), nil
	case !isScaled:
		return Truth{}, nil
	case len(r.coco.all) > 0:
		return r.coco.only(in, "COCO files, whose ids may repeat")
	}
	return r.yolo.only(in, "data sets, whose photos' names may repeat")
}

// only returns the one data set, if there is any, and an error for several.
func (t *truths) only(results *source.Input, what string) (Truth, error) {
	if len(t.all) <= 1 {
		return t.agreed(), nil
	}
	var names []string
	for _, truth := range t.all {
		names = append(names, truth.Name)
	}
	return Truth{}, remedy.GiveImages.For(results.Errorf("these results follow several %s: %s", what, phrase.List(names, 3)))
}

// agreed returns the one data set or, of several, the class names if all have the same.
func (t *truths) agreed() Truth {
	if t == nil || len(t.all) == 0 {
		return Truth{}
	}
	first := t.all[0]
	if len(t.all) == 1 {
		return first
	}
	for _, other := range t.all {
		if !other.Classes.Equal(first.Classes) {
			return Truth{}
		}
	}
	return Truth{Name: first.Name, Classes: first.Classes}
}
