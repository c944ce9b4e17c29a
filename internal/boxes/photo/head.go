// A size needs only a few bytes of a header. The decoders would refuse to give it for pixels
// that they cannot decode, such as floats, and would read far more.

package photo

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"sync"

	"golang.org/x/image/webp"
)

// mostSegments is how far into a file its size and its Exif are looked for.
const mostSegments = 1 << 16

// head reads a few bytes at a time from a page of a file.
type head struct {
	file   *io.SectionReader
	page   [4096]byte
	offset int64 // of the page
	filled int
	tail   [66 << 10]byte // has room for the longest Exif

	err           error // other than the file's end
	isPastEnd     bool  // the latest bytes were
	isProgressive bool
}

var heads = sync.Pool{New: func() any { return new(head) }}

func (h *head) reset(file *io.SectionReader) {
	h.file, h.offset, h.filled, h.err, h.isProgressive = file, 0, 0, nil, false
}

// bytesAt returns a few, which are zeros past the file's end. They are valid until the next call.
func (h *head) bytesAt(offset int64, n int) []byte {
	if offset < h.offset || offset+int64(n) > h.offset+int64(h.filled) {
		var err error
		h.offset = offset
		if h.filled, err = h.file.ReadAt(h.page[:], offset); err != io.EOF {
			h.err = cmp.Or(h.err, err)
		}
		clear(h.page[h.filled:max(h.filled, n)])
	}
	start := int(offset - h.offset)
	h.isPastEnd = start+n > h.filled
	return h.page[start : start+n]
}

// checked returns a size that the latest bytes gave.
func (h *head) checked(size image.Point, exif int64) (image.Point, int64, error) {
	if h.isPastEnd {
		return size, exif, cmp.Or(h.err, io.ErrUnexpectedEOF)
	}
	return size, exif, nil
}

func (h *head) readJPEG() (size image.Point, exif int64, err error) {
	const fill, app1, startOfScan = 0xFF, 0xE1, 0xDA
	const firstFrame, lastFrame, progressiveFrame = 0xC0, 0xCF, 0xC2
	offset, exif := int64(2), int64(-1)
	for range mostSegments {
		segment := h.bytesAt(offset, 10)
		marker := segment[1]
		isTable := marker == 0xC4 || marker == 0xC8 || marker == 0xCC
		switch {
		case h.isPastEnd && size == image.Point{}:
			return h.checked(size, exif)
		case h.isPastEnd || (segment[0] == fill && marker == startOfScan):
			return size, exif, nil
		case segment[0] != fill || marker == fill || marker == 0: // a stray byte, which Pillow passes over too
			offset++
			continue
		case firstFrame <= marker && marker <= lastFrame && !isTable:
			size = image.Pt(int(binary.BigEndian.Uint16(segment[7:])), int(binary.BigEndian.Uint16(segment[5:])))
			h.isProgressive = marker == progressiveFrame
		case marker == app1 && exif < 0 && string(segment[4:]) == exifMark:
			exif = offset + 4
		}
		offset += 2 + int64(binary.BigEndian.Uint16(segment[2:]))
	}
	return size, exif, nil
}

func (h *head) readPNG() (size image.Point, exif int64, err error) {
	sides := h.bytesAt(16, 8)
	size, exif, err = h.checked(image.Pt(int(binary.BigEndian.Uint32(sides)), int(binary.BigEndian.Uint32(sides[4:]))), -1)
	for i, offset := 0, int64(8); i < mostSegments && !h.isPastEnd; i++ {
		chunk := h.bytesAt(offset, 8)
		switch string(chunk[4:]) {
		case "eXIf":
			return size, offset + 8, err
		case "IDAT":
			return size, h.exifAfterPixels(), err
		}
		offset += 12 + int64(binary.BigEndian.Uint32(chunk))
	}
	return size, exif, err
}

// exifAfterPixels searches the end of a PNG, since walking its chunks would take a read for each.
func (h *head) exifAfterPixels() int64 {
	const lengthBytes, kind = 4, "eXIf"
	start := max(0, h.file.Size()-int64(len(h.tail)))
	n, _ := h.file.ReadAt(h.tail[:], start) // what is not read has no Exif
	for at := lengthBytes; at < n; at += len(kind) {
		further := bytes.Index(h.tail[at:n], []byte(kind))
		if further < 0 {
			break
		}
		at += further
		end := at + len(kind) + int(binary.BigEndian.Uint32(h.tail[at-lengthBytes:]))
		// Pixels may spell its name by chance, but not its checksum too.
		if end+crc32.Size <= n && crc32.ChecksumIEEE(h.tail[at:end]) == binary.BigEndian.Uint32(h.tail[end:]) {
			return start + int64(at+len(kind))
		}
	}
	return -1
}

// readWebP goes past the pixels, but only if the header says that Exif follows them.
func (h *head) readWebP() (size image.Point, exif int64, err error) {
	const hasExif = 1 << 3
	config, err := webp.DecodeConfig(io.NewSectionReader(h.file, 0, h.file.Size()))
	size = image.Pt(config.Width, config.Height)
	first := h.bytesAt(12, 9)
	mayHaveExif := string(first[:4]) == "VP8X" && first[8]&hasExif != 0
	for i, offset := 0, int64(12); mayHaveExif && i < mostSegments && !h.isPastEnd; i++ {
		chunk := h.bytesAt(offset, 8)
		if string(chunk[:4]) == "EXIF" {
			return size, offset + 8, err
		}
		offset += 8 + (int64(binary.LittleEndian.Uint32(chunk[4:]))+1)&^1
	}
	return size, -1, err
}

func (h *head) readBMP() (size image.Point, exif int64, err error) {
	const oldestHeaderBytes = 12
	header := h.bytesAt(14, 12)
	if binary.LittleEndian.Uint32(header) == oldestHeaderBytes {
		return h.checked(image.Pt(int(binary.LittleEndian.Uint16(header[4:])), int(binary.LittleEndian.Uint16(header[6:]))), -1)
	}
	width, height := int32(binary.LittleEndian.Uint32(header[4:])), int32(binary.LittleEndian.Uint32(header[8:]))
	return h.checked(image.Pt(int(width), int(max(height, -height))), -1) // a negative height has its top row first
}

// readTIFF finds Exif at the start, as that is laid out like a TIFF file.
func (h *head) readTIFF() (size image.Point, exif int64, err error) {
	const widthTag, heightTag = 256, 257
	for tag, value := range h.tagsAt(0) {
		switch tag {
		case widthTag:
			size.X = value
		case heightTag:
			size.Y = value
		}
	}
	return h.checked(size, 0)
}
