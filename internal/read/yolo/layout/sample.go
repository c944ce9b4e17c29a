package layout

import (
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// A sample is full with this many rows, or numbers.
const (
	SampleRows    = 1000
	sampleNumbers = 1 << 20
)

// Row is a class and four or more numbers.
type Row struct {
	Class   int64   // in billionths; 0 for a name
	Numbers []int64 // likewise
	IsGood  bool    // it gives a box in the usual layout, or in the one that the user gave
}

// Sample is the first rows of a folder.
type Sample struct {
	// First is the text of each field in its first row.
	First []string

	rows    []numbers
	numbers int
	longest int // row

	fractionClasses int // rows that start with what is no class, but could be a score
	anyGood         bool
}

// IsFull reports whether more rows would be ignored.
func (s *Sample) IsFull() bool { return len(s.rows) >= SampleRows || s.numbers > sampleNumbers }

// Add takes a row, and keeps its Numbers.
func (s *Sample) Add(row Row) {
	if IsScore(row.Class) && !IsWhole(row.Class) {
		s.fractionClasses++
	}
	s.anyGood = s.anyGood || row.IsGood
	s.keep(row.Numbers)
}

func (s *Sample) keep(row numbers) {
	s.rows = append(s.rows, row)
	s.numbers += len(row)
	s.longest = max(s.longest, len(row))
}

// join takes the rows of another sample.
func (s *Sample) join(other *Sample) {
	if s.IsFull() {
		return
	}
	if len(s.First) == 0 {
		s.First = other.First
	}
	s.anyGood = s.anyGood || other.anyGood
	s.fractionClasses += other.fractionClasses
	for i := 0; i < len(other.rows) && !s.IsFull(); i++ {
		s.keep(other.rows[i])
	}
}

// rowLength is what the longest rows of a sample can hold. Only samples that agree in it can have one layout.
type rowLength int

const (
	bareBox rowLength = iota
	boxAndNumber
	longRows
)

func (s *Sample) rowLength() rowLength { return min(max(rowLength(s.longest-4), bareBox), longRows) }

// HasLongRows reports whether some row is more than a box and one other number.
func (s *Sample) HasLongRows() bool { return s.rowLength() == longRows }

// Width returns the fields of its longest row, or 0 if it has none.
func (s *Sample) Width() int { return s.longest + min(len(s.rows), 1) }

// HasScores reports whether its first row has one in a layout.
func (s *Sample) HasScores(l Layout) bool {
	if len(s.rows) == 0 {
		return false
	}
	fields, err := l.FieldsOf(1 + len(s.rows[0]))
	return err == nil && fields.Score >= 0
}

func (s *Sample) HasGoodRow() bool { return s.anyGood }

func (s *Sample) HasNumberedClasses() bool {
	return len(s.First) > 0 && decimal.IsNumber([]byte(s.First[0]))
}

// FitsPose reports whether the rows can be boxes that so many values of keypoints follow.
func (s *Sample) FitsPose(values int) bool { return s.fits(Layout{keypoints: values}) }

// Advice returns how else to read rows of which none is good, as they are in pixels. It may be nil.
func (s *Sample) Advice() *remedy.Error {
	if s.anyGood || len(s.First) == 0 {
		return nil
	}
	if known := roles.Recognise(s.First); known != nil {
		return known
	}
	isPixels := func(r numbers) bool { return slices.Max(r) > 2*boxes.Unit }
	if share(s.rows, isPixels) < shareToFit {
		return nil
	}
	return roles.OfferTable(errors.New("the others are alike"), roles.Suggest(s.spelt(), roles.Label))
}

// spelt returns the rows as text, each with the class of the first.
func (s *Sample) spelt() (rows [][]string) {
	for _, r := range s.rows {
		row := []string{s.First[0]}
		for _, v := range r {
			row = append(row, boxes.Format(v))
		}
		rows = append(rows, row)
	}
	return rows
}

// share returns the fraction of the rows that have a sign.
func share(rows []numbers, has func(numbers) bool) float64 {
	return float64(count(rows, has)) / float64(max(1, len(rows)))
}

func count(rows []numbers, has func(numbers) bool) (n int) {
	for _, r := range rows {
		if has(r) {
			n++
		}
	}
	return n
}

// those returns the rows that have a sign.
func those(rows []numbers, has func(numbers) bool) []numbers {
	return slices.DeleteFunc(slices.Clone(rows), func(r numbers) bool { return !has(r) })
}

func ofLength(n int) func(numbers) bool { return func(r numbers) bool { return len(r) == n } }
