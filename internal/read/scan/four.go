package scan

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
)

// Four reads four columns of each line as short decimals without a sign.
type Four struct {
	columns [4]int
	last    int // of the columns
	places  int
	scales  [8]uint32 // by the number of decimals; 0 if there are too many
}

// NewFour returns a Four that gives multiples of 10^-places.
func NewFour(columns [4]int, places int) Four {
	f := Four{columns: columns, last: slices.Max(columns[:]), places: places}
	for decimals := range min(places+1, len(f.scales)) {
		f.scales[decimals] = uint32(decimal.ToPlaces(places - decimals).One())
	}
	return f
}

// Read gives up unless decimal.ParseWord takes every one of the four fields,
// which are in order and within text.
func (f *Four) Read(values *[4]int64, text []byte, fields []Field) (ok bool) {
	return int(fields[f.last].Start)+8 <= len(text) && f.vector(values, text, fields)
}

func (f *Four) plain(values *[4]int64, text []byte, fields []Field) (ok bool) {
	for i, column := range f.columns {
		field := fields[column]
		values[i], ok = decimal.ParseWord(text[field.Start:], int(field.End-field.Start), f.places)
		if !ok {
			break
		}
	}
	return ok
}
