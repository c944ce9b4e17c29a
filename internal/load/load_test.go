package load

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/chunk"
)

// groups returns the name, tally and cells of each group.
func groups(r Request) (names, contents []string, err error) {
	r.Stage, r.Progress, r.Place.Note = func(string) {}, func(float64) {}, func(error) {}
	r.Read.Config = source.Config{Threads: 2, Note: r.Place.Note}
	err = r.One(func(result *Result) error {
		contents = make([]string, len(result.Groups))
		for _, group := range result.Groups {
			names = append(names, place.NameOf(group.Values))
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
		r.Place = place.Options{SkipInvalid: true, By: place.Grouping{place.Label}, Anchor: place.Anchor(draw(0, 2)), MinScore: new(int64(draw(0, 5)) * 1e8)}
		names, contents, err := groups(r)
		if err != nil || len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) || slices.Contains(names, "c") {
			t.Fatalf("the groups are %q, %v", names, err)
		}
		for i, name := range names {
			r.Place.By, r.Place.Labels = nil, []string{name}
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
		names, _, err := groups(Request{Paths: []string{path}, Place: place.Options{By: place.Grouping{place.Label}}})
		if i < place.MaxGroups && len(names) != place.MaxGroups || i == place.MaxGroups && !strings.Contains(fmt.Sprint(err), "65536") {
			t.Errorf("%d labels gave %d groups, %v", i+1, len(names), err)
		}
	}
}

// writeTables writes up to three tables under the names of splits, and returns their paths and rows.
func writeTables(t *rapid.T, folder string, row func() string) (paths []string, rows [][]string) {
	for i := range rapid.IntRange(1, 3).Draw(t, "inputs") {
		split := rapid.SampledFrom([]string{"test", "val", "train", "more"}).Draw(t, "split")
		paths, rows = append(paths, filepath.Join(folder, fmt.Sprintf("%s%d.csv", split, i))), append(rows, nil)
		for range rapid.SampledFrom([]int{0, 2, 30}).Draw(t, "rows") {
			rows[i] = append(rows[i], row())
		}
		if err := os.WriteFile(paths[i], []byte("label,x,y,w,h,score\n"+strings.Join(rows[i], "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return paths, rows
}

func TestEachPairIsWhatItsRowsGive(t *testing.T) {
	defer func(size int) { chunk.Bytes = size }(chunk.Bytes)
	t.Chdir(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		draw := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		chunk.Bytes = rapid.SampledFrom([]int{20, 64 << 10}).Draw(t, "chunk")
		paths, rows := writeTables(t, ".", func() string { return fmt.Sprintf("%c,%d,0,1,1,\n", 'a'+draw(0, 3), draw(0, 2)) })
		by := place.Grouping(rapid.Permutation([]place.Key{place.Input, place.Split, place.Label}).Draw(t, "keys")[:2])
		values, cells, added := map[place.Key][]string{place.Input: paths}, map[string][3]int{}, map[string]int{}
		for i, path := range paths {
			of := map[place.Key]string{place.Input: path, place.Split: strings.TrimPrefix(path[:len(path)-5], "more")}
			values[place.Split] = append(values[place.Split], of[place.Split])
			for _, row := range rows[i] {
				of[place.Label] = row[:1]
				name := of[by[0]] + "/" + of[by[1]]
				grid := cells[name]
				grid[row[2]-'0']++
				cells[name] = grid
				added[row[:1]]++
			}
		}
		isAbsent := func(split string) bool { return !slices.Contains(values[place.Split], split) }
		values[place.Split] = slices.DeleteFunc([]string{"train", "val", "test", ""}, isAbsent)
		values[place.Label] = slices.Sorted(maps.Keys(added))
		slices.SortStableFunc(values[place.Label], func(a, b string) int { return added[b] - added[a] })
		var wantNames, want []string
		for _, a := range values[by[0]] {
			for _, b := range values[by[1]] {
				grid := cells[a+"/"+b]
				wantNames, want = append(wantNames, a+"/"+b), append(want, fmt.Sprint(grid[0]+grid[1]+grid[2], " 0 0 0 0", grid))
			}
		}
		names, got, err := groups(Request{Paths: paths, Size: geom.Rect{Bottom: 1, Right: 3}, Place: place.Options{By: by}})
		if by.Has(place.Split) && values[place.Split][0] == "" {
			if remedy.GroupByInput.Offers(err) != (len(by) == 1) || remedy.GroupWithoutSplit.Offers(err) == (len(by) == 1) {
				t.Fatalf("with no split: %v", err)
			}
		} else if err != nil || !slices.Equal(names, wantNames) || !slices.Equal(got, want) {
			t.Fatalf("got %q %q, %v; want %q %q", names, got, err, wantNames, want)
		}
	})
}

func TestAMissingScoreIsInvalidOnlyAmongOthers(t *testing.T) {
	defer func(size int) { chunk.Bytes = size }(chunk.Bytes)
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		chunk.Bytes = rapid.SampledFrom([]int{20, 200, 64 << 10}).Draw(t, "chunk")
		scores := append(make([]string, 15), "0.1", "0.9")
		paths, rows := writeTables(t, folder, func() string { return "a,0,0,1,1," + rapid.SampledFrom(scores).Draw(t, "") + "\n" })
		options := place.Options{MinScore: new(int64(5e8)), SkipInvalid: rapid.Bool().Draw(t, "skip")}
		options.By = place.Grouping{place.Input, place.Label}[:rapid.IntRange(1, 2).Draw(t, "keys")]
		var want []string
		var fault string
		applies := false
		for i, path := range paths {
			text := strings.Join(rows[i], "")
			added, missing := strings.Count(text, "0.9"), strings.Count(text, ",\n")
			if missing == len(rows[i]) {
				added, missing, applies = missing, 0, applies || missing == 0
			} else {
				applies = true
			}
			if missing > 0 && fault == "" && !options.SkipInvalid {
				fault = fmt.Sprintf("%s:%d:1: this box has no score", path, 2+slices.Index(rows[i], "a,0,0,1,1,\n"))
			}
			want = append(want, fmt.Sprintf("%d 0 0 0 %d[%[1]d]", added, missing))
		}
		if !applies {
			fault = "does not apply"
		}
		if len(options.By) == 2 && !slices.ContainsFunc(want, func(s string) bool { return s != "0 0 0 0 0[0]" }) {
			want = nil // the label has no box that was not filtered
		}
		_, got, err := groups(Request{Paths: paths, Place: options})
		if (err == nil) != (fault == "") || !strings.Contains(fmt.Sprint(err), fault) || err == nil && !slices.Equal(got, want) {
			t.Fatalf("got %q, %v; want %q, %s", got, err, want, fault)
		}
	})
}
