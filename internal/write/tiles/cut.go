package tiles

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// leastSide is the fewest pixels of a photo that a tile shows, so that a tiny box has some surroundings.
const leastSide = 64

var (
	offPhoto = color.RGBA{0xe4, 0xe4, 0xe4, 0xff}
	yellow   = color.RGBA{0xff, 0xe1, 0x00, 0xff}
	cyan     = color.RGBA{0x00, 0xd8, 0xff, 0xff}
	dark     = color.RGBA{0x11, 0x11, 0x11, 0xff}
)

// An outline is rings of one pixel, from the box outwards.
var (
	ownOutline        = []color.RGBA{yellow, yellow, dark}
	predictedOutline  = []color.RGBA{cyan, cyan, dark}
	otherTruthOutline = []color.RGBA{yellow}
)

// view is a square of a photo's pixels, and the side of the tile that shows it.
type view struct {
	square image.Rectangle
	side   int
}

// viewOfBox is centred on the box and twice its longer side, unless the whole photo takes less.
func viewOfBox(box [4]float64, photo image.Point, side int) view {
	const remotest, leastMargin = 1 << 40, 1.12
	x, y := (box[0]+box[2])/2, (box[1]+box[3])/2
	longer := max(box[2]-box[0], box[3]-box[1])
	wholePhoto := 2 * max(x, y, float64(photo.X)-x, float64(photo.Y)-y)
	length := max(min(2*longer, wholePhoto), leastMargin*longer, leastSide)
	round := func(v float64) int { return int(math.Round(max(-remotest, min(v, remotest)))) }
	corner := image.Pt(round(x-length/2), round(y-length/2))
	return view{image.Rect(0, 0, round(length), round(length)).Add(corner), side}
}

func viewOfPhoto(photo image.Point, side int) view {
	length := max(photo.X, photo.Y)
	corner := image.Pt(photo.X-length, photo.Y-length).Div(2)
	return view{image.Rect(0, 0, length, length).Add(corner), side}
}

// onTile returns the tile's pixels that some edges on the photo touch.
func (v view) onTile(edges [4]float64) image.Rectangle {
	along := func(edge float64, start int) float64 {
		return (edge - float64(start)) * float64(v.side) / float64(v.square.Dx())
	}
	near := func(edge float64, start int) int { return int(math.Floor(along(edge, start))) }
	far := func(edge float64, start int) int { return int(math.Ceil(along(edge, start))) }
	corner := v.square.Min
	return image.Rect(near(edges[0], corner.X), near(edges[1], corner.Y), far(edges[2], corner.X), far(edges[3], corner.Y))
}

// cut returns the tile, or nil if none of the photo is in it.
func (v view) cut(picture *photo.Picture) *image.RGBA {
	seen := v.square.Intersect(image.Rectangle{Max: picture.Size()})
	if seen.Empty() {
		return nil
	}
	tile := image.NewRGBA(image.Rect(0, 0, v.side, v.side))
	draw.Draw(tile, tile.Rect, image.NewUniform(offPhoto), image.Point{}, draw.Src)
	at := v.onTile([4]float64{float64(seen.Min.X), float64(seen.Min.Y), float64(seen.Max.X), float64(seen.Max.Y)})
	draw.Draw(tile, at, picture.Part(seen, at.Size()), image.Point{}, draw.Over)
	return tile
}

// outline draws around a box and not on it, so that all of the box shows.
func outline(tile *image.RGBA, box image.Rectangle, rings []color.RGBA) {
	for i, c := range rings {
		ring := box.Inset(-1 - i).Intersect(tile.Rect.Inset(-1))
		for x := ring.Min.X; x < ring.Max.X; x++ {
			tile.SetRGBA(x, ring.Min.Y, c)
			tile.SetRGBA(x, ring.Max.Y-1, c)
		}
		for y := ring.Min.Y; y < ring.Max.Y; y++ {
			tile.SetRGBA(ring.Min.X, y, c)
			tile.SetRGBA(ring.Max.X-1, y, c)
		}
	}
}
