package join

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/match"
)

// spot is a box of 10 × 10 on an image. Spots overlap only if they have the same slot.
type spot struct {
	image, id string
	slot      int
	width     int64 // 10 if it is 0
	label     string
	score     float64 // none if it is 0
	isNamed   bool

	isCrowd, isDifficult bool
}

type format int

const (
	table format = iota
	coco
	results
	yolo
)

// piece is a part of an input.
type piece struct {
	split, folder string
	classes       *boxes.Classes
	isUnwanted    bool
	spots         []spot
}

func whole(spots ...[]spot) []piece { return []piece{{spots: slices.Concat(spots...)}} }

// row returns n spots like a first spot, in the slots from its own on.
func row(n int, first spot) (spots []spot) {
	for range n {
		spots = append(spots, first)
		first.slot++
	}
	return spots
}

func classesOf(idsAndNames ...any) *boxes.Classes {
	classes := new(boxes.Classes)
	for pair := range slices.Chunk(idsAndNames, 2) {
		classes.Name(fmt.Sprint(pair[0]), pair[1].(string), nil)
	}
	return classes
}

func hold(t *testing.T, intake Intake, f format, pieces []piece) *Set {
	intake.AreResults = f == results
	intake.NeedsOf = func(boxes.Traits) (boxes.Needs, error) { return boxes.Needs{LabelsAffectResult: true}, nil }
	s := NewSet(intake)
	for _, p := range pieces {
		s.IsUnwanted = p.isUnwanted
		s.NextPart(&boxes.Part{Split: p.split, Folder: p.folder, Classes: p.classes})
		file, _ := s.Begin(boxes.Traits{Shape: boxes.CornerSize, Labelled: true, Scored: true, Normalised: f == yolo})
		var b boxes.Batch
		b.Reset(file)
		for line, spot := range p.spots {
			b.Site = boxes.Site{Line: 1 + line, Image: []byte(spot.image), ImageID: []byte(spot.id)}
			if f == yolo {
				b.Site = boxes.Site{Line: 1 + line, OwnName: spot.image}
			}
			width := max(spot.width, 10*int64(count(spot.width == 0)))
			box := boxes.Box{
				Shape: boxes.CornerSize, Numbers: [4]int64{int64(spot.slot) * 20 * boxes.Unit, 0, width * boxes.Unit, 10 * boxes.Unit},
				Label: []byte(spot.label), IsNamed: spot.isNamed, HasScore: spot.score > 0, Score: int64(spot.score * boxes.Unit),
				IsCrowd: spot.isCrowd, IsDifficult: spot.isDifficult,
			}
			if p.classes != nil && !intake.ArePredictions {
				p.classes.Label(&box, box.Label)
			}
			_ = b.Add(&box)
		}
		if err := b.Commit(intake.Name, source.Start, nil); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// scene is a truth, some FILEs of predictions, and what matching them should give.
type scene struct {
	name                          string
	truthFormat, predictionFormat format
	truth                         []piece
	predictions, second           []piece
	options                       func(*Options)
	want                          string // "found confused missed extra" for each model, or some words of the error and its ways out
}

var kindNames = map[remedy.Kind]string{
	remedy.PickKey: "key", remedy.PickSplit: "split", remedy.AcceptJoin: "accept", remedy.OffsetClasses: "offset",
	remedy.NamePredictions: "model names", remedy.NameTruth: "truth names", remedy.SkipInvalid: "skip", remedy.AddEmptyImages: "photos",
	remedy.CompareModels: "by input", remedy.SayIfOnlyPredicted: "only predicted",
}

func describe(err error) string {
	text := err.Error()
	for {
		way, ok := errors.AsType[*remedy.Error](err)
		if !ok {
			return text + "."
		}
		text, err = fmt.Sprintf("%s; %s %v", text, kindNames[way.Kind], way.Examples), way.Err
	}
}

func (c scene) play(t *testing.T) (models []*Outcomes, notes []string, err error) {
	o := Options{
		Threads: 2, MinScore: boxes.Unit / 4, UsesImages: true, Matching: &Matching{IoU: match.Whole / 2},
		Note: func(note error) { notes = append(notes, note.Error()) },
	}
	if c.options != nil {
		c.options(&o)
	}
	var files []*Set
	for i, pieces := range [][]piece{c.predictions, c.second} {
		if pieces != nil {
			files = append(files, hold(t, Intake{Name: "p" + strconv.Itoa(i), ArePredictions: true, LeastScore: &o.MinScore}, c.predictionFormat, pieces))
		}
	}
	models, err = NewTruth(hold(t, Intake{Name: "truth"}, c.truthFormat, c.truth), o).Match(files)
	return models, notes, err
}

func playAll(t *testing.T, scenes []scene) {
	for _, c := range scenes {
		t.Run(c.name, func(t *testing.T) {
			models, _, err := c.play(t)
			if err != nil {
				if isCount := c.want[0] <= '9' && c.want[0] >= '0'; isCount || !strings.Contains(describe(err), c.want) {
					t.Fatalf("got %s\nwant %s", describe(err), c.want)
				}
				return
			}
			var got []string
			for _, model := range models {
				var all ClassCounts
				byLabel, _ := model.Count()
				for _, c := range byLabel {
					all = ClassCounts{Found: all.Found + c.Found, Confused: all.Confused + c.Confused, Missed: all.Missed + c.Missed, Extra: all.Extra + c.Extra}
				}
				got = append(got, fmt.Sprint(all.Found, all.Confused, all.Missed, all.Extra))
			}
			if strings.Join(got, ", ") != c.want {
				t.Fatalf("got %q, want %s", got, c.want)
			}
		})
	}
}
