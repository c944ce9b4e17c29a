package table

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/source"
)

// rowReader turns the rows of a table into batches of type B, on several threads.
type rowReader[B any] struct {
	input     *source.Input
	separator byte
	reset     func(b *B)
	// add gets blank rows too, and runs concurrently. With an error it returns the field at fault, or -1.
	add    func(b *B, r *record) (field int, err error)
	length func(b *B) int // grows by one for each row that commit might refuse
	commit func(b *B) (committed int, err error)
}

// parsed is what came of some text.
type parsed[B any] struct {
	batch  B
	record record
	size   int             // of the whole records read, or the offset of err
	extent source.Position // the position after them, had they started the input
	err    error
}

// parse reads the records of text, and stops before the one that would make the
// batch longer than most, unless that is negative.
func (t *rowReader[B]) parse(p *parsed[B], text []byte, final bool, most int) {
	t.reset(&p.batch)
	p.record.fields = slices.Grow(p.record.fields[:0], min(len(text), 1<<16)) // room for splitBare
	r, size, err := &p.record, 0, error(nil)
	for ; size < len(text); size += r.size {
		if err = r.split(text[size:], t.separator, final); err == errIncomplete {
			err = nil
			break
		} else if err != nil {
			size += r.size
			break
		}
		var field int
		if field, err = t.add(&p.batch, r); err != nil && field >= 0 {
			size += int(r.fields[field].Start)
		}
		if err != nil || most >= 0 && t.length(&p.batch) > most {
			break
		}
	}
	p.size, p.extent, p.err = size, after(source.Start, text[:size]), err
}

// read reads the rest of the input, which starts at a record.
func (t *rowReader[B]) read(at source.Position, threads int) error {
	stream := chunk.New(t.input, threads, chunk.Format[parsed[B]]{
		Cut:   func(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 },
		Guess: func(c *chunk.Chunk[parsed[B]]) { t.parse(&c.Guess, c.Text, c.Last, -1) },
	})
	defer stream.Close()
	var own parsed[B]
	var unfinished []byte // a record that a chunk's end cut, as in a quoted line break
	for tried := 0; ; {
		chunk, err := stream.Next()
		if err != nil {
			return err
		}
		p, text := &chunk.Guess, chunk.Text
		if len(unfinished) > 0 {
			// Waiting until it has doubled keeps a very long row linear.
			if unfinished = append(unfinished, text...); len(unfinished) < 2*tried && !chunk.Last {
				continue
			}
			p, text = &own, unfinished
			t.parse(p, text, chunk.Last, -1)
		}
		if committed, err := t.commit(&p.batch); err != nil {
			t.parse(p, text, chunk.Last, committed)
			p.err = err
		}
		if at = at.Plus(p.extent); p.err != nil {
			return t.input.ErrorAt(at, "%w", p.err)
		}
		if chunk.Last {
			return nil
		}
		unfinished = append(unfinished[:0], text[p.size:]...)
		tried = len(unfinished)
	}
}
