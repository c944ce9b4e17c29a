// Package scan is the fast part of the readers: rows of a matrix, and lines of a
// table. It reads only the plainest text and stops at anything else, without an
// error. The reader goes on from there, and says what is wrong if anything is.
package scan

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/source"
)

//go:generate go run -C ../../asmgen ./scan -out ../read/scan/stages_amd64.s -stubs ../read/scan/stages_amd64.go -pkg scan

// maxDigits keeps a number and the byte before it within one 64-bit word.
const maxDigits = 7

// Rows is a run of equally wide rows, each followed by a comma. Its memory is
// reused from one Scan to the next.
type Rows struct {
	Numbers    []int32 // row after row
	Len, Width int
	Size       int             // in bytes, up to the next row's bracket or the end of the text
	End        source.Position // after those bytes, had they started the input
}

// Scan reads the rows of small integers at the start of text:
//
//	[1,20,-3], [4,5,6], [7,8,9], …
//
// It stops at a comment, a fraction, a long number, a leading zero, a row of
// another width, and the last row.
func (r *Rows) Scan(text []byte) {
	*r = Rows{Numbers: r.Numbers[:0]}
	if len(text) == 0 || Closer(text[0]) == 0 {
		return
	}
	if room := len(text)/2 + 16; cap(r.Numbers) < room {
		r.Numbers = pages.Buffer[int32](room + room/8)[:0]
	}
	mayBreak := r.vector(text)
	r.End = source.Position{Line: 1, Column: 1 + r.Size}
	if mayBreak {
		r.End = source.Start.After(text[:r.Size])
	}
	r.Numbers = r.Numbers[:r.Len*r.Width]
}

// Skip returns the offset of the bracket that follows n others like it in text,
// or the length of text if there is none.
func Skip(text []byte, opener byte, n int) int {
	for offset := 0; ; offset, n = offset+1, n-1 {
		i := bytes.IndexByte(text[offset:], opener)
		if i < 0 {
			return len(text)
		}
		offset += i
		if n == 0 {
			return offset
		}
	}
}

// Closer returns the bracket that matches an opening one, or 0.
func Closer(opener byte) byte {
	switch opener {
	case '[':
		return ']'
	case '{':
		return '}'
	case '(':
		return ')'
	}
	return 0
}
