package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/rectsum/rectsum/internal/place"
)

// Sizes in pixels.
const (
	textHeight = 22
	margin     = 18
	gap        = 8
	tickLength = 7
	barWidth   = 28
	barHeight  = 256 // at least
)

var ink = image.NewUniform(color.Gray{0x22})

// canvas draws lines and text.
type canvas struct {
	*image.RGBA
	face font.Face
}

// drawFigure puts the map between its axes and its colour bar.
func drawFigure(t *tiles, o Options) (image.Image, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	var c canvas
	if c.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: textHeight, DPI: 72, Hinting: font.HintingFull}); err != nil {
		return nil, err
	}

	size := t.Bounds().Size()
	xTitle, yTitle, barTitle, finest := "column", "row", "value", 1/float64(o.One)
	xTicks, yTicks := cellTicks(o.Bounds.Left, o.Bounds.Cols(), size.X/120), cellTicks(o.Bounds.Top, o.Bounds.Rows(), size.Y/80)
	if e := o.Extent; e != nil {
		xTitle, yTitle = "x", "y"
		xTicks, yTicks = extentTicks(e.Left, e.Right, size.X/120), extentTicks(e.Top, e.Bottom, size.Y/80)
	}
	if len(t.values) < o.Bounds.Cells() {
		barTitle, finest = "mean", 0
	}
	if o.Log {
		barTitle += " (log)"
	}
	barTicks := t.ticks(max(size.Y, barHeight)/70, finest)

	corner := image.Pt(margin+max(c.widest(yTicks), c.width(yTitle))+gap+tickLength, margin+textHeight+2*gap)
	plot := t.Bounds().Add(corner)
	left := plot.Max.X + max(3*gap, c.widest(xTicks)/2+gap)
	bar := image.Rect(left, corner.Y, left+barWidth, corner.Y+max(size.Y, barHeight))
	c.RGBA = image.NewRGBA(image.Rect(0, 0,
		left+max(barWidth+tickLength+gap+c.widest(barTicks), c.width(barTitle))+margin,
		max(plot.Max.Y+tickLength+2*(gap+textHeight), bar.Max.Y+textHeight/2)+margin))

	c.fill(c.Bounds(), image.White)
	c.fill(plot.Inset(-1), ink)
	c.fill(plot, t)
	c.drawBar(bar, t.scale)
	c.text(barTitle, bar.Min.X, margin+textHeight/2, 0)
	c.text(yTitle, plot.Min.X-tickLength-gap, margin+textHeight/2, 1)
	c.text(xTitle, (plot.Min.X+plot.Max.X)/2, plot.Max.Y+tickLength+2*gap+3*textHeight/2, 0.5)
	for _, k := range spaced(xTicks, size.X, c.widest(xTicks)+2*gap) {
		x := along(plot.Min.X, plot.Max.X, k.at)
		c.fill(image.Rect(x, plot.Max.Y, x+1, plot.Max.Y+tickLength), ink)
		c.text(k.label, x, plot.Max.Y+tickLength+gap+textHeight/2, 0.5)
	}
	for _, k := range spaced(yTicks, size.Y, textHeight) {
		y := along(plot.Min.Y, plot.Max.Y, k.at)
		c.fill(image.Rect(plot.Min.X-tickLength, y, plot.Min.X, y+1), ink)
		c.text(k.label, plot.Min.X-tickLength-gap, y, 1)
	}
	for _, k := range spaced(barTicks, bar.Dy(), textHeight) {
		y := along(bar.Min.Y, bar.Max.Y, 1-k.at)
		c.fill(image.Rect(bar.Max.X, y, bar.Max.X+tickLength, y+1), ink)
		c.text(k.label, bar.Max.X+tickLength+gap, y, 0)
	}
	return c.RGBA, nil
}

// cellTicks puts indices at the middle of their cells.
func cellTicks(first, cells, n int) (ticks []tick) {
	if cells <= 2*n {
		n = cells // there is room for them all
	}
	for _, v := range roundValues(float64(first), float64(first+cells-1), max(n, 2), 1) {
		ticks = append(ticks, tick{(v - float64(first) + 0.5) / float64(cells), label(v)})
	}
	return ticks
}

func extentTicks(near, far int64, n int) (ticks []tick) {
	from, to := float64(near)/place.Unit, float64(far)/place.Unit
	for _, v := range roundValues(min(from, to), max(from, to), max(n, 2), 0) {
		ticks = append(ticks, tick{(v - from) / (to - from), label(v)})
	}
	return ticks
}

// spaced leaves out ticks whose labels would run into the one before.
func spaced(ticks []tick, length, room int) (kept []tick) {
	for _, k := range ticks {
		if len(kept) == 0 || math.Abs(k.at-kept[len(kept)-1].at)*float64(length) >= float64(room) {
			kept = append(kept, k)
		}
	}
	return kept
}

// along returns the pixel at a fraction of the way from start to end. The ends
// fall on the frame.
func along(start, end int, fraction float64) int {
	return start - 1 + int(math.Round(fraction*float64(end-start+1)))
}

func (c canvas) drawBar(bar image.Rectangle, s scale) {
	c.fill(bar.Inset(-1), ink)
	least, greatest := s.warp(s.least), s.warp(s.greatest)
	for y := bar.Min.Y; y < bar.Max.Y; y++ {
		colour := s.warpedColour(greatest - (greatest-least)*float64(y-bar.Min.Y)/float64(bar.Dy()-1))
		if fromZero := y - along(bar.Min.Y, bar.Max.Y, 1-s.fraction(0)); least < 0 && greatest > 0 && -3 <= fromZero && fromZero <= 3 {
			colour = zero // one value, but it needs to be seen
		}
		c.fill(image.Rect(bar.Min.X, y, bar.Max.X, y+1), image.NewUniform(colour))
	}
}

func (c canvas) fill(r image.Rectangle, with image.Image) {
	draw.Draw(c.RGBA, r, with, image.Point{}, draw.Src)
}

func (c canvas) width(text string) int { return font.MeasureString(c.face, text).Ceil() }

func (c canvas) widest(ticks []tick) (width int) {
	for _, k := range ticks {
		width = max(width, c.width(k.label))
	}
	return width
}

// text draws with its middle at height y, and the fraction anchor of its width left of x.
func (c canvas) text(text string, x, y int, anchor float64) {
	start := fixed.P(x-int(anchor*float64(c.width(text))), y+c.face.Metrics().CapHeight.Ceil()/2)
	(&font.Drawer{Dst: c.RGBA, Src: ink, Face: c.face, Dot: start}).DrawString(text)
}
