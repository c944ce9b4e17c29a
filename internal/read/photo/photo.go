// Package photo reads a JPEG or PNG picture, the way up that viewers show it.
package photo

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"github.com/rectsum/rectsum/internal/source"
)

// Limits on a photo.
const (
	maxPixels = 1 << 26
	maxBytes  = 256 << 20
)

// Read reads the picture at a path.
func Read(path string) (image.Image, error) {
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	magic, err := in.Peek(4)
	decodeConfig, decode := png.DecodeConfig, png.Decode
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(magic, []byte("\xFF\xD8")):
		decodeConfig, decode = jpeg.DecodeConfig, jpeg.Decode
	case string(magic) != "\x89PNG":
		return nil, in.Errorf("this is not a JPEG or PNG picture")
	}
	data, err := in.Peek(maxBytes + 1)
	if err != nil {
		return nil, err
	}
	config, err := decodeConfig(bytes.NewReader(data))
	switch {
	case len(data) > maxBytes:
		return nil, in.Errorf("the picture's file is larger than the limit of 256 MiB")
	case err == nil && (config.Width*config.Height > maxPixels || config.Width*config.Height == 0):
		return nil, in.Errorf("the picture is %d by %d; the limit is 1 to 2^26 pixels", config.Width, config.Height)
	}
	var picture image.Image
	if err == nil {
		picture, err = decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, in.Errorf("the picture cannot be decoded: %w", err)
	}
	return turn(picture, orientation(data)), nil
}

// orientation returns the Exif tag of that name, by which a camera says how it was held, or else 1.
func orientation(jpeg []byte) int {
	const app1, startOfScan, orientationTag = 0xE1, 0xDA, 0x0112
	var tiff []byte
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan && tiff == nil; {
		segment := rest[:min(len(rest), 2+int(binary.BigEndian.Uint16(rest[2:])))]
		if rest[1] == app1 && len(segment) >= 18 && string(segment[4:10]) == "Exif\x00\x00" {
			tiff = segment[10:]
		}
		rest = rest[len(segment):]
	}
	if tiff == nil {
		return 1
	}
	var order binary.ByteOrder = binary.LittleEndian
	if tiff[0] == 'M' {
		order = binary.BigEndian
	}
	directory := tiff[min(len(tiff), int(order.Uint32(tiff[4:]))):]
	for i := 0; 2+12*(i+1) <= len(directory) && i < int(order.Uint16(directory)); i++ {
		if entry := directory[2+12*i:]; order.Uint16(entry) == orientationTag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 1
}

// turn applies an Exif orientation.
func turn(picture image.Image, orientation int) image.Image {
	if orientation < 2 || orientation > 8 {
		return picture
	}
	size := picture.Bounds().Size()
	stored := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(stored, stored.Rect, picture, picture.Bounds().Min, draw.Src)
	transposes := orientation >= 5
	if transposes {
		size.X, size.Y = size.Y, size.X
	}
	flipsAcross, flipsDown := orientation%4 == 2 || orientation%4 == 3, orientation%4 == 3 || orientation%4 == 0
	shown := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if flipsAcross {
				from.X = size.X - 1 - x
			}
			if flipsDown {
				from.Y = size.Y - 1 - y
			}
			if transposes {
				from.X, from.Y = from.Y, from.X
			}
			shown.SetRGBA(x, y, stored.RGBAAt(from.X, from.Y))
		}
	}
	return shown
}
