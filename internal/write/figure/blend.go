package figure

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
)

// opacity is the heatmap's share of a pixel on a photo, in 256ths.
const opacity = 160

// resize returns a photo at a size, with white behind any transparent part.
func resize(photo image.Image, size image.Point) *image.RGBA {
	resized := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(resized, resized.Rect, image.White, image.Point{}, draw.Src)
	if photo.Bounds().Size() == size {
		draw.Draw(resized, resized.Rect, photo, photo.Bounds().Min, draw.Over)
	} else {
		draw.BiLinear.Scale(resized, resized.Rect, photo, photo.Bounds(), draw.Over, nil)
	}
	return resized
}

// blend lays a heatmap over any photo, of its size, and leaves the photo as it is where the value is 0.
func blend(heat *image.Paletted, photo *image.RGBA) image.Image {
	if photo == nil {
		return heat
	}
	blended := image.NewRGBA(photo.Rect)
	copy(blended.Pix, photo.Pix)
	for i, index := range heat.Pix {
		if index == zeroIndex {
			continue
		}
		c, pixel := heat.Palette[index].(color.RGBA), blended.Pix[4*i:]
		for channel, over := range [...]uint8{c.R, c.G, c.B} {
			pixel[channel] = uint8((int(over)*opacity + int(pixel[channel])*(256-opacity)) >> 8)
		}
	}
	return blended
}
