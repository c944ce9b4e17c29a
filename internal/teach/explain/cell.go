package explain

import (
	"fmt"
	"strconv"

	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/teach/page"
)

// Cell returns the skills that touch one cell of the board, with its running value.
func (l Lesson) Cell(row, col int) (page.Page, error) {
	cells, err := l.Problem.Start().Board.From(row)()
	if err != nil {
		return nil, err
	}
	w := l.newWriter()
	value := board.As(cells, new([]int64))[col]
	history := page.Table{
		page.Header(w.words.cellColumns[:]...),
		append(page.Row(w.words.cellStart, "", "", ""), page.Fate(row, col, value)),
	}
	for i, p := range w.skills {
		if covers(p, row, col) {
			value += p.Value
			rows := fmt.Sprintf("%d..%d", p.Top, p.Bottom-1)
			cols := fmt.Sprintf("%d..%d", p.Left, p.Right-1)
			step := append(page.Row(strconv.Itoa(i), rows, cols), page.Change(p.Value), page.Fate(row, col, value))
			history = append(history, step)
		}
	}
	w.page.Heading(1, fmt.Sprintf(w.words.cell, row, col))
	w.page.Sayf(w.words.cellText, len(history)-2, len(w.skills))
	w.page.Table(history)
	if value >= 1 {
		w.page.Sayf(w.words.cellStands, value)
	} else {
		w.page.Sayf(w.words.cellIsDestroyed, value)
	}
	return w.page, nil
}
