package load

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/source"
)

// groups returns the name, tally and cells of each group.
func groups(r Request) (names, contents []string, err error) {
	r.Stage, r.Progress, r.Place.Note = func(string) {}, func(float64) {}, func(error) {}
	r.Read.Config = source.Config{Threads: 2, Note: r.Place.Note}
	err = r.One(func(result *Result) error {
		contents = make([]string, len(result.Groups))
		for _, group := range result.Groups {
			names = append(names, group.Name)
		}
		return result.EachGrid(func(i int, grid *engine.Grid) error {
			t := result.Groups[i].Tally
			contents[i] = fmt.Sprint(t.Added, t.Clipped, t.Outside, t.Empty, t.Invalid)
			return grid.EachRow(context.Background(), func(_ int, cells []int64) error {
				contents[i] += fmt.Sprint(cells)
				return nil
			})
		})
	})
	return names, contents, err
}

func TestEachGroupIsWhatItsLabelGives(t *testing.T) {
	defer func(size int) { chunk.Bytes = size }(chunk.Bytes)
	path := filepath.Join(t.TempDir(), "boxes.csv")
	rapid.Check(t, func(t *rapid.T) {
		draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		chunk.Bytes = rapid.SampledFrom([]int{20, 200, 64 << 10}).Draw(t, "chunk")
		text := "label,x,y,w,h,score\n"
		for range rapid.SampledFrom([]int{1, 9, 150}).Draw(t, "rows") {
			label := rapid.SampledFrom([]string{"a", " a", "", "café", "cafe\u0301", "1", "\"b\nc,0,0,1,1,1\nd\""}).Draw(t, "label")
			text += fmt.Sprintf("%s,%d,%d,%d,%d,0.%d\n", label, draw(-3, 8), draw(2, 6), draw(-1, 5), draw(0, 5), draw(0, 9))
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		r := Request{Paths: []string{path}, Size: geom.Rect{Bottom: 5, Right: 7}, Fill: new(int64(draw(-1, 1)))}
		r.Place = place.Options{SkipInvalid: true, By: place.ByLabel, Anchor: place.Anchor(draw(0, 2)), MinScore: new(int64(draw(0, 5)) * 1e8)}
		names, contents, err := groups(r)
		if err != nil || len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) || slices.Contains(names, "c") {
			t.Fatalf("the groups are %q, %v", names, err)
		}
		for i, name := range names {
			r.Place.By, r.Place.Labels = place.OneGrid, []string{name}
			if _, want, err := groups(r); err != nil || contents[i] != want[0] {
				t.Fatalf("%q gave %s; alone it gives %s, %v", name, contents[i], want, err)
			}
		}
	})
}

func TestTheLimitOnGroups(t *testing.T) {
	path := filepath.Join(t.TempDir(), "boxes.csv")
	var text strings.Builder
	text.WriteString("label,x,y,w,h\n")
	for i := range place.MaxGroups + 1 {
		fmt.Fprintf(&text, "%d,0,0,1,1\n", i)
		if i < place.MaxGroups-1 {
			continue
		}
		if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
		names, _, err := groups(Request{Paths: []string{path}, Place: place.Options{By: place.ByLabel}})
		if i < place.MaxGroups && len(names) != place.MaxGroups || i == place.MaxGroups && !strings.Contains(fmt.Sprint(err), "65536") {
			t.Errorf("%d labels gave %d groups, %v", i+1, len(names), err)
		}
	}
}
