package figure

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// The font is part of the program, so neither parsing nor sizing it can fail.
var goFont = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(goregular.TTF)
	return parsed
})

func hasGlyph(r rune) bool {
	index, err := goFont().GlyphIndex(nil, r)
	return index != 0 && err == nil
}

func canDraw(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !hasGlyph(r) })
}

// face is the font at one size.
type face struct {
	font font.Face
	size int
}

func newFace(size int) *face {
	options := &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull}
	sized, _ := opentype.NewFace(goFont(), options)
	return &face{sized, size}
}

func (f *face) lineHeight() int { return f.size * 5 / 4 }

// baseline returns how far that is below the middle of the capitals.
func (f *face) baseline() int { return f.font.Metrics().CapHeight.Ceil() / 2 }

// advance takes a character that the font lacks to be square, as those of East Asia are.
func (f *face) advance(r rune) int {
	if !hasGlyph(r) {
		return f.size
	}
	advance, _ := f.font.GlyphAdvance(r)
	return advance.Round()
}

func (f *face) width(text string) (width int) {
	for _, r := range text {
		width += f.advance(r)
	}
	return width
}

func (f *face) widest(ticks []tick) (width int) {
	for _, k := range ticks {
		width = max(width, f.width(k.label))
	}
	return width
}

// wrap breaks text into at most so many lines, after a space or a slash where it can.
// If that is too few, the last has the text's end, which is where paths differ.
func (f *face) wrap(text string, width, most int) (lines []string) {
	rest := []rune(text)
	for len(rest) > 0 {
		n := f.fitting(rest, width)
		isTooLong := n < len(rest)
		switch {
		case isTooLong && len(lines) == most-1:
			slices.Reverse(rest)
			rest = append(rest[:f.fitting(rest, width-f.advance('…'))], '…')
			slices.Reverse(rest)
			n = len(rest)
		case isTooLong:
			n = breakBefore(rest, n)
		}
		lines = append(lines, strings.TrimSpace(string(rest[:n])))
		rest = rest[n:]
	}
	return lines
}

// shorten fits text in one line by leaving out its middle, as names differ at either end.
func (f *face) shorten(text string, width int) string {
	if f.width(text) <= width {
		return text
	}
	half := (width - f.advance('…')) / 2
	start, end := []rune(text), []rune(text)
	slices.Reverse(end)
	end = end[:f.fitting(end, half)]
	slices.Reverse(end)
	return string(start[:f.fitting(start, half)]) + "…" + string(end)
}

// fitting returns how many characters fit in a width, and at least one.
func (f *face) fitting(text []rune, width int) (n int) {
	for ; n < len(text) && width >= f.advance(text[n]); n++ {
		width -= f.advance(text[n])
	}
	return max(n, 1)
}

func breakBefore(text []rune, limit int) int {
	for n := limit; n > limit/2; n-- {
		if strings.ContainsRune(" /_-", text[n-1]) {
			return n
		}
	}
	return limit
}
