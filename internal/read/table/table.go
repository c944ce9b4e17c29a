// Package table reads delimited text: tables of rectangles, and boards.
//
// The top of a file settles its separator, its layout and the roles of its columns.
// The rows are then read on several threads.
package table

import (
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

const pandasNote = "the first row is 0, 1, 2, … and is read as numbers; if it is pandas' header, save with header=False"

// table is what its threads need to know about one file.
type table struct {
	separator byte
	spelling  decimal.Spelling
	columns   roles.Columns
	width     int
	isMOT     bool
	file      *place.File
	// minusOneIsNone is for MOT whose first rows all score -1. Among other scores, that is one of them.
	minusOneIsNone bool

	positions  decimal.Scale // whole cells, or coordinates
	four       scan.Four     // reads the rectangle's columns
	isFourSure bool          // what it reads is what the spelling would
}

// Read reads a table of rectangles.
func Read(in *source.Input, fields roles.Fields, to *place.Placer) error {
	return new(table).read(in, fields, to)
}

// ReadMOT reads a file of the MOT Challenge: frame, id, x, y, w, h, score, …,
// counted from 1, where a score of 0 marks a row to ignore.
func ReadMOT(in *source.Input, fields roles.Fields, to *place.Placer) error {
	return (&table{isMOT: true}).read(in, fields, to)
}

var motRoles = []roles.Role{roles.None, roles.None, roles.X, roles.Y, roles.W, roles.H, roles.Score}

func (t *table) read(in *source.Input, fields roles.Fields, to *place.Placer) error {
	isPreset := t.isMOT && !fields.IsSet()
	if isPreset {
		fields.Roles = motRoles
	}
	h, err := readHead(in, fields, true)
	if err != nil {
		return err
	}
	l := findLayout(h, fields)
	switch {
	case l.first == nil && l.header == nil && h.err != nil:
		return in.ErrorAt(l.at, "%w", h.err)
	case l.first == nil && l.header == nil:
		return in.ErrorAt(source.Start, "found neither a table of numbers nor a problem's board and skill matrices")
	case isPreset && l.hasMOTClasses():
		fields.Roles = append(slices.Clip(motRoles), roles.Label)
	}
	t.columns, err = l.findColumns(fields, isPreset)
	if err != nil && l.header != nil {
		return in.ErrorAt(l.headerAt, "%w", err)
	} else if err != nil {
		return in.ErrorAt(l.at, "%w", err)
	}
	if t.isMOT && !t.columns.Has(roles.Image) && !t.reads(0) && t.columns.Index[roles.Label] != 0 {
		t.columns.Index[roles.Image] = 0 // the frame
	}
	marks := h.marks(t.reads)
	t.separator, t.spelling, t.width = h.separator, marks.spelling(), l.width
	t.minusOneIsNone = t.isMOT && t.columns.Has(roles.Score) && !slices.ContainsFunc(l.rows, t.hasMOTScore)
	if err := t.begin(in, to); err != nil {
		return l.offerLabel(err, fields, &t.columns)
	}
	marks.noteDoubt(in)
	t.noteLayout(in, &l, fields, to)
	in.Discard(l.offset)
	if err := t.readRows(in, &l); err != nil {
		return err
	}
	return t.file.End()
}

// hasMOTClasses reports whether the table is MOT's ground truth, whose eighth of nine columns is a class.
func (l *layout) hasMOTClasses() bool {
	hasNine := l.width == 9 || (l.first != nil && l.first.filled() == 9)
	return hasNine && (len(l.header) < 8 || roles.Named(l.header[7]).Allows(roles.Label))
}

func (t *table) hasMOTScore(row line) bool {
	if row.comment || len(row.fields) != t.width {
		return false
	}
	score, err := t.spelling.Parse(row.field(t.columns.Index[roles.Score]), 0, decimal.Exact)
	return score != -1 || err != nil
}

// reads reports whether the numbers of a column are read.
func (t *table) reads(column int) bool {
	role := roles.Role(slices.Index(t.columns.Index[:], column))
	return role > roles.None && role < roles.Left && role.IsNumeric()
}

func (t *table) begin(in *source.Input, to *place.Placer) (err error) {
	c := &t.columns
	if c.Rectangle.Shape != boxes.Cells {
		t.positions = decimal.ToPlaces(boxes.Places)
	}
	var four [4]int
	for i, role := range c.Rectangle.Roles {
		four[i] = c.Index[role]
	}
	t.four = scan.NewFour(four, t.positions.Places)
	t.isFourSure = !c.Rectangle.IsPacked() && (!t.spelling.PointsMayGroup || c.Rectangle.Shape == boxes.Cells)
	traits := place.Traits{
		Name: in.Name, What: "this table", Shape: c.Rectangle.Shape, ImageSized: c.Has(roles.ImageWidth),
		Labelled: c.Has(roles.Label), Scored: c.Has(roles.Score), Valued: c.Has(roles.Value) || c.Has(roles.Degree),
	}
	if c.Has(roles.Image) {
		traits.NamesImages, traits.OfferSizes = true, remedy.GivePhotos.For
	}
	if t.isMOT {
		traits.Origin, traits.NoScore = 1, "-1"
	}
	t.file, err = to.Begin(traits)
	return err
}

// noteLayout tells what is passed over above the table and beside the rectangle.
func (t *table) noteLayout(in *source.Input, l *layout, fields roles.Fields, to *place.Placer) {
	const listed = 5
	for _, ln := range l.passed[:min(len(l.passed), listed)] {
		note := in.ErrorAt(source.Position{Line: ln.at.Line}, "passed over %s, above the table",
			phrase.Quote(ln.content()))
		if ln.isCounts() && len(ln.words()) > 1 {
			to.PassSizeLine(note)
		} else {
			in.Config.Note(note)
		}
	}
	if len(l.passed) > listed {
		in.Notef(0, "passed over %s above the table", phrase.Count(len(l.passed)-listed, "more line"))
	}
	if l.header == nil && l.first.countsUp(0) {
		in.Notef(l.first.at.Line, pandasNote)
	}
	c := &t.columns
	isCells := c.Rectangle.Shape == boxes.Cells
	if c.Has(roles.Type) && !c.Has(roles.Degree) && isCells {
		in.Notef(0, "type is not used, as there is no degree")
	}
	hasUnusedSize := c.Has(roles.Width) && c.Has(roles.Height) && !c.Has(roles.ImageWidth)
	if hasUnusedSize && !fields.IsSet() && !isCells && !t.file.Needs.PhotoSizes {
		doubt := errors.New("width and height are not used, and may be the size of each box's image")
		in.Notef(0, "%w", remedy.TryRoles.Like("iw=width,ih=height", doubt))
	}
}
