package chunk

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/base/source"
)

// Span is the text that a parser has dealt with.
type Span struct {
	Size int
	End  source.Position // as if the text had started the input
}

// Lines reads an input whose records end with lines, into batches of type B.
type Lines[B any] struct {
	// Separator, unless it is 0, is where to cut a line that is longer than a chunk.
	Separator byte
	// Parse makes b the batch of the whole records that text starts with. Unless text
	// is final, more may follow. Calls run concurrently.
	Parse func(b *B, text []byte, final bool) Span
	// Commit gets the batches in order, each with its position and a way to parse
	// it again. An error from source.At is located from that position.
	Commit func(b *B, start source.Position, parseAgain func()) error
}

type parsedLines[B any] struct {
	batch B
	span  Span
}

// Read reads the rest of the input, which starts with a record at this position.
func (l Lines[B]) Read(in *source.Input, at source.Position) error {
	if text, isWhole := in.Whole(); isWhole && len(text) < Bytes {
		return source.Locate(l.readWhole(text, at), in.Name, at)
	}
	stream := NewStream(in, Format[parsedLines[B]]{
		Cut:   l.cut,
		Parse: func(c *Chunk[parsedLines[B]]) { c.Parsed.span = l.Parse(&c.Parsed.batch, c.Text, c.Last) },
	})
	defer stream.Close()
	var unfinished []byte // a record that a chunk's end cut, as at a quoted line break
	for tried := 0; ; {
		c, err := stream.Next()
		if err != nil {
			return err
		}
		parsed, text := &c.Parsed, c.Text
		if len(unfinished) > 0 {
			unfinished = Extend(unfinished, text)
			// Waiting until it has doubled keeps a very long row linear.
			if len(unfinished) < min(2*tried, source.MaxRow+1) && !c.Last {
				continue
			}
			text = unfinished
			parsed.span = l.Parse(&parsed.batch, text, c.Last)
		}
		err = l.Commit(&parsed.batch, at, func() { l.Parse(&parsed.batch, text, c.Last) })
		if err != nil || c.Last {
			return source.Locate(err, in.Name, at)
		}
		at = at.Plus(parsed.span.End)
		unfinished = append(unfinished[:0], text[parsed.span.Size:]...)
		tried = len(unfinished)
		if tried > source.MaxRow {
			return in.ErrorAt(at, "%w", source.ErrLongRow)
		}
	}
}

// readWhole spares a small input the buffer and the threads, which cost many times what its rows do.
func (l Lines[B]) readWhole(text []byte, at source.Position) error {
	var batch B
	parse := func() { l.Parse(&batch, text, true) }
	parse()
	return l.Commit(&batch, at, parse)
}

func (l Lines[B]) cut(text []byte) int {
	end := source.AfterLastLine(text)
	if end == 0 && l.Separator != 0 {
		return bytes.LastIndexByte(text, l.Separator) + 1
	}
	return end
}

// Extend is append for a buffer that may grow to source.MaxRow. Growing by
// a quarter, as append does, would leave several times that as garbage.
func Extend(buffer, text []byte) []byte {
	if need := len(buffer) + len(text); need > cap(buffer) {
		buffer = append(make([]byte, 0, max(need, min(4*need, source.MaxRow+2*Bytes))), buffer...)
	}
	return append(buffer, text...)
}
