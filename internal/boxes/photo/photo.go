// Package photo finds the photos that boxes were drawn on, and reads them the way up that
// viewers show them. It knows no format of labels.
package photo

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"github.com/rectsum/rectsum/internal/base/source"
)

// Limits on a photo that is shown. Its size can be read whatever it is.
const (
	maxPixels = 1 << 26
	maxBytes  = 256 << 20
)

// format is a kind of photo. A file's content tells which it is, whatever its extension.
type format struct {
	magic string
	// readHead finds the size as it is stored, and where Exif starts, or -1.
	readHead     func(*head) (size image.Point, exif int64, err error)
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)

	// densest is the most pixels that a byte can hold, or 0 if there is no such bound. It shows
	// that a file is cut short before the memory for its pixels is taken.
	densest int64
}

var formats = []format{
	{"\xFF\xD8", (*head).readJPEG, jpeg.DecodeConfig, jpeg.Decode, 1024},
	{"\x89PNG", (*head).readPNG, png.DecodeConfig, png.Decode, 8 * 1032},
	{"RIFF", (*head).readWebP, webp.DecodeConfig, webp.Decode, 0},
	{"BM", (*head).readBMP, bmp.DecodeConfig, bmp.Decode, 8},
	{"II*\x00", (*head).readTIFF, tiff.DecodeConfig, tiff.Decode, 0},
	{"MM\x00*", (*head).readTIFF, tiff.DecodeConfig, tiff.Decode, 0},
}

// header is what the head of a photo tells.
type header struct {
	format        *format
	stored        image.Point
	orientation   orientation
	isProgressive bool
}

var errCutShort = errors.New("the picture is cut short")

func readHeader(file *io.SectionReader) (h header, err error) {
	start := heads.Get().(*head)
	defer heads.Put(start)
	start.reset(file)
	magic := string(start.bytesAt(0, 8))
	i := slices.IndexFunc(formats, func(f format) bool { return strings.HasPrefix(magic, f.magic) })
	switch {
	case start.err != nil:
		return h, explain(start.err)
	case i < 0 && magic[4:] == "ftyp":
		return h, errors.New("this is HEIC or AVIF, which is not read; convert it to JPEG or PNG")
	case i < 0:
		return h, errors.New("this is not a JPEG, PNG, WebP, BMP or TIFF picture")
	}
	h.format = &formats[i]
	size, exif, err := h.format.readHead(start)
	if err != nil {
		return h, explain(err)
	}
	if min(size.X, size.Y) < 1 {
		return h, fmt.Errorf("the picture's header says that it is %d by %d", size.X, size.Y)
	}
	h.stored, h.orientation, h.isProgressive = size, start.orientationAt(exif), start.isProgressive
	return h, nil
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errCutShort
	}
	return fmt.Errorf("the picture cannot be decoded: %w", err)
}

// size returns that of the photo as it is shown.
func (h *header) size() image.Point { return h.orientation.turnSize(h.stored) }

// memory returns about how many bytes the decoded pixels take.
func (h *header) memory(file *io.SectionReader) int64 {
	config, _ := h.format.decodeConfig(io.NewSectionReader(file, 0, file.Size())) // decoding will give the error
	bytesPerPixel := 4
	switch config.ColorModel {
	case color.YCbCrModel, color.GrayModel:
		bytesPerPixel = 2
	case color.RGBA64Model, color.NRGBA64Model:
		bytesPerPixel = 8
	}
	if h.isProgressive {
		bytesPerPixel *= 1 + 4 // each sample is kept as a coefficient until the last scan
	}
	return int64(bytesPerPixel * config.Width * config.Height)
}

func decode(file *io.SectionReader) (*Picture, error) {
	h, err := readHeader(file)
	switch width, height := h.stored.X, h.stored.Y; {
	case err != nil:
		return nil, err
	case file.Size() > maxBytes:
		return nil, errors.New("the picture's file is larger than the limit of 256 MiB")
	case width > maxPixels/height:
		return nil, fmt.Errorf("the picture is %d by %d; the limit is 1 to 2^26 pixels", width, height)
	case h.format.densest > 0 && file.Size()*h.format.densest < int64(width*height):
		return nil, errCutShort
	}
	stored, err := h.format.decode(bufio.NewReaderSize(file, 64<<10))
	if err != nil {
		return nil, explain(err)
	}
	stretch(stored)
	return &Picture{stored, h.orientation}, nil
}

// Read reads the whole picture at a path.
func Read(path string) (image.Image, error) {
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data, err := in.Peek(maxBytes + 1)
	if err != nil {
		return nil, err
	}
	picture, err := decode(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err != nil {
		return nil, in.Errorf("%w", err)
	}
	return picture.orientation.turn(picture.stored), nil
}
