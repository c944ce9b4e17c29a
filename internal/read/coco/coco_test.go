package coco

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/testkit"
)

// read returns the patches on a 10 × 10 grid and the tally, or the error. Every
// chunk size must give the same.
func read(t *testing.T, text string, options intake.Options, upTo int) (result string) {
	t.Helper()
	for size := range testkit.ChunkSizes(upTo) {
		var patches testkit.Patches
		options.Threads, options.Note = 1+size%3, func(string, ...any) {}
		to := intake.New(options, geom.Rect{Bottom: 10, Right: 10}, &patches)
		err := Read(testkit.Input(text), to)
		if err == nil {
			err = to.Finish()
		}
		got := fmt.Sprint(patches, " ", to.Tally)
		if err != nil {
			// How much of the bad text jsontext quotes depends on its buffer.
			got = strings.SplitAfter(err.Error(), "this is not JSON")[0]
		}
		if result != "" && got != result {
			t.Fatalf("%s\nin chunks of %d: %s\notherwise: %s", text, size, got, result)
		}
		result = got
	}
	return result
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
		for want, options := range map[string]intake.Options{
			"[{0 0 5 5 1} {2 1 6 4 1} {0 0 1 1 1}] 3 read: 3 added (1 clipped)": {},
			"[{2 1 6 4 1} {0 0 1 1 1}] 3 read: 2 added (1 clipped), 1 filtered": {Labels: []string{"고양이"}},
			"[{0 0 5 5 25}] 3 read: 1 added, 2 filtered":                        {Labels: []string{"1"}, Scores: true, Scale: decimal.ToPlaces(2)},
			`--label "cow" matches no box; the labels present are "dog", "고양이"`: {Labels: []string{"dog", "cow"}},
		} {
			if got := read(t, text, options, 250); got != want {
				t.Errorf("%s\ngave %s\nwant %s", text, got, want)
			}
		}
		if !Resembles(testkit.Input(text)) {
			t.Errorf("%s\nis not recognised", text)
		}
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	good := strings.Repeat(`{"image_id":1,"bbox":[0,0,9,9]}, `, 6)
	for bad, want := range map[string]string{
		`{"image_id":1}`:                          "in:2:199: annotations[6]: it has no bbox (--skip-invalid",
		`{"image_id":1,"bbox":[]}`:                `annotations[6]: bbox is "[]"`,
		`{"image_id":1,"bbox":[0,0,null,1]}`:      `"null" is not a number`,
		`{"image_id":1,"bbox":[0,0,-1,1]}`:        "the width is -1",
		`{"image_id":9,"bbox":[0,0,1,1]}`:         `image_id "9" is not among the images`,
		`{"bbox":[0,0,1,1]}`:                      "no image_id",
		`{"bbox":[0,0,1,1],"bbox":[0,0,1,1]}`:     "more than one",
		`{"image_id":1,"bbox":[0,0,1,1],"a":NaN}`: "in:2:234: this is not JSON",
		`7`: "in:2:199: an annotation should start with {",
	} {
		list := "\"annotations\":[\n" + good + bad + ", " + good + `{"image_id":1,"bbox":[0,0,9,9]}]`
		for _, text := range []string{"{" + images + "," + list + "}", "{" + list + "," + images + "}"} {
			if got := read(t, text, intake.Options{}, 120); !strings.Contains(got, want) {
				t.Errorf("%s\ngave %s\nwant %s", bad, got, want)
			}
			if got := read(t, text, intake.Options{SkipInvalid: true}, 0); !strings.Contains(got+want, "14 read: 13 added, 1 invalid") && !strings.Contains(want, "in:2:") {
				t.Errorf("%s\nskipped, gave %s", bad, got)
			}
		}
	}
	whole := "{" + images + "," + annotations + "}"
	for n := range len(whole) {
		if got := read(t, whole[:n], intake.Options{}, 0); !strings.Contains(got, "cut short") {
			t.Errorf("%s\ngave %s", whole[:n], got)
		}
	}
	for text, want := range map[string]string{whole + "{}": "more after", "{" + images + "}": `no "annotations"`, "{" + images + "," + images + "}": "twice"} {
		if got := read(t, text, intake.Options{}, 0); !strings.Contains(got, want) {
			t.Errorf("%s\ngave %s", text, got)
		}
	}
}

func TestResultsAreInCells(t *testing.T) {
	if got := read(t, `[{"image_id":5,"bbox":[1,2,3,4],"score":0.5},{"bbox":[20,2,3,4]}]`, intake.Options{}, 60); got != "[{2 1 6 4 1}] 2 read: 1 added, 1 outside" {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("{"+annotations+","+images+","+categories+"}", true)
	f.Add(`[{"bbox":[1,2,3,4]},{"bbox":[1,2,3,4]},{"bbox":[1,2,3,4]} ,{},{}]`, false)
	f.Fuzz(func(t *testing.T, text string, skip bool) {
		read(t, text, intake.Options{SkipInvalid: skip}, 24)
		Resembles(testkit.Input(text))
	})
}
