package photo

import (
	"encoding/binary"
	"image"
	"image/draw"
	"io"
	"iter"
)

// mostSegments is how far into a file its Exif is looked for.
const mostSegments = 256

// bytesAt returns n bytes, which are zeros past the file's end.
func bytesAt(file io.ReaderAt, offset int64, n int) []byte {
	data := make([]byte, n)
	_, _ = file.ReadAt(data, offset) // a photo with damaged Exif is shown as it is stored
	return data
}

const exifMark = "Exif\x00\x00"

// segmentsOfJPEG yields the marker of each segment before the pixels, and where its content starts.
func segmentsOfJPEG(file io.ReaderAt) iter.Seq2[byte, int64] {
	const fill, startOfScan = 0xFF, 0xDA
	return func(yield func(byte, int64) bool) {
		offset := int64(2)
		for range mostSegments {
			segment := bytesAt(file, offset, 4)
			switch {
			case segment[0] != 0xFF || segment[1] == startOfScan:
				return
			case segment[1] == fill:
				offset++
			case !yield(segment[1], offset+4):
				return
			default:
				offset += 2 + int64(binary.BigEndian.Uint16(segment[2:]))
			}
		}
	}
}

func exifOfJPEG(file io.ReaderAt) (offset int64, found bool) {
	const app1 = 0xE1
	for marker, offset := range segmentsOfJPEG(file) {
		if marker == app1 && string(bytesAt(file, offset, len(exifMark))) == exifMark {
			return offset + int64(len(exifMark)), true
		}
	}
	return 0, false
}

func exifOfPNG(file io.ReaderAt) (offset int64, found bool) {
	offset = 8
	for range mostSegments {
		chunk := bytesAt(file, offset, 8)
		switch string(chunk[4:]) {
		case "eXIf":
			return offset + 8, true
		case "IDAT":
			return 0, false
		}
		offset += 12 + int64(binary.BigEndian.Uint32(chunk))
	}
	return 0, false
}

// exifOfWebP goes past the pixels, but only if the header says that Exif follows them.
func exifOfWebP(file io.ReaderAt) (offset int64, found bool) {
	const hasExif = 1 << 3
	offset = 12
	if first := bytesAt(file, offset, 9); string(first[:4]) != "VP8X" || first[8]&hasExif == 0 {
		return 0, false
	}
	for range mostSegments {
		chunk := bytesAt(file, offset, 8)
		offset += 8
		if string(chunk[:4]) != "EXIF" {
			offset += (int64(binary.LittleEndian.Uint32(chunk[4:])) + 1) &^ 1
			continue
		}
		if string(bytesAt(file, offset, len(exifMark))) == exifMark { // as some writers copy it from a JPEG
			offset += int64(len(exifMark))
		}
		return offset, true
	}
	return 0, false
}

// exifOfTIFF has nothing to look for, as Exif is laid out like a TIFF file.
func exifOfTIFF(io.ReaderAt) (offset int64, found bool) { return 0, true }

// orientation is the Exif tag by which a camera says how it was held, from 1 to 8.
type orientation int

const upright orientation = 1

func readOrientation(file io.ReaderAt, f *format) orientation {
	const orientationTag, entryBytes = 0x0112, 12
	if f.findExif == nil {
		return upright
	}
	start, found := f.findExif(file)
	if !found {
		return upright
	}
	head := bytesAt(file, start, 8)
	var order binary.ByteOrder = binary.LittleEndian
	if head[0] == 'M' {
		order = binary.BigEndian
	}
	directory := start + int64(order.Uint32(head[4:]))
	count := int(order.Uint16(bytesAt(file, directory, 2)))
	for entries := bytesAt(file, directory+2, count*entryBytes); len(entries) > 0; entries = entries[entryBytes:] {
		value := orientation(order.Uint16(entries[8:]))
		if order.Uint16(entries) == orientationTag && upright <= value && value <= 8 {
			return value
		}
	}
	return upright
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
