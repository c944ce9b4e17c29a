package figure

import (
	"image"
	"image/draw"
	"image/png"
	"io"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// encodePNG compresses lightly: the default level takes several times as long as all the rest.
func encodePNG(out io.Writer, picture image.Image) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, picture)
}

// writePNG uses a palette, which has a third of the bytes to compress, unless there is a photo.
func (d *drawing) writePNG(out io.Writer) error {
	canvas := image.NewPaletted(image.Rectangle{Max: d.size}, new(scale).palette())
	for _, r := range d.rules {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			row := canvas.Pix[canvas.PixOffset(r.Min.X, y):][:r.Dx()]
			for x := range row {
				row[x] = inkIndex
			}
		}
	}
	for _, t := range d.texts {
		t.draw(canvas)
	}
	var photos []picture
	for _, p := range d.pictures {
		paletted, ok := p.image.(*image.Paletted)
		if !ok {
			photos = append(photos, p)
			continue
		}
		canvas.Palette = paletted.Palette
		for y := range p.at.Dy() {
			copy(canvas.Pix[canvas.PixOffset(p.at.Min.X, p.at.Min.Y+y):], paletted.Pix[y*paletted.Stride:][:p.at.Dx()])
		}
	}
	if photos == nil {
		return encodePNG(out, canvas)
	}
	full := image.NewRGBA(canvas.Rect)
	draw.Draw(full, full.Rect, canvas, image.Point{}, draw.Src)
	for _, p := range photos {
		draw.Draw(full, p.at, p.image, image.Point{}, draw.Src)
	}
	return encodePNG(out, full)
}

// draw turns the text's coverage of each pixel into one of the palette's greys.
func (t *text) draw(canvas *image.Paletted) {
	width, size := t.face.width(t.line), t.face.size
	mask := image.NewAlpha(image.Rect(-size, -size, width+size, size))
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: t.face.font, Dot: fixed.P(0, t.face.baseline())}
	pen.DrawString(t.line)
	darkest := inkIndex
	if t.isFaint {
		darkest = inkIndex * 3 / 4
	}
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			offset := image.Pt(x-int(t.anchor*float64(width)), y)
			if t.isUpright {
				offset = image.Pt(offset.Y, -offset.X)
			}
			if grey := (int(mask.AlphaAt(x, y).A)*darkest + 0x7f) / 0xff; grey != paperIndex {
				canvas.SetColorIndex(t.at.X+offset.X, t.at.Y+offset.Y, uint8(grey))
			}
		}
	}
}
