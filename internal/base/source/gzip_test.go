package source_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"testing"
	"testing/iotest"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/testkit"
)

func TestGunzipEqualsTheStandardOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var buffer bytes.Buffer
		for range rapid.IntRange(1, 3).Draw(t, "members") {
			w, _ := gzip.NewWriterLevel(&buffer, testkit.DrawLevel(t))
			_, _ = w.Write(testkit.DrawUnpacked(t, 300<<10))
			_ = w.Flush() // which adds an empty stored block
			_, _ = w.Write(testkit.DrawUnpacked(t, 1<<10))
			_ = w.Close()
		}
		const headerBytes = 10
		inputs := [][]byte{buffer.Bytes()}
		for range 3 {
			inputs = append(inputs, testkit.Damage(t, buffer.Bytes(), headerBytes))
		}
		var threads errgroup.Group
		for _, packed := range inputs {
			threads.Go(func() error { return compareGunzips(packed, bytes.NewReader(packed)) })
			threads.Go(func() error { return compareGunzips(packed, iotest.HalfReader(bytes.NewReader(packed))) })
		}
		if err := threads.Wait(); err != nil {
			t.Fatal(err)
		}
	})
}

func compareGunzips(packed []byte, reader io.Reader) error {
	standard, _ := gzip.NewReader(bytes.NewReader(packed))
	want, wantErr := io.ReadAll(standard)
	var got []byte
	in, err := source.New("a.gz", reader, source.Config{})
	if err == nil {
		got, err = io.ReadAll(in)
	}
	if (err == nil) != (wantErr == nil) || (err == nil && !bytes.Equal(got, want)) {
		return fmt.Errorf("got %d bytes and %v, want %d and %v", len(got), err, len(want), wantErr)
	}
	return nil
}
