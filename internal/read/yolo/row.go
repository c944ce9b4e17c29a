package yolo

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"sync"
	"unicode"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
)

// spelling reads 1,000 as one, since no field of a row is near a thousand.
var spelling = decimal.Spelling{CommasAreDecimal: true}

// row moves through the lines of some text that are neither blank nor comments.
type row struct {
	text   []byte // from the line's start on
	size   int    // of the line, with its end
	line   int    // counted from 1; after the last row, the lines that have ended plus 1
	fields []scan.Field
	id     [20]byte  // room to spell a class
	box    boxes.Box // room for its box, which would otherwise be allocated
}

// start goes to before the first row of text.
func (r *row) start(text []byte) { r.text, r.size, r.line = text, 0, 0 }

func (r *row) next() bool {
	for {
		r.text = r.text[r.size:]
		r.line++
		if len(r.text) == 0 {
			return false
		}
		if !r.splitPlain() {
			r.splitAny()
		}
		if len(r.fields) > 0 && r.text[r.fields[0].Start] != '#' {
			return true
		}
	}
}

// splitPlain is the fast twin of splitAny, for ASCII fields with one space between
// them. It looks at eight bytes at a time, and past the text's end into its capacity.
func (r *row) splitPlain() bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	text, fields := r.text[:cap(r.text)], r.fields[:0]
	for i, start := 0, 0; i+8 <= len(text) && i < len(r.text) && len(fields) < layout.MaxFields/2; i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		for stops := (^(word&^highs + (0x80-'!')*ones) | word) & highs; stops != 0; stops &= stops - 1 {
			at := i + bits.TrailingZeros64(stops)/8
			if at == start || at >= len(r.text) || (text[at] != ' ' && !source.IsLineEnd(text[at])) {
				return false
			}
			fields = append(fields, scan.Field{Start: int32(start), End: int32(at)})
			start = at + 1
			if text[at] != ' ' {
				r.fields, r.size = fields, at+source.LineEnd(r.text[at:])
				return true
			}
		}
	}
	return false
}

func (r *row) splitAny() {
	line, rest := source.CutLine(r.text)
	r.fields, r.size = r.fields[:0], len(r.text)-len(rest)
	for i := 0; i < len(line) && len(r.fields) <= layout.MaxFields; {
		start := bytes.IndexFunc(line[i:], func(c rune) bool { return !unicode.IsSpace(c) })
		if start < 0 {
			return
		}
		start += i
		i = len(line)
		if size := bytes.IndexFunc(line[start:], unicode.IsSpace); size >= 0 {
			i = start + size
		}
		r.fields = append(r.fields, scan.Field{Start: int32(start), End: int32(i)})
	}
}

func (r *row) field(i int) []byte { return r.text[r.fields[i].Start:r.fields[i].End] }

// spareRows spares each of many small files an allocation.
var spareRows = sync.Pool{New: func() any { return new(row) }}

func (r *row) position(field int) source.Position {
	at := source.Position{Line: r.line, Column: 1}
	if field < 0 {
		return at
	}
	return at.After(r.text[:r.fields[field].Start])
}

// number reads a field as a coordinate.
func (r *row) number(field int) (int64, error) {
	text := r.field(field)
	if v, ok := decimal.ParseWord(text[:cap(text)], len(text), boxes.Places); ok {
		return v, nil
	}
	return boxes.Parse(text, spelling)
}

// blameSeparator returns the fault of a bad row, which is its commas or semicolons if they stand between its fields.
func (r *row) blameSeparator(fault error) error {
	for _, separator := range []struct{ mark, name string }{{";", "semicolons"}, {",", "commas"}} {
		between := 0
		for field := range r.fields {
			text, mark := r.field(field), []byte(separator.mark)
			if !decimal.IsNumber(text) || bytes.HasSuffix(text, mark) { // a comma in a number is its decimal mark
				between += bytes.Count(text, mark)
			}
		}
		if between >= 3 {
			return fmt.Errorf("this row has %s between its fields; YOLO's have only spaces", separator.name)
		}
	}
	return fault
}

// Resembles reports whether the first rows of text are all a class and fractions.
func Resembles(text []byte) bool {
	anyFraction := false
	var r row
	for r.start(text); r.next() && r.line <= 3; {
		if len(r.fields) < 5 {
			return false
		}
		for field := 1; field < 5; field++ {
			v, err := r.number(field)
			if err != nil || !boxes.MayBeFraction(v) {
				return false
			}
			anyFraction = anyFraction || v%boxes.Unit != 0
		}
	}
	return anyFraction
}
