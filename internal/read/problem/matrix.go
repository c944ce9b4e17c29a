package problem

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/read/source"
)

// errCode marks something that starts like a matrix and goes on as code.
var errCode = errors.New("code is not evaluated")

// A rowTaker is what the rows of a matrix go to: a board or a list of skills.
type rowTaker interface {
	// parse reads the number in a column.
	parse(text []byte, column int) (int64, error)
	// take takes rows. If one is bad, it returns its index among them.
	take(r rows) (bad int, err error)
}

// rows is some whole rows of a matrix.
type rows struct {
	board.Cells
	count, width int
	first        int // the index of the first in the matrix
	at           func(row int) source.Position
	guess        *guess // if the scanner read them
}

// matrix is the reading of one matrix.
type matrix struct {
	*parser
	role  role
	taker rowTaker
	scans bool // whether whole numbers need no scaling, so the scanner may read them
	taken int  // rows
	row   []int64
	// After runs that gave nothing, the scanner sits out ever more rows.
	pause, paused int
}

// readMatrix reads from the first token of the first row to the token after the
// matrix. On a fault it stops where it is, with the frames in step.
func (p *parser) readMatrix(r role, taker rowTaker, scale decimal.Scale) error {
	m := matrix{parser: p, role: r, taker: taker, scans: scale.Places == 0}
	for {
		if err := m.readRow(); err != nil {
			return err
		}
		if !m.skipComma() && m.kind != closing {
			return m.unexpected("a comma before this row, or the matrix's end")
		}
		for m.kind == opening && m.scans {
			if took, err := m.readRun(); err != nil {
				return err
			} else if !took {
				break
			}
		}
		if m.kind == closing {
			m.step()
			return nil
		}
		if m.kind != opening {
			return m.unexpected("a row")
		}
		m.step()
	}
}

func (m *matrix) skipComma() bool {
	found := m.kind == separator && m.char == ','
	if found {
		m.step()
	}
	return found
}

func (m *matrix) readRow() error {
	at := m.top().at
	for m.row = m.row[:0]; m.kind != closing; {
		if m.kind != number {
			return m.unexpected("a number")
		}
		value, err := m.parse(m.text)
		if err != nil {
			return m.fault(m.at, 0, fmt.Errorf("%s %w", source.Quote(m.text), err))
		}
		m.row = append(m.row, value)
		if m.step(); m.kind == separator && m.char == ',' {
			m.readPlainNumbers()
		}
		if len(m.row) > board.MaxCols {
			return m.fault(at, 0, errors.New("has more columns than the limit of 2^26"))
		}
		if !m.skipComma() && m.kind != closing {
			return m.unexpected("a comma or the row's end")
		}
	}
	if m.step() == nil {
		return m.err
	}
	return m.take(rows{Cells: board.Cells{Wide: m.row}, count: 1, width: len(m.row), at: func(int) source.Position { return at }})
}

// readPlainNumbers takes the numbers that follow the current comma, each with a
// comma of its own, without making tokens. It serves rows that the scanner cannot:
// those with fractions or long numbers, and those longer than a chunk.
func (m *matrix) readPlainNumbers() {
	for text := m.chunk.Text; ; {
		start := m.offset
		if start < len(text) && text[start] == ' ' {
			start++
		}
		end := start
		for end < len(text) && (isDigit(rune(text[end])) || text[end] == '.' || text[end] == '-') {
			end++
		}
		if end == start || end == len(text) || text[end] != ',' {
			return
		}
		value, err := m.parse(text[start:end])
		if err != nil {
			return
		}
		m.row, m.position.Column, m.offset = append(m.row, value), m.position.Column+end+1-m.offset, end+1
	}
}

func (m *matrix) parse(text []byte) (int64, error) {
	value, err := m.taker.parse(text, len(m.row))
	if err == nil && hasLeadingZero(text) {
		return 0, errors.New("starts with a zero, which some languages read as octal")
	}
	return value, err
}

func hasLeadingZero(text []byte) bool {
	if text[0] == '-' || text[0] == '+' {
		text = text[1:]
	}
	return len(text) > 1 && text[0] == '0' && isDigit(rune(text[1]))
}

// readRun takes the rows that the scanner can read from the current bracket on.
func (m *matrix) readRun() (took bool, err error) {
	if m.paused++; m.paused <= m.pause {
		return false, nil
	}
	r := m.scanRun()
	if m.paused = 0; r.Len == 0 {
		m.pause = min(2*m.pause+1, 255)
		return false, nil
	}
	m.pause = 0
	if err := m.take(rows{Cells: board.Cells{Narrow: r.Numbers}, count: r.Len, width: r.Width, at: r.position, guess: r.guess}); err != nil {
		return false, err
	}
	m.skip(&r)
	m.advance()
	return true, nil
}

func (m *matrix) take(r rows) error {
	r.first = m.taken
	if bad, err := m.taker.take(r); err != nil {
		return m.fault(r.at(bad), bad, err)
	}
	m.taken += r.count
	return nil
}

// fault words an error about the row that is so many past the last one taken.
func (m *matrix) fault(at source.Position, later int, err error) error {
	err = m.input.ErrorAt(at, "%v[%d]: %w", m.role, m.taken+later, err)
	// This far in it is surely data, so reading on could only delay the message.
	if surelyData := m.taken+later > 0 || len(m.row) > board.MaxCols; surelyData && m.err == nil && !errors.Is(err, errCode) {
		m.err = err
	}
	return err
}

func (m *matrix) unexpected(wanted string) error {
	if m.kind == end {
		return m.finish()
	}
	err := fmt.Errorf("found %s where there should be %s", source.Quote(m.text), wanted)
	if m.kind == operator || m.kind == keyword || m.kind == word || m.kind == opening {
		err = fmt.Errorf("%w; %w", err, errCode)
	}
	return m.fault(m.at, 0, err)
}
