// One decoder reads the file, and is the only source of messages. Within the
// annotations, chunks are cut between two of them:
//
//	…"id":7}  |  ,{"bbox":…},{"bbox":…}  |  ,{…
//
// Other threads decode such a chunk as a list of its own. If the decoder then ends
// an annotation exactly where the chunk starts, it never sees that chunk.

package coco

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/source"
)

// feed is the input, as a reader whose chunks can be passed over.
type feed struct {
	stream        *chunk.Stream[guess]
	chunk         *chunk.Chunk[guess]
	unread        []byte // of chunk
	err           error
	inAnnotations atomic.Bool
}

// guess is the annotations of a chunk, placed as if the chunk started the input.
type guess struct {
	annotations []annotation // none unless they are the whole chunk
	end         source.Position
	decoder     decoder
}

func newFeed(in *source.Input, flags *intake.Options) *feed {
	f := &feed{chunk: new(chunk.Chunk[guess])}
	f.stream = chunk.New(in, flags.Threads, chunk.Format[guess]{
		Cut: cutBetweenObjects,
		Guess: func(c *chunk.Chunk[guess]) {
			if c.Guess.annotations = c.Guess.annotations[:0]; f.inAnnotations.Load() && !c.Last {
				c.Guess.decode(in, c.Text, flags)
			}
		},
	})
	return f
}

// cutBetweenObjects cuts after the last } that a comma and a { follow.
func cutBetweenObjects(text []byte) int {
	for i := len(text); i > 0; {
		i = bytes.LastIndexByte(text[:i], '}')
		if rest, found := bytes.CutPrefix(trimSpace(text[i+1:]), []byte(",")); found && bytes.HasPrefix(trimSpace(rest), []byte("{")) {
			return i + 1
		}
	}
	return 0
}

func trimSpace(text []byte) []byte { return bytes.TrimLeft(text, " \t\r\n") }

func (g *guess) decode(in *source.Input, text []byte, flags *intake.Options) {
	const before = "[{}" // stands for the list so far
	d := &g.decoder
	d.start(in, io.MultiReader(strings.NewReader(before), bytes.NewReader(text), strings.NewReader("]")), source.Position{Line: 1, Column: 1 - len(before)})
	err := d.each('[', "", func(at source.Position) error {
		g.annotations = append(g.annotations, annotation{})
		return g.annotations[len(g.annotations)-1].read(d, at, flags)
	})
	if end := int64(len(before) + len(text)); err == nil && d.InputOffset() == end+1 {
		g.annotations, g.end = slices.Delete(g.annotations, 0, 1), d.positionOf(end)
	} else {
		g.annotations = g.annotations[:0]
	}
}

// advance goes to the next chunk, if this one is used up and there is another.
func (f *feed) advance() bool {
	if len(f.unread) > 0 || f.chunk.Last || f.err != nil {
		return false
	}
	f.chunk, f.err = f.stream.Next()
	f.unread = f.chunk.Text
	return f.err == nil
}

func (f *feed) Read(p []byte) (int, error) {
	if f.advance(); f.err != nil || len(f.unread) == 0 {
		return 0, cmp.Or(f.err, io.EOF)
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// takeGuesses uses the chunks that follow, if d has just ended an annotation and a chunk.
func (f *feed) takeGuesses(d *decoder, use func(*annotation) error) error {
	for len(d.UnreadBuffer()) == 0 && f.advance() && len(f.chunk.Guess.annotations) > 0 {
		g, start := &f.chunk.Guess, d.positionOf(d.InputOffset())
		for i := range g.annotations {
			a := &g.annotations[i]
			a.at = start.Plus(a.at)
			if err := use(a); err != nil {
				return err
			}
		}
		d.at, f.unread = start.Plus(g.end), nil
	}
	return nil
}
