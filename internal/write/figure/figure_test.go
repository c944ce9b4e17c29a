package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// plain returns a figure with so many panels, which all start with these values.
func plain(t *testing.T, grid geom.Rect, panels int, values ...float64) *Figure {
	f := &Figure{Titles: []string{"title"}, Bounds: grid, One: 1, Measure: "value", Note: func(note error) { t.Error(note) }}
	f.Panels = slices.Repeat([]Panel{{Names: []Name{{Text: strings.Repeat("long name ", 30)}}, Count: "1 box"}}, panels)
	f.Source = func(rows, cols int) ([][]float64, error) {
		if rows > grid.Rows() || cols > grid.Cols() {
			t.Errorf("%d × %d tiles for %v", rows, cols, grid)
		}
		tiles := make([]float64, rows*cols)
		copy(tiles, values)
		return slices.Repeat([][]float64{tiles}, panels), nil
	}
	return f
}

func decode(t *testing.T, write func(io.Writer) error) image.Image {
	var file bytes.Buffer
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestBareTellsStandingFromDestroyed(t *testing.T) {
	for _, log := range []bool{false, true} {
		f := plain(t, geom.Rect{Bottom: 1, Right: 5}, 1, -1e9, -1, 0, 1, 1e9)
		f.Log = log
		img := decode(t, f.WriteBare)
		var blueness []int
		for x := range img.Bounds().Dx() {
			r, _, b, _ := img.At(x, 0).RGBA()
			blueness = append(blueness, int(math.Round(float64(int(b>>8)-int(r>>8))/40)))
		}
		if img.Bounds().Dy() != 1 || len(blueness) != 5 || blueness[0] >= 0 || blueness[1] >= 0 || blueness[2] != 0 || blueness[3] <= 0 || blueness[4] <= 0 {
			t.Errorf("log %v: blueness %v", log, blueness)
		}
	}
}

func TestAnyGridMakesAFigureOfSensibleSize(t *testing.T) {
	for _, c := range []struct {
		grid   geom.Rect
		values []float64
	}{
		{geom.Rect{Bottom: 1, Right: 1}, []float64{7}},
		{geom.Rect{Bottom: 2, Right: 3}, nil},
		{geom.Rect{Bottom: 1, Right: 1 << 30}, []float64{-math.MaxInt64, 1e-18}},
		{geom.Rect{Top: -1 << 30, Bottom: 1 << 30, Right: 2}, []float64{-3, -1}},
		{geom.Rect{Bottom: 1, Right: 2}, []float64{1 << 62, 1<<62 + 1024}},
	} {
		for _, log := range []bool{false, true} {
			f := plain(t, c.grid, 1, c.values...)
			f.Log = log
			if size := decode(t, f.WritePNG).Bounds().Size(); min(size.X, size.Y) < 200 || max(size.X, size.Y) > 1500 {
				t.Errorf("%v: %v", c.grid, size)
			}
		}
	}
}

func (t *text) bounds() image.Rectangle {
	width, half := t.face.width(t.line), t.face.size*2/5
	before := int(t.anchor * float64(width))
	if t.isUpright {
		return image.Rect(-half, before-width, half, before).Add(t.at)
	}
	return image.Rect(-before, -half, width-before, half).Add(t.at)
}

func TestNothingOverlapsOrLeavesTheSheet(t *testing.T) {
	for _, grid := range []geom.Rect{{Bottom: 512, Right: 512}, {Bottom: 1, Right: 1}, {Bottom: 90, Right: 4000}, {Top: -1e9, Left: -1e9, Bottom: 1e9, Right: -9e8}} {
		for _, panels := range []int{1, 2, 7, MaxPanels} {
			f := plain(t, grid, panels, -123456789, 7)
			f.Titles, f.Log = []string{strings.Repeat("a long title ", 99)}, panels == 7
			s, err := f.layOut(true)
			if err != nil {
				t.Fatal(err)
			}
			var taken []image.Rectangle
			for _, p := range s.pictures {
				taken = append(taken, p.at)
			}
			for _, text := range s.texts {
				r := text.bounds()
				if !r.In(image.Rectangle{Max: s.size}) || slices.ContainsFunc(taken, r.Overlaps) {
					t.Fatalf("%v, %d panels: %q is at %v", grid, panels, text.line, r)
				}
				taken = append(taken, r)
			}
		}
	}
}

func TestZeroIsEasyToTellFromOne(t *testing.T) {
	for _, greatest := range []float64{1, 2, 1e6} {
		s := newScale()
		s.cover([]float64{0, 1, greatest}, 1)
		s.settle(false, false)
		grey := func(v float64) int { return int(color.GrayModel.Convert(s.palette()[s.warpedIndex(v)]).(color.Gray).Y) }
		if grey(0)-grey(1) < 100 {
			t.Errorf("up to %v: greys %d and %d", greatest, grey(0), grey(1))
		}
	}
}

func TestAPhotoShowsWhollyWhereACellIsZero(t *testing.T) {
	f := plain(t, geom.Rect{Bottom: 1, Right: 2}, 1, 0, 5)
	photo := image.NewGray(image.Rect(3, 3, 9, 5))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(20 * i)
	}
	f.Photo = photo
	img := decode(t, f.WriteBare)
	for i, grey := range photo.Pix {
		x, y := i%6, i/6
		isKept := color.RGBAModel.Convert(img.At(x, y)) == color.RGBA{grey, grey, grey, 0xff}
		if img.Bounds().Size() != image.Pt(6, 2) || isKept != (x < 3) || img.At(x, 0) == img.At(x, 1) {
			t.Errorf("pixel %d, %d of %v is %v", x, y, img.Bounds(), img.At(x, y))
		}
	}
}

func TestTextStaysText(t *testing.T) {
	f := plain(t, geom.Rect{Bottom: 2, Right: 2}, 1, 1)
	f.Titles, f.Panels[0] = []string{"a < b ]]>\x00\xff\ufffe"}, Panel{Names: []Name{{"</text>&고양이", "class 7"}}, Count: "1 box"}
	var file bytes.Buffer
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := errors.Join(f.WriteSVG(&file), xml.Unmarshal(file.Bytes(), &svg)); err != nil {
		t.Fatal(err)
	}
	if want := []string{`a < b ]]>\x00\xff\ufffe`, "</text>&고양이", "1 box"}; !slices.Equal(svg.Texts[:3], want) {
		t.Errorf("the SVG says %q", svg.Texts)
	}
	var note error
	f.Note = func(err error) { note = err }
	if s, _ := f.layOut(true); s.texts[1].line != "class 7" || !remedy.WriteSVG.Offers(note) {
		t.Errorf("the PNG says %q, with the note %v", s.texts[1].line, note)
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, c := range map[string][3]float64{
		"[0 20 40 60 80]":           {0, 87, 0},
		"[−0.2 0 0.2 0.4 0.6]":      {-0.3, 0.7, 0},
		"[0 1 10 100 1000 10000]":   {0, 2e4, 1},
		"[−10 −1 0 1 10 100]":       {-40, 400, 1},
		"[0 2e8 4e8 6e8 8e8 1e9]":   {0, 1e9, 0},
		"[5]":                       {5, 5, 0},
		"[0.001 0.002 0.003 0.004]": {0.0001, 0.0049, 0},
	} {
		s := scale{least: c[0], greatest: c[1], knee: c[2]}
		var labels []string
		for _, k := range s.ticks(5, 0) {
			labels = append(labels, k.label)
		}
		if fmt.Sprint(labels) != want {
			t.Errorf("%v: %v, want %s", s, labels, want)
		}
	}
}

func TestManyRowsOfPairsStandInBlocks(t *testing.T) {
	for _, c := range []struct {
		name           string
		panels, across int
	}{{"12 by 3", 36, 3}, {"18 by 2", 36, 2}, {"7 by 2", 14, 2}, {"36 by 1", 36, 1}, {"2 by 2", 4, 2}} {
		t.Run(c.name, func(t *testing.T) {
			f := plain(t, geom.Rect{Bottom: 512, Right: 512}, c.panels, 1)
			f.Across = c.across
			d, err := f.layOut(true)
			if err != nil || 10*d.size.Y > 16*d.size.X || d.size.X > 3*d.size.Y {
				t.Fatalf("the size is %v: %v", d.size, err)
			}
			for i, p := range d.pictures {
				overlaps := func(other picture) bool { return other.at.Overlaps(p.at) }
				if !p.at.In(image.Rectangle{Max: d.size}) || slices.ContainsFunc(d.pictures[:i], overlaps) {
					t.Errorf("the picture at %v is off the figure, or on another", p.at)
				}
			}
		})
	}
}

func TestALongNameLeavesRoomForItsPair(t *testing.T) {
	f := plain(t, geom.Rect{Bottom: 512, Right: 512}, 1, 1)
	f.Panels[0].Names = []Name{{Text: "cat"}, {Text: "start-" + strings.Repeat("long-", 50) + "end.json"}}
	d, _ := f.layOut(true)
	var lines []string
	for _, text := range d.texts {
		lines = append(lines, text.line)
	}
	if all := strings.Join(lines, "\n"); !regexp.MustCompile(`\ncat\nstart-.*….*end.json\n`).MatchString(all) {
		t.Errorf("the texts are\n%s", all)
	}
}
