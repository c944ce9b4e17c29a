package figure

import "image"

// drawing is a figure that has been laid out: white, with rules, then pictures, then texts.
type drawing struct {
	size     image.Point
	rules    []image.Rectangle
	pictures []picture
	texts    []*text
	slack    float64 // how much wider a viewer's font may be than ours
}

// newDrawing returns an empty one. Unless fontOnly is set, its viewer picks the font.
func newDrawing(fontOnly bool) *drawing {
	if fontOnly {
		return &drawing{slack: 1}
	}
	return &drawing{slack: 1.15}
}

// widthOf allows for a viewer's font.
func (d *drawing) widthOf(f *face, text string) int { return int(float64(f.width(text)) * d.slack) }

// roomIn returns how wide a text may be in our font, to fit a width in the viewer's.
func (d *drawing) roomIn(width int) int { return int(float64(width) / d.slack) }

// addLines writes downwards from a corner, as wide as the drawing allows, and returns where it ends.
func (d *drawing) addLines(f *face, text string, corner image.Point) (bottom int) {
	const mostLines = 3
	for i, line := range f.wrap(text, d.roomIn(d.size.X-corner.X-margin), mostLines) {
		d.write(f, line, corner.Add(image.Pt(0, f.lineHeight()/2)), 0).setWhole(text, i)
		corner.Y += f.lineHeight()
	}
	return corner.Y
}

type picture struct {
	at    image.Rectangle
	image image.Image // of that size; all paletted ones of a drawing have the same palette
}

type text struct {
	face   *face
	line   string
	at     image.Point // on the line through the middle of its capitals
	anchor float64     // the fraction of its width that lies before that point
	whole  string      // the text that it is the first line of, if that differs

	isUpright bool // it reads from the bottom up
	isFaint   bool
}

func (d *drawing) rule(r image.Rectangle) { d.rules = append(d.rules, r) }

func (d *drawing) frame(at image.Rectangle, content image.Image) {
	d.rule(at.Inset(-1))
	d.pictures = append(d.pictures, picture{at, content})
}

func (d *drawing) write(f *face, line string, at image.Point, anchor float64) *text {
	t := &text{face: f, line: line, at: at, anchor: anchor}
	d.texts = append(d.texts, t)
	return t
}

// setWhole tells a text which line of what it is.
func (t *text) setWhole(whole string, line int) {
	if line == 0 && whole != t.line {
		t.whole = whole
	}
}
