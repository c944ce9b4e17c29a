package photo

import (
	"encoding/binary"
	"image"
	"image/draw"
	"iter"
)

// orientation is the Exif tag by which a camera says how it was held, from 1 to 8.
type orientation int

const upright orientation = 1

const exifMark = "Exif\x00\x00"

// orientationAt reads the Exif at an offset, which is -1 if there is none. A photo with damaged Exif is shown as it is stored.
func (h *head) orientationAt(start int64) orientation {
	const orientationTag = 0x0112
	if start < 0 {
		return upright
	}
	if string(h.bytesAt(start, len(exifMark))) == exifMark { // as in a JPEG, from which other writers copy it
		start += int64(len(exifMark))
	}
	for tag, value := range h.tagsAt(start) {
		if tag == orientationTag && int(upright) <= value && value <= 8 {
			return orientation(value)
		}
	}
	return upright
}

// tagsAt yields those of the first directory of a TIFF file, or of Exif, that are a SHORT or a LONG.
func (h *head) tagsAt(start int64) iter.Seq2[uint16, int] {
	const entryBytes, longType = 12, 4
	return func(yield func(uint16, int) bool) {
		var order binary.ByteOrder = binary.LittleEndian
		if h.bytesAt(start, 1)[0] == 'M' {
			order = binary.BigEndian
		}
		directory := start + int64(order.Uint32(h.bytesAt(start+4, 4)))
		for i := range int64(order.Uint16(h.bytesAt(directory, 2))) {
			entry := h.bytesAt(directory+2+i*entryBytes, entryBytes)
			value := int(order.Uint16(entry[8:]))
			if order.Uint16(entry[2:]) == longType {
				value = int(order.Uint32(entry[8:]))
			}
			if h.isPastEnd || !yield(order.Uint16(entry), value) {
				return
			}
		}
	}
}

func (o orientation) transposes() bool  { return o >= 5 }
func (o orientation) flipsAcross() bool { return o%4 == 2 || o%4 == 3 }
func (o orientation) flipsDown() bool   { return o%4 == 3 || o%4 == 0 }

// turnSize takes a size as it is stored to that which is shown, or back.
func (o orientation) turnSize(size image.Point) image.Point {
	if o.transposes() {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// stored returns where a part of a picture is stored, given the size at which the whole is shown.
func (o orientation) stored(part image.Rectangle, shown image.Point) image.Rectangle {
	if o.flipsAcross() {
		part.Min.X, part.Max.X = shown.X-part.Max.X, shown.X-part.Min.X
	}
	if o.flipsDown() {
		part.Min.Y, part.Max.Y = shown.Y-part.Max.Y, shown.Y-part.Min.Y
	}
	return image.Rectangle{o.turnSize(part.Min), o.turnSize(part.Max)}
}

// turn returns a picture the way up that it is shown.
func (o orientation) turn(picture image.Image) image.Image {
	if o == upright {
		return picture
	}
	stored := image.NewRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(stored, stored.Rect, picture, picture.Bounds().Min, draw.Src)
	size := o.turnSize(stored.Rect.Max)
	shown := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := o.stored(image.Rect(x, y, x+1, y+1), size).Min
			shown.SetRGBA(x, y, stored.RGBAAt(from.X, from.Y))
		}
	}
	return shown
}
