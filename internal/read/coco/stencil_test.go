package coco

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// fitsAsItReads holds the stencil of one annotation to what the plain reader makes of another.
func fitsAsItReads(t *testing.T, first, next string) (fits bool) {
	t.Helper()
	file := &boxes.File{Needs: boxes.Needs{SitesAffectResult: true, Scores: true}}
	var s stencil
	s.cut([]byte(first))
	var got annotation
	quick, plain := &jsonwalk.Cursor{Text: []byte(next)}, &jsonwalk.Cursor{Text: []byte(next)}
	if !s.read(&got, quick, file) {
		if quick.At != 0 || quick.Err != nil {
			t.Fatalf("%s left the cursor in %s at %d, with %v", first, next, quick.At, quick.Err)
		}
		return false
	}
	want := appendAnnotation(nil, plain, file)
	if plain.Err != nil || plain.At != quick.At || !reflect.DeepEqual(want, []annotation{got}) {
		t.Fatalf("%s read %s\nas  %+v\nnot %+v, %v", first, next, got, want, plain.Err)
	}
	return true
}

func TestAStencilReadsAsThePlainReaderDoes(t *testing.T) {
	values := strings.Fields(`0 7 -3 1.5 258.15 1234567 12345678 123456789 0.30000001192092896 1e2 2E-1 1. - 1/2 1x "9" "a,b" null NaN true [1,2] {"a":[]} [`)
	random := rand.New(rand.NewPCG(3, 3))
	fill := func(form string, from []string) string {
		for strings.Contains(form, "#") {
			form = strings.Replace(form, "#", from[random.IntN(len(from))], 1)
		}
		return form
	}
	for _, c := range []struct {
		name, form string
		mayFit     bool
	}{
		{"results", `{"image_id": #, "category_id": #, "bbox": [#, #, #, #], "score": #}`, true},
		{"compact", `{"id":#,"segmentation":#,"bbox":[#,#,#,#],"iscrowd":#,"bbox_mode":#}`, true},
		{"indented", "{\r\n \"BBox\" : [\r\n  #,\r\n  #,\r\n  #,\r\n  #\r\n ],\r\n \"file_name\": #,\"category_name\":#\r\n}", true},
		{"a key twice", `{"image_id":#,"bbox":[#,#,#,#],"image_id":#}`, true},
		{"two boxes", `{"bbox":[#,#,#,#],"bbox":[#,#,#,#]}`, false},
		{"three numbers", `{"bbox":[#,#,#]}`, false},
		{"five numbers", `{"bbox":[#,#,#,#,#]}`, false},
		{"no list", `{"bbox":#}`, false},
		{"no box", `{"image_id":#}`, false},
		{"rotated", `{"bbox":[#,#,#,#],"rotation":#}`, false},
		{"with attributes", `{"bbox":[#,#,#,#],"attributes":{"rotation":#}}`, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			first, anyFits := fill(c.form, values[:5]), false
			for range 2000 {
				next := fill(c.form, values) + fmt.Sprintf("%*s", random.IntN(10), "")
				anyFits = fitsAsItReads(t, first, next) || anyFits
				changed := random.IntN(len(next))
				fitsAsItReads(t, first, next[:changed])
				fitsAsItReads(t, first, next[:changed]+next[changed+1:])
			}
			if anyFits != c.mayFit {
				t.Errorf("whether any fits is %v", anyFits)
			}
		})
	}
}

func FuzzStencil(f *testing.F) {
	f.Add(`{"image_id":1,"bbox":[1,2,3,4],"a":[5]}`, `{"image_id":"b","bbox":[1.5,-2,30,4e1],"a":{}}, {}`)
	f.Fuzz(func(t *testing.T, first, next string) { fitsAsItReads(t, first, next) })
}
