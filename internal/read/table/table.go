// Package table reads delimited text: tables of rectangles, and boards.
//
// The top of a file settles its separator, its layout and the roles of its columns.
// The rows are then read on several threads.
package table

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/scan"
)

// table is what its threads need to know about one file.
type table struct {
	separator byte
	spelling  decimal.Spelling
	columns   roles.Columns
	width     int
	isMOT     bool
	file      *boxes.File
	// minusOneIsNone is for MOT whose first rows all score -1. Among other scores, that is one of them.
	minusOneIsNone bool

	noScore string // what MOT writes for none

	positions        decimal.Scale // whole cells, or coordinates
	four             scan.Four     // reads the rectangle's columns
	hasFour          bool
	mayMisreadPoints bool // four takes every point for a decimal one
}

// Read reads a table of rectangles.
func Read(in *source.Input, fields roles.Fields, to boxes.Sink) error {
	return new(table).read(in, fields, to)
}

func (t *table) read(in *source.Input, fields roles.Fields, to boxes.Sink) error {
	h, l, fields, err := t.readLayout(in, fields)
	hasRectangle := t.columns.Rectangle.Roles[0] != roles.None
	if err != nil && !(in.Config.IsSurvey && hasRectangle) {
		return err
	}
	t.separator, t.spelling, t.width = h.separator, h.spelling(in.Config.DecimalMark), l.width
	if t.columns.Rectangle.Shape != boxes.Cells {
		t.positions = decimal.ToPlaces(boxes.Places)
	}
	if t.isMOT {
		t.settleMOT(in, l)
	}
	t.takeImageSizes(l)
	if err := t.checkDoubts(in, l, fields); err != nil && !in.Config.IsSurvey {
		return err
	}
	if err := t.begin(in, to, l, fields); err != nil {
		return l.offerLabel(err, fields, &t.columns)
	}
	if err := t.checkType(l, fields); err != nil && t.file.Needs.Values && !in.Config.IsSurvey {
		return l.locate(in, err)
	}
	t.noteLayout(in, l)
	in.Discard(l.offset)
	if err := t.readRows(in, l); err != nil {
		return err
	}
	return t.file.End()
}

// readLayout finds the rows and the columns. It returns the fields that apply to them.
func (t *table) readLayout(in *source.Input, fields roles.Fields) (*head, *layout, roles.Fields, error) {
	isPreset := t.isMOT && !fields.IsSet()
	if isPreset {
		fields = roles.Fields{Roles: motRoles}
	}
	h, err := readHead(in, fields, true)
	if err != nil {
		return nil, nil, fields, err
	}
	l := new(findLayout(h, fields))
	switch {
	case l.first == nil && l.header == nil && h.err != nil:
		return h, l, fields, in.ErrorAt(l.at, "%w", h.err)
	case l.first == nil && l.header == nil:
		return h, l, fields, in.ErrorAt(source.Start, "found neither a table of numbers nor a problem's board and skill matrices")
	case fields.IsSet() && !fields.ForRowsOf(l.width).IsSet():
		return t.readLayout(in, roles.Fields{})
	case isPreset && l.hasMOTClasses():
		fields.Roles = append(slices.Clip(motRoles), roles.Label)
	}
	t.columns, err = l.findColumns(fields, isPreset)
	return h, l, fields, l.locate(in, err)
}

// locate places an error about the columns at the header, or else at the first row.
func (l *layout) locate(in *source.Input, err error) error {
	switch {
	case err == nil:
		return nil
	case l.header != nil:
		return in.ErrorAt(l.headerAt, "%w", err)
	}
	return in.ErrorAt(l.at, "%w", err)
}

// checkDoubts also passes over a first row that the user says is a header.
func (t *table) checkDoubts(in *source.Input, l *layout, fields roles.Fields) error {
	if l.header != nil {
		return l.locate(in, t.checkPackedBox(l, fields))
	}
	isHeader, err := l.first.isCountingHeader(in)
	if isHeader {
		l.offset, l.at = l.first.offset+l.first.size, l.first.after(l.first.at)
	}
	return err
}

func (t *table) begin(in *source.Input, to boxes.Sink, l *layout, fields roles.Fields) (err error) {
	c := &t.columns
	var four [4]int
	for i, role := range c.Rectangle.Roles {
		four[i] = c.Index[role]
	}
	t.four = scan.NewFour(four, t.positions.Places)
	t.hasFour = !c.Rectangle.IsPacked()
	t.mayMisreadPoints = t.positions.Places > 0 && (t.spelling.PointsMayGroup || t.spelling.Mark == ',')
	traits := boxes.Traits{
		Name: in.Name, What: "this table", Shape: c.Rectangle.Shape, ImageSized: c.Has(roles.ImageWidth),
		Labelled: c.Has(roles.Label), Scored: c.Has(roles.Score), Valued: c.Has(roles.Value) || c.Has(roles.Degree),
		HasNoRows: l.header != nil && l.first == nil, NoScore: t.noScore,
	}
	if i := slices.IndexFunc(l.passed, (*line).mayGiveSize); i >= 0 {
		traits.SizeLine = l.passed[i].passedOver(in)
	}
	if c.Has(roles.Image) {
		traits.NamesImages, traits.OfferSizes = true, remedy.GivePhotos.For
	}
	if t.isMOT {
		traits.Origin = 1
	} else if l.header != nil && !fields.ByPosition() && !in.Config.IsSurvey {
		traits.SpareLabels = l.spare(fields, c, roles.Label, l.mayHoldLabels)
		traits.SpareScores = l.spare(fields, c, roles.Score, l.mayHoldScores)
	}
	t.file, err = to.Begin(traits)
	return err
}

// noteLayout tells what is passed over above the table and beside the rectangle.
func (t *table) noteLayout(in *source.Input, l *layout) {
	const listed = 5
	for _, ln := range l.passed[:min(len(l.passed), listed)] {
		if !ln.mayGiveSize() {
			in.Config.Note(ln.passedOver(in))
		}
	}
	if len(l.passed) > listed {
		in.Notef(0, "passed over %s above the table", phrase.Count(len(l.passed)-listed, "more line"))
	}
}

func (l *line) mayGiveSize() bool { return l.isCounts() && len(l.words()) > 1 }

func (l *line) passedOver(in *source.Input) (note error) {
	return in.ErrorAt(source.Position{Line: l.at.Line}, "passed over %s, above the table", phrase.Quote(l.content()))
}
