package page

import (
	"fmt"
	"strconv"
)

// The largest problem that a page shows.
const (
	MaxSide   = 20
	MaxSkills = 30
)

// Fits reports whether a problem is small enough to show.
func Fits(rows, cols, skills int) bool { return max(rows, cols) <= MaxSide && skills <= MaxSkills }

// A Style writes one entry of a matrix. Entries without brackets end in a space,
// so that their digits line up with the others'.
type Style func(row, col int, value int64) Cell

// Plain is the style that marks nothing.
func Plain(_, _ int, value int64) Cell { return Cell{Text: fmt.Sprintf("%d ", value)} }

// Fate is the style that tells the standing from the destroyed.
func Fate(_, _ int, value int64) Cell {
	if value >= 1 {
		return Cell{fmt.Sprintf("%d ", value), Good}
	}
	return Cell{fmt.Sprintf("[%d]", value), Bad}
}

// Highlight returns the style that puts the chosen entries in angle brackets.
func Highlight(chosen func(row, col int) bool) Style {
	return func(row, col int, value int64) Cell {
		if chosen(row, col) {
			return Cell{fmt.Sprintf("<%d>", value), Marked}
		}
		return Plain(row, col, value)
	}
}

// Change writes what a skill adds.
func Change(value int64) Cell {
	if value < 0 {
		return Cell{fmt.Sprintf("%+d ", value), Bad}
	}
	return Cell{fmt.Sprintf("%+d ", value), Good}
}

// Matrix adds a table with the indices of its rows and columns.
func (p *Page) Matrix(m [][]int64, write Style) { p.Table(MatrixTable(m, write)) }

// MatrixTable returns the table that Matrix adds.
func MatrixTable(m [][]int64, write Style) Table {
	t := Table{Header("")}
	for c := range m[0] {
		t[0] = append(t[0], Header(fmt.Sprintf("%d ", c))...)
	}
	for r, values := range m {
		row := Header(strconv.Itoa(r))
		for c, value := range values {
			row = append(row, write(r, c, value))
		}
		t = append(t, row)
	}
	return t
}
