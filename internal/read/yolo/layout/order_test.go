package layout

import (
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes"
)

// rows repeats one whose numbers are in hundredths.
func rows(times int, hundredths ...int64) []Row {
	row := Row{IsGood: true}
	for _, n := range hundredths {
		row.Numbers = append(row.Numbers, n*boxes.Unit/100)
	}
	return slices.Repeat([]Row{row}, times)
}

func TestOrderOfTheScore(t *testing.T) {
	first := func(n int) []Row { return rows(n, 90, 50, 50, 20, 20) }
	last := func(n int) []Row { return rows(n, 20, 20, 10, 10, 90) }
	either := func(n int) []Row { return rows(n, 60, 50, 50, 20, 20) }
	for _, c := range []struct {
		name    string
		folders [][]Row
		want    string // for each folder
	}{
		{"a lead of five decides", [][]Row{first(5)}, "first"},
		{"a lead of four does not", [][]Row{first(4)}, "doubt"},
		{"a lead of a tenth decides", [][]Row{slices.Concat(first(6), either(54))}, "first"},
		{"a lead of less does not", [][]Row{slices.Concat(first(6), either(55))}, "doubt"},
		{"two hundredths over the edge are out", [][]Row{rows(5, 77, 50, 50, 20, 20)}, "first"},
		{"one hundredth is in", [][]Row{rows(5, 76, 50, 50, 20, 20)}, "doubt"},
		{"the usual order needs no lead to be clean", [][]Row{slices.Concat(last(1), either(30))}, "last"},
		{"an open folder follows the sum", [][]Row{either(3), first(9)}, "first first"},
		{"also to the usual order", [][]Row{either(3), last(9)}, "last last"},
		{"open folders decide together", [][]Row{first(3), first(3)}, "first first"},
		{"bare boxes have no say", [][]Row{rows(99, 50, 50, 20, 20), first(3), first(3)}, "last first first"},
		{"each decided folder has its own order", [][]Row{first(5), last(50)}, "first last"},
		{"a small folder that plainly differs keeps its order", [][]Row{last(3), first(50)}, "last first"},
		{"or gets the note", [][]Row{first(3), last(50)}, "doubt last"},
		{"track ids are no heights", [][]Row{rows(2, 95, 50, 20, 20, 700), first(50)}, "ids first"},
		{"ids of 1 follow the folder whose ids go further", [][]Row{rows(9, 20, 20, 10, 10, 100), rows(9, 20, 20, 10, 10, 200)}, "ids ids"},
		{"a fraction among whole numbers makes them scores", [][]Row{slices.Concat(last(1), rows(9, 20, 20, 10, 10, 200))}, "last"},
		{"a last field of 0 is no height", [][]Row{slices.Concat(rows(20, 95, 50, 20, 20, 0), rows(20, 50, 50, 20, 20, 0))}, "last"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var folders []Folder
			for _, rows := range c.folders {
				sample := new(Sample)
				for _, row := range rows {
					sample.Add(row)
				}
				folders = append(folders, Folder{Sample: sample})
			}
			var got []string
			for _, v := range Settle(folders) {
				switch {
				case v.Layout == scoreFirst:
					got = append(got, "first")
				case v.Layout.endsInID:
					got = append(got, "ids")
				case v == Verdict{}:
					got = append(got, "last")
				default:
					got = append(got, "doubt")
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
