// Command frames draws a made-up photo for each image of street.csv, and packs them as frames.zip.
// What stands in a box goes by its shape, so the box with the wrong label holds a person.
// It also writes predictions.json, for a made-up model. Run it in its own folder.
package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"image"
	"image/color"
	"image/png"
	"log"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

const width, height, horizon = 640, 360, 88

// The colours, as indices of the palette.
const (
	sky uint8 = iota
	grass
	pavement
	road
	paint
	dark
	glass
	skin
	firstBright
)

var palette = color.Palette{
	rgb(0xc9e3f2), rgb(0x9dbf8a), rgb(0xcfc9bd), rgb(0x6d7076), rgb(0xececec), rgb(0x26282c), rgb(0xb5d4e6), rgb(0xe0b08a),
	rgb(0xc8452f), rgb(0x2f6db5), rgb(0x2e8b6b), rgb(0x8a4fa3),
}

func rgb(hex int) color.Color { return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff} }

func main() {
	boxes := readBoxes("../street.csv")
	var results []string
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i, name := range slices.Sorted(maps.Keys(boxes)) {
		objects := append(boxes[name], unlabelledIn(i)...)
		results = append(results, predict(i, name, objects)...)
		member, err := archive.Create(strings.TrimSuffix(name, ".jpg") + ".png")
		check(err)
		encoder := png.Encoder{CompressionLevel: png.BestCompression}
		check(encoder.Encode(member, drawFrame(objects)))
	}
	check(archive.Close())
	check(os.WriteFile("../frames.zip", packed.Bytes(), 0o666))
	check(os.WriteFile("../predictions.json", []byte("["+strings.Join(results, ",\n")+"]\n"), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// readBoxes returns those of each image, from rows of image, label, x, y, w, h.
func readBoxes(path string) map[string][]image.Rectangle {
	text, err := os.ReadFile(path)
	check(err)
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	check(err)
	boxes := map[string][]image.Rectangle{}
	for _, row := range rows[1:] {
		var n [4]int
		for i := range n {
			n[i], err = strconv.Atoi(row[2+i])
			check(err)
		}
		boxes[row[0]] = append(boxes[row[0]], image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]))
	}
	return boxes
}

func drawFrame(boxes []image.Rectangle) *image.Paletted {
	frame := image.NewPaletted(image.Rect(0, 0, width, height), palette)
	for y := horizon; y < height; y++ {
		for x := range width {
			frame.SetColorIndex(x, y, ground(max(x-width/2, width/2-x), y-horizon))
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return a.Max.Y - b.Max.Y }) // the nearest last
	for i, box := range boxes {
		bright := firstBright + uint8(i%(len(palette)-int(firstBright)))
		parts := car(bright)
		if isPerson(box) {
			parts = person(bright)
		}
		for _, p := range parts {
			p.draw(frame, box)
		}
	}
	return frame
}

func isPerson(box image.Rectangle) bool { return box.Dy() > box.Dx() }

// ground returns the colour at some distance from the middle of the street, and below the horizon.
func ground(aside, below int) uint8 {
	kerb := 24 + below*4/5
	switch {
	case aside > kerb+40+below/3:
		return grass
	case aside > kerb:
		return pavement
	case below > 150 && below < 182 && aside%32 < 16:
		return paint
	}
	return road
}

// part is a rectangle in hundredths of a box.
type part struct {
	left, top, right, bottom int
	colour                   uint8
}

func car(body uint8) []part {
	return []part{
		{15, 0, 85, 45, body}, {21, 8, 79, 40, glass}, {0, 42, 100, 85, body},
		{6, 52, 22, 64, paint}, {78, 52, 94, 64, paint}, {6, 85, 24, 100, dark}, {76, 85, 94, 100, dark},
	}
}

func person(coat uint8) []part {
	return []part{
		{30, 0, 70, 17, skin}, {30, 0, 70, 5, dark}, {0, 19, 100, 52, coat}, {18, 19, 82, 60, coat},
		{18, 60, 46, 100, dark}, {54, 60, 82, 100, dark},
	}
}

func (p part) draw(frame *image.Paletted, box image.Rectangle) {
	for y := box.Dy() * p.top / 100; y < box.Dy()*p.bottom/100; y++ {
		for x := box.Dx() * p.left / 100; x < box.Dx()*p.right/100; x++ {
			frame.SetColorIndex(box.Min.X+x, box.Min.Y+y, p.colour)
		}
	}
}
