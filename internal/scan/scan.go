// Package scan reads the bulk of a matrix of small integers at speed:
//
//	[1,20,-3], [4,5,6], [7,8,9], …
//
// It takes the rows it is sure of and stops at anything else: a comment, a
// fraction, a long number, a leading zero, a row of another width, the last row.
// It never reports. The problem reader goes on from where it stopped.
package scan

import "bytes"

//go:generate go run -C ../asmgen ./scan -out ../scan/stages_amd64.s -stubs ../scan/stages_amd64.go -pkg scan

// maxDigits keeps a number and the byte before it within one 64-bit word.
const maxDigits = 7

// Rows is a run of equally wide rows, each followed by a comma. Its memory is
// reused from one Scan to the next.
type Rows struct {
	Numbers []int32 // row after row
	Width   int
	// Starts holds the offset of each row's bracket and, last, the offset at
	// which the run ends: the next bracket or the end of the text.
	Starts []int32
	Breaks int // line feeds within the run
}

// Len returns the number of rows.
func (r *Rows) Len() int { return max(0, len(r.Starts)-1) }

// Scan reads the rows at the start of text, which is shorter than 2 GiB.
func (r *Rows) Scan(text []byte) {
	r.Numbers, r.Starts, r.Width, r.Breaks = r.Numbers[:0], r.Starts[:0], 0, 0
	if len(text) == 0 || Closer(text[0]) == 0 {
		return
	}
	if room := len(text)/2 + 16; cap(r.Numbers) < room {
		r.Numbers, r.Starts = make([]int32, 0, 2*room), make([]int32, 0, room+64)
	}
	if !r.vector(text) {
		r.plain(text)
	}
	r.Numbers = r.Numbers[:r.Len()*r.Width]
	r.Breaks = bytes.Count(text[:r.Starts[r.Len()]], []byte{'\n'})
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
