package yolo

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
	"github.com/rectsum/rectsum/internal/testkit"
)

// reading settles the layout from text, unless one is given.
func reading(text string, side int, options place.Options, given *layout.Layout) testkit.Reading {
	read := func(in *source.Input, to boxes.Sink) error {
		plan := &dataset.Plan{Tree: new(files.Run).Loose("in"), Options: dataset.Options{Config: in.Config}}
		p := &planner{plan: plan, isLoose: true, parts: []*part{{name: "in"}}}
		p.parts[0].sampleRows([]byte(text), &layout.Layout{})
		p.finish()
		if given != nil {
			p.parts[0].verdict, p.parts[0].sample = layout.Verdict{Layout: *given}, layout.Sample{}
		}
		r, err := p.begin(to)
		if err != nil {
			return err
		}
		return cmp.Or(r.Stream(in, 0), r.End())
	}
	return testkit.Reading{Options: options, Grid: geom.Rect{Bottom: side, Right: side}, Read: read}
}

const box = "{2 1 6 5 1}"

func TestRows(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"plain", "0 0.3 0.4 0.4 0.4", "[" + box + "]$"},
		{"odd spaces and numbers", "0.0\t3e-1 .4 0.4\u00a00.4 0.9\r\n\r\n", "[" + box + "]$"},
		{"a word and decimal commas", "dog 0,3 0,400 0,4 0,4\n", "[" + box + "]$"},
		{"CR", "0 0.3 0.4 0.4 0.4\r1 0.3 0.4 0.4 0.4\r", "[" + box + " " + box + "]$"},
		{"a polygon", "3 0.1 0.3 0.5 0.2 0.2 0.6", "[" + box + "]; in: 1 of the rows were polygons"},
		{"a polygon and a score", "3 0.1 0.3 0.5 0.2 0.2 0.6 0.99", "[" + box + "]; in: 1 of the rows were polygons"},
		{"a score and a track", "3 0.3 0.4 0.4 0.4 0.9 7", "[" + box + "]; in: the rows are read as ending in a score and a track id$"},
		{"a track or a keypoint", "3 0.3 0.4 0.4 0.4 0.9 1", "{roles label,polygon or label,cx,cy,w,h,score}"},
		{"a track id", "3 0.3 0.4 0.4 0.4 90", "[" + box + "]; in: its rows end in whole numbers"},
		{"an angle", "3 0.3 0.4 0.4 0.4 1.57", `the score "1.57" is outside 0..1`},
		{"a triangle or keypoints", "0 0.4 0.4 0.6 0.4 0.5 0.6", "{roles label,polygon or label,cx,cy,w,h}"},
		{"keypoints", "0 0.3 0.4 0.4 0.4 0.3 0.3 2 0 0 0", "[" + box + "]; in: the rows are read as boxes with 2 keypoints of 3 values each$"},
		{"a keypoint of four outside its box", "0 0.3 0.4 0.4 0.4 .3 .3 2 .3 .4 2 .4 .4 2 .9 .9 2", "[" + box + "]; in: the rows are read as boxes with 4 keypoints"},
		{"two of four outside", "0 0.3 0.4 0.4 0.4 .3 .3 2 .3 .4 2 .8 .9 2 .9 .9 2", "what follows it is not known {roles label,cx,cy,w,h}"},
		{"keypoints in pixels", "0 0.3 0.4 0.4 0.4 120 300 14 80", "{roles label,cx,cy,w,h}"},
		{"perhaps a score first", "0 0.9 0.3 0.4 0.4 0.4", "{roles label,cx,cy,w,h,score or label,score,cx,cy,w,h}"},
		{"a score first", "3 .91 .48 .52 .88 .86\n3 .97 .49 .51 .78 1.02", "{roles label,cx,cy,w,h,score or label,score,cx,cy,w,h}"},
		{"a track before the box", "0 1 .3 .4 .4 .4\n0 2 .3 .4 .4 .4", "{roles label,_,cx,cy,w,h}"},
		{"a score before the class", "0.9 2 .3 .4 .4 .4", "{roles score,label,cx,cy,w,h}"},
		{"KITTI", "Car 0 0 -1.5 2 1 5 3 1.6 1.6 3.6 -0.6 1.7 46.7 -1.5", "KITTI's {table label,_,_,_,x1,y1,x2,y2,_,_,_,_,_,_,_}"},
		{"too few fields", "0 0.3 0.4 0.4\n", "in:1:1: this row has 4 fields"},
		{"pixels", "\n0 320 240 10 10\n", `in:2:3: the coordinate "320" is outside -0.5..1.5; YOLO's are fractions of the image; the others are alike, and the rows look like a table of boxes {table label,x,y,w,h or label,cx,cy,w,h}`},
		{"a word for a number", "가 0.3 0.4 0.4 0.4\r\n\r나 0.3 oops 0.4 0.4\n", `in:3:7: the coordinate "oops"`},
		{"commas", "0,.3,.4,.4,.4", "in:1:1: this row has commas between its fields"},
		{"commas and spaces", "0, 0.3, 0.4, 0.4, 0.4", "this row has commas between its fields"},
		{"semicolons", "0;0,3;0,4;0,4;0,4", "this row has semicolons between its fields"},
		{"a word among decimal commas", "0 0,3 0,4 0,4 x", `the coordinate "x"`},
		{"a class alone", "0\n", "this row has 1 field;"},
		{"detections in pixels", "chair 0.47 20 13 14 244", "{table label,score,x,y,w,h or label,score,cx,cy,w,h}"},
		{"a fractional class", "1.5 0.3 0.4 0.4 0.4\n", `the class "1.5"`},
		{"a negative width", "0 0.3 0.4 -0.1 0.4\n", "the width is -0.1"},
		{"a word for a score", "0 0.3 0.4 0.4 0.4 high\n", `the score "high"`},
		{"two rows run together", "0 0.3 0.4 0.4 0.40 0.3 0.4 0.4 0.4 0.1 nan", "not a number"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := reading(c.text, 10, place.Options{}, nil).EveryWay(t, c.text, 20); !strings.Contains(got+"$", c.want) {
				t.Errorf("%q gave %s, want %s", c.text, got, c.want)
			}
		})
	}
}

func TestScoresInEveryLayout(t *testing.T) {
	fields, _ := roles.ParseFields("score,_,x1,y1,x2,y2")
	given, _ := layout.Given(fields)
	pose := func(values int) layout.Layout {
		return layout.Settle([]layout.Folder{{Sample: new(layout.Sample), Keypoints: values}})[0].Layout
	}
	var withID part
	withID.sampleRows([]byte("0 0.3 0.4 0.4 0.4 0.9 7"), &layout.Layout{})
	tracked := layout.Settle([]layout.Folder{{Sample: &withID.sample}})[0].Layout
	options := place.Options{Scores: true, Scale: decimal.ToPlaces(2), MinScore: new(int64(boxes.Unit / 4))}
	for row, layout := range map[string]layout.Layout{
		"0 0.3 0.4 0.4 0.4 S":                 {},
		"0 0.3 0.4 0.4 0.4 S 7":               tracked,
		"0 0.1 0.3 0.5 0.2 0.2 0.6 S":         {},
		"0 0.1 0.3 0.5 0.2 0.2 0.6 S 7":       tracked,
		"0 0.3 0.4 0.4 0.4 0.3 0.3 0.5 S":     pose(3),
		"0 0.3 0.4 0.4 0.4 0.3 0.3 S 12":      pose(2),
		"S anything 0.1 0.2 0.5 0.6 and more": given,
	} {
		t.Run(row, func(t *testing.T) {
			text := strings.ReplaceAll(row, "S", "0.25") + "\n" + strings.ReplaceAll(row, "S", "0.2499999999")
			if got := reading(text, 10, options, &layout).Once(text, 1); !strings.HasPrefix(got, "[{2 1 6 5 25}]") || !strings.Contains(got, "1 filtered") {
				t.Errorf("%q gave %s", row, got)
			}
		})
	}
}

// object is a box in thousandths, with even sides.
type object struct {
	random     *rand.Rand
	x, y, w, h int
}

func (o object) box() []int   { return []int{o.x, o.y, o.w, o.h} }
func (o object) score() []int { return []int{250 + o.random.IntN(750)} }
func (o object) id() []int    { return []int{1000 * (1 + o.random.IntN(9))} }

func (o object) keypoints(n int, third func() []int) (values []int) {
	for range n {
		values = append(values, o.x-o.w/2+o.random.IntN(o.w), o.y-o.h/2+o.random.IntN(o.h))
		values = append(values, third()...)
	}
	return values
}

// outline goes round the ellipse in the box, touching each side.
func (o object) outline(quarter int) (values []int) {
	for i := range 4 * quarter {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / float64(quarter))
		values = append(values, o.x+int(math.Round(cos*float64(o.w/2))), o.y+int(math.Round(sin*float64(o.h/2))))
	}
	return values
}

func none() []int { return nil }

var layouts = map[string]func(o object) []int{
	"box":            object.box,
	"score":          func(o object) []int { return slices.Concat(o.box(), o.score()) },
	"score and id":   func(o object) []int { return slices.Concat(o.box(), o.score(), o.id()) },
	"score and id 1": func(o object) []int { return slices.Concat(o.box(), o.score(), []int{1000}) },
	"score first":    func(o object) []int { return slices.Concat(o.score(), o.box()) },
	"one keypoint":   func(o object) []int { return slices.Concat(o.box(), o.keypoints(1, none)) },
	"two keypoints":  func(o object) []int { return slices.Concat(o.box(), o.keypoints(2, none)) },
	"17 keypoints":   func(o object) []int { return slices.Concat(o.box(), o.keypoints(17, none), o.score()) },
	"visible": func(o object) []int {
		return slices.Concat(o.box(), o.keypoints(5, func() []int { return []int{2000} }))
	},
	"predicted pose": func(o object) []int { return slices.Concat(o.box(), o.keypoints(17, o.score), o.score(), o.id()) },
	"tracked pose": func(o object) []int {
		return slices.Concat(o.box(), o.keypoints(4, o.score), o.score(), o.id()[:o.random.IntN(2)])
	},
	"oriented":    func(o object) []int { return o.outline(1) },
	"oriented id": func(o object) []int { return slices.Concat(o.outline(1), o.score(), o.id()) },
	"resampled":   func(o object) []int { return o.outline(8) },
	"polygon":     func(o object) []int { return slices.Concat(o.outline(1+o.random.IntN(5)), o.score()) },
	"polygon id":  func(o object) []int { return slices.Concat(o.outline(1+o.random.IntN(5)), o.score(), o.id()) },
	"mixed": func(o object) []int {
		return [][]int{o.box(), o.outline(1), o.outline(3)}[o.random.IntN(3)]
	},
}

func writeSet(seed uint64, rows int, layout func(object) []int) string {
	boxes, extras := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
	var text strings.Builder
	for range rows {
		a, b := 20+boxes.IntN(130), 20+boxes.IntN(130)
		o := object{extras, a + boxes.IntN(1000-2*a), b + boxes.IntN(1000-2*b), 2 * a, 2 * b}
		if seed%4 == 0 { // objects in the middle, whose outlines can pass for boxes with keypoints
			o.x, o.y = 450+boxes.IntN(100), 450+boxes.IntN(100)
		}
		text.WriteString("0")
		for _, v := range layout(o) {
			fmt.Fprintf(&text, " %g", float64(v)/1000)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// A set gives the plain boxes' patches or, where it cannot be told, names the roles that do.
func TestEveryLayoutIsSettled(t *testing.T) {
	for seed := range uint64(40) {
		plain := writeSet(seed, 60, object.box)
		want := reading(plain, 1000, place.Options{}, nil).Once(plain, 1)
		for name, layout := range layouts {
			text := writeSet(seed, 60, layout)
			got := reading(text, 1000, place.Options{}, nil).Once(text, 1)
			patches, notes, _ := strings.Cut(got, ";")
			isPlain := name == "box" || name == "score"
			if patches != want && !strings.Contains(got, "{roles label,") || isPlain && notes != "" {
				t.Errorf("%s, seed %d: %.60s … %s", name, seed, got, notes)
			}
		}
	}
}

func TestOtherBoxesAreRefused(t *testing.T) {
	text := writeSet(1, 60, func(o object) []int { return []int{o.x - o.w/2, o.y - o.h/2, o.x + o.w/2, o.y + o.h/2} })
	if got := reading(text, 10, place.Options{}, nil).Once(text, 1); !strings.Contains(got, "{roles label,x1,y1,x2,y2 or label,cx,cy,w,h}") {
		t.Errorf("got %s", got)
	}
}

func TestAPolygonAfterTheSampleIsCounted(t *testing.T) {
	text := strings.Repeat("0 0.3 0.4 0.4 0.4\n", layout.SampleRows) + "0 0.3 0.4 0.4 0.4 0.3 0.3\n"
	if got := reading(text, 10, place.Options{}, nil).Once(text, 1); !strings.HasSuffix(got, "1 of the rows were polygons, which count as their bounding boxes") {
		t.Errorf("got … %s", got[len(got)-200:])
	}
}

func TestSort(t *testing.T) {
	for want, texts := range map[dataset.Evidence][]string{
		dataset.Blank: {"", " \n# 1 2 3\n"},
		dataset.Labels: {
			"0 0.51 0.52", "README\ncat 1 2", "0 0.5 oops 0.2 0.2", "hard hat 0.5 0.5 0.2 0.2", "0 nan NaN -inf None",
			"0,0.5,0.5,0.2,0.2", "0 [0.5, 0.5, 0.2, 0.2]", "0 tensor(0.5) tensor(0.5) tensor(0.2) tensor(0.2)",
		},
		dataset.Foreign: {
			"000001  1\n000002 -1", "Site safety - v2 2025-03-04 9:15am\n* Resize to 640x640\n2 of 3 images",
			"1 first we train the model", "1,1,912,484,97,109,0,7,1",
		},
		dataset.SideFile: {"data/my images/1.JPG"},
	} {
		for _, text := range texts {
			if got := classify("a.txt", []byte(text), &layout.Layout{}); got != want {
				t.Errorf("%q gave %v, want %v", text, got, want)
			}
		}
	}
}

func TestANameNeverHidesLabels(t *testing.T) {
	const good, bad = "0 .5 .5 1 1\n", "0 .5\n"
	for _, c := range []struct {
		name, file, text string
		want             dataset.Evidence
	}{
		{"a README that shows a row", "README.dataset.txt", "Each row is like\n" + good, dataset.SideFile},
		{"a README that starts like a row", "README.txt", "Release 1.0 2023", dataset.SideFile},
		{"an empty README", "README.txt", "", dataset.SideFile},
		{"the labels of license.jpg", "license.txt", good, dataset.Labels},
		{"the labels of classes.jpg", "classes.txt", good, dataset.Labels},
		{"a plate with a bad first row", "license_plate_3.txt", bad + good, dataset.Labels},
		{"an image with no plate", "license_plate_3.txt", "\n", dataset.Blank},
		{"a licence with numbers in it", "LICENSE-APACHE.txt", "Version 2.0 2004\nTerms of use\nand more", dataset.SideFile},
		{"labels.txt with a bad first row", "labels.txt", bad + good, dataset.Labels},
		{"labels.txt with names", "labels.txt", "cat\ndog", dataset.SideFile},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := classify(c.file, []byte(c.text), &layout.Layout{}); got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	f.Add("0 0.3 0.4 0.4 0.4 0.5\r1 0 0 1 0 1 1\n# note\n")
	f.Add("0 0.3 0.4 0.4 0.4 0.3 0.3 2 0.5 7\n")
	f.Fuzz(func(t *testing.T, text string) {
		text = "\n" + text
		rows := 0
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			line = strings.TrimSpace(line)
			if line != "" && line[0] != '#' {
				rows++
			}
		}
		classify("a.txt", []byte(text), &layout.Layout{})
		fast := row{text: []byte(text[1:] + "\n1 2 3 4 5 6")[:len(text)-1]}
		plain := fast
		plain.splitAny()
		if fast.splitPlain() && (fast.size != plain.size || !slices.Equal(fast.fields, plain.fields)) {
			t.Errorf("split as %v, not %v", fast.fields, plain.fields)
		}
		got := reading(text, 10, place.Options{SkipInvalid: true}, nil).EveryWay(t, text, 7)
		patches, _, _ := strings.Cut(got, ";")
		isAccounted := strings.Count(patches, "{") == rows || strings.Contains(got, fmt.Sprintf("; %d read", rows))
		if !isAccounted && !strings.Contains(got, "{roles") {
			t.Errorf("%d rows gave %s", rows, got)
		}
	})
}
