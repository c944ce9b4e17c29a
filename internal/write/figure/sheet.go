package figure

import (
	"image"
	"io"
)

// MaxTiles is the most tiles on a sheet.
const MaxTiles = 48

// mostTilesAcross keeps a full sheet within the width of a screen.
const mostTilesAcross = 8

// Sheet is some boxes, each on a tile of its photo.
type Sheet struct {
	// Titles has the title, and then others for a font that lacks its characters.
	Titles []string
	Tiles  []Tile
	Note   func(error)
}

// Tile is one box, and what stands under it.
type Tile struct {
	Picture image.Image // a square of TileSide, or nil
	Lack    string      // stands in place of a nil Picture

	Label, Image, Line Name
	Remark             string // on its photo, if there is anything to say
}

// TileSide returns the pixels on a side of each, for a sheet of so many tiles.
func TileSide(tiles int) int {
	switch {
	case tiles <= 3:
		return 320
	case tiles <= 12:
		return 256
	}
	return 200
}

// WritePNG draws the sheet with the Go font.
func (s *Sheet) WritePNG(out io.Writer) error { return s.layOut(true).writePNG(out) }

// WriteSVG draws the sheet with real text.
func (s *Sheet) WriteSVG(out io.Writer) error { return s.layOut(false).writeSVG(out) }

// layOut sets the tiles in rows under the title. If fontOnly is set, it uses no text that the font lacks.
func (s *Sheet) layOut(fontOnly bool) *drawing {
	title, label, detail := newFace(24), newFace(20), newFace(15)
	side := TileSide(len(s.Tiles))
	d, texts := newDrawing(fontOnly), textChoice{fontOnly: fontOnly}
	captions, height := make([][]caption, len(s.Tiles)), 0
	for i, tile := range s.Tiles {
		captions[i] = tile.captions(&texts, label, detail, d.roomIn(side))
		own := 0
		for _, line := range captions[i] {
			own += line.face.lineHeight()
		}
		height = max(height, own)
	}
	pitch := image.Pt(side+2*gap, side+gap/2+height+2*gap)
	cols := min(columnsFor(len(s.Tiles), pitch), mostTilesAcross)
	rows := (len(s.Tiles) + cols - 1) / cols

	d.size.X = 2*margin + cols*pitch.X - 2*gap
	top := d.addLines(title, texts.choose(s.Titles...), image.Pt(margin, margin)) + 2*gap
	d.size.Y = top + rows*pitch.Y - 2*gap + margin
	for i, tile := range s.Tiles {
		corner := image.Pt(margin+i%cols*pitch.X, top+i/cols*pitch.Y)
		square := image.Rect(0, 0, side, side).Add(corner)
		if tile.Picture != nil {
			d.frame(square, tile.Picture)
		} else {
			d.addLack(square, label, tile.Lack)
		}
		corner.Y += side + gap/2
		for _, line := range captions[i] {
			written := d.write(line.face, line.text, corner.Add(image.Pt(0, line.face.lineHeight()/2)), 0)
			written.setWhole(line.whole, line.number)
			written.isFaint = line.face == detail
			corner.Y += line.face.lineHeight()
		}
	}
	texts.note(s.Note)
	return d
}

// caption is a line under a tile, and the whole text that it may be cut from.
type caption struct {
	face        *face
	text, whole string
	number      int // among the lines of that text
}

func (t *Tile) captions(texts *textChoice, label, detail *face, room int) (lines []caption) {
	add := func(f *face, name Name, mostLines int) {
		whole := texts.choose(name.Text, name.Fallback)
		wrapped := []string{f.shorten(whole, room)}
		if mostLines > 1 && wrapped[0] != whole {
			wrapped = f.wrap(whole, room, mostLines)
		}
		for number, text := range wrapped {
			lines = append(lines, caption{f, text, whole, number})
		}
	}
	add(label, t.Label, 3)
	add(detail, t.Image, 1)
	add(detail, t.Line, 1)
	if t.Remark != "" {
		add(detail, Name{Text: t.Remark}, 2)
	}
	return lines
}

// addLack draws an empty frame with some words in it.
func (d *drawing) addLack(square image.Rectangle, f *face, words string) {
	outer := square.Inset(-1)
	d.rule(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, square.Min.Y))
	d.rule(image.Rect(outer.Min.X, square.Max.Y, outer.Max.X, outer.Max.Y))
	d.rule(image.Rect(outer.Min.X, outer.Min.Y, square.Min.X, outer.Max.Y))
	d.rule(image.Rect(square.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y))
	lines := f.wrap(words, d.roomIn(square.Dx()-2*gap), 3)
	middle := square.Min.Add(square.Max).Div(2)
	for i, line := range lines {
		below := (2*i + 1 - len(lines)) * f.lineHeight() / 2
		d.write(f, line, middle.Add(image.Pt(0, below)), 0.5).isFaint = true
	}
}
