package join

import (
	"fmt"
	"strings"
	"testing"
)

func TestRoles(t *testing.T) {
	two := func(score float64) []piece {
		return whole([]spot{{image: "a", score: score}, {image: "b", score: score}})
	}
	onA, onB := whole([]spot{{image: "a", score: .9}}), whole([]spot{{image: "b", score: .9}})
	byInput := func(o *Options) { o.Matching.IsByInput = true }
	pooled := guessing("shards are numbered together", pets, "2 0 0 0", guess{1, "1", "2"})
	pooled.truth[0].spots = append(pooled.truth[0].spots, spot{image: "b", id: "8", label: "3"})
	pooled.second = whole([]spot{{image: "b", label: "4", score: .9}})
	playAll(t, []scene{
		{name: "shards", truth: two(0), predictions: onA, second: onB, options: byInput, want: "2 0 0 0"},
		pooled,
		{name: "models", truth: two(0), predictions: two(.9), second: onB, options: byInput, want: "2 0 0 0, 1 0 1 0"},
		{name: "models that are not told apart", truth: two(0), predictions: two(.9), second: onB, want: "several models; by input"},
		{name: "the wrong way round", truth: two(.9), predictions: two(0), want: "give the truth first; accept [name]"},
		{name: "a 1 is no score in the last FILE", truth: two(.9), predictions: two(1), want: "give the truth first"},
		{name: "nor in the first", truth: two(1), predictions: two(0), want: "2 0 0 0"},
		{name: "both have scores", truth: two(.1), predictions: two(.9), want: "2 0 0 0"},
		{name: "the right way round after all", truth: two(.9), predictions: two(0), options: joinBy(ByName), want: "2 0 0 0"},
	})
}

func TestWhatIsCompared(t *testing.T) {
	truthOn := func(images string) []piece {
		var spots []spot
		for _, image := range strings.Fields(images) {
			spots = append(spots, spot{image: image})
		}
		return whole(spots)
	}
	only := func(is bool) func(*Options) { return func(o *Options) { o.Matching.OnlyPredicted = &is } }
	playAll(t, []scene{
		{name: "half of the images are predicted", truth: truthOn("a b"), predictions: truthOn("a"), want: "1 0 1 0"},
		{name: "fewer are", truth: truthOn("a b c"), predictions: truthOn("a"), want: "only predicted []"},
		{name: "only those", truth: truthOn("a b c"), predictions: truthOn("a"), options: only(true), want: "1 0 0 0"},
		{name: "all", truth: truthOn("a b c"), predictions: truthOn("a"), options: only(false), want: "1 0 2 0"},
		{name: "only crowds", truth: whole([]spot{{image: "a", isCrowd: true}}), predictions: truthOn("a"), want: "only crowds"},
	})
}

func TestIgnoredTruthIsCountedInTheNote(t *testing.T) {
	c := scene{
		truth:       []piece{{split: "val", spots: append(row(2, spot{image: "a", isDifficult: true}), spot{image: "a", slot: 2})}},
		predictions: whole(row(2, spot{image: "a", slot: 1})), want: "1 0 0 0",
	}
	playAll(t, []scene{c})
	const want = "[p0: matched with val of truth; ignored 2 of the truth's boxes, as crowds or marked so, and 1 prediction on them; " +
		"the predictions have no scores, so all of them count]"
	if _, notes, _ := c.play(t); fmt.Sprint(notes) != want {
		t.Errorf("the notes are %v", notes)
	}
}

func TestCountsByLabel(t *testing.T) {
	models, _, _ := guessing("", pets, "", guess{5, "1", "1"}, guess{1, "1", "2"}, guess{2, "3", "2"}, guess{3, "2", "-"}, guess{4, "-", "2"}).play(t)
	byLabel, confusions := models[0].Count()
	got := fmt.Sprint(*byLabel["cat"], *byLabel["dog"], *byLabel["bird"], confusions)
	if want := "{5 1 0 0 0} {0 0 3 4 3} {0 2 0 0 0} [{bird dog 2} {cat dog 1}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJoiningLeavesItsInputAlone(t *testing.T) {
	c := guessing("", pets, "", guess{1, "1", "2"}, guess{1, "3", "4"})
	truth, predictions := hold(t, Intake{}, coco, c.truth), hold(t, Intake{ArePredictions: true}, results, c.predictions)
	show := func() string { return fmt.Sprint(truth.images, truth.labels, predictions.images, predictions.labels) }
	before := show()
	joined, err := NewTruth(truth, Options{Note: func(error) {}}).Join(predictions)
	if err != nil || joined.labelOf(joined.at(1)).name() != "bird" || show() != before {
		t.Errorf("%v: before %s, after %s", err, before, show())
	}
}

func TestADoubtThatChangesNothingIsNone(t *testing.T) {
	for label, isRefused := range map[string]bool{"cat": false, "dog": true} {
		truth := hold(t, Intake{}, coco, []piece{
			{split: "val", classes: classesOf(1, "cat"), spots: []spot{{image: "v", id: "1", label: "1"}}},
			{split: "test", classes: classesOf(1, label), spots: []spot{{image: "t", id: "1", label: "1"}}},
		})
		predictions := hold(t, Intake{ArePredictions: true}, results, whole([]spot{{image: "1", id: "1", label: "1"}}))
		if _, err := NewTruth(truth, Options{}).Join(predictions); (err != nil) != isRefused {
			t.Errorf("where test has a %s: %v", label, err)
		}
	}
}
