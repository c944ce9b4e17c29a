package explain

import (
	"fmt"
	"strconv"

	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// Cell returns the skills that touch one cell of the board, with its running value.
func (l Lesson) Cell(row, col int) (string, error) {
	cells, err := l.Problem.Start().Board.From(row)()
	if err != nil {
		return "", err
	}
	s, value := l.start(), textbook.Matrix{{board.As(cells, new([]int64))[col]}}
	history := table{header(s.cellColumns[:]...), {{text: s.cellStart}, {}, {}, {}, fate(0, 0, value[0][0])}}
	for i, p := range s.skills {
		if covers(p, row, col) {
			textbook.Brute(value, []geom.Patch{{Bottom: 1, Right: 1, Value: p.Value}})
			history = append(history, []cell{
				{text: strconv.Itoa(i)}, {text: fmt.Sprintf("%d..%d", p.Top, p.Bottom-1)}, {text: fmt.Sprintf("%d..%d", p.Left, p.Right-1)},
				change(p.Value), fate(0, 0, value[0][0]),
			})
		}
	}
	s.heading(1, fmt.Sprintf(s.cell, row, col))
	s.sayf(s.cellText, len(history)-2, len(s.skills))
	s.table(history)
	s.sayf([...]string{s.cellIsDestroyed, s.cellStands}[textbook.Standing(value)], value[0][0])
	return s.String(), nil
}
