package coco

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/testkit"
)

// read returns the patches on a 10 × 10 grid and the notes, or the error.
func read(t *testing.T, text string, options place.Options, upTo int) string {
	t.Helper()
	read := func(in *source.Input, to boxes.Sink) error { return Read(in, Options{}, to) }
	return testkit.Reading{Options: options, Grid: geom.Rect{Bottom: 10, Right: 10}, Read: read}.EveryWay(t, text, upTo)
}

const (
	images      = `"images":[{"id":1,"width":100,"height":50},{"height":10,"width":10.0,"id":"b"}]`
	categories  = `"categories":[{"id":1,"name":"dog"},{"name":"\uace0\uc591\uc774","id":7}]`
	annotations = `"annotations":[{"segmentation":[[1,2,3,4]],"image_id":1.0,"category_id":1,"bbox":[0,0,50,25],"score":0.25},
		{"bbox":[1, "2", 3, 4],"image_id":"b","category_id":7,"iscrowd":1,"segmentation":{"counts":"},{"},"score":1},
		{"Image_ID":"1","parts":[{"bbox":[0,0,1,1]},{"bbox":[0,0,1,1]},{}],"bbox":[-10,0,20,5],"category_id":7,"score":2}]`
)

func TestKeysInAnyOrder(t *testing.T) {
	for _, keys := range [][]string{{images, categories, annotations}, {annotations, categories, images}, {images, `"info":[{"a":1},{"b":2}]`, annotations, categories}} {
		text := "{" + strings.Join(keys, ",\n") + "}\n"
		for want, options := range map[string]place.Options{
			"[{0 0 5 5 1} {2 1 6 4 1} {0 0 1 1 1}]; 3 read: 3 added (1 clipped)":  {},
			"[{2 1 6 4 1} {0 0 1 1 1}]; 3 read: 2 added (1 clipped), 1 filtered":  {Labels: []string{"고양이"}},
			"[{0 0 5 5 25}]; 3 read: 1 added, 2 filtered":                         {Labels: []string{"1"}, Scores: true, Scale: decimal.ToPlaces(2)},
			`the label "cow" matches no box; the labels present are "dog", "고양이"`: {Labels: []string{"dog", "cow"}},
		} {
			if got := read(t, text, options, 250); got != want {
				t.Errorf("%s\ngave %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestANullNameLeavesTheID(t *testing.T) {
	text := "{" + images + `,"categories":[{"id":1,"name":null},{"id":7,"name":"null"}],` + annotations + "}"
	got := read(t, text, place.Options{Labels: []string{"cow"}}, 0)
	if want := `the labels present are "1", "null"`; !strings.HasSuffix(got, want) {
		t.Errorf("gave %s\nwant %s", got, want)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	good := strings.Repeat(`{"image_id":1,"bbox":[0,0,9,9]}, `, 6)
	for _, c := range []struct {
		bad, want   string
		isSkippable bool
	}{
		{`{"image_id":1}`, "in:2:199: annotations[6]: it has no bbox", true},
		{`{"image_id":1,"bbox":[]}`, `annotations[6]: bbox is "[]"`, true},
		{`{"image_id":1,"bbox":null}`, `annotations[6]: bbox is "null"`, true},
		{`{"image_id":1,"bbox":[0,0,null,1]}`, `"null" is not a number`, true},
		{`{"image_id":1,"bbox":[0,0,NaN,1]}`, `"NaN" is not a number`, true},
		{`{"image_id":1,"bbox":[0,0,-1,1]}`, "the width is -1", true},
		{`{"image_id":9,"bbox":[0,0,1,1]}`, `image_id "9" is not among the images`, true},
		{`{"bbox":[0,0,1,1]}`, "no image_id", true},
		{`{"bbox":[0,0,1,1],"bbox":[0,0,1,1]}`, "more than one", true},
		{`{"image_id":1,"bbox":[0,0,1,1],"bbox_mode":2}`, `bbox_mode is "2"`, true},
		{`{"image_id":1,"segments_info":[{"id":3}]}`, "annotations[6]: it has no bbox", true},
		{`{"image_id":1,"bbox":[0,0,1,1],"a":nope}`, "in:2:234: this is not JSON", false},
		{`{"image_id":1,"bbox":[0,0,1,1],"a":[[1}]}`, "in:2:237: this is not JSON", false},
		{`{"image_id":1 "bbox":[0,0,1,1]}`, "in:2:213: this is not JSON", false},
		{`7`, "in:2:199: an annotation should start with {", false},
	} {
		t.Run(c.want, func(t *testing.T) {
			list := "\"annotations\":[\n" + good + c.bad + ", " + good + `{"image_id":1,"bbox":[0,0,9,9]}]`
			wantSkipping := c.want
			if c.isSkippable {
				wantSkipping = "14 read: 13 added, 1 invalid"
			}
			for _, text := range []string{"{" + images + "," + list + "}", "{" + list + "," + images + "}"} {
				if got := read(t, text, place.Options{}, 120); !strings.Contains(got, c.want) {
					t.Errorf("%s\ngave %s\nwant %s", c.bad, got, c.want)
				}
				if got := read(t, text, place.Options{SkipInvalid: true}, 0); !strings.Contains(got, wantSkipping) {
					t.Errorf("%s\nskipped, gave %s", c.bad, got)
				}
			}
		})
	}
	whole := "{" + images + "," + annotations + "}"
	for n := range len(whole) {
		if got := read(t, whole[:n], place.Options{}, 0); !strings.Contains(got, "cut short") {
			t.Errorf("%s\ngave %s", whole[:n], got)
		}
	}
	for text, want := range map[string]string{whole + "{}": "more after", "{" + images + "}": `no "annotations"`, "{" + images + "," + images + "}": "twice"} {
		if got := read(t, text, place.Options{}, 0); !strings.Contains(got, want) {
			t.Errorf("%s\ngave %s", text, got)
		}
	}
}

func TestResultsAreInCells(t *testing.T) {
	if got := read(t, `[{"image_id":5,"bbox":[1,2,3,4],"score":0.5},{"bbox":[20,2,3,4]}]`, place.Options{}, 60); got != "[{2 1 6 4 1}]; 2 read: 1 added, 1 outside" {
		t.Errorf("got %s", got)
	}
}

func TestDialects(t *testing.T) {
	for annotations, want := range map[string]string{
		`{"segments_info":[{"bbox":[0,0,50,25]},{"bbox":[10,5,10,5]}],"image_id":1},{"segments_info":[]}`: "[{0 0 5 5 1} {1 1 2 2 1}]",
		`{"image_id":1,"area":NaN,"k":[-Infinity,Infinity],"a":-Infinity,"bbox":[0,0,50,25]}`:             "[{0 0 5 5 1}]",
		`{"image_id":1,"bbox":[10,5,50,25],"bbox_mode":0}`:                                                "[{1 1 5 5 1}]",
		`{"image_id":1,"bbox_mode":1,"bbox":[10,5,50,25],"attributes":{"rotation":0.0}}`:                  "[{1 1 6 6 1}]",
		`{"image_id":1,"bbox":[0,0,50,25],"attributes":{"a":1,"rotation":33.5}}`:                          "[{0 0 7 5 1}]; in: 1 of the boxes are rotated, and count as their bounding boxes; 1 read: 1 added (1 clipped)",
		`{"image_id":1,"bbox":[0.1,0.1,0.5,0.5]}`:                                                         "in: every coordinate is within -0.5..1.5, so they look like fractions of an image {extent 0,0,1,1}",
	} {
		if got := read(t, "{"+images+`,"annotations":[`+annotations+"]}", place.Options{}, 40); got != want {
			t.Errorf("%s\ngave %s\nwant %s", annotations, got, want)
		}
	}
}

// Enough for several chunks and batches, checked against what was encoded.
func TestAgreesWithEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var list []map[string]any
	var want testkit.Patches
	for range 3 * batchSize {
		r := geom.Rect{Top: random.IntN(5), Left: random.IntN(5), Bottom: 6 + random.IntN(5), Right: 6 + random.IntN(5)}
		want = append(want, r.With(1))
		list = append(list, map[string]any{
			"bbox": []int{r.Left, r.Top, r.Cols(), r.Rows()}, "image_id": "b", "category_id": 7,
			"segmentation": [][]float64{make([]float64, random.IntN(60))}, "note": []string{"", `\"},{"é`, `]\`}[random.IntN(3)],
		})
	}
	compact, _ := json.Marshal(list)
	indented, _ := json.MarshalIndent(list, "", "\t")
	for _, annotations := range []string{string(compact), strings.ReplaceAll(string(indented), "\n", "\r\n")} {
		text := "{" + images + `,"annotations":` + annotations + "," + categories + "}"
		for _, options := range []place.Options{{}, {Labels: []string{"고양이"}}} {
			if got := read(t, text, options, 0); got != fmt.Sprint(want) {
				t.Errorf("got %.200s", got)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("{"+annotations+","+images+","+categories+"}", true)
	f.Add(`[{"bbox":[1,2,3,4]},{"bbox":[1,2,3,4]},{"bbox":[1,2,3,4]} ,{},{}]`, false)
	f.Fuzz(func(t *testing.T, text string, skip bool) {
		read(t, text, place.Options{SkipInvalid: skip}, 24)
	})
}
