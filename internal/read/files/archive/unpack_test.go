package archive

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"testing"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/testkit"
)

const bufferBytes = 16 << 10

// drawArchive returns files on both sides of the buffer's size, and where their data ends.
func drawArchive(t *rapid.T, names []string) (packed []byte, dataEnd int) {
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	w.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(to, testkit.DrawLevel(t))
	})
	for _, name := range rapid.Permutation(names).Draw(t, "order") {
		method := rapid.SampledFrom([]uint16{zip.Deflate, zip.Deflate, zip.Store}).Draw(t, "method")
		member, _ := w.CreateHeader(&zip.FileHeader{Name: "d/" + name, Method: method})
		text := testkit.DrawUnpacked(t, 6*bufferBytes)
		if len(text) > bufferBytes && len(text) < 2*bufferBytes {
			text = text[:bufferBytes+rapid.IntRange(-1, 1).Draw(t, "past the buffer")]
		}
		_, _ = member.Write(text)
	}
	_ = w.Flush()
	dataEnd = buffer.Len()
	_ = w.Close()
	return buffer.Bytes(), dataEnd
}

func TestUnpackingEqualsTheStandardLibrarys(t *testing.T) {
	names := []string{"a", "b", "c", "d"}
	rapid.Check(t, func(t *rapid.T) {
		sound, dataEnd := drawArchive(t, names)
		packed := bytes.Clone(sound)
		isDamaged := rapid.Bool().Draw(t, "damaged")
		if isDamaged {
			clear(packed[:dataEnd]) // what is cut off stays zeros, so that the directory is in its place
			copy(packed, testkit.Damage(t, sound[:dataEnd], 0))
		}
		files := open(t, packed)
		var threads errgroup.Group
		for range 4 {
			order := rapid.Permutation(names).Draw(t, "reading order")
			threads.Go(func() error { return compareMembers(files, order, sound, packed) })
		}
		if err := threads.Wait(); err != nil {
			t.Fatal(err)
		}
	})
}

func compareMembers(files *contents, names []string, sound, packed []byte) error {
	original, _ := zip.NewReader(bytes.NewReader(sound), int64(len(sound)))
	standard, _ := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	unpack, buffer := files.NewUnpacker(), make([]byte, 0, bufferBytes)
	for _, name := range names {
		want, _ := fs.ReadFile(original, "d/"+name)
		_, wantErr := fs.ReadFile(standard, "d/"+name)
		got, err := fs.ReadFile(files, "d/"+name)
		if (err == nil) != (wantErr == nil) || (err == nil && !bytes.Equal(got, want)) {
			return fmt.Errorf("%s opens to %d bytes and %v, want %d and %v", name, len(got), err, len(want), wantErr)
		}
		got, ok := unpack("d", name, buffer)
		mustUnpack := wantErr == nil && len(want) < bufferBytes/2
		if (ok && !bytes.Equal(got, want)) || (!ok && mustUnpack) {
			return fmt.Errorf("%s unpacks to %d bytes and %v, want %d", name, len(got), ok, len(want))
		}
	}
	if _, ok := unpack("d", "absent", buffer); ok {
		return errors.New("a file that is not there unpacks")
	}
	return nil
}
