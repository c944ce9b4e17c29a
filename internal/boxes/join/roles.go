package join

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
)

// checkSpareColumns refuses a table of predictions whose labels or scores may stand under another name.
func (t *Truth) checkSpareColumns(predictions *Set) error {
	for _, file := range predictions.files {
		const lacking = "these predictions have no column of %s, though %s may be one"
		switch traits := &file.traits; {
		case !traits.Labelled && traits.SpareLabels != nil && t.set.hasLabels():
			return traits.SpareLabels.Ask(fmt.Errorf(lacking, "labels", phrase.Quote(traits.SpareLabels.First)))
		case !traits.Scored && traits.SpareScores != nil:
			return traits.SpareScores.Ask(fmt.Errorf(lacking, "scores", phrase.Quote(traits.SpareScores.First)))
		}
	}
	return nil
}

// checkOrder refuses a truth with scores before predictions with none, unless the user has said how they are joined.
func (t *Truth) checkOrder(last *Set) error {
	if !t.set.hasGradedScores || last.hasGradedScores || last.count == 0 || t.options.JoinBy != "" {
		return nil
	}
	const swapped = "%s has scores and %s has none; if they are the wrong way round, give the truth first"
	err := fmt.Errorf(swapped, t.set.Name, last.Name)
	if ways := t.ways(last); ways != nil {
		return remedy.AcceptJoin.Like(string(ways[0].key), err)
	}
	return err
}

// sortIntoModels takes one way for each FILE. FILEs that share no image are the shards of one model.
func (t *Truth) sortIntoModels(ways []*way) (models [][]*way, err error) {
	predictedBy := make([]*way, len(t.set.images))
	for _, w := range ways {
		for _, image := range w.inTruth {
			if image == notFound {
				continue
			}
			if earlier := predictedBy[image]; earlier != nil && earlier != w {
				return t.oneModelEach(ways, earlier, w)
			}
			predictedBy[image] = w
		}
	}
	return [][]*way{ways}, nil
}

func (t *Truth) oneModelEach(ways []*way, one, another *way) (models [][]*way, err error) {
	if !t.options.Matching.IsByInput {
		err := fmt.Errorf("%s and %s share images, so they are the predictions of several models", one.predictions.Name, another.predictions.Name)
		return nil, remedy.CompareModels.For(err)
	}
	for _, w := range ways {
		models = append(models, []*way{w})
	}
	return models, nil
}
