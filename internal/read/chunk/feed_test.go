package chunk

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/source"
)

func noise(seed uint8, n int) []byte {
	text := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(text)
	return text
}

func TestAFeedGivesItsInputAndThenItsError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := noise(rapid.Uint8().Draw(t, "seed"), rapid.IntRange(0, 400).Draw(t, "size"))
		end := rapid.SampledFrom([]error{io.EOF, errors.New("damaged")}).Draw(t, "end")
		input := io.MultiReader(iotest.HalfReader(bytes.NewReader(text)), iotest.ErrReader(end))
		f := newFeed(input, rapid.IntRange(1, 20).Draw(t, "block"))
		defer f.close(false)
		var got []byte
		var err error
		for buffer := make([]byte, rapid.IntRange(1, 30).Draw(t, "read")); err == nil; {
			var n int
			n, err = f.Read(buffer)
			got = append(got, buffer[:n]...)
			runtime.Gosched() // so that the feed gets as far ahead as it can
		}
		if !bytes.Equal(got, text) || err != end {
			t.Fatalf("got %x and %v, want %x and %v", got, err, text, end)
		}
	})
}

type endless struct{ reads int }

func (e *endless) Read(p []byte) (int, error) {
	runtime.Gosched()
	e.reads++
	return len(p), nil
}

// The race detector sees a feed that reads after it is closed.
func TestClosingWaitsForAFeed(t *testing.T) {
	input := &endless{}
	f := newFeed(input, 8)
	_, _ = f.Read(make([]byte, 8))
	f.close(false)
	atClose := input.reads
	for range 100 {
		runtime.Gosched()
	}
	if input.reads != atClose {
		t.Errorf("it read %d times after it was closed", input.reads-atClose)
	}
}

func TestClosingLeavesAFeedThatIsBlocked(t *testing.T) {
	pipe, writer := io.Pipe()
	f := newFeed(pipe, 8)
	f.close(true)
	_ = writer.Close()
	if n, err := f.Read(make([]byte, 8)); n != 0 || err == nil {
		t.Errorf("a closed feed gave %d bytes and %v", n, err)
	}
}

func TestAStreamIsTheSameWithAndWithoutAFeed(t *testing.T) {
	text := append([]byte("x"), noise(1, 3*(blocksAhead+2)*chunksPerBlock*Bytes)...)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text)
	_ = w.Close()
	for threads := 1; threads <= 4; threads++ {
		got, isFed, err := readAll(t, packed.Bytes(), threads)
		if !bytes.Equal(got, text) || err != nil || isFed != (threads > 1) {
			t.Errorf("%d threads gave %d bytes of %d and %v; fed: %v", threads, len(got), len(text), err, isFed)
		}
		_, _, err = readAll(t, packed.Bytes()[:packed.Len()/2], threads)
		if err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("half of it on %d threads gave %v", threads, err)
		}
	}
}

func readAll(t *testing.T, packed []byte, threads int) (text []byte, isFed bool, err error) {
	in, err := source.New("a.gz", bytes.NewReader(packed), source.Config{Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	stream := NewStream(in, Format[int]{Cut: func(text []byte) int { return len(text) - 7 }, Parse: func(*Chunk[int]) {}})
	defer stream.Close()
	_, isFed = stream.reader.(*feed)
	for {
		c, err := stream.Next()
		text = append(text, c.Text...)
		if c.Last {
			return text, isFed, err
		}
	}
}
