// Package report words the statistics of a grid, for people or as JSON.
package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
)

// Report's keys are a promise to scripts. Values are text, so that no digit is lost.
type Report struct {
	Rows      int         `json:"rows"`
	Cols      int         `json:"cols"`
	FirstRow  int         `json:"first_row"`
	FirstCol  int         `json:"first_col"`
	Read      int64       `json:"read"`
	Added     int64       `json:"added"`
	Outside   int64       `json:"outside"`
	Empty     int64       `json:"empty"`
	Invalid   int64       `json:"invalid"`
	Filtered  int64       `json:"filtered"`
	Clipped   int64       `json:"clipped"`
	Positive  int64       `json:"positive"`
	Min       json.Number `json:"min"`
	Max       json.Number `json:"max"`
	MaxAt     cell        `json:"max_at"`
	Sum       json.Number `json:"sum"`
	Histogram []bin       `json:"histogram,omitempty"`

	tally intake.Tally
}

type cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

type bin struct {
	Value json.Number `json:"value"`
	Cells int64       `json:"cells"`
}

// New gathers a report.
func New(grid geom.Rect, t intake.Tally, s engine.Stats, scale decimal.Scale) Report {
	value := func(v int64) json.Number { return json.Number(scale.Append(nil, v)) }
	r := Report{
		Rows: grid.Rows(), Cols: grid.Cols(), FirstRow: grid.Top, FirstCol: grid.Left,
		Read: t.Read(), Added: t.Added, Outside: t.Outside, Empty: t.Empty, Invalid: t.Invalid, Filtered: t.Filtered, Clipped: t.Clipped,
		Positive: s.Positive, Min: value(s.Min), Max: value(s.Max), MaxAt: cell{s.MaxRow, s.MaxCol},
		Sum: json.Number(scale.Point(s.Sum.Big().Append(nil, 10), 0)), tally: t,
	}
	for _, b := range s.Histogram {
		r.Histogram = append(r.Histogram, bin{value(b.Value), b.Cells})
	}
	return r
}

// JSON returns one line.
func (r Report) JSON() string {
	text, _ := json.Marshal(r) // numbers alone cannot fail
	return string(text) + "\n"
}

// Text returns a few lines, and the histogram below them.
func (r Report) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "grid        %d x %d", r.Rows, r.Cols)
	if r.FirstRow != 0 || r.FirstCol != 0 {
		fmt.Fprintf(&text, ", from row %d, column %d", r.FirstRow, r.FirstCol)
	}
	fmt.Fprintf(&text, "\nrectangles  %v\npositive    %d of %d cells\n", r.tally, r.Positive, r.Rows*r.Cols)
	fmt.Fprintf(&text, "min         %s\nmax         %s at row %d, column %d\nsum         %s\n", r.Min, r.Max, r.MaxAt.Row, r.MaxAt.Col, r.Sum)
	if r.Histogram != nil {
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
		fmt.Fprint(columns, "\nvalue\tcells\t\n")
		for _, b := range r.Histogram {
			fmt.Fprintf(columns, "%s\t%d\t\n", b.Value, b.Cells)
		}
		columns.Flush()
	}
	return text.String()
}
