package join

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
)

// glossary is the labels of some predictions, and what their ids are looked up in. Each
// part of the truth may have classes of its own, so one Set can have several glossaries.
type glossary struct {
	predictions *Set
	model       *boxes.Classes // the model's own names, or nil
	truth       *boxes.Classes // nil if the truth does not name its ids
}

// classifier settles what the labels of one model mean.
type classifier struct {
	truth      *Truth
	ways       []*way // one for each shard of the model
	glossaries []glossary
	glossaryOf [][]int         // for each way, and then each image of its predictions
	evidence   map[overlap]int // how many overlaps are of each kind

	anyID, anyName bool // among the predicted labels
}

// overlap is a predicted label, over a box of some class.
type overlap struct {
	glossary     int
	label, class int32
}

func (t *Truth) newClassifier(ways []*way) *classifier {
	c := &classifier{truth: t, ways: ways, evidence: map[overlap]int{}}
	indexOf := map[glossary]int{}
	for _, w := range ways {
		indices := make([]int, len(w.inTruth))
		for own, found := range w.inTruth {
			g := glossary{predictions: w.predictions, truth: t.vocabulary.classesOf(t.image(max(0, found)).part)}
			g.model = t.options.PredictionNames
			if image := &w.predictions.images[own]; g.model == nil && image.isNormalised {
				g.model = image.part.Classes
			}
			if _, isKnown := indexOf[g]; !isKnown {
				indexOf[g] = len(c.glossaries)
				c.addGlossary(g)
			}
			indices[own] = indexOf[g]
		}
		c.glossaryOf = append(c.glossaryOf, indices)
	}
	return c
}

func (c *classifier) addGlossary(g glossary) {
	// YOLO predictions often lie below the data set's own YAML, which says nothing about the model.
	if c.truth.options.PredictionNames == nil && g.model.Equal(g.truth) {
		g.model = nil
	}
	c.glossaries = append(c.glossaries, g)
	for _, l := range g.predictions.labels {
		_, isID := c.idOf(l)
		c.anyID = c.anyID || isID
		c.anyName = c.anyName || g.model != nil || (!isID && len(l.text) > 0)
	}
}

// idOf returns the id of a predicted label, unless its name counts. The user's names come before the file's.
func (c *classifier) idOf(l label) (id int64, isID bool) {
	if c.truth.options.PredictionNames != nil && len(l.id) > 0 {
		l = label{text: l.id}
	}
	return l.asID()
}

func (c *classifier) gatherEvidence() {
	truth := c.truth.set
	for shard, w := range c.ways {
		for box, prediction := range c.truth.overlapsOf(w).predictionOver {
			if prediction != notFound {
				r := w.predictions.at(prediction)
				c.evidence[overlap{c.glossaryOf[shard][r.image], r.label, truth.labelOf(truth.at(int32(box))).class}]++
			}
		}
	}
}

// mean returns what a predicted label means under a numbering, and whether it then has a class.
func (c *classifier) mean(l label, g *glossary, truthIDs []int64, n numbering) (_ label, fits bool) {
	v := c.truth.vocabulary
	id, isID := c.idOf(l)
	switch {
	case !isID && !l.isNamed && g.truth != nil && g.truth.Has(l.name()):
		return v.numbered(l.name(), g.truth) // COCO's ids may be text
	case !isID || n.isName:
		l, isOfTruth := v.called(l)
		return l, isOfTruth || !isID
	case g.model != nil:
		l, isNamed := labelFor(g.model, n.of(id, nil))
		l, _ = v.called(l)
		return l, isNamed
	case g.truth == nil && n.isCOCO:
		n.isPlace = false
	}
	return v.numbered(n.of(id, truthIDs), g.truth)
}

func (c *classifier) try(n numbering) *trial {
	t := &trial{numbering: n, fits: true, byClass: map[int32]agreement{}}
	for i := range c.glossaries {
		g := &c.glossaries[i]
		meant, truthIDs := slices.Clone(g.predictions.labels), g.truth.IDs()
		for j, written := range meant {
			var fits bool
			meant[j], fits = c.mean(written, g, truthIDs, n)
			t.fits = t.fits && fits
		}
		t.meant = append(t.meant, meant)
	}
	for o, n := range c.evidence {
		own := agreement{n, n * count(t.meant[o.glossary][o.label].class == o.class)}
		t.all, t.byClass[o.class] = t.all.plus(own), t.byClass[o.class].plus(own)
	}
	return t
}

// numberings returns the numberings that the model may use, with the ids as written first.
func (c *classifier) numberings() []numbering {
	g, v := c.glossaries[0], c.truth.vocabulary
	switch {
	case c.truth.options.PredictionNames != nil:
		return []numbering{asWritten, {offset: -1}}
	case g.model != nil || !c.anyID:
		return []numbering{asWritten}
	}
	all, classes := []numbering{asWritten, {offset: -1}, {offset: 1}}, int(v.greatestID+1)
	if g.truth != nil {
		all, classes = append(all, numbering{isPlace: true}, numbering{isPlace: true, offset: -1}), g.truth.Len()
	}
	if classes == cocoClasses {
		all = append(all, numbering{isPlace: true, isCOCO: true})
	}
	if mayWriteNames := !g.predictions.AreResults && !g.predictions.traits().Normalised; mayWriteNames && v.hasNames {
		all = append(all, numbering{isName: true})
	}
	return all
}

// settle returns the trial of the model's numbering.
func (c *classifier) settle() (*trial, error) {
	o, truth := &c.truth.options, c.truth.set
	switch {
	case !truth.hasLabels() && c.glossaries[0].truth == nil, !c.anyID && !c.anyName:
		return c.try(numbering{offset: *cmp.Or(o.ClassOffset, new(int64))}), nil
	case c.anyName && !c.truth.vocabulary.hasNames && (o.Matching != nil || o.PredictionNames != nil):
		err := fmt.Errorf("their labels have names, but the labels of %s only ids", truth.Name)
		return nil, truth.traits().SpareLabels.OfferOr(remedy.NameTruth.For, err)
	case o.ClassOffset != nil:
		return c.try(numbering{offset: *o.ClassOffset}), nil
	case !c.anyID && o.Matching == nil:
		return c.try(asWritten), nil
	}
	c.gatherEvidence()
	var trials []*trial
	for _, n := range c.numberings() {
		if next := c.try(n); !slices.ContainsFunc(trials, next.meansTheSame) {
			trials = append(trials, next)
		}
	}
	// COCO's own rule is that results have the ids of their truth. Beside any other truth, tools differ.
	chosen := chooseTrial(trials, c.truth.isCOCO() || !c.glossaries[0].predictions.AreResults)
	switch {
	case chosen == nil && !slices.ContainsFunc(trials, func(t *trial) bool { return t.fits }):
		return nil, c.doubt(trials, fmt.Errorf("however their classes are numbered, %s lacks some of them", c.namer()))
	case chosen == nil:
		return nil, c.doubt(trials, fmt.Errorf("the overlaps do not tell how their classes are numbered, beside the classes of %s", c.namer()))
	case chosen.all.isTooLow():
		const low = "only %d of their %d overlaps with %s have the class of the truth, so the model probably has other classes"
		return nil, c.doubt(trials, fmt.Errorf(low, chosen.all.agreed, chosen.all.overlaps, truth.Name))
	}
	return chosen, nil
}

// namer returns what the predicted ids are looked up in, for a message.
func (c *classifier) namer() string {
	if c.glossaries[0].model != nil {
		return "the model's list of names"
	}
	return c.truth.set.Name
}

func (t *trial) meansTheSame(other *trial) bool {
	isSame := func(a, b []label) bool {
		return slices.EqualFunc(a, b, func(a, b label) bool { return a.class == b.class })
	}
	return t.fits == other.fits && slices.EqualFunc(t.meant, other.meant, isSame)
}

// doubt adds the ways out: the ids as written, each offset that fits or agrees more often, and the model's own names.
func (c *classifier) doubt(trials []*trial, err error) error {
	offer := &remedy.Error{Err: err, Kind: remedy.OffsetClasses}
	for _, t := range trials {
		isOffset := t.numbering == numbering{offset: t.numbering.offset}
		if isOffset && (t == trials[0] || t.fits || t.all.agreed > trials[0].all.agreed) {
			offer.Examples = append(offer.Examples, strconv.FormatInt(t.numbering.offset, 10))
			offer.Remarks = append(offer.Remarks, fmt.Sprintf("%d of %d overlaps agree", t.all.agreed, t.all.overlaps))
		}
	}
	g, v := c.glossaries[0], c.truth.vocabulary
	if hasIDsToReach := g.model != nil || g.truth != nil || v.greatestID >= 0; hasIDsToReach || !c.anyID {
		err = offer
	}
	if c.truth.options.PredictionNames == nil {
		err = remedy.NamePredictions.For(g.predictions.traits().SpareLabels.Offer(err))
	}
	for _, w := range c.ways {
		err = cmp.Or(c.truth.overlapsOf(w).fault, err) // which is why overlaps are lacking
	}
	return err
}
