package figure

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// reading is a label on a colour bar, as a reader would find it on the drawing.
type reading struct {
	value  float64
	y      int
	shades []uint8 // at and next to its height
}

// readBars returns the maps of a drawing, and for each the labels on the first bar to its right.
func readBars(t *rapid.T, f *Figure, s *drawing) (maps []*image.Paletted, bars [][]reading) {
	for _, p := range s.pictures {
		picture := p.image.(*image.Paletted)
		if p.at.Dx() > f.style().barWidth {
			maps = append(maps, picture)
			continue
		}
		if p.at.Dy() > maps[0].Rect.Dy() {
			t.Fatalf("a bar of %v is beside a map of %v", p.at, maps[0].Rect)
		}
		var bar []reading
		for _, text := range s.texts {
			isBeside := text.at.X == p.at.Max.X+tickLength+gap && text.at.In(image.Rect(0, p.at.Min.Y-1, s.size.X, p.at.Max.Y+1))
			if !isBeside {
				continue
			}
			number, isPercent := strings.CutSuffix(strings.ReplaceAll(text.line, "−", "-"), "%")
			value, err := strconv.ParseFloat(number, 64)
			if err != nil || isPercent != f.Percent {
				t.Fatalf("a bar says %q", text.line)
			}
			r := reading{value: value, y: text.at.Y}
			for y := text.at.Y - p.at.Min.Y - 1; y <= text.at.Y-p.at.Min.Y+1; y++ {
				r.shades = append(r.shades, picture.ColorIndexAt(0, max(0, min(y, p.at.Dy()-1))))
			}
			bar = append(bar, r)
		}
		for len(bars) < len(maps) {
			bars = append(bars, bar)
		}
	}
	return maps, bars
}

func TestEachTickHasTheColourOfItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 20
		f := &Figure{Titles: []string{""}, Bounds: geom.Rect{Bottom: side, Right: side}, Measure: "boxes", IsCount: true}
		f.One = rapid.SampledFrom([]int64{1, 100}).Draw(t, "one")
		f.Log, f.Percent = rapid.Bool().Draw(t, "log"), rapid.Bool().Draw(t, "percent")
		// Each grid has every whole value from the least to its greatest, and so every tick.
		least := 0
		if !f.Percent {
			least = rapid.SampledFrom([]int{0, 0, -1, -40}).Draw(t, "least")
		}
		var grids [][]float64
		greatest := rapid.SliceOfN(rapid.IntRange(1, 350), 1, 3).Draw(t, "greatest")
		for i, most := range greatest {
			f.Panels = append(f.Panels, Panel{Count: "some", Boxes: 1000 << i})
			grids = append(grids, make([]float64, side*side))
			for v := least; v <= most; v++ {
				grids[i][v-least] = float64(int64(v) * f.One)
			}
		}
		f.Source = func(int, int) ([][]float64, error) { return grids, nil }
		s, err := f.layOut(true)
		if err != nil {
			t.Fatal(err)
		}
		maps, bars := readBars(t, f, s)
		for i, bar := range bars {
			top := float64(greatest[i])
			if f.Percent {
				top = 0
				for j, most := range greatest {
					top = max(top, 100*float64(most)/float64(f.Panels[j].Boxes))
				}
			}
			isRising := slices.IsSortedFunc(bar, func(a, b reading) int { return b.y - a.y })
			last := bar[len(bar)-1].value
			if !isRising || last > top || (last < top/10 && least == 0) || (len(bar) < 3 && slices.Min(greatest) > 1) {
				t.Fatalf("the bar up to %v says %v", top, bar)
			}
			for _, r := range bar {
				count := r.value
				if f.Percent {
					count *= float64(f.Panels[i].Boxes) / 100
				}
				isWhole := math.Abs(count-math.Round(count)) < 1e-9
				if !isWhole && !f.Percent {
					t.Fatalf("a count has the tick %v", r.value)
				}
				cell := int(math.Round(count)) - least
				if !isWhole || cell < 0 || cell > greatest[i]-least {
					continue
				}
				pixels := maps[i].Rect.Dx() / side
				want := int(maps[i].ColorIndexAt(cell%side*pixels+pixels/2, cell/side*pixels+pixels/2))
				if !slices.ContainsFunc(r.shades, func(shade uint8) bool { return max(int(shade)-want, want-int(shade)) <= 2 }) {
					t.Fatalf("in panel %d a cell of %v has the colour %d, but the bar has %v", i, r.value, want, r.shades)
				}
			}
		}
	})
}

func TestALogBarSpendsNoColourBelowOne(t *testing.T) {
	s := newScale()
	s.cover([]float64{0, 0.01, 1, 10, 100}, 1)
	s.settle(true, true)
	got := make([]uint8, 5)
	s.index(got, []float64{0, 0.01, 1, 10, 100})
	if want := []uint8{zeroIndex, firstShade, firstShade, firstShade + shades/2, firstShade + shades - 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheCaptionStandsOnce(t *testing.T) {
	for _, panels := range []int{1, 3, MaxPanels} {
		s, _ := plain(t, geom.Rect{Bottom: 9, Right: 9}, panels, 1).layOut(true)
		captions := slices.DeleteFunc(s.texts, func(text *text) bool { return !strings.HasSuffix(text.line, "value") })
		if len(captions) != 1 || captions[0].isUpright != (panels == 1) {
			t.Errorf("%d panels have the captions %v", panels, captions)
		}
	}
}

func TestBareChecksItsLimitsFirst(t *testing.T) {
	for _, grid := range []geom.Rect{{Bottom: 1, Right: 1 << 28}, {Bottom: 1 << 28, Right: 1}, {Bottom: 1 << 15, Right: 1 << 14}} {
		if err := (&Figure{Bounds: grid}).WriteBare(nil); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%v: %v", grid, err)
		}
	}
}
