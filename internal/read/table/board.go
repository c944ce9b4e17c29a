// A board's row can be far longer than a chunk, so it is read in pieces. Threads
// turn each piece into cells, and the pieces are then put together in order.

package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/roles"
)

var errGap = errors.New(
	"a row of empty cells stands above this one; fill it or remove it, as it decides which row is which")

// piece is the part of a line that lies in one chunk.
type piece struct {
	at      source.Position
	size    int // in bytes
	cells   int
	empties int             // fields after the cells
	emptyAt source.Position // of the first of those

	endsLine, isComment, isQuoted bool
}

// pieces is what one chunk of a board holds.
type pieces struct {
	cells  []int64
	list   []piece
	record record
	fault  error // that follows the list
}

// boardParser turns text into pieces, on any thread.
type boardParser struct {
	separator byte
	spelling  decimal.Spelling
	scale     decimal.Scale
}

// ReadBoard reads a matrix of numbers with no header or index.
func ReadBoard(in *source.Input, scale decimal.Scale) (*board.Store, error) {
	h, err := readHead(in, roles.Fields{}, false)
	if err != nil {
		return nil, err
	}
	start, err := skipCountingHeader(in, h)
	if err != nil {
		return nil, err
	}
	parser := boardParser{h.separator, h.spelling(in.Config.DecimalMark), scale}
	b := &boardBuilder{input: in, store: new(board.Store)}
	err = chunk.Lines[pieces]{Separator: h.separator, Parse: parser.parse, Commit: b.commit}.Read(in, start)
	if err == nil {
		err = b.finish()
	}
	if err != nil {
		b.store.Close()
		return nil, err
	}
	return b.store, nil
}

// skipCountingHeader returns where the cells start. A row that has none below it is no header.
func skipCountingHeader(in *source.Input, h *head) (start source.Position, err error) {
	rows := slices.DeleteFunc(append(slices.Clone(h.lines), h.cut), func(l line) bool { return len(l.fields) == 0 })
	isOnlyRow := len(rows) == 1 && len(h.cut.fields) == 0
	if len(rows) == 0 || isOnlyRow {
		return source.Start, nil
	}
	first := &rows[0]
	if isHeader, err := first.isCountingHeader(in); !isHeader {
		return source.Start, err
	}
	text, err := in.Peek(first.offset + source.MaxRow) // the head may have cut it short
	if err != nil {
		return start, err
	}
	_, rest := source.CutLine(text[first.offset:])
	in.Discard(len(text) - len(rest))
	return first.at.NextLine(), nil
}

func (bp boardParser) parse(p *pieces, text []byte, final bool) chunk.Span {
	p.cells, p.list, p.fault = p.cells[:0], p.list[:0], nil
	r := &p.record
	r.prepare(text)
	size, at := 0, source.Start
	for endsLine := true; endsLine && size < len(text) && p.fault == nil; size += r.size {
		err := r.split(text[size:], bp.separator, final)
		endsLine = err == nil
		if err != nil && err != errIncomplete {
			p.fault = source.At(r.after(at), err)
			break
		}
		if endsLine || len(r.fields) > 0 {
			p.fault = bp.addPiece(p, at, endsLine)
		}
		at = r.after(at)
	}
	return chunk.Span{Size: size, End: at}
}

func (bp boardParser) addPiece(p *pieces, at source.Position, endsLine bool) error {
	r := &p.record
	filled := r.filled()
	for i, field := range r.fields[:filled] {
		v, ok := decimal.ParseWord(r.text[field.Start:], int(field.End-field.Start), bp.scale.Places)
		if !ok || (bp.scale.Places > 0 && !bp.spelling.IsPlain(r.field(i))) {
			var err error
			v, err = bp.spelling.Parse(r.field(i), bp.scale.Places, bp.scale.Rounding)
			if err != nil {
				return source.At(r.positionOf(i, at), cellError(r.trimmed(i), offerMarks(r.trimmed(i), bp.spelling, err)))
			}
		}
		p.cells = append(p.cells, v)
	}
	next := piece{at: at, size: r.size, cells: filled, empties: len(r.fields) - filled}
	next.endsLine, next.isComment = endsLine, r.comment
	if next.empties > 0 {
		next.emptyAt, next.isQuoted = r.positionOf(filled, at), r.isQuoted(filled)
	}
	if bp.separator == spaces && !next.isQuoted {
		next.empties = 0 // spaces that trail end no field
	}
	p.list = append(p.list, next)
	return nil
}

func cellError(text []byte, err error) error {
	switch err {
	case decimal.ErrFraction:
		err = decimal.ErrNeedsPlaces
	case decimal.ErrSyntax, decimal.ErrEmpty:
		err = fmt.Errorf("%w; a board is numbers only, with no header or index", err)
	}
	return fmt.Errorf("the cell %s %w", phrase.Quote(text), err)
}

// boardBuilder puts pieces together into rows, and checks those.
type boardBuilder struct {
	input *source.Input
	store *board.Store
	cols  int   // 0 until the first row ends
	row   piece // the pieces of the current line so far

	hasGap    bool // a row of empty cells has come, so the board must have ended
	blankLine int  // the first after a row
}

func (b *boardBuilder) commit(p *pieces, start source.Position, _ func()) error {
	for i := range p.list {
		next := &p.list[i]
		next.at, next.emptyAt = start.Plus(next.at), start.Plus(next.emptyAt)
		if err := b.add(next); err != nil {
			return err
		}
	}
	if p.fault != nil || len(p.cells) == 0 {
		return p.fault
	}
	return b.store.Append(board.CellsOf(p.cells))
}

func (b *boardBuilder) add(next *piece) error {
	row := &b.row
	switch {
	case row.size == 0:
		*row = *next
	case next.isComment:
		return b.input.ErrorAt(next.at, "%w", cellError([]byte("#"), decimal.ErrSyntax))
	case row.empties > 0 && next.cells > 0:
		return b.emptyCell()
	default:
		if row.empties == 0 {
			row.emptyAt = next.emptyAt
		}
		row.size += next.size
		row.cells += next.cells
		row.empties += next.empties
	}
	if row.size > source.MaxRow {
		return b.input.ErrorAt(row.at, "%w", source.ErrLongRow)
	}
	if next.endsLine {
		return b.endLine()
	}
	return nil
}

func (b *boardBuilder) emptyCell() error {
	return b.input.ErrorAt(b.row.emptyAt, "%w", cellError(nil, decimal.ErrEmpty))
}

func (b *boardBuilder) endLine() error {
	row := &b.row
	row.size = 0
	switch {
	case row.isComment:
		return nil
	case row.cells == 0:
		return b.endLineOfNoCells()
	case b.hasGap:
		return b.input.ErrorAt(row.at, "%w", errGap)
	case b.cols == 0:
		b.cols = row.cells
		if row.empties > 0 {
			b.input.Notef(0, "passed over the separators that end each row")
		}
	case row.cells < b.cols && row.empties > 0:
		return b.emptyCell()
	case row.cells != b.cols:
		return b.input.ErrorAt(row.at, "this row has %s, but the first has %d", phrase.Count(row.cells, "cell"), b.cols)
	case b.cols == 1 && b.blankLine > 0:
		const blank = "in a board of one column, a blank line may be an empty cell; fill it or remove it"
		return b.input.ErrorAt(source.Position{Line: b.blankLine}, blank)
	}
	return nil
}

func (b *boardBuilder) endLineOfNoCells() error {
	switch row := &b.row; {
	case row.empties > 1:
		b.hasGap = true
	case row.isQuoted && b.cols <= 1: // as CSV writers spell an empty cell that is alone in its row
		return b.emptyCell()
	case b.cols > 0:
		b.blankLine = cmp.Or(b.blankLine, row.at.Line)
	}
	return nil
}

func (b *boardBuilder) finish() error {
	if b.row.size > 0 { // the input ends with a separator
		if err := b.endLine(); err != nil {
			return err
		}
	}
	if b.cols == 0 {
		return b.input.ErrorAt(source.Start, "the board is empty; it needs at least one cell")
	}
	if b.hasGap {
		b.input.Notef(0, "passed over the rows of empty cells below the board")
	}
	return source.Locate(b.store.Finish(b.cols), b.input.Name, source.Start)
}
