package problem

import (
	"bytes"
	"sync/atomic"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/source"
)

const eof = -1

// cursor moves through the input a character at a time, or a run of rows at a
// time where the scanner has read them.
type cursor struct {
	input    *source.Input
	stream   *chunk.Stream[guess]
	chunk    *chunk.Chunk[guess]
	offset   int // in chunk
	position source.Position
	err      error // the first; from then on the input seems to have ended

	own     guess                      // for runs that start inside a chunk
	reading atomic.Pointer[skillTaker] // if skills are what is being read
}

func newCursor(in *source.Input, threads int) *cursor {
	c := &cursor{input: in, chunk: new(chunk.Chunk[guess]), position: source.Start}
	c.stream = chunk.New(in, threads, chunk.Format[guess]{
		Cut:   cutBeforeRow,
		Guess: func(chunk *chunk.Chunk[guess]) { chunk.Guess.scan(chunk.Text, c.reading.Load()) },
	})
	return c
}

// cutBeforeRow cuts before an opening bracket near the end, or else the last character.
func cutBeforeRow(text []byte) int {
	const stride = 256 // IndexByte is vectorised, and LastIndexByte is not
	for end := len(text); end > 1; end -= stride {
		part := text[max(1, end-stride):end]
		for _, opener := range []byte("[{(") {
			if bytes.IndexByte(part, opener) >= 0 {
				return end - len(part) + bytes.LastIndexByte(part, opener)
			}
		}
	}
	i := len(text) - 1
	for i > 0 && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}

func (c *cursor) fail(at source.Position, format string, args ...any) {
	if c.err == nil {
		c.err = c.input.ErrorAt(at, format, args...)
	}
}

func (c *cursor) decode() (r rune, size int) {
	for c.err == nil && c.offset == len(c.chunk.Text) && !c.chunk.Last {
		c.chunk, c.err = c.stream.Next()
		c.offset = 0
	}
	if c.err != nil || c.offset == len(c.chunk.Text) {
		return eof, 0
	}
	return utf8.DecodeRune(c.chunk.Text[c.offset:])
}

func (c *cursor) peek() rune {
	r, _ := c.decode()
	return r
}

func (c *cursor) take() rune {
	r, size := c.decode()
	if c.offset += size; r == '\n' {
		c.position = source.Position{Line: c.position.Line + 1, Column: 1}
	} else if r != eof {
		c.position.Column++
	}
	return r
}

// accept takes the next character if it is r.
func (c *cursor) accept(r rune) bool { return c.peek() == r && c.take() == r }
