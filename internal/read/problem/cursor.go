package problem

import (
	"bytes"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/scan"
)

const eof = -1

// cursor moves through the input a character at a time, or a run of rows at a
// time where the scanner has read them.
type cursor struct {
	input    *source.Input
	stream   *chunk.Stream[scan.Rows]
	chunk    *chunk.Chunk[scan.Rows]
	offset   int // in chunk
	position source.Position
	err      error     // the first; from then on the input seems to have ended
	own      scan.Rows // for runs that start inside a chunk
}

func newCursor(in *source.Input) *cursor {
	c := &cursor{input: in, chunk: new(chunk.Chunk[scan.Rows]), position: source.Start}
	parse := func(next *chunk.Chunk[scan.Rows]) { next.Parsed.Scan(next.Text) }
	c.stream = chunk.NewStream(in, chunk.Format[scan.Rows]{Cut: cutBeforeRow, Parse: parse})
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
	for i > 0 && (!utf8.RuneStart(text[i]) || source.LineEnd(text[i-1:]) == 2) {
		i--
	}
	return i
}

func (c *cursor) fail(at source.Position, format string, args ...any) {
	if c.err == nil {
		c.err = c.input.ErrorAt(at, format, args...)
	}
}

// peek returns the next character and its size. Every line end is '\n'.
func (c *cursor) peek() (r rune, size int) {
	for c.err == nil && c.offset == len(c.chunk.Text) && !c.chunk.Last {
		c.chunk, c.err = c.stream.Next()
		c.offset = 0
	}
	rest := c.chunk.Text[c.offset:]
	switch {
	case c.err != nil || len(rest) == 0:
		return eof, 0
	case source.IsLineEnd(rest[0]):
		return '\n', source.LineEnd(rest)
	}
	return utf8.DecodeRune(rest)
}

func (c *cursor) take() rune {
	r, size := c.peek()
	c.offset += size
	if r == '\n' {
		c.position = c.position.NextLine()
	} else if r != eof {
		c.position.Column++
	}
	return r
}

// sees reports whether there is a next character, and it passes a test.
func (c *cursor) sees(test func(rune) bool) bool {
	r, _ := c.peek()
	return r != eof && test(r)
}

// accept takes the next character if it is r.
func (c *cursor) accept(r rune) bool {
	next, _ := c.peek()
	return next == r && c.take() == r
}
