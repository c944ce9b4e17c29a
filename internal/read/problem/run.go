package problem

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/skill"
)

// guess is the rows that a chunk starts with.
type guess struct {
	scan.Rows
	// Other threads also convert skills, as adding them keeps this one busy enough.
	patches    []geom.Patch
	patchesFor *skillTaker // nil unless the rows are all valid skills for it
}

func (g *guess) scan(text []byte, s *skillTaker) {
	g.Scan(text)
	if g.patchesFor = nil; s != nil && g.Width == len(skill.Fields) {
		g.patches = slices.Grow(g.patches[:0], g.Len)[:g.Len]
		if skill.Convert(g.patches, g.Numbers, s.rows, s.cols) == g.Len {
			g.patchesFor = s
		}
	}
}

// run is rows that the scanner read, and where they are.
type run struct {
	*guess
	text []byte
	// The last row whose position was asked for.
	row, offset int
	at          source.Position
}

// scanRun returns the rows that start at the bracket just taken.
func (c *cursor) scanRun() run {
	r := run{guess: &c.chunk.Guess, text: c.chunk.Text[c.offset-1:], at: c.position}
	if r.at.Column--; c.offset > 1 {
		c.own.scan(r.text, nil)
		r.guess = &c.own
	}
	return r
}

// position returns where a row starts. Rows must be asked for in order.
func (r *run) position(row int) source.Position {
	passed := r.text[r.offset:][:scan.Skip(r.text[r.offset:], r.text[0], row-r.row)]
	r.row, r.offset, r.at = row, r.offset+len(passed), r.at.After(passed)
	return r.at
}

// skip moves past r. It avoids reading the text, which is in another core's cache.
func (c *cursor) skip(r *run) {
	size := r.Size
	if c.offset += size - 1; r.Breaks == 0 {
		c.position.Column += size - 1
		return
	}
	lastLine := r.text[bytes.LastIndexByte(r.text[:size], '\n')+1 : size]
	c.position = source.Position{Line: c.position.Line + r.Breaks, Column: 1 + len(lastLine)}
}
