// A reading of results is a way to find their images, and a numbering of their classes. A box of truth votes for
// each reading under which the surest result over it has its class. Readings that lose clearly are dropped, then
// those that do not fit all the results. If what is left differs in a way that matters, the user must say.

package join

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/match"
)

// One reading beats another if, on the boxes where they differ, it leads by so many votes and has so many times as many.
const (
	votesToLead = 5
	timesToLead = 2
)

type reading struct {
	lookup    *lookup
	numbering numbering
	bit       ballot
}

// ballot has the bit of each reading that a box votes for.
type ballot uint64

// poll is how many boxes cast each ballot.
type poll map[ballot]int

// votes counts the boxes that vote for one reading, and not for some others.
func (p poll) votes(yes, no ballot) (n int) {
	for cast, count := range p {
		if cast&yes != 0 && cast&no == 0 {
			n += count
		}
	}
	return n
}

func (p poll) beats(a, b reading) bool {
	own, others := p.votes(a.bit, b.bit), p.votes(b.bit, a.bit)
	return own >= others+votesToLead && own >= timesToLead*others
}

func (j *joining) chooseReading(lookups []*lookup) (reading, error) {
	numberings := []numbering{{}}
	if j.predictions.AreResults && !j.options.IsNumberingFixed && (j.needs.LabelsAffectResult || len(lookups) > 1) {
		numberings = j.vocabulary.numberings(j.predictions, j.truth.images[0].part.Classes)
	}
	var all []reading
	for _, l := range lookups {
		for _, n := range numberings {
			all = append(all, reading{l, n, 1 << len(all)})
		}
	}
	if len(all) == 1 {
		return all[0], nil
	}
	votes := j.vote(all, len(numberings))
	left := narrowed(all, func(r reading) bool {
		return !slices.ContainsFunc(all, func(other reading) bool { return votes.beats(other, r) })
	})
	left = narrowed(left, func(r reading) bool { return r.lookup.findsAll() })
	left = narrowed(left, j.findsAllClasses)
	if isCOCOFile := j.truth.images[0].id != "" && j.truth.part() == j.truth.images[0].part; isCOCOFile {
		left = asWritten(left, votes)
	}
	return left[0], cmp.Or(j.doubtImages(left), j.doubtClasses(left))
}

// narrowed keeps the readings that pass a test, or all if none does.
func narrowed(all []reading, passes func(reading) bool) []reading {
	if kept := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return !passes(r) }); len(kept) > 0 {
		return kept
	}
	return all
}

// asWritten goes by COCO's own rule, that results have the ids of their truth, unless the votes are against it.
func asWritten(left []reading, votes poll) []reading {
	left = narrowed(left, func(r reading) bool { return r.lookup.isByID })
	return narrowed(left, func(r reading) bool {
		hasMore := func(other reading) bool { return votes.votes(other.bit, 0) > votes.votes(r.bit, 0) }
		return r.numbering == numbering{} && !slices.ContainsFunc(left, hasMore)
	})
}

// vote takes the readings of each lookup in a row.
func (j *joining) vote(all []reading, perLookup int) poll {
	truthLabels := j.vocabulary.indices(j.truth.labels)
	written := make([]int32, len(j.predictions.labels))
	for i := range written {
		written[i] = int32(i)
	}
	ballots := make([]ballot, j.truth.count)
	for readings := range slices.Chunk(all, perLookup) {
		l := readings[0].lookup
		j.measure(l)
		meant := j.labelsMeant(readings)
		j.eachImage(l.inTruth, func(f *frame, image int32, predictions []int32) {
			if len(predictions) == 0 {
				return
			}
			f.truth.gather(j.truth, j.truthOf[image], truthLabels, j.truth.images[image].pixels)
			f.predictions.gather(j.predictions, predictions, written, j.truth.images[image].pixels)
			if !f.unify() {
				return
			}
			labels := meant[j.truth.images[image].part.Classes]
			for t, surest := range f.matcher.Surest(f.truth.boxes, f.predictions.boxes, match.Whole/2) {
				box := &f.truth.boxes[t]
				for i := 0; i < len(readings) && surest != match.Unmatched; i++ {
					if labels[i][f.predictions.boxes[surest].Label] == box.Label {
						ballots[f.truth.indices[t]] |= readings[i].bit
					}
				}
			}
		})
	}
	votes := poll{}
	for _, cast := range ballots {
		if cast != 0 {
			votes[cast]++
		}
	}
	return votes
}

// labelsMeant returns, for the classes of each part and then each reading, the index that each label as written has in the vocabulary.
func (j *joining) labelsMeant(readings []reading) map[*boxes.Classes][][]int32 {
	meant, l := map[*boxes.Classes][][]int32{}, readings[0].lookup
	for own := range l.inTruth {
		classes := j.classesOf(l, int32(own))
		for _, r := range readings[len(meant[classes]):] {
			labels := slices.Clone(j.predictions.labels)
			for i := 0; i < len(labels) && j.predictions.AreResults; i++ {
				labels[i], _ = j.vocabulary.renamed(labels[i], r.numbering, classes)
			}
			meant[classes] = append(meant[classes], j.vocabulary.indices(labels))
		}
	}
	return meant
}

func (j *joining) findsAllClasses(r reading) bool {
	isTried := map[*boxes.Classes]bool{}
	for own := range r.lookup.inTruth {
		classes := j.classesOf(r.lookup, int32(own))
		lacks := func(l label) bool {
			_, isOfTruth := j.vocabulary.renamed(l, r.numbering, classes)
			return !isOfTruth
		}
		if !isTried[classes] && j.predictions.AreResults && slices.ContainsFunc(j.predictions.labels, lacks) {
			return false
		}
		isTried[classes] = true
	}
	return true
}

// doubtImages returns an error if the readings that are left find different images, and the result would differ.
func (j *joining) doubtImages(left []reading) error {
	first := left[0].lookup
	isSameSize := func(a, b int32) bool {
		return a == b || (a != notFound && b != notFound && j.truth.images[a].pixels == j.truth.images[b].pixels)
	}
	var splits []string
	matters := false
	for _, r := range left {
		differsInSize := j.needs.ImageSizes && !slices.EqualFunc(first.inTruth, r.lookup.inTruth, isSameSize)
		matters = matters || (r.lookup != first && (j.options.UsesImages || differsInSize))
		if split := j.splitOf(r.lookup); !slices.Contains(splits, split) {
			splits = append(splits, split)
		}
	}
	switch {
	case !matters:
		return nil
	case len(splits) == 1 || slices.Contains(splits, ""):
		return remedy.GiveImages.For(fmt.Errorf("their images fit those of %s in several ways, and no overlaps tell which", j.truth.Name))
	}
	return remedy.PickSplit.OneOf(splits, fmt.Errorf("their images fit several splits of %s, and no overlaps tell which", j.truth.Name))
}

// splitOf returns that of all the images that a lookup finds, or "" if they have several.
func (j *joining) splitOf(l *lookup) (split string) {
	for _, image := range l.inTruth {
		if image == notFound {
			continue
		}
		own := j.truth.images[image].part.Split
		if own == "" || (split != "" && own != split) {
			return ""
		}
		split = own
	}
	return split
}

func (j *joining) doubtClasses(left []reading) error {
	var offsets []string
	anyOther := false
	for _, r := range left {
		anyOther = anyOther || r.numbering != left[0].numbering
		if offset := strconv.FormatInt(r.numbering.offset, 10); !slices.Contains(offsets, offset) {
			offsets = append(offsets, offset)
		}
	}
	if !anyOther || !j.needs.LabelsAffectResult {
		return nil
	}
	err := fmt.Errorf("no overlaps tell how their classes are numbered, beside those of %s", j.truth.Name)
	return remedy.OffsetClasses.OneOf(offsets, err)
}
