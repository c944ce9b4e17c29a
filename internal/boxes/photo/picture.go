package photo

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/draw"
)

// Picture is a decoded photo. Its pixels stay as they are stored, since turning
// a small part of them takes far less than turning all.
type Picture struct {
	stored      image.Image
	orientation orientation
}

// Size returns that of the photo as it is shown.
func (p *Picture) Size() image.Point { return p.orientation.turnSize(p.stored.Bounds().Size()) }

// Part returns some of the photo as it is shown, scaled to a size. The part must lie within it.
func (p *Picture) Part(part image.Rectangle, size image.Point) image.Image {
	from := p.stored
	region := p.orientation.stored(part, p.Size()).Add(from.Bounds().Min)
	size = p.orientation.turnSize(size)

	// A filter reads every pixel, which for a large part takes as long as decoding them did.
	const samplesPerPixel = 3
	if samples := size.Mul(samplesPerPixel); region.Dx() > samples.X && region.Dy() > samples.Y {
		sampled := image.NewRGBA(image.Rectangle{Max: samples})
		draw.ApproxBiLinear.Scale(sampled, sampled.Rect, from, region, draw.Src, nil)
		from, region = sampled, sampled.Rect
	}
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(scaled, scaled.Rect, from, region, draw.Src, nil)
	return p.orientation.turn(scaled)
}

// stretch spreads the samples of a 16-bit picture over their range. Scanners and microscopes use
// only a few of those bits, so their photos would be black.
func stretch(picture image.Image) {
	var samples []byte
	channels, colours := 4, 3
	switch p := picture.(type) {
	case *image.Gray16:
		samples, channels, colours = p.Pix, 1, 1
	case *image.NRGBA64:
		samples = p.Pix
	case *image.RGBA64:
		if p.Opaque() { // otherwise its colours are multiplied by alpha
			samples = p.Pix
		}
	}
	eachColour := func(change func(v uint32) uint32) {
		for i := 0; i < len(samples); i += 2 {
			if i/2%channels < colours {
				binary.BigEndian.PutUint16(samples[i:], uint16(change(uint32(binary.BigEndian.Uint16(samples[i:])))))
			}
		}
	}
	least, most := uint32(math.MaxUint16), uint32(0)
	eachColour(func(v uint32) uint32 {
		least, most = min(least, v), max(most, v)
		return v
	})
	if least < most {
		eachColour(func(v uint32) uint32 { return (v - least) * math.MaxUint16 / (most - least) })
	}
}
