package table

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// ReadMOT reads a file of the MOT Challenge: frame, id, x, y, w, h, score, …,
// counted from 1, where a score of 0 marks a row to ignore.
func ReadMOT(in *source.Input, fields roles.Fields, to boxes.Sink) error {
	return (&table{isMOT: true}).read(in, fields, to)
}

var motRoles = []roles.Role{roles.None, roles.None, roles.X, roles.Y, roles.W, roles.H, roles.Score}

// hasNineColumns is true of MOT's ground truth.
func (l *layout) hasNineColumns() bool {
	return l.width == 9 || (l.first != nil && l.first.filled() == 9)
}

func (l *layout) hasMOTClasses() bool {
	return l.hasNineColumns() && (len(l.header) < 8 || roles.Named(l.header[7]).Allows(roles.Label))
}

// settleMOT makes the frame the image, and finds out what stands for no score.
func (t *table) settleMOT(in *source.Input, l *layout) {
	c := &t.columns
	if !slices.Contains(c.Index[roles.None+1:], 0) && !c.Has(roles.Image) {
		c.Index[roles.Image] = 0
	}
	if !c.Has(roles.Score) {
		return
	}
	t.noScore = "-1"
	t.minusOneIsNone = !slices.ContainsFunc(l.rows, func(row line) bool { return t.scoresOtherThan(-1, &row.record) })
	if !l.hasNineColumns() && l.first != nil && t.scoresOnlyZero(in, l.offset) {
		c.Index[roles.Score], t.noScore = -1, "0"
	}
}

func (t *table) scoresOtherThan(usual int64, row *record) bool {
	if row.comment || len(row.fields) != t.width {
		return false
	}
	score, err := t.spelling.Parse(row.field(t.columns.Index[roles.Score]), 0, decimal.Exact)
	return score != usual || err != nil
}

// scoresOnlyZero looks ahead as far as it must, since ground truth can start with a long track to ignore.
func (t *table) scoresOnlyZero(in *source.Input, offset int) bool {
	var row record
	for size := offset + headBytes; ; size *= 2 {
		text, _ := in.Peek(size) // reading the rows will give any error
		final := len(text) < size
		for offset < len(text) && row.split(text[offset:], t.separator, final) == nil {
			if t.scoresOtherThan(0, &row) {
				return false
			}
			offset += row.size
		}
		if final || len(text)-offset > source.MaxRow {
			return true
		}
	}
}
