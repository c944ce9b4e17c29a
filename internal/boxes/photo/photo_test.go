package photo

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// blocks is 3 × 2 squares of rising greys.
func blocks(side int) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, 3*side, 2*side))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(20 + 40*(i%(3*side)/side+3*(i/(3*side)/side)))
	}
	return picture
}

// shown is how the blocks look in each orientation.
var shown = [...]string{1: "012/345/", "210/543/", "543/210/", "345/012/", "03/14/25/", "30/41/52/", "52/41/30/", "25/14/03/"}

func spell(picture image.Image, side int) (text string) {
	for y := side / 2; y < picture.Bounds().Dy(); y += side {
		for x := side / 2; x < picture.Bounds().Dx(); x += side {
			grey, _, _, _ := picture.At(x, y).RGBA()
			text += fmt.Sprint(grey >> 8 / 40)
		}
		text += "/"
	}
	return text
}

func exif(o int) []byte {
	return []byte("MM\x00\x2A\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(o)) + "\x00\x00")
}

func encode(write func(io.Writer) error) []byte {
	var file bytes.Buffer
	_ = write(&file)
	return file.Bytes()
}

func asJPEG(side, o int) []byte {
	file := encode(func(w io.Writer) error { return jpeg.Encode(w, blocks(side), nil) })
	return slices.Concat(file[:2], []byte("\xFF\xFE\x00\x04hi\xFF\xFF\xE1\x00\x1EExif\x00\x00"), exif(o), file[2:])
}

func pngChunk(kind string, data []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func asPNG(side, o int) []byte {
	const afterHeader = 33
	file := encode(func(w io.Writer) error { return png.Encode(w, blocks(side)) })
	return slices.Concat(file[:afterHeader], pngChunk("eXIf", exif(o)), file[afterHeader:])
}

// asTIFF puts the orientation in place of the offsets' neighbour, the samples per pixel, whose default serves.
func asTIFF(side, o int) []byte {
	file := encode(func(w io.Writer) error { return tiff.Encode(w, blocks(side), nil) })
	return bytes.Replace(file, []byte("\x15\x01\x03\x00\x01\x00\x00\x00\x01"), []byte("\x12\x01\x03\x00\x01\x00\x00\x00"+string(rune(o))), 1)
}

// asWebP is 24 × 16 black pixels, which the lossless format spells in no bits.
func asWebP(o int) []byte {
	chunk := func(kind string, data []byte) []byte {
		return slices.Concat([]byte(kind), binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data, make([]byte, len(data)%2))
	}
	pixels := slices.Concat([]byte{0x2F}, binary.LittleEndian.AppendUint32(nil, 23|15<<14), []byte{0x88, 0x88, 0x08, 0})
	canvas := []byte{1 << 3, 0, 0, 0, 23, 0, 0, 15, 0, 0}
	return chunk("RIFF", slices.Concat([]byte("WEBP"), chunk("VP8X", canvas), chunk("VP8L", pixels), chunk("EXIF", exif(o))))
}

// bothWays returns a photo as a file that can be read at any offset, and as the member of an archive.
func bothWays(data []byte) []*File {
	loose := fstest.MapFS{"a": {Data: data}}
	packed := encode(func(out io.Writer) error {
		w := zip.NewWriter(out)
		_ = w.AddFS(loose)
		return w.Close()
	})
	archive, _ := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	return []*File{{Folder: &Folder{Files: loose}, name: "a"}, {Folder: &Folder{Files: archive}, name: "a"}}
}

func TestEveryFormatIsTurnedAsItsExifSays(t *testing.T) {
	for o := 1; o <= 8; o++ {
		want := image.Pt(24, 16)
		if o >= 5 {
			want = image.Pt(16, 24)
		}
		files := map[string][]byte{"JPEG": asJPEG(8, o), "PNG": asPNG(8, o), "TIFF": asTIFF(8, o), "WebP": asWebP(o)}
		if o == 1 {
			files["BMP"] = encode(func(w io.Writer) error { return bmp.Encode(w, blocks(8)) })
		}
		for name, data := range files {
			for _, file := range bothWays(data) {
				size, _ := file.Size()
				picture, err := file.Decode()
				if err != nil || size != want || picture.Size() != want {
					t.Fatalf("%s, orientation %d: %v, %v", name, o, size, err)
				}
				if got := spell(picture.Part(image.Rectangle{Max: size}, size), 8); name != "WebP" && got != shown[o] {
					t.Errorf("%s, orientation %d gave %s, want %s", name, o, got, shown[o])
				}
			}
		}
	}
}

func TestAPartIsThatOfTheWholeTurnedPicture(t *testing.T) {
	for o := 1; o <= 8; o++ {
		for _, side := range []int{8, 200} { // the larger is sampled first
			data := asPNG(side, o)
			path := filepath.Join(t.TempDir(), "photo")
			if err := os.WriteFile(path, data, 0o666); err != nil {
				t.Fatal(err)
			}
			if whole, err := Read(path); err != nil || spell(whole, side) != shown[o] {
				t.Errorf("orientation %d is read wrongly: %v", o, err)
			}
			picture, _ := bothWays(data)[0].Decode()
			want := strings.Split(shown[o], "/")[1][:2] + "/"
			if got := spell(picture.Part(image.Rect(0, side, 2*side, 2*side), image.Pt(20, 10)), 10); got != want {
				t.Errorf("orientation %d, side %d gave %s, want %s", o, side, got, want)
			}
		}
	}
}

func TestFaultsGetAWordAndLittleMemory(t *testing.T) {
	whole := asJPEG(8, 1)
	claiming := func(side string) []byte {
		return bytes.Replace(whole, []byte("\x08\x00\x10\x00\x18"), []byte("\x08"+side+side), 1)
	}
	largePNG := slices.Concat(asPNG(8, 1)[:8], pngChunk("IHDR", []byte("\x00\x00\x20\x00\x00\x00\x20\x00\x10\x06\x00\x00\x00")), asPNG(8, 1)[33:])
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"too many pixels", claiming("\xF0\x00"), "a: the picture is 61440 by 61440; the limit is 1 to 2^26 pixels"},
		{"a large JPEG that is cut short", claiming("\x20\x00"), "cut short"},
		{"a large PNG that is cut short", largePNG, "cut short"},
		{"cut in its head", whole[:40], "cut short"},
		{"cut in its pixels", whole[:len(whole)-9], "a: the picture "},
		{"a TIFF whose header is far past its end", []byte("II*\x00\xF0\xFF\xFF\x7F"), "cut short"},
		{"HEIC", []byte("\x00\x00\x00\x18ftypheic"), "HEIC or AVIF, which is not read"},
		{"no picture", []byte("x,y"), "not a JPEG, PNG"},
		{"empty", nil, "not a JPEG, PNG"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, file := range bothWays(c.data) {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				_, err := file.Decode()
				runtime.ReadMemStats(&after)
				if taken := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), c.want) || taken > 1<<20 {
					t.Errorf("got %v after %d bytes", err, taken)
				}
			}
		})
	}
}

func FuzzHeader(f *testing.F) {
	for _, data := range [][]byte{asJPEG(8, 6), asPNG(8, 6), asTIFF(8, 6), asWebP(6)} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files := bothWays(data)
		loose, err := files[0].Size()
		packed, packedErr := files[1].Size()
		if (err == nil) != (packedErr == nil) || (err == nil && loose != packed) {
			t.Errorf("%v, %v by itself; %v, %v in an archive", loose, err, packed, packedErr)
		}
	})
}

func TestExifCountsWherePillowFindsIt(t *testing.T) {
	const iendBytes = 12
	plain := encode(func(w io.Writer) error { return png.Encode(w, blocks(8)) })
	afterPixels := func(chunks ...[]byte) []byte {
		return slices.Concat(plain[:len(plain)-iendBytes], slices.Concat(chunks...), plain[len(plain)-iendBytes:])
	}
	turned := asJPEG(8, 6)
	asLong := bytes.Replace(turned, []byte("\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"), []byte("\x00\x04\x00\x00\x00\x01\x00\x00\x00\x06"), 1)
	for _, c := range []struct {
		name string
		data []byte
		want image.Point
	}{
		{"after a PNG's pixels", afterPixels(pngChunk("eXIf", exif(6))), image.Pt(16, 24)},
		{"before a long text", afterPixels(pngChunk("eXIf", exif(6)), pngChunk("tEXt", bytes.Repeat([]byte("eXIf"), 9000))), image.Pt(16, 24)},
		{"behind a prefix", afterPixels(pngChunk("eXIf", append([]byte(exifMark), exif(6)...))), image.Pt(16, 24)},
		{"spelt by chance", afterPixels(pngChunk("tEXt", append([]byte("\x00\x00\x00\x16eXIf"), exif(6)...))), image.Pt(24, 16)},
		{"behind stray bytes", slices.Concat(turned[:8], []byte{1, 2, 3}, turned[8:]), image.Pt(16, 24)},
		{"past the first page", slices.Concat(turned[:2], []byte("\xFF\xFE\x20\x02"), make([]byte, 0x2000), turned[2:]), image.Pt(16, 24)},
		{"as a LONG", asLong, image.Pt(16, 24)},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, file := range bothWays(c.data) {
				if got, err := file.Size(); got != c.want {
					t.Errorf("got %v, %v", got, err)
				}
			}
		})
	}
}

func TestASizeNeedsOnlyTheHeader(t *testing.T) {
	const uncompressed, compressedAsJPEG = "\x03\x01\x03\x00\x01\x00\x00\x00\x01", "\x03\x01\x03\x00\x01\x00\x00\x00\x07"
	const eightBits, thirtyTwoBits = "\x02\x01\x03\x00\x01\x00\x00\x00\x08", "\x02\x01\x03\x00\x01\x00\x00\x00\x20"
	changed := func(file []byte, from, to string) []byte { return bytes.Replace(file, []byte(from), []byte(to), 1) }
	for _, c := range []struct {
		name string
		data []byte
		want image.Point
	}{
		{"a TIFF of JPEG", changed(asTIFF(8, 1), uncompressed, compressedAsJPEG), image.Pt(24, 16)},
		{"a TIFF of floats", changed(asTIFF(8, 1), eightBits, thirtyTwoBits), image.Pt(24, 16)},
		{"100 megapixels", changed(asJPEG(8, 1), "\x08\x00\x10\x00\x18", "\x08\x27\x10\x27\x10"), image.Pt(10000, 10000)},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := bothWays(c.data)[0]
			if got, err := file.Size(); got != c.want {
				t.Errorf("got %v, %v", got, err)
			}
			if _, err := file.Decode(); err == nil {
				t.Error("its pixels can be decoded, so this shows nothing")
			}
		})
	}
}

func TestSixteenBitsAreStretchedToTheirRange(t *testing.T) {
	dim := &image.Gray16{Pix: []byte{0, 100, 0, 200, 1, 44}, Stride: 6, Rect: image.Rect(0, 0, 3, 1)}
	picture, err := bothWays(encode(func(w io.Writer) error { return png.Encode(w, dim) }))[0].Decode()
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%x", picture.stored.(*image.Gray16).Pix); got != "00007fffffff" {
		t.Errorf("got %s", got)
	}
}
