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

	"github.com/rectsum/rectsum/internal/source"
)

// Limits on a photo.
const (
	maxPixels = 1 << 26
	maxBytes  = 256 << 20
)

// format is a kind of photo. A file's content tells which it is, whatever its extension.
type format struct {
	magic        string
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)
	findExif     func(file io.ReaderAt) (offset int64, found bool) // nil if it has no room for any

	// densest is the most pixels that a byte can hold, or 0 if there is no such bound. It shows
	// that a file is cut short before the memory for its pixels is taken.
	densest int64
}

var formats = []format{
	{"\xFF\xD8", jpeg.DecodeConfig, jpeg.Decode, exifOfJPEG, 1024},
	{"\x89PNG", png.DecodeConfig, png.Decode, exifOfPNG, 8 * 1032},
	{"RIFF", webp.DecodeConfig, webp.Decode, exifOfWebP, 0},
	{"BM", bmp.DecodeConfig, bmp.Decode, nil, 8},
	{"II*\x00", tiff.DecodeConfig, tiff.Decode, exifOfTIFF, 0},
	{"MM\x00*", tiff.DecodeConfig, tiff.Decode, exifOfTIFF, 0},
}

// header is what the head of a photo tells.
type header struct {
	format        *format
	stored        image.Config
	orientation   orientation
	isProgressive bool
}

var errCutShort = errors.New("the picture is cut short")

func readHeader(file *io.SectionReader) (h header, err error) {
	if file.Size() > maxBytes {
		return h, errors.New("the picture's file is larger than the limit of 256 MiB")
	}
	start := make([]byte, 4)
	if _, err := file.ReadAt(start, 0); err != nil && err != io.EOF {
		return h, explain(err)
	}
	i := slices.IndexFunc(formats, func(f format) bool { return strings.HasPrefix(string(start), f.magic) })
	if i < 0 {
		return h, errors.New("this is not a JPEG, PNG, WebP, BMP or TIFF picture")
	}
	h.format = &formats[i]
	h.stored, err = h.format.decodeConfig(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return h, explain(err)
	}
	width, height := h.stored.Width, h.stored.Height
	if min(width, height) < 1 || width > maxPixels/height {
		return h, fmt.Errorf("the picture is %d by %d; the limit is 1 to 2^26 pixels", width, height)
	}
	h.orientation = readOrientation(file, h.format)
	h.isProgressive = h.format == &formats[0] && isProgressive(file)
	return h, nil
}

func isProgressive(jpeg io.ReaderAt) bool {
	const baselineFrame, progressiveFrame = 0xC0, 0xC2
	for marker := range segmentsOfJPEG(jpeg) {
		if baselineFrame <= marker && marker <= progressiveFrame {
			return marker == progressiveFrame
		}
	}
	return false
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errCutShort
	}
	return fmt.Errorf("the picture cannot be decoded: %w", err)
}

// size returns that of the photo as it is shown.
func (h *header) size() image.Point {
	return h.orientation.turnSize(image.Pt(h.stored.Width, h.stored.Height))
}

// memory returns about how many bytes the decoded pixels take.
func (h *header) memory() int64 {
	bytesPerPixel := 4
	switch h.stored.ColorModel {
	case color.YCbCrModel, color.GrayModel:
		bytesPerPixel = 2
	case color.RGBA64Model, color.NRGBA64Model:
		bytesPerPixel = 8
	}
	if h.isProgressive {
		bytesPerPixel *= 1 + 4 // each sample is kept as a coefficient until the last scan
	}
	return int64(bytesPerPixel * h.stored.Width * h.stored.Height)
}

func (h *header) decode(file io.Reader, size int64) (*Picture, error) {
	if densest := h.format.densest; densest > 0 && size*densest < int64(h.stored.Width*h.stored.Height) {
		return nil, errCutShort
	}
	stored, err := h.format.decode(bufio.NewReaderSize(file, 64<<10))
	if err != nil {
		return nil, explain(err)
	}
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
	file := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	h, err := readHeader(file)
	if err != nil {
		return nil, in.Errorf("%w", err)
	}
	picture, err := h.decode(file, file.Size())
	if err != nil {
		return nil, in.Errorf("%w", err)
	}
	return picture.orientation.turn(picture.stored), nil
}
