package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/read/source"
)

const pandasNote = "%s:%d: the first row is 0, 1, 2, … and is read as numbers; if it is pandas' header, save with header=False"

var errGap = errors.New("a row of empty cells stands above this one; fill it or remove it, as it decides which row is which")

type boardRows struct {
	cells []int64
	gap   bool // a row of empty cells has come, so the board must have ended
}

// ReadBoard reads a matrix of numbers with no header or index.
func ReadBoard(in *source.Input, scale decimal.Scale, threads int, note func(string, ...any)) (*board.Store, error) {
	h, err := readHead(in)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(h.lines, func(l line) bool { return !l.comment })
	switch {
	case i < 0 && h.err != nil:
		return nil, in.ErrorAt(h.position(h.end), "%w", h.err)
	case i < 0:
		return nil, in.ErrorAt(source.Start, "the board is empty; it needs at least one cell")
	case h.lines[i].countsUp():
		note(pandasNote, in.Name, h.position(h.lines[i].offset).Line)
	}
	cols := h.lines[i].filled()
	if cols < len(h.lines[i].fields) {
		note("%s: passed over the separators that end each row", in.Name)
	}
	store := board.NewStore(cols)
	gap := false
	rows := rowReader[boardRows]{
		input: in, separator: h.separator,
		reset:  func(b *boardRows) { *b = boardRows{cells: b.cells[:0]} },
		length: func(b *boardRows) int { return len(b.cells) },
		add:    func(b *boardRows, r *record) (int, error) { return h.addCells(b, r, cols, scale) },
		commit: func(b *boardRows) (_ int, err error) {
			if len(b.cells) > 0 && gap {
				return 0, errGap
			} else if len(b.cells) > 0 {
				err = store.Append(board.CellsOf(b.cells))
			}
			gap = gap || b.gap
			return 0, err
		},
	}
	if err := rows.read(source.Start, threads); err != nil {
		_ = store.Close()
		return nil, err
	}
	if gap {
		note("%s: passed over the rows of empty cells below the board", in.Name)
	}
	return store, store.Flush()
}

func (d dialect) addCells(b *boardRows, r *record, cols int, scale decimal.Scale) (field int, err error) {
	if r.isBlank() {
		b.gap = b.gap || len(r.fields) > 1
		return -1, nil
	} else if b.gap {
		return -1, errGap
	}
	row := b.cells
	for i := range min(len(r.fields), max(cols, r.filled())) {
		v, err := d.number(r.field(i), scale.Places, scale.Rounding)
		switch err {
		case nil:
			row = append(row, v)
			continue
		case decimal.ErrFraction:
			err = decimal.ErrNeedsPlaces
		case decimal.ErrSyntax, errEmpty:
			err = fmt.Errorf("%w; a board is numbers only, with no header or index", err)
		}
		return i, fmt.Errorf("the cell %s %w", source.Quote(r.trimmed(i)), err)
	}
	if n := len(row) - len(b.cells); n != cols {
		return -1, fmt.Errorf("this row has %d cells, but the first has %d", n, cols)
	}
	b.cells = row
	return -1, nil
}
