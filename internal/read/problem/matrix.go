package problem

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
	"github.com/rectsum/rectsum/internal/read/scan"
)

var (
	// errCode marks something that starts like a matrix and goes on as code.
	errCode    = errors.New("code is not evaluated")
	errOperand = errors.New("is part of an expression, and code is not evaluated; write the matrix out")
)

// matrix is the reading of one matrix.
type matrix struct {
	parser     *parser
	name       name
	scale      decimal.Scale
	take       func(r rows) (bad int, err error)
	taken      int // rows
	row        []int64
	likeSkills bool // its first row could be a skill
	// Each time that the scanner reads nothing, it is left out for twice as many rows.
	rowsToSkip, rowsSkipped int
}

// rows is some whole rows of a matrix.
type rows struct {
	cells        board.Cells
	count, width int
	at           func(row int) source.Position // to be asked in order
}

// read reads from the first token of the first row to the token after the matrix.
// On a fault it stops where it is, with the frames in step.
func (m *matrix) read() error {
	p, t := m.parser, m.parser.token
	for {
		if err := m.readRow(); err != nil {
			return err
		}
		if !m.skipComma() && t.kind != closing {
			return m.unexpected("a comma before this row, or the matrix's end")
		}
		if err := m.readRuns(); err != nil {
			return err
		}
		if t.kind == closing {
			p.step()
			return nil
		}
		for t.kind == word || t.kind == member || t.kind == other { // new int[] {…}
			p.step()
		}
		if t.kind != opening || !p.clause.opensRow(t) {
			return m.unexpected("a row")
		}
		p.step()
	}
}

func (m *matrix) atComma() bool {
	return m.parser.token.kind == separator && m.parser.token.char == ','
}

func (m *matrix) skipComma() bool {
	found := m.atComma()
	if found {
		m.parser.step()
	}
	return found
}

func (m *matrix) readRow() error {
	p, t, at := m.parser, m.parser.token, m.parser.top().at
	for m.row = m.row[:0]; t.kind != closing; {
		if t.kind != number {
			return m.unexpected("a number")
		}
		if err := m.addNumber(t.text); err != nil {
			return m.fault(t.at, 0, fmt.Errorf("%s %w", phrase.Quote(t.text), err))
		}
		p.step()
		m.readPlainNumbers()
		if len(m.row) > board.MaxCols {
			return m.fault(at, 0, errors.New("has more columns than the limit of 2^26"))
		}
		if !m.skipComma() && t.kind != closing {
			return m.unexpected("a comma or the row's end")
		}
	}
	if m.taken == 0 && len(m.row) == len(skill.Fields) {
		m.likeSkills = skill.Of(m.row, m.scale).Check(geom.MaxEdge, geom.MaxEdge) == nil
	}
	if p.step() == nil {
		return p.in.err
	}
	return m.hand(rows{board.Cells{Wide: m.row}, 1, len(m.row), func(int) source.Position { return at }})
}

// readPlainNumbers takes the numbers that follow the current comma, each with a
// comma of its own, without making tokens. It serves rows that the scanner cannot:
// those with fractions or long numbers, and those longer than a chunk.
func (m *matrix) readPlainNumbers() {
	for in := m.parser.in; m.atComma(); {
		text := bytes.TrimPrefix(in.chunk.Text[in.offset:], []byte(" "))
		n := 0
		for n < len(text) && (isDigit(rune(text[n])) || text[n] == '.' || text[n] == '-') {
			n++
		}
		if n == 0 || n == len(text) || text[n] != ',' || m.addNumber(text[:n]) != nil {
			return
		}
		size := len(in.chunk.Text) - in.offset - len(text) + n + 1
		in.offset += size
		in.position.Column += size
	}
}

func (m *matrix) addNumber(text []byte) error {
	parse := m.scale.Parse
	if m.name.role != boardRole && len(m.row) != len(skill.Fields)-1 { // of a skill, only the degree is a value
		parse = func(text []byte) (int64, error) { return decimal.Parse(text, 0, decimal.Exact) }
	}
	value, err := parse(text)
	if err != nil {
		return err
	}
	if text[0] == '-' || text[0] == '+' {
		text = text[1:]
	}
	if len(text) > 1 && text[0] == '0' && isDigit(rune(text[1])) {
		return errors.New("starts with a zero, which some languages read as octal")
	}
	m.row = append(m.row, value)
	return nil
}

// readRuns takes the rows that the scanner can read from the current bracket on.
func (m *matrix) readRuns() error {
	in, t := m.parser.in, m.parser.token
	m.rowsSkipped++
	for t.kind == opening && m.scale.Places == 0 && m.rowsSkipped > m.rowsToSkip {
		r, text := &in.chunk.Parsed, in.chunk.Text[in.offset-1:]
		if in.offset > 1 {
			r = &in.own
			r.Scan(text)
		}
		if r.Len == 0 {
			m.rowsToSkip, m.rowsSkipped = min(2*m.rowsToSkip+1, 255), 0
			return nil
		}
		m.rowsToSkip = 0
		at, passed := t.at, 0
		position := func(row int) source.Position {
			n := scan.Skip(text, text[0], row-passed)
			at, text, passed = at.After(text[:n]), text[n:], row
			return at
		}
		if err := m.hand(rows{board.Cells{Narrow: r.Numbers}, r.Len, r.Width, position}); err != nil {
			return err
		}
		// The text is in another core's cache, so it is not read again to count its lines.
		in.offset, in.position = in.offset+r.Size-1, t.at.Plus(r.End)
		m.parser.advance()
	}
	return nil
}

func (m *matrix) hand(r rows) error {
	if bad, err := m.take(r); err != nil {
		return m.fault(r.at(bad), bad, err)
	}
	m.taken += r.count
	return nil
}

// fault words an error about the row that is so many past the last one taken.
func (m *matrix) fault(at source.Position, later int, err error) error {
	in := m.parser.in
	err = in.input.ErrorAt(at, "%v[%d]: %w", m.name.role, m.taken+later, err)
	// This far in it is surely data, so reading on could only delay the message.
	isPastFirstRow := m.taken+later > 0 && m.name.suffix == ""
	surelyData := isPastFirstRow || len(m.row) > board.MaxCols
	if surelyData && in.err == nil && !errors.Is(err, errCode) {
		in.err = err
	}
	return err
}

func (m *matrix) unexpected(wanted string) error {
	t := m.parser.token
	if t.kind == end {
		return m.parser.finish()
	}
	err := fmt.Errorf("found %s where there should be %s", phrase.Quote(t.text), wanted)
	if t.kind == operator || t.kind == keyword || t.kind == word || t.kind == opening || m.parser.clause.last == word {
		err = fmt.Errorf("%w; %w", err, errCode)
	}
	return m.fault(t.at, 0, err)
}
