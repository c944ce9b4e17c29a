package tiles

import (
	"image"
	"testing"
)

func TestWhatATileShows(t *testing.T) {
	photo := image.Pt(400, 200)
	for _, c := range []struct {
		name   string
		box    [4]float64
		square image.Rectangle
	}{
		{"twice the longer side", [4]float64{150, 80, 250, 120}, image.Rect(100, 0, 300, 200)},
		{"a tiny box", [4]float64{99, 99, 101, 101}, image.Rect(68, 68, 132, 132)},
		{"one on an edge stays in the middle", [4]float64{0, 0, 50, 50}, image.Rect(-25, -25, 75, 75)},
		{"one that fills its photo", [4]float64{0, 0, 400, 200}, image.Rect(-24, -124, 424, 324)},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := viewOfBox(c.box, photo, 200).square; got != c.square {
				t.Errorf("got %v, want %v", got, c.square)
			}
		})
	}
}

func TestTheOutlineLiesOutsideItsBox(t *testing.T) {
	tile := image.NewRGBA(image.Rect(0, 0, 64, 64))
	box := view{image.Rect(100, 100, 228, 228), 64}.onTile([4]float64{141, 140, 161, 180})
	outline(tile, box, ownOutline)
	want := image.Rect(20, 20, 31, 40)
	for y := range 64 {
		for x := range 64 {
			at := image.Pt(x, y)
			if isDrawn := tile.RGBAAt(x, y).A != 0; isDrawn != (at.In(want.Inset(-3)) && !at.In(want)) {
				t.Fatalf("%v is drawn: %v", at, isDrawn)
			}
		}
	}
}
