// Package textbook solves the problem the three ways it is taught. The code is
// written to be read: explain shows its stages, and every engine is tested
// against it.
//
// Callers keep the patches on the board and rule out overflow.
package textbook

import "github.com/rectsum/rectsum/internal/grid/geom"

// MaxCells is the largest board offered to these methods, which hold it whole.
const MaxCells = 1 << 28

// Matrix is a list of equally long rows.
type Matrix [][]int64

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	cells := make([]int64, rows*cols)
	m := make(Matrix, rows)
	for r := range m {
		m[r] = cells[r*cols : (r+1)*cols]
	}
	return m
}

// A Method adds the patches to the board, in place.
type Method func(board Matrix, patches []geom.Patch)

// Methods lists the methods by the names that users know.
var Methods = map[string]Method{"brute": Brute, "two-pass": TwoPass, "one-pass": OnePass}

// Brute visits every cell of every patch: O(K·N·M).
func Brute(board Matrix, patches []geom.Patch) {
	for _, p := range patches {
		for r := p.Top; r < p.Bottom; r++ {
			for c := p.Left; c < p.Right; c++ {
				board[r][c] += p.Value
			}
		}
	}
}

// TwoPass spreads the marks along the rows, then down the columns: O(K + N·M).
func TwoPass(board Matrix, patches []geom.Patch) {
	diff := Differences(board, patches)
	SumRows(diff)
	SumColumns(diff)
	Add(board, diff)
}

// OnePass spreads the marks both ways at once: O(K + N·M).
func OnePass(board Matrix, patches []geom.Patch) {
	diff := Differences(board, patches)
	SumBoth(diff)
	Add(board, diff)
}

// Mark is one entry of a difference array: Value is added to every cell from
// (Row, Col) to the bottom right corner of the board.
type Mark struct {
	Row, Col int32
	Value    int64
}

// Marks returns the four marks that together add p.Value to p alone. The first
// starts the change, the next two end it to the right and below, and the last
// gives back what those two both took.
func Marks(p geom.Patch) [4]Mark {
	return [4]Mark{
		{p.Top, p.Left, +p.Value}, {p.Top, p.Right, -p.Value},
		{p.Bottom, p.Left, -p.Value}, {p.Bottom, p.Right, +p.Value},
	}
}

// Differences returns the marks of all patches, in an array with a spare row
// and column for those that end at the board's edge.
func Differences(board Matrix, patches []geom.Patch) Matrix {
	diff := NewMatrix(len(board)+1, len(board[0])+1)
	for _, p := range patches {
		for _, m := range Marks(p) {
			diff[m.Row][m.Col] += m.Value
		}
	}
	return diff
}

// SumRows replaces each row by its prefix sums.
func SumRows(d Matrix) {
	for r := range d {
		for c := 1; c < len(d[r]); c++ {
			d[r][c] += d[r][c-1]
		}
	}
}

// SumColumns replaces each column by its prefix sums.
func SumColumns(d Matrix) {
	for r := 1; r < len(d); r++ {
		for c := range d[r] {
			d[r][c] += d[r-1][c]
		}
	}
}

// SumBoth does the work of SumRows and SumColumns by inclusion and exclusion:
// the sums above and to the left overlap in the sum above left.
func SumBoth(d Matrix) {
	for r := range d {
		for c := range d[r] {
			d[r][c] += d.At(r-1, c) + d.At(r, c-1) - d.At(r-1, c-1)
		}
	}
}

// At returns a cell, or 0 above and to the left of the matrix.
func (m Matrix) At(r, c int) int64 {
	if r < 0 || c < 0 {
		return 0
	}
	return m[r][c]
}

// Add adds the summed differences to the board, leaving out the spare row and column.
func Add(board, change Matrix) {
	for r := range board {
		for c := range board[r] {
			board[r][c] += change[r][c]
		}
	}
}

// Standing counts the cells of 1 or more: the problem's answer.
func Standing(board Matrix) int {
	count := 0
	for _, row := range board {
		for _, cell := range row {
			if cell >= 1 {
				count++
			}
		}
	}
	return count
}
