package yolo

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

// spelling reads 1,000 as one, since no field of a row is near a thousand.
var spelling = decimal.Spelling{CommasAreDecimal: true}

// row is a line that is neither blank nor a comment.
type row struct {
	line   int
	text   []byte   // from the line's start on
	fields [][]byte // slices of text, with its capacity
}

// rows yields the rows of text, in a reused value. It leaves r.line after the last line.
func (r *row) rows(text []byte) iter.Seq[*row] {
	return func(yield func(*row) bool) {
		for r.line = 1; len(text) > 0; r.line++ {
			r.text = text
			text = r.split()
			if len(r.fields) > 0 && r.fields[0][0] != '#' && !yield(r) {
				return
			}
		}
	}
}

// split finds the fields of the first line, and returns the text after it.
func (r *row) split() (rest []byte) {
	text := r.text
	r.fields = r.fields[:0]
	start, i := 0, 0
	for i < len(text) && !source.IsLineEnd(text[i]) {
		for i < len(text) && text[i]-'!' <= '~'-'!' {
			i++
		}
		if i == len(text) || source.IsLineEnd(text[i]) {
			break
		}
		c, size := utf8.DecodeRune(text[i:])
		if unicode.IsSpace(c) {
			r.addField(start, i)
			start = i + size
		}
		i += size
	}
	r.addField(start, i)
	return text[i+source.LineEnd(text[i:]):]
}

// maxFields keeps the fields of a row far smaller than its limit of text.
const maxFields = 1 << 20

func (r *row) addField(start, end int) {
	if start < end && len(r.fields) <= maxFields {
		r.fields = append(r.fields, r.text[start:end])
	}
}

func (r *row) position(field int) source.Position {
	at := source.Position{Line: r.line, Column: 1}
	if field < 0 {
		return at
	}
	return at.After(r.text[:cap(r.text)-cap(r.fields[field])])
}

// number reads a field as a coordinate.
func (r *row) number(field int) (int64, error) {
	text := r.fields[field]
	if v, ok := decimal.ParseWord(text[:cap(text)], len(text), place.Places); ok {
		return v, nil
	}
	return place.Parse(text, spelling)
}

// isLabel reports whether the row is meant as a label, good or bad.
func (r *row) isLabel() bool {
	numbers := 0
	for _, field := range r.fields[1:] {
		if decimal.IsNumber(field) {
			numbers++
		}
		if numbers >= 4 && 2*numbers > len(r.fields) {
			return true
		}
	}
	isMostlyNumbers := 2*(numbers+1) > len(r.fields) && decimal.IsNumber(r.fields[0])
	return numbers >= 2 && (numbers == len(r.fields)-1 || isMostlyNumbers && len(r.fields) >= 5)
}

// Holds reports whether text has any rows, and whether one of them is a label. A
// file with other rows only is a README, or a list of images or of names.
func Holds(text []byte) (rows, labels bool) {
	var room [8][]byte
	r := row{fields: room[:0]}
	for r := range r.rows(text) {
		if r.isLabel() {
			return true, true
		}
		rows = true
	}
	return rows, false
}

// Resembles reports whether the first rows of text are all a class and fractions.
func Resembles(text []byte) bool {
	anyFraction := false
	for r := range new(row).rows(text) {
		if r.line > 3 {
			break
		}
		if len(r.fields) < 5 {
			return false
		}
		for field := 1; field < 5; field++ {
			v, err := r.number(field)
			if err != nil || !place.MayBeFraction(v) {
				return false
			}
			anyFraction = anyFraction || v%place.Unit != 0
		}
	}
	return anyFraction
}
