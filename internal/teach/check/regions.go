package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// region is some cells of a picture that have a name.
type region struct {
	name  advice
	holds func(row, col int) bool
}

func within(top, left, bottom, right int) func(row, col int) bool {
	return func(row, col int) bool { return top <= row && row < bottom && left <= col && col < right }
}

func regionsAround(s geom.Rect, rows, cols int) []region {
	return []region{
		{advice{"the skill's own cells", "스킬 범위의 칸"}, within(s.Top, s.Left, s.Bottom, s.Right)},
		{advice{"the first cell of the skill", "스킬의 첫 칸"}, within(s.Top, s.Left, s.Top+1, s.Left+1)},
		{advice{"the first row of the skill", "스킬의 첫 행"}, within(s.Top, s.Left, s.Top+1, s.Right)},
		{advice{"the last row of the skill", "스킬의 마지막 행"}, within(s.Bottom-1, s.Left, s.Bottom, s.Right)},
		{advice{"the first column of the skill", "스킬의 첫 열"}, within(s.Top, s.Left, s.Bottom, s.Left+1)},
		{advice{"the last column of the skill", "스킬의 마지막 열"}, within(s.Top, s.Right-1, s.Bottom, s.Right)},
		{advice{"the cells to the right of the skill", "스킬 오른쪽의 칸"}, within(s.Top, s.Right, s.Bottom, cols)},
		{advice{"the cells to the left of the skill", "스킬 왼쪽의 칸"}, within(s.Top, 0, s.Bottom, s.Left)},
		{advice{"the cells below the skill", "스킬 아래의 칸"}, within(s.Bottom, s.Left, rows, s.Right)},
		{advice{"the cells above the skill", "스킬 위의 칸"}, within(0, s.Left, s.Top, s.Right)},
		{advice{"the cells past the skill's far corner", "(r2+1, c2+1)부터의 칸"}, within(s.Bottom, s.Right, rows, cols)},
		{advice{"the cells from (r1, c2+1) on", "(r1, c2+1)부터의 칸"}, within(s.Top, s.Right, rows, cols)},
		{advice{"the cells from (r2+1, c1) on", "(r2+1, c1)부터의 칸"}, within(s.Bottom, s.Left, rows, cols)},
	}
}

func regionsOfBoard(rows, cols int) []region {
	return []region{
		{advice{"the first row of the board", "보드의 첫 행"}, within(0, 0, 1, cols)},
		{advice{"the last row of the board", "보드의 마지막 행"}, within(rows-1, 0, rows, cols)},
		{advice{"the first column of the board", "보드의 첫 열"}, within(0, 0, rows, 1)},
		{advice{"the last column of the board", "보드의 마지막 열"}, within(0, cols-1, rows, cols)},
		{advice{"the first row and column of the board", "보드의 첫 행과 첫 열"}, func(row, col int) bool { return row == 0 || col == 0 }},
		{
			advice{"the last row and column of the board", "보드의 마지막 행과 마지막 열"},
			func(row, col int) bool { return row == rows-1 || col == cols-1 },
		},
	}
}

// name returns words for exactly these cells, which are in reading order, or "".
func (c *Changes) name(cells []cell, words *pictureWords) string {
	const mostListed = 4
	rows, cols := c.problem.rows(), c.problem.cols()
	regions := regionsOfBoard(rows, cols)
	if len(c.problem.Skills) == 1 && !c.isUncounted(cells[0].row, cells[0].col) {
		regions = append(regionsAround(c.problem.Skills[0].Rect(), rows, cols), regions...)
	}
	for _, r := range regions {
		if slices.Equal(c.cellsWhere(r.holds), cells) {
			return words.advise(r.name)
		}
	}
	if bounds := boundsOf(cells); bounds.Cells() == len(cells) {
		return words.rectangle(bounds)
	}
	if len(cells) > mostListed {
		return ""
	}
	var listed []string
	for _, at := range cells {
		listed = append(listed, fmt.Sprintf("(%d,%d)", at.row, at.col))
	}
	return fmt.Sprintf(words.listedCells, strings.Join(listed, ", "))
}

func (c *Changes) nameOrCount(cells []cell, words *pictureWords) string {
	if name := c.name(cells, words); name != "" {
		return name
	}
	return fmt.Sprintf(words.manyCells, len(cells))
}

func boundsOf(cells []cell) geom.Rect {
	bounds := geom.Nowhere
	for _, at := range cells {
		bounds = bounds.Union(geom.Rect{Top: at.row, Left: at.col, Bottom: at.row + 1, Right: at.col + 1})
	}
	return bounds
}
