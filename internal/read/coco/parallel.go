// Within the annotations, chunks are cut between two of them:
//
//	…"id":7}  |  ,{"bbox":…},{"bbox":…}  |  ,{…
//
// Other threads parse such a chunk as the middle of a list. That is used if the
// reader ends an annotation exactly where the chunk starts, and only the reader
// gives messages.

package coco

import (
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// parsed is the annotations of a chunk, placed and numbered as if the chunk started the input.
type parsed struct {
	annotations []annotation
	items       int // 0 unless they are the whole chunk
	end         source.Position
	cursor      jsonwalk.Cursor
	stencil     stencil
}

func (r *fileReader) parseChunk(c *chunk.Chunk[parsed]) {
	p := &c.Parsed
	p.annotations, p.items = p.annotations[:0], 0
	file := r.inAnnotations.Load()
	if file == nil {
		return
	}
	cursor := &p.cursor
	cursor.Reset(c.Text)
	positions, items := source.PositionsIn(c.Text), 0
	for ; cursor.At < len(c.Text); items++ {
		if cursor.Peek() != ',' || !cursor.More(']', false) {
			return
		}
		if items == 0 {
			p.stencil.cut(c.Text[cursor.At:])
		}
		at := positions.At(cursor.At)
		first := len(p.annotations)
		p.annotations = append(p.annotations, annotation{})
		if !p.stencil.read(&p.annotations[first], cursor, file) {
			p.annotations = appendAnnotation(p.annotations[:first], cursor, file)
		}
		for i := first; i < len(p.annotations); i++ {
			p.annotations[i].at, p.annotations[i].index = at, uint32(items)
		}
	}
	if cursor.Err == nil {
		p.items, p.end = items, positions.At(len(c.Text))
	}
}

func (r *fileReader) takeParsed(p *parsed, start source.Position) (end source.Position, ok bool, err error) {
	if p.items == 0 {
		return end, false, nil
	}
	return start.Plus(p.end), true, r.queue(p.annotations, p.items, start)
}
