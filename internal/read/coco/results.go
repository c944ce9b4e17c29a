// Ultralytics writes an image's name where COCO has its id, and as a number if it is one:
//
//	{"image_id": 2, …}    the image with the id 2, or else 0002.jpg
//
// So a list's image_ids are all ids or all names, as the first that fits any image shows.

package coco

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/rectsum/rectsum/internal/photo"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/remedy"
)

// results is what is known of one list of them.
type results struct {
	truth   Truth
	classes Truth         // whose Classes name their categories
	photos  *photo.Finder // nil unless they take their sizes from photos
	offset  *int64

	idsAre idKind
	// Where they go by photos, these count the results whose image_id is in the truth too.
	asNames, alsoIDs int
	anyOtherImage    bool // such an id is not that of the photo with its name

	categories map[id]bool
}

type idKind int

const (
	undecided idKind = iota
	ids
	names
)

func (r *results) hasSizes() bool { return r.truth.catalogue != nil || r.photos != nil }

// imageOf returns the id of a result's image in its truth, or else false if it goes by its own name.
func (r *results) imageOf(a *annotation) (image id, isListed bool, err error) {
	switch {
	case r.truth.catalogue == nil:
		return noID, false, nil
	case r.photos != nil:
		return a.image, a.fileName() == "" && !r.goesByPhoto(a.image), nil
	}
	c := r.truth.catalogue
	if name := a.fileName(); name != "" {
		if image, isNamed := c.named(name); isNamed {
			return image, true, nil
		}
	}
	_, isID := c.sizes[a.image]
	if a.image == noID || (isID && r.idsAre != names) {
		r.decide(isID, ids)
		return a.image, true, nil
	}
	written := string(a.image.appendTo(nil))
	image, isNamed := c.named(written)
	r.decide(isNamed, names)
	const mixed = "its image_id %s is only the %s of an image, but those before it are %ss"
	switch {
	case isNamed && r.idsAre == names:
		return image, true, nil
	case isNamed:
		err = fmt.Errorf(mixed, phrase.Quote(written), "name", "id")
	case isID:
		err = fmt.Errorf(mixed, phrase.Quote(written), "id", "name")
	default:
		return a.image, true, nil // which is not among the images
	}
	return noID, false, remedy.SkipUnadvised.For(remedy.MatchByName.For(err))
}

func (r *results) decide(fits bool, kind idKind) {
	if fits && r.idsAre == undecided {
		r.idsAre = kind
	}
}

// goesByPhoto is for results that have both a truth and photos. There names come first.
func (r *results) goesByPhoto(image id) bool {
	c := r.truth.catalogue
	written := string(image.appendTo(nil))
	_, isID := c.sizes[image]
	if r.idsAre == undecided {
		_, err := r.photos.Find(written)
		r.decide(!errors.Is(err, photo.ErrMissing), names)
		r.decide(isID, ids)
	}
	if r.idsAre == ids {
		return false
	}
	r.asNames++
	if isID {
		r.alsoIDs++
		r.anyOtherImage = r.anyOtherImage || photo.Key(string(c.nameOf(image, nil))) != photo.Key(written)
	}
	return true
}

// doubtImages returns a note if the results would have fitted other images just as well.
func (r *results) doubtImages() error {
	if !r.anyOtherImage || r.alsoIDs < r.asNames {
		return nil
	}
	return fmt.Errorf("its image_ids are read as the names of photos, but all are also ids of other images in %s", r.truth.Name)
}

// categoryOf returns a result's category with the offset added, and keeps it for doubtClasses.
func (r *results) categoryOf(a *annotation) (id, error) {
	category := a.category
	if r.offset != nil && *r.offset != 0 {
		if !category.isNumber() {
			return noID, fmt.Errorf("its category_id %s is no number to add to", phrase.Quote(category.appendTo(nil)))
		}
		category.number += *r.offset
	}
	if r.categories == nil {
		r.categories = map[id]bool{}
	}
	r.categories[category] = true
	return category, nil
}

// doubtClasses returns a note if the results seem to count their classes from another number than their truth.
func (r *results) doubtClasses() error {
	isYOLO := r.classes.Name != "" && r.classes.catalogue == nil
	unnamed, lacksName := r.firstUnnamed(0)
	switch {
	case lacksName:
		note := fmt.Errorf("some results have the class %s, which %s does not name", unnamed, r.classes.Name)
		return remedy.OffsetClasses.Like(r.betterOffset(), note)
	case isYOLO && r.offset == nil && len(r.categories) > 0 && !r.categories[id{number: 0}]:
		return remedy.OffsetClasses.Like("-1", errors.New("no result has the class 0, which is YOLO's first"))
	}
	return nil
}

// firstUnnamed returns the least category that would have no name if all were shifted, where some have names.
func (r *results) firstUnnamed(shift int64) (least string, found bool) {
	if r.classes.Classes.IsEmpty() {
		return "", false
	}
	for category := range r.categories {
		category.number += shift
		text := string(category.appendTo(nil))
		isLess := len(text) < len(least) || (len(text) == len(least) && text < least)
		if !r.classes.Classes.Has(text) && (!found || isLess) {
			least, found = text, true
		}
	}
	return least, found
}

// betterOffset returns one under which every category has a name, or else N.
func (r *results) betterOffset() string {
	for _, shift := range []int64{-1, 1} {
		if _, lacksName := r.firstUnnamed(shift); lacksName {
			continue
		}
		if r.offset != nil {
			shift += *r.offset
		}
		return strconv.FormatInt(shift, 10)
	}
	return "N"
}
