// Package chunk cuts a file into pieces that are parsed on several threads, and read in order.
package chunk

import (
	"cmp"
	"io"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/parallel"
	"github.com/rectsum/rectsum/internal/base/source"
)

// Bytes is the size of a chunk. It is small because fresh memory is slow, and a chunk
// with what is parsed from it should stay in the second cache. Tests lower it.
var Bytes = 64 << 10

// Chunk is a piece of an input. It never ends between a CR and its LF.
type Chunk[P any] struct {
	Text []byte
	Last bool
	// Parsed assumes that Text starts with a record. The reader uses it only if the
	// chunk before did end with one.
	Parsed P

	err error
}

// Format is what a Stream needs to know about its input.
type Format[P any] struct {
	// Cut returns the offset in text at which a record is most likely to start,
	// as late as can be, or 0 for none.
	Cut func(text []byte) int
	// Parse fills in c.Parsed, which holds an older chunk's. Calls run concurrently.
	Parse func(c *Chunk[P])
}

// Stream hands out the chunks of one input.
type Stream[P any] struct {
	pipeline *parallel.Pipeline[Chunk[P]]
	input    *source.Input
	reader   io.Reader // the input, or a feed of it
	format   Format[P]
	size     int
	tail     []byte // read, but past the last cut
}

// NewStream reads the rest of an input. The Stream must be closed.
func NewStream[P any](in *source.Input, format Format[P]) *Stream[P] {
	s := &Stream[P]{input: in, reader: in, format: format, size: Bytes}
	threads := in.Config.Threads
	_, isWhole := in.Whole()
	if in.IsDeflated && !isWhole && parallel.PipelineThreads(threads) > 1 {
		s.reader = newFeed(in, chunksPerBlock*s.size)
		threads = max(threads-1, 0) // 0 stays one a CPU, as some inputs inflate quicker than they parse
	}
	s.pipeline = parallel.NewPipeline(threads, parallel.Stages[Chunk[P]]{Take: s.read, Work: s.parse, MayBlock: in.MayBlock})
	return s
}

func (s *Stream[P]) Close() {
	s.pipeline.Close()
	if feed, isFed := s.reader.(*feed); isFed {
		feed.close(s.input.MayBlock)
	}
}

// Next returns the next chunk and takes back the one before. It must not be
// called again after the last chunk or an error.
func (s *Stream[P]) Next() (*Chunk[P], error) {
	c, _ := s.pipeline.Next()
	return c, c.err
}

func (s *Stream[P]) read(c *Chunk[P]) (last bool) {
	if c.Text == nil {
		c.Text = s.newBuffer()
	}
	text := c.Text[:cap(c.Text)]
	n := copy(text, s.tail)
	more, err := io.ReadFull(s.reader, text[n:])
	n += more
	c.Last = err != nil
	switch {
	case err == nil:
		n = s.cut(text)
		s.tail = append(s.tail[:0], text[n:]...)
	case err != io.EOF && err != io.ErrUnexpectedEOF:
		c.err = err
	}
	c.Text = text[:n]
	return c.Last
}

// newBuffer spares a small input the cost of a huge page.
func (s *Stream[P]) newBuffer() []byte {
	isFirst, file := s.tail == nil, s.input.File
	mayBeSmall := file == nil || file.Size() < pages.Huge/2
	if isFirst && mayBeSmall {
		return make([]byte, s.size)
	}
	return pages.Buffer[byte](s.size)
}

func (s *Stream[P]) cut(text []byte) int {
	if text[len(text)-1] == '\r' {
		text = text[:len(text)-1] // its LF may come next
	}
	return cmp.Or(s.format.Cut(text), len(text))
}

func (s *Stream[P]) parse(c *Chunk[P]) {
	if c.err == nil {
		s.format.Parse(c)
	}
}
