package join

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes"
)

// guess is n boxes of a class of truth, each under a prediction with some label. Either may be "-", for no box.
type guess struct {
	n                int
	truth, predicted string
}

// guessing is results beside a COCO file.
func guessing(name string, classes *boxes.Classes, want string, guesses ...guess) scene {
	var truth, predictions []spot
	slot := 0
	for _, g := range guesses {
		if g.truth != "-" {
			truth = append(truth, row(g.n, spot{image: "a", id: "7", slot: slot, label: g.truth})...)
		}
		if g.predicted != "-" {
			predictions = append(predictions, row(g.n, spot{image: "a", slot: slot, label: g.predicted, score: .9})...)
		}
		slot += g.n
	}
	return scene{
		name: name, want: want, truthFormat: coco, predictionFormat: results,
		truth: []piece{{classes: classes, spots: truth}}, predictions: whole(predictions),
	}
}

func (c scene) with(options func(*Options)) scene {
	c.options = options
	return c
}

func (c scene) as(predictions format) scene {
	c.predictionFormat = predictions
	return c
}

// withNoCOCO takes the ids off the truth's images.
func (c scene) withNoCOCO() scene {
	for i := range c.truth[0].spots {
		c.truth[0].spots[i].id = ""
	}
	return c
}

var (
	pets     = classesOf(1, "cat", 2, "dog", 3, "bird")
	fourPets = classesOf(1, "cat", 2, "dog", 3, "bird", 4, "fish")
	gaps     = classesOf(10, "cat", 30, "dog", 20, "bird")
)

func TestNumberings(t *testing.T) {
	const lacks, doubt = "lacks some of them", "the overlaps do not tell"
	playAll(t, []scene{
		guessing("one fits: as written", pets, "2 0 0 0", guess{1, "1", "1"}, guess{1, "3", "3"}),
		guessing("one fits: one more", pets, "2 0 0 0", guess{1, "1", "2"}, guess{1, "3", "4"}),
		guessing("one fits: one less", pets, "2 0 0 0", guess{1, "1", "0"}, guess{1, "3", "2"}),
		guessing("one fits: places from 0", gaps, "2 0 0 0", guess{1, "10", "0"}, guess{1, "30", "2"}),
		guessing("one fits: places from 1", gaps, "2 0 0 0", guess{1, "10", "1"}, guess{1, "30", "3"}),
		guessing("numberings with the same names are one", classesOf(0, "spot", 1, "spot"), "1 0 0 0", guess{1, "1", "1"}).withNoCOCO(),
		guessing("a truth with no names has the ids up to its greatest", nil, "2 0 0 0", guess{1, "0", "1"}, guess{1, "5", "6"}),
		guessing("and has no places", nil, "1 1 0 0", guess{1, "0", "0"}, guess{1, "9", "1"}),

		guessing("none fits, and ten overlaps agree", pets, "10 0 0 1", guess{5, "1", "1"}, guess{5, "2", "2"}, guess{1, "-", "9"}),
		guessing("none fits, and nine agree", pets, lacks, guess{5, "1", "1"}, guess{4, "2", "2"}, guess{1, "-", "9"}),
		guessing("none fits, and half of a class agrees", pets, lacks, guess{10, "1", "1"}, guess{1, "2", "2"}, guess{1, "2", "9"}),
		guessing("none fits, and most of that class agrees", pets, "12 1 0 0", guess{10, "1", "1"}, guess{2, "2", "2"}, guess{1, "2", "9"}),

		guessing("as written agrees most", pets, "2 1 0 0", guess{2, "2", "2"}, guess{1, "1", "2"}).withNoCOCO(),
		guessing("a tie beside COCO", pets, "1 1 0 0", guess{1, "2", "2"}, guess{1, "1", "2"}),
		guessing("a tie beside another truth", pets, doubt, guess{1, "2", "2"}, guess{1, "1", "2"}).withNoCOCO(),
		guessing("a tie in a table", pets, "1 1 0 0", guess{1, "2", "2"}, guess{1, "1", "2"}).withNoCOCO().as(table),

		guessing("two confirmed classes renumber", fourPets, "6 0 0 0", guess{3, "1", "2"}, guess{3, "2", "3"}),
		guessing("two overlaps confirm nothing", fourPets, doubt, guess{3, "1", "2"}, guess{2, "2", "3"}),
		guessing("one confirmed class does not renumber", fourPets, "model names []; offset [0 -1 1].", guess{9, "1", "2"}),
		guessing("half of a class confirms nothing", fourPets, doubt, guess{9, "1", "2"}, guess{3, "2", "3"}, guess{2, "2", "2"}, guess{1, "2", "4"}),
		guessing("nor may another numbering have a confirmed class", fourPets, doubt, guess{4, "1", "2"}, guess{4, "2", "3"}, guess{3, "3", "3"}),
		guessing("not even a later numbering", fourPets, doubt, guess{4, "1", "2"}, guess{4, "2", "3"}, guess{3, "4", "3"}),

		guessing("a fifth agrees", pets, "2 8 0 0", guess{2, "1", "1"}, guess{8, "2", "3"}),
		guessing("less agrees", pets, "only 2 of their 11 overlaps", guess{2, "1", "1"}, guess{9, "2", "3"}),
		guessing("an offset that agrees more is offered", pets, "offset [0 -1].", guess{1, "1", "1"}, guess{9, "2", "3"}),
		guessing("nine overlaps are not judged", pets, "0 9 0 0", guess{1, "3", "1"}, guess{8, "2", "3"}),

		guessing("an offset is taken at its word", pets, "0 10 0 0", guess{10, "1", "1"}).with(func(o *Options) { o.ClassOffset = new(int64(7)) }),
		guessing("digits in a table may be names", classesOf(1, "7", 2, "8"), "2 0 0 0", guess{1, "1", "7"}, guess{1, "2", "8"}).as(table),
		guessing("ids may be text", classesOf("c", "cat"), "1 0 0 0", guess{1, "c", "c"}),
	})
}

func TestLowScoresMustFitToo(t *testing.T) {
	c := guessing("", pets, "1 0 0 0", guess{1, "1", "2"}, guess{2, "-", "2"})
	c.predictions[0].spots[1].score = .1
	c.predictions[0].spots[2] = spot{image: "a", label: "4", score: .1}
	playAll(t, []scene{c})
}

func TestNames(t *testing.T) {
	model := func(names *boxes.Classes) func(*Options) { return func(o *Options) { o.PredictionNames = names } }
	pretrained := classesOf(0, "person", 1, "dog", 2, "cat")
	withOwnNames := func(c scene, names *boxes.Classes) scene {
		c.predictions[0].classes = names
		return c.as(yolo)
	}
	playAll(t, []scene{
		guessing("names match", pets, "1 1 0 0", guess{1, "1", "cat"}, guess{1, "2", "person"}),
		guessing("in any letter case", pets, "1 0 0 0", guess{1, "1", "CAT"}),
		guessing("unless two names differ only so", classesOf(1, "cat", 2, "Cat"), "1 2 0 0", guess{2, "1", "CAT"}, guess{1, "2", "Cat"}),
		guessing("names must agree too", pets, "model names []; offset [0].", guess{10, "1", "kitten"}),
		guessing("names beside ids", nil, "truth names []", guess{1, "1", "cat"}),
		guessing("the user's names for the truth", nil, "1 0 0 0", guess{1, "1", "cat"}).with(func(o *Options) { o.Names = pets }),
		guessing("ids beside names get no offset", nil, "lacks some of them; model names [].", guess{1, "cat", "0"}),
		guessing("one side has no labels", pets, "2 0 0 0", guess{1, "1", ""}, guess{1, "2", ""}),
		guessing("the other side has no labels", nil, "2 0 0 0", guess{1, "", "5"}, guess{1, "", "cat"}),

		guessing("the model's names", pets, "1 0 0 1", guess{1, "1", "2"}, guess{1, "-", "0"}).with(model(pretrained)),
		guessing("the model's names, from 1", pets, "1 0 0 1", guess{1, "1", "3"}, guess{1, "-", "1"}).with(model(pretrained)),
		guessing("the model's names are too few", pets, "list of names lacks some of them; offset [0].", guess{1, "1", "9"}).with(model(pretrained)),
		withOwnNames(guessing("label files have names of their own", pets, "1 0 0 0", guess{1, "1", "2"}), pretrained),
		withOwnNames(guessing("the truth's names are not the model's", pets, "2 0 0 0", guess{1, "1", "2"}, guess{1, "3", "4"}), pets),
	})
}

func TestCOCOsEightyClasses(t *testing.T) {
	var cocoIDs []int
	for _, span := range [][2]int{{1, 11}, {13, 25}, {27, 28}, {31, 44}, {46, 65}, {67, 67}, {70, 70}, {72, 82}, {84, 90}} {
		for id := span[0]; id <= span[1]; id++ {
			cocoIDs = append(cocoIDs, id)
		}
	}
	byPlace, byID := new(boxes.Classes), new(boxes.Classes)
	var toPlaces, toIDs []guess
	for place, id := range cocoIDs {
		byPlace.Name(strconv.Itoa(place), fmt.Sprint("class ", place), nil)
		byID.Name(strconv.Itoa(id), fmt.Sprint("class ", place), nil)
		toPlaces = append(toPlaces, guess{1, strconv.Itoa(place), strconv.Itoa(id)})
		toIDs = append(toIDs, guess{1, strconv.Itoa(id), strconv.Itoa(place)})
	}
	playAll(t, []scene{
		guessing("COCO's ids, beside 80 names", byPlace, "80 0 0 0", toPlaces...),
		guessing("COCO's ids, beside 80 ids", nil, "80 0 0 0", toPlaces...),
		guessing("COCO's ids, beside 79 ids", nil, "lacks some", toPlaces[:79]...),
		guessing("places, beside COCO's ids", byID, "80 0 0 0", toIDs...),
		guessing("an id that COCO does not use", byPlace, "lacks some", append(slices.Clone(toPlaces), guess{1, "-", "12"})...),
	})
}
