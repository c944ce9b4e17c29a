package read

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/testkit"
)

// object is a box by its centre and its half sizes, in hundredths, which are the cells of the grid.
type object struct {
	x, y, across, down int
	score, id          int
	random             *rand.Rand
}

func (o object) box() []int { return []int{o.x, o.y, 2 * o.across, 2 * o.down} }

func (o object) patch() geom.Patch {
	cells := geom.Rect{Top: o.y - o.down, Left: o.x - o.across, Bottom: o.y + o.down, Right: o.x + o.across}
	return cells.Intersect(geom.Rect{Bottom: 100, Right: 100}).With(1)
}

func (o object) keypoints(visibility ...int) (values []int) {
	for range 5 {
		values = append(values, o.x-o.across+o.random.IntN(2*o.across), o.y-o.down+o.random.IntN(2*o.down))
		values = append(values, visibility...)
	}
	return values
}

func (o object) diamond() []int {
	return []int{o.x - o.across, o.y, o.x, o.y + o.down, o.x + o.across, o.y, o.x, o.y - o.down}
}

var rowLayouts = []struct {
	name    string
	numbers func(o object) []int
}{
	{"box", object.box},
	{"score last", func(o object) []int { return append(o.box(), o.score) }},
	{"score first", func(o object) []int { return append([]int{o.score}, o.box()...) }},
	{"track", func(o object) []int { return append(o.box(), o.id) }},
	{"score and track", func(o object) []int { return append(o.box(), o.score, o.id) }},
	{"pose", func(o object) []int { return slices.Concat(o.box(), o.keypoints()) }},
	{"pose with visibility", func(o object) []int { return slices.Concat(o.box(), o.keypoints(200)) }},
	{"oriented", object.diamond},
	{"oriented with score", func(o object) []int { return append(o.diamond(), o.score) }},
}

// writeRandomSet fills one to three folders, of which one is large, and returns the patches of their boxes.
func writeRandomSet(t *testing.T, top string, random *rand.Rand, numbers func(object) []int) (want testkit.Patches) {
	pick := func(choices ...int) int { return choices[random.IntN(len(choices))] }
	largest, percentOverEdge, leastScore := pick(4, 12, 30), pick(0, 5, 12), pick(5, 25, 50)
	sizes := []int{pick(40, 80, 300), pick(3, 10, 20, 60), pick(3, 10)}[:pick(1, 2, 3)]
	random.Shuffle(len(sizes), func(i, j int) { sizes[i], sizes[j] = sizes[j], sizes[i] })
	for folder, size := range sizes {
		var text strings.Builder
		for range size {
			o := object{random: random, across: 2 + random.IntN(largest), down: 2 + random.IntN(largest)}
			o.x, o.y = o.across+random.IntN(101-2*o.across), o.down+random.IntN(101-2*o.down)
			o.score, o.id = leastScore+random.IntN(100-leastScore), 100*(1+random.IntN(30))
			if random.IntN(100) < percentOverEdge {
				o.x, o.y = pick(o.across/2, 100-o.across/2, o.x), pick(o.down/2, 100-o.down/2, o.y)
			}
			text.WriteString("0")
			for _, n := range numbers(o) {
				fmt.Fprint(&text, " ", float64(n)/100)
			}
			text.WriteString("\n")
			want = append(want, o.patch())
		}
		write(t, filepath.Join(top, fmt.Sprint(folder), fmt.Sprint(folder, ".txt")), []byte(text.String()))
	}
	return want
}

func TestARandomSetIsReadRightlyOrOfferedRoles(t *testing.T) {
	const sets, mostOffered = 80, 8
	for _, layout := range rowLayouts {
		t.Run(layout.name, func(t *testing.T) {
			top, offered := filepath.Join(t.TempDir(), "a", "b", "set"), 0
			for seed := range uint64(sets) {
				want := writeRandomSet(t, top, rand.New(rand.NewPCG(seed, 1)), layout.numbers)
				got := readPath(top, place.Options{}, 2)
				patches, _, _ := strings.Cut(got, ";")
				switch {
				case patches == fmt.Sprint(want):
				case strings.Contains(got, "{roles label,") || strings.Contains(got, "{try label,"):
					offered++
				default:
					t.Errorf("seed %d is misread in silence: %.80s … %s", seed, got, got[len(patches):])
				}
				if err := os.RemoveAll(top); err != nil {
					t.Fatal(err)
				}
			}
			if offered > mostOffered {
				t.Errorf("%d of %d sets are not read rightly", offered, sets)
			}
		})
	}
}
