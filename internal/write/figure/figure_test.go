package figure

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/rectsum/rectsum/internal/geom"
)

func picture(t *testing.T, o Options, values ...float64) image.Image {
	var file bytes.Buffer
	o.One = 1
	err := Write(&file, func(rows, cols int) ([]float64, error) {
		if rows > o.Bounds.Rows() || cols > o.Bounds.Cols() {
			t.Errorf("%d × %d tiles for %v", rows, cols, o.Bounds)
		}
		tiles := make([]float64, rows*cols)
		copy(tiles, values)
		return tiles, nil
	}, o)
	if err != nil {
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
		img := picture(t, Options{Bounds: geom.Rect{Bottom: 1, Right: 5}, Bare: true, Log: log}, -1e9, -1, 0, 1, 1e9)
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
			if size := picture(t, Options{Bounds: c.grid, Log: log}, c.values...).Bounds().Size(); min(size.X, size.Y) < 200 || max(size.X, size.Y) > 1500 {
				t.Errorf("%v: %v", c.grid, size)
			}
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, s := range map[string]scale{
		"[0 20 40 60 80]":           {0, 87, 0},
		"[−0.2 0 0.2 0.4 0.6]":      {-0.3, 0.7, 0},
		"[0 1 10 100 1000 10000]":   {0, 2e4, 1},
		"[−10 −1 0 1 10 100]":       {-40, 400, 1},
		"[0 2e8 4e8 6e8 8e8 1e9]":   {0, 1e9, 0},
		"[5]":                       {5, 5, 0},
		"[0.001 0.002 0.003 0.004]": {0.0001, 0.0049, 0},
	} {
		var labels []string
		for _, k := range s.ticks(5, 0) {
			labels = append(labels, k.label)
		}
		if fmt.Sprint(labels) != want {
			t.Errorf("%v: %v, want %s", s, labels, want)
		}
	}
}
