package figure

import "image"

// sheet is a figure that has been laid out: white, with rules, then pictures, then texts.
type sheet struct {
	size     image.Point
	rules    []image.Rectangle
	pictures []picture
	texts    []*text
}

type picture struct {
	at    image.Rectangle
	image image.Image // of that size; all paletted ones of a sheet have the same palette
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

func (s *sheet) rule(r image.Rectangle) { s.rules = append(s.rules, r) }

func (s *sheet) frame(at image.Rectangle, content image.Image) {
	s.rule(at.Inset(-1))
	s.pictures = append(s.pictures, picture{at, content})
}

func (s *sheet) write(f *face, line string, at image.Point, anchor float64) *text {
	t := &text{face: f, line: line, at: at, anchor: anchor}
	s.texts = append(s.texts, t)
	return t
}

// setWhole tells a text which line of what it is.
func (t *text) setWhole(whole string, line int) {
	if line == 0 && whole != t.line {
		t.whole = whole
	}
}
