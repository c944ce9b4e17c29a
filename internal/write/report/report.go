// Package report words the statistics of grids, for people or as JSON.
package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Report is the statistics of one grid.
type Report struct {
	Values []place.Value // of its group
	Bounds geom.Rect
	Tally  place.Tally
	Stats  engine.Stats
	Scale  decimal.Scale
}

func (r *Report) name() string         { return phrase.Printable(place.NameOf(r.Values)) }
func (r *Report) value(v int64) string { return string(r.Scale.Append(nil, v)) }
func (r *Report) sum() string          { return string(r.Scale.Point(r.Stats.Sum.Append(nil), 0)) }

// JSON returns one line.
func (r *Report) JSON() []byte { return append(r.appendKeys([]byte("{")), "}\n"...) }

// GroupsJSON returns one line for all the groups.
func GroupsJSON(by place.Grouping, groups []Report) []byte {
	text := []byte(`{"groups":[`)
	for i := range groups {
		if i > 0 {
			text = append(text, ',')
		}
		text = fmt.Appendf(text, `{"name":%s,`, phrase.JSON(place.NameOf(groups[i].Values)))
		for k := 0; k < len(by) && len(by) > 1; k++ {
			text = fmt.Appendf(text, `"%s":%s,`, by[k], phrase.JSON(groups[i].Values[k].Name))
		}
		text = append(groups[i].appendKeys(text), '}')
	}
	return append(text, "]}\n"...)
}

// appendKeys writes the keys that are promised to scripts. No digit of a value is lost.
func (r *Report) appendKeys(text []byte) []byte {
	grid, t, s := r.Bounds, r.Tally, r.Stats
	text = fmt.Appendf(text, `"rows":%d,"cols":%d,"first_row":%d,"first_col":%d,`,
		grid.Rows(), grid.Cols(), grid.Top, grid.Left)
	text = fmt.Appendf(text, `"read":%d,"added":%d,"outside":%d,"empty":%d,`, t.Read(), t.Added, t.Outside, t.Empty)
	text = fmt.Appendf(text, `"invalid":%d,"filtered":%d,"clipped":%d,`, t.Invalid, t.Filtered, t.Clipped)
	text = fmt.Appendf(text, `"positive":%d,"min":%s,"max":%s,`, s.Positive, r.value(s.Min), r.value(s.Max))
	text = fmt.Appendf(text, `"max_at":{"row":%d,"col":%d},"sum":%s`, s.MaxRow, s.MaxCol, r.sum())
	if len(s.Histogram) == 0 {
		return text
	}
	text = slices.Grow(append(text, `,"histogram":[`...), 32*len(s.Histogram))
	for _, bin := range s.Histogram {
		text = r.Scale.Append(append(text, `{"value":`...), bin.Value)
		text = strconv.AppendInt(append(text, `,"cells":`...), bin.Cells, 10)
		text = append(text, "},"...)
	}
	return append(text[:len(text)-1], ']')
}

// Text returns a few lines, and the histogram below them.
func (r *Report) Text() []byte {
	s := r.Stats
	text := Totals(r.Bounds, r.Tally)
	text = fmt.Appendf(text, "positive    %d of %d cells\n", s.Positive, r.Bounds.Cells())
	text = fmt.Appendf(text, "min         %s\n", r.value(s.Min))
	text = fmt.Appendf(text, "max         %s at row %d, column %d\n", r.value(s.Max), s.MaxRow, s.MaxCol)
	text = fmt.Appendf(text, "sum         %s\n", r.sum())
	if len(s.Histogram) > 0 {
		text = r.appendHistogram(append(text, '\n'))
	}
	return text
}

// Totals returns the lines that every report starts with.
func Totals(grid geom.Rect, tally place.Tally) []byte {
	text := fmt.Appendf(nil, "grid        %d x %d", grid.Rows(), grid.Cols())
	if grid.Top != 0 || grid.Left != 0 {
		text = fmt.Appendf(text, ", from row %d, column %d", grid.Top, grid.Left)
	}
	return fmt.Appendf(text, "\nrectangles  %v\n", tally)
}

// GroupsText returns the totals, and a table with a row a group. Names come last,
// as their width on a terminal is not known.
func GroupsText(grid geom.Rect, tally place.Tally, groups []Report) []byte {
	var text bytes.Buffer
	text.Write(Totals(grid, tally))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\nread\tadded\tpositive\tmin\tmax\tat row\tcolumn\tsum\t  name")
	for i := range groups {
		r, s := &groups[i], groups[i].Stats
		fmt.Fprintf(table, "%d\t%d\t%d\t%s\t%s\t",
			r.Tally.Read(), r.Tally.Added, s.Positive, r.value(s.Min), r.value(s.Max))
		fmt.Fprintf(table, "%d\t%d\t%s\t  %s\n", s.MaxRow, s.MaxCol, r.sum(), r.name())
	}
	_ = table.Flush() // into memory
	return append(text.Bytes(), Histograms(groups)...)
}

// Histograms returns the histogram of each group that has one, under the group's name.
func Histograms(groups []Report) (text []byte) {
	for i := range groups {
		if r := &groups[i]; len(r.Stats.Histogram) > 0 {
			text = r.appendHistogram(fmt.Appendf(text, "\n%s\n", r.name()))
		}
	}
	return text
}

// appendHistogram aligns its columns itself, as a tabwriter would take longer than all the rest.
func (r *Report) appendHistogram(text []byte) []byte {
	bins := r.Stats.Histogram
	fullest := slices.MaxFunc(bins, func(a, b engine.Bin) int { return cmp.Compare(a.Cells, b.Cells) })
	valueWidth := 2 + max(len("value"), len(r.value(bins[0].Value)), len(r.value(bins[len(bins)-1].Value)))
	cellsWidth := 2 + max(len("cells"), len(strconv.FormatInt(fullest.Cells, 10)))
	text = fmt.Appendf(text, "%*s%*s\n", valueWidth, "value", cellsWidth, "cells")
	text = slices.Grow(text, len(bins)*(valueWidth+cellsWidth+1))
	padding := strings.Repeat(" ", max(valueWidth, cellsWidth))
	var number []byte
	for _, bin := range bins {
		number = r.Scale.Append(number[:0], bin.Value)
		text = append(append(text, padding[:valueWidth-len(number)]...), number...)
		number = strconv.AppendInt(number[:0], bin.Cells, 10)
		text = append(append(text, padding[:cellsWidth-len(number)]...), number...)
		text = append(text, '\n')
	}
	return text
}
