package yolo

import (
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/remedy"
)

const (
	sampleRows    = 1000
	sampleNumbers = 1 << 20
)

// sample is the first rows of a part, from which its layout is settled.
type sample struct {
	rows    []numbers
	numbers int
	longest int // row

	fractionClasses int      // rows that start with what is no class, but could be a score
	first           []string // the fields of the first row
	anyGood         bool
}

// isFull reports whether more rows would be ignored.
func (s *sample) isFull() bool { return len(s.rows) >= sampleRows || s.numbers > sampleNumbers }

// add takes the rows of some whole lines. Those that are bad in any layout are left for the reader to report.
func (s *sample) add(text []byte, given *Layout) {
	r := spareRows.Get().(*row)
	defer spareRows.Put(r)
	for r.start(text); !s.isFull() && r.next(); {
		values := make(numbers, 0, len(r.fields)-1)
		for field := 1; field < len(r.fields); field++ {
			if v, err := r.number(field); err == nil {
				values = append(values, v)
			}
		}
		if len(values) < 4 || len(values) < len(r.fields)-1 {
			continue
		}
		for field := 0; len(s.rows) == 0 && field < len(r.fields); field++ {
			s.first = append(s.first, string(r.field(field)))
		}
		if class, err := r.number(0); err == nil && isScore(class) && !isWhole(class) {
			s.fractionClasses++
		}
		s.anyGood = s.anyGood || r.isGoodBox(given)
		s.take(values)
	}
}

func (s *sample) take(row numbers) {
	s.rows = append(s.rows, row)
	s.numbers += len(row)
	s.longest = max(s.longest, len(row))
}

// join takes the rows of another sample.
func (s *sample) join(other *sample) {
	if s.isFull() {
		return
	}
	if len(s.first) == 0 {
		s.first = other.first
	}
	s.anyGood = s.anyGood || other.anyGood
	s.fractionClasses += other.fractionClasses
	for i := 0; i < len(other.rows) && !s.isFull(); i++ {
		s.take(other.rows[i])
	}
}

// A breadth is what the longest rows of a sample can hold. Only samples of one breadth can be alike.
type breadth int

const (
	bareBox breadth = iota
	boxAndNumber
	longRows
)

func (s *sample) breadth() breadth { return min(max(breadth(s.longest-4), bareBox), longRows) }

func (s *sample) onlyBoxes() bool { return s.longest > 0 && s.breadth() < longRows }

// advice returns how else to read rows of which none is good, as they are in pixels.
func (s *sample) advice() *remedy.Error {
	if s.anyGood || len(s.first) == 0 {
		return nil
	}
	if known := roles.Recognise(s.first); known != nil {
		return known
	}
	isPixels := func(r numbers) bool { return slices.Max(r) > 2*place.Unit }
	if share(s.rows, isPixels) < nearlyAll {
		return nil
	}
	return &remedy.Error{Kind: remedy.ReadPixels, Err: errors.New("the other rows are alike")}
}

// share returns the fraction of the rows that have a sign.
func share(rows []numbers, has func(numbers) bool) float64 {
	n := 0
	for _, r := range rows {
		if has(r) {
			n++
		}
	}
	return float64(n) / float64(max(1, len(rows)))
}

// those returns the rows that have a sign.
func those(rows []numbers, has func(numbers) bool) []numbers {
	return slices.DeleteFunc(slices.Clone(rows), func(r numbers) bool { return !has(r) })
}

func ofLength(n int) func(numbers) bool { return func(r numbers) bool { return len(r) == n } }

func (s *sample) hasNumberedClasses() bool {
	return len(s.first) > 0 && decimal.IsNumber([]byte(s.first[0]))
}
