// Package table reads delimited text: tables of rectangles, and boards.
//
// The top of a file settles its dialect, its layout and the roles of its columns.
// The rows are then read on several threads.
package table

import (
	"io"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/source"
)

// table is what its threads need to know about one file.
type table struct {
	dialect
	*columns
	width  int
	intake *intake.Intake
	mot    bool

	positions decimal.Scale // whole cells, or coordinates
	four      scan.Four     // reads the shape's columns
}

type batch struct {
	intake.Batch
	coordinates
}

// coordinates tells whether those read so far look like fractions of an image.
type coordinates struct{ large, fractional bool }

// Read reads a table of rectangles.
func Read(in *source.Input, fields Fields, to *intake.Intake) error {
	return (&table{intake: to}).read(in, fields)
}

// ReadMOT reads a file of the MOT Challenge: frame, id, x, y, w, h, score, …,
// counted from 1, where a score of 0 marks a row to ignore.
func ReadMOT(in *source.Input, fields Fields, to *intake.Intake) error {
	if !fields.IsSet() {
		fields = motFields
	}
	return (&table{intake: to, mot: true}).read(in, fields)
}

func (t *table) read(in *source.Input, fields Fields) error {
	l, err := t.readLayout(in, fields)
	if err != nil {
		return err
	}
	traits := intake.Traits{
		Name: in.Name, What: "this table", Cells: t.isCells(), Shape: t.Shape, ImageSized: t.has(iw),
		Labelled: t.has(label), Scored: t.has(score) && !t.has(value) && !t.has(degree),
	}
	if t.mot {
		traits.Origin = 1
	}
	blank, err := t.intake.Begin(traits)
	if err != nil {
		return err
	}
	var seen coordinates
	rows := rowReader[batch]{
		input: in, separator: t.separator, add: t.add,
		reset:  func(b *batch) { b.Reset(&blank); b.coordinates = coordinates{} },
		length: func(b *batch) int { return b.Len() },
		commit: func(b *batch) (int, error) {
			seen = coordinates{seen.large || b.large, seen.fractional || b.fractional}
			return t.intake.Commit(&b.Batch)
		},
	}
	if _, err := io.CopyN(io.Discard, in, int64(l.offset)); err != nil {
		return err
	}
	if err := rows.read(l.at, t.intake.Threads); err != nil {
		return err
	}
	if seen.fractional && !seen.large && t.intake.Extent == nil {
		return in.Errorf("every coordinate is within -0.5..1.5, so they look like fractions of an image; --extent 0,0,1,1 spreads them over the grid")
	}
	return nil
}

func (t *table) readLayout(in *source.Input, fields Fields) (l layout, err error) {
	h, err := readHead(in)
	if err != nil {
		return l, err
	}
	if l = findLayout(h, fields); l.first == nil && l.header == nil {
		if h.err != nil {
			return l, in.ErrorAt(l.at, "%w", h.err)
		}
		return l, in.ErrorAt(source.Start, "found neither a table of numbers nor a problem's board and skill matrices")
	}
	at := l.at
	if l.header != nil {
		at = l.headerAt
	}
	if t.columns, err = findColumns(&l, fields); err != nil {
		return l, in.ErrorAt(at, "%w", err)
	}
	if t.dialect, t.width = l.dialect, l.width; !t.isCells() {
		t.positions = decimal.ToPlaces(place.Places)
	}
	t.four = scan.NewFour([4]int{t.index[t.roles[0]], t.index[t.roles[1]], t.index[t.roles[2]], t.index[t.roles[3]]}, t.positions.Places)

	note := t.intake.Note
	for _, ln := range l.passed[:min(len(l.passed), 5)] {
		note("%s:%d: passed over %s, above the table", in.Name, h.position(ln.offset).Line, source.Quote(ln.content()))
	}
	if len(l.passed) > 5 {
		note("%s: passed over %d more lines above the table", in.Name, len(l.passed)-5)
	}
	if l.header == nil && l.first.countsUp() {
		note(pandasNote, in.Name, l.at.Line)
	}
	if t.has(kind) && !t.has(degree) && t.isCells() {
		note("%s: type is not used, as there is no degree", in.Name)
	}
	if t.has(width) && t.has(height) && !t.has(iw) && !fields.IsSet() && !t.isCells() {
		note("%s: width and height are not used; if they are the image's size, --fields iw=width,ih=height scales each box to its image", in.Name)
	}
	return l, nil
}
