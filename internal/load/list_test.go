package load

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/chunk"
)

// written is a box in an image of 16 × 16.
type written struct{ class, x, y, w, h int }

// listed says what a listing should, on a grid with a cell for each pixel.
func (b written) listed(file string, line int, image string) string {
	state := "added"
	switch {
	case b.w < 0:
		return fmt.Sprint(file, ":", line, " ", image, " ", b.class, " invalid ")
	case b.w == 0:
		state = "empty"
	case b.x >= 16:
		state = "outside"
	case b.x+b.w > 16:
		state = "clipped"
	}
	part := func(pixels int) float64 { return float64(pixels) / 16 }
	return fmt.Sprintf("%s:%d %s %d %s %v,%v,%v,%v", file, line, image, b.class, state, part(b.x), part(b.y), part(b.x+b.w), part(b.y+b.h))
}

// spelling is how a format writes one file: its start, a box on lines of its own, and its end.
type spelling struct {
	file, image, start, between, end string
	box                              func(b written) string
}

var spellings = []spelling{
	{file: "set/a.b.txt", image: "a.b", box: func(b written) string {
		return fmt.Sprint(b.class, float64(2*b.x+b.w)/32, float64(2*b.y+b.h)/32, float64(b.w)/16, float64(b.h)/16, "\n\n")
	}},
	{file: "set/a.csv", image: "i\n", start: "# boxes\nimage_id,label,x,y,w,h,iw,ih\n", box: func(b written) string {
		return fmt.Sprintf("\"i\n.\",%d,%d,%d,%d,%d,16,16\n", b.class, b.x, b.y, b.w, b.h)
	}},
	{
		file: "set/a.xml", image: "i", start: "<annotation>\n",
		end: "<filename> i </filename><size><width>16</width><height>16</height></size></annotation>",
		box: func(b written) string {
			const object = "<object>\n<name>%d</name><bndbox><xmin>%d</xmin><ymin>%d</ymin><xmax>%d</xmax><ymax>%d</ymax></bndbox></object>\n"
			return fmt.Sprintf(object, b.class, b.x+1, b.y+1, b.x+b.w, b.y+b.h)
		},
	},
	{
		file: "set/a.json", image: "i", start: "{\"annotations\":[\n", between: ",\n",
		end: `],"images":[{"id":"a","file_name":"i","width":16,"height":16}]}`,
		box: func(b written) string {
			return fmt.Sprintf("{\"image_id\":\"a\",\n\"category_id\":%d,\"bbox\":[%d,%d,%d,%d]}", b.class, b.x, b.y, b.w, b.h)
		},
	},
}

func TestTheListHasEveryBoxOfTheTally(t *testing.T) {
	defer func(size int) { chunk.Bytes = size }(chunk.Bytes)
	t.Chdir(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		chunk.Bytes = rapid.SampledFrom([]int{50, 500, 64 << 10}).Draw(t, "chunk")
		s := rapid.SampledFrom(spellings).Draw(t, "format")
		isVOC := strings.HasSuffix(s.file, ".xml")
		text, region := s.start, geom.Rect{Top: draw(0, 5), Left: draw(0, 5), Bottom: draw(6, 16), Right: draw(6, 16)}
		listing := &place.Listing{}
		if draw(0, 1) == 1 {
			listing.Region = &cover.Extent{Left: int64(region.Left) * 1e9 / 16, Top: int64(region.Top) * 1e9 / 16,
				Right: int64(region.Right) * 1e9 / 16, Bottom: int64(region.Bottom) * 1e9 / 16}
		}
		var want, got []string
		for i := range rapid.SampledFrom([]int{1, 9, 600}).Draw(t, "boxes") {
			b := written{0, 1, 1, 2, 2}
			if i > 0 {
				b, text = written{draw(0, 1), draw(0, 16), draw(0, 8), draw(-1, 6), draw(1, 8)}, text+s.between
			}
			if isVOC && b.w == 0 {
				b.w = 1 // it has no way to write none
			}
			cells := geom.Rect{Top: b.y, Left: b.x, Bottom: b.y + b.h, Right: b.x + b.w}
			if listing.Region == nil || !cells.Intersect(region).Empty() {
				want = append(want, b.listed(s.file, 1+strings.Count(text, "\n"), strings.Replace(s.image, "\n", "\n.", 1)))
			}
			text += s.box(b)
		}
		if err := cmp.Or(os.RemoveAll("set"), os.Mkdir("set", 0o777), os.WriteFile(s.file, []byte(text+s.end), 0o666)); err != nil {
			t.Fatal(err)
		}
		r := Request{Paths: []string{"set"}, Size: geom.Rect{Bottom: 16, Right: 16}, Stage: func(string) {}}
		r.Read.Config = source.Config{Threads: draw(1, 3), Note: func(error) {}}
		r.Place = place.Options{SkipInvalid: true, Note: func(error) {}}
		_, tallies, tallyErr := groups(r)
		var states [5]int
		listing.Take = func(entries []place.Entry) error {
			for _, e := range entries {
				var edges []byte
				if e.HasBox() {
					edges = e.AppendEdges(nil)
				}
				file := strings.ReplaceAll(e.File(), `\`, "/")
				got = append(got, fmt.Sprintf("%s:%d %s %s %v %s", file, e.Line, e.Image(), e.Label(), e.State, edges))
				states[e.State]++
			}
			return nil
		}
		r.Place.Listing = listing
		if err := r.List(func(*Result) error { return nil }); err != nil || tallyErr != nil || !slices.Equal(got, want) {
			t.Fatalf("got  %q, %v\nwant %q, %v", got, err, want, tallyErr)
		}
		states[place.Added] += states[place.Clipped]
		if counted := strings.Trim(fmt.Sprint(states), "[]"); listing.Region == nil && !strings.HasPrefix(tallies[0], counted+"[") {
			t.Fatalf("the list has %s, but the tally %.30s", counted, tallies[0])
		}
	})
}
