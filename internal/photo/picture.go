package photo

import (
	"image"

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
