package explain

import (
	"fmt"
	"strconv"

	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// A style writes one entry of a matrix. Entries without brackets end in a space,
// so that their digits line up with the others'.
type style func(row, col int, value int64) cell

func plain(_, _ int, value int64) cell { return cell{text: fmt.Sprintf("%d ", value)} }

// fate tells the standing from the destroyed.
func fate(_, _ int, value int64) cell {
	if value >= 1 {
		return cell{fmt.Sprintf("%d ", value), green}
	}
	return cell{fmt.Sprintf("[%d]", value), red}
}

func highlight(chosen func(row, col int) bool) style {
	return func(row, col int, value int64) cell {
		if chosen(row, col) {
			return cell{fmt.Sprintf("<%d>", value), bold}
		}
		return plain(row, col, value)
	}
}

func change(value int64) cell {
	if value < 0 {
		return cell{fmt.Sprintf("%+d ", value), red}
	}
	return cell{fmt.Sprintf("%+d ", value), green}
}

func header(names ...string) (row []cell) {
	for _, name := range names {
		row = append(row, cell{name, faint})
	}
	return row
}

// matrix adds a table with the indices of its rows and columns.
func (d *document) matrix(m textbook.Matrix, write style) {
	t := table{header("")}
	for c := range m[0] {
		t[0] = append(t[0], header(fmt.Sprintf("%d ", c))...)
	}
	for r, values := range m {
		row := header(strconv.Itoa(r))
		for c, value := range values {
			row = append(row, write(r, c, value))
		}
		t = append(t, row)
	}
	d.table(t)
}
