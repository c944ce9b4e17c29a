package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes/join"
)

const shownConfusions = 5

// ClassesText returns a table of the outcomes of some labels, and below it their commonest confusions.
func ClassesText(labels []string, byLabel map[string]*join.ClassCounts, confusions []join.Confusion) []byte {
	rows := [][]string{{"label", "found", "confused", "missed", "extra", "recall", "precision"}}
	for _, label := range labels {
		c := cmp.Or(byLabel[label], new(join.ClassCounts))
		row := []string{phrase.Printable(label)}
		for _, n := range []int64{c.Found, c.Confused, c.Missed, c.Extra} {
			row = append(row, strconv.FormatInt(n, 10))
		}
		rows = append(rows, append(row, rate(c.Found, c.Confused+c.Missed), rate(c.Found, c.Mistaken+c.Extra)))
	}
	text := appendTable(nil, rows)
	confusions = slices.DeleteFunc(slices.Clone(confusions), func(c join.Confusion) bool { return !slices.Contains(labels, c.Truth) })
	for i, c := range confusions[:min(len(confusions), shownConfusions)] {
		if i == 0 {
			text = append(text, '\n')
		}
		text = fmt.Appendf(text, "%s taken for %s: %d\n", phrase.Printable(c.Truth), phrase.Printable(c.Predicted), c.Count)
	}
	return text
}

func rate(right, wrong int64) string {
	if right+wrong == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(right)/float64(right+wrong))
}

// appendTable sets the first column to the left, and the others to the right.
func appendTable(text []byte, rows [][]string) []byte {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], phrase.Width(cell))
		}
	}
	for _, row := range rows {
		text = append(text, row[0]+strings.Repeat(" ", widths[0]-phrase.Width(row[0]))...)
		for i := 1; i < len(row); i++ {
			text = fmt.Appendf(text, "  %*s", widths[i], row[i])
		}
		text = append(text, '\n')
	}
	return text
}
