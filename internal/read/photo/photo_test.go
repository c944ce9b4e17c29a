package photo

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// stored is 3 × 2 blocks of rising greys, with an Exif orientation.
func stored(orientation byte) []byte {
	picture := image.NewGray(image.Rect(0, 0, 24, 16))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(20 + 40*(i%24/8+3*(i/24/8)))
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, nil)
	exif := "\xFF\xE1\x00\x1EExif\x00\x00MM\x00\x2A\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00"
	return slices.Concat(file.Bytes()[:2], []byte(exif), file.Bytes()[2:])
}

func read(t *testing.T, data []byte) (blocks string) {
	path := filepath.Join(t.TempDir(), "photo")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	picture, err := Read(path)
	if err != nil {
		return err.Error()
	}
	for y := 4; y < picture.Bounds().Dy(); y += 8 {
		for x := 4; x < picture.Bounds().Dx(); x += 8 {
			grey, _, _, _ := picture.At(x, y).RGBA()
			blocks += fmt.Sprint(grey >> 8 / 40)
		}
		blocks += "/"
	}
	return blocks
}

func TestOrientations(t *testing.T) {
	for i, want := range []string{"012/345/", "210/543/", "543/210/", "345/012/", "03/14/25/", "30/41/52/", "52/41/30/", "25/14/03/"} {
		if got := read(t, stored(byte(i+1))); got != want {
			t.Errorf("orientation %d gave %s, want %s", i+1, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	whole := stored(1)
	vast := bytes.Replace(whole, []byte("\x08\x00\x10\x00\x18"), []byte("\x08\xF0\x00\xF0\x00"), 1)
	for want, data := range map[string][]byte{"2^26": vast, "cannot be decoded": whole[:len(whole)-9], "not a JPEG": []byte("x,y")} {
		if got := read(t, data); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzOrientation(f *testing.F) {
	f.Add(stored(6)[2:60])
	f.Fuzz(func(t *testing.T, segments []byte) {
		if got := orientation(append([]byte("\xFF\xD8"), segments...)); got != 1 && !bytes.Contains(segments, []byte("Exif")) {
			t.Errorf("got %d with no Exif", got)
		}
	})
}
