// A prediction may call its image by an id or by a name, and ids and names may start again in each
// split. Each of those ways is tried. If several find the images, their overlaps must clearly favour one.

package join

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// Key is what predictions call their images by.
type Key string

const (
	ByID   Key = "id"
	ByName Key = "name"
)

// A way wins if it has so many more overlaps than each other way, and so many times as many.
const (
	overlapsToLead = 5
	timesToLead    = 2
)

// way is one way to find the images of some predictions in the truth.
type way struct {
	predictions *Set
	key         Key
	inTruth     []int32 // for each image of the predictions, or notFound
	found       int

	splits    []string // of the images that it finds
	anyWanted bool     // of those images
	overlaps  *overlaps
}

// ways returns the different ways that find the most images, with the ways by id first.
func (t *Truth) ways(predictions *Set) (all []*way) {
	namesakes := make([][]int32, len(predictions.images))
	for i := range predictions.images {
		name := predictions.images[i].name
		namesakes[i] = t.named(name.String())
		if len(namesakes[i]) == 0 && name.Own != "" {
			namesakes[i] = t.named(name.Written)
		}
	}
	for _, key := range []Key{ByID, ByName} {
		if cmp.Or(t.options.JoinBy, key) != key || (key == ByID && !t.isCOCO()) {
			continue
		}
		for _, split := range append([]string{""}, splits.All[:]...) {
			w := t.try(predictions, namesakes, key, split)
			if w.found > 0 && !slices.ContainsFunc(all, func(other *way) bool { return slices.Equal(other.inTruth, w.inTruth) }) {
				all = append(all, w)
			}
		}
	}
	return best(all, func(w *way) int { return w.found })
}

// try looks for the images in one split, or for "" in all the truth.
func (t *Truth) try(predictions *Set, namesakes [][]int32, key Key, split string) *way {
	w := &way{predictions: predictions, key: key, inTruth: make([]int32, len(namesakes))}
	for i := range namesakes {
		own := &predictions.images[i]
		w.inTruth[i] = notFound
		hasNameAndID := own.id != "" && own.id != own.name.String()
		if key == ByName || (hasNameAndID && t.options.JoinBy == "") {
			w.inTruth[i] = t.likest(own, t.inSplit(namesakes[i], split))
		}
		if key == ByID && w.inTruth[i] == notFound {
			w.inTruth[i] = only(t.inSplit(t.byID[cmp.Or(own.id, own.name.Written)], split))
		}
	}
	t.loseStrangers(predictions, w.inTruth)
	for _, found := range w.inTruth {
		if found != notFound {
			w.found++
			w.splits = appendNew(w.splits, t.image(found).part.Split)
			w.anyWanted = w.anyWanted || !t.image(found).isUnwanted
		}
	}
	return w
}

func (t *Truth) inSplit(images []int32, split string) []int32 {
	isElsewhere := func(i int32) bool { return split != "" && t.image(i).part.Split != split }
	return without(images, isElsewhere)
}

// narrow returns the way that wins, or else the ways that are left in doubt. It compares
// them in all the splits first, so that a wanted split cannot take the predictions of another split.
func narrow(all []*way, overlapsOf func(*way) int) []*way {
	for _, w := range all {
		isRival := func(other *way) bool {
			return other != w && (overlapsOf(w) < overlapsOf(other)+overlapsToLead || overlapsOf(w) < timesToLead*overlapsOf(other))
		}
		if !slices.ContainsFunc(all, isRival) {
			return []*way{w}
		}
	}
	if wanted := best(all, func(w *way) int { return count(w.anyWanted) }); len(wanted) < len(all) {
		return narrow(wanted, overlapsOf)
	}
	return all
}

// doubtWays is the error for several ways that are left.
func (t *Truth) doubtWays(left []*way) error {
	var keys, inSplits []string
	var noSize error
	for _, w := range left {
		keys = appendNew(keys, string(w.key))
		if len(w.splits) == 1 && w.splits[0] != "" {
			inSplits = appendNew(inSplits, w.splits[0])
		}
		noSize = cmp.Or(noSize, t.overlapsOf(w).fault)
	}
	err := fmt.Errorf("their images fit the images of %s in several ways, and the overlaps do not tell which", t.set.Name)
	if len(inSplits) > 1 {
		err = remedy.PickSplit.OneOf(inSplits, err)
	}
	if len(keys) > 1 {
		err = remedy.PickKey.OneOf(keys, err)
	}
	return cmp.Or(noSize, err)
}

// lackOfWays is the error for predictions of which no image is found.
func (t *Truth) lackOfWays(predictions *Set) error {
	if !predictions.NamesImages() {
		return fmt.Errorf("these predictions name no images, so they cannot be joined to %s", t.set.Name)
	}
	const none = "these predictions name none of the images of %s, or only names that several have; the first is %s, and its first %s"
	first, truthsFirst := predictions.images[0].name.String(), t.image(0).name.String()
	return fmt.Errorf(none, t.set.Name, phrase.Quote(first), phrase.Quote(truthsFirst))
}
