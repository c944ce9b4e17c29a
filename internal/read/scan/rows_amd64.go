//go:build !purego

// The vector scanner works on windows small enough to stay in the first cache:
//
//	text    [12,3],[4,
//	digit   .11.1...1.    classify: a bit for each byte, 64 to a word
//	ends    ...1.1...1    check: the grammar, as arithmetic on those words
//	words   "21[" "3,2"…  gather: the eight bytes before each end, backwards
//	numbers 12 3 4        convert: eight words at once
//
// A loop over bytes mispredicts a branch at nearly every number; this one has
// no branch that depends on a number's length.

package scan

import (
	"math/bits"
	"structs"

	"github.com/rectsum/rectsum/internal/grid/kernel"
)

const (
	blockBytes   = 64
	windowBlocks = 48
	windowBytes  = windowBlocks * blockBytes
	wordBytes    = 8
)

// padding is of no class, so the grammar stops at it.
var padding = []byte("~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~")

// classes says which bytes of a block are of each kind. The assembly knows its layout.
type classes struct {
	_ structs.HostLayout

	digit, zero, minus, comma, opener, closer, space uint64

	ends uint64 // the byte after each number
}

// window is the working memory. The text is copied here, after the word before
// it, so that the stages may read a little outside it.
type window struct {
	text    [wordBytes + windowBytes]byte
	classes [windowBlocks]classes
	words   [windowBytes/2 + 8]uint64
	counts  [windowBytes/4 + 8]int32
}

// vector reads the rows, and reports whether they may hold a line end.
func (r *Rows) vector(text []byte) (mayBreak bool) {
	if !kernel.Vector {
		return r.plain(text)
	}
	var w window
	opener, closer := uint64(text[0]), uint64(Closer(text[0]))
	carries := [7]uint64{6: 1}    // the text must start with an opener
	starts, negated := 0, false   // rows begun; whether a minus awaits its number
	var lastOffset, lastIndex int // the window of the last row begun, and which row of it
	for offset, more := 0, true; offset <= len(text) && more; offset += windowBytes {
		blocks := w.load(text, offset)
		anyMinus, anyBreak := classify(&w.classes[0].digit, &w.text[wordBytes], blocks, opener, closer)
		mayBreak = mayBreak || anyBreak
		sound, faults := check(&w.classes[0].digit, blocks, &carries)
		if faults != 0 {
			w.classes[sound].cutAt(faults)
			blocks = sound + 1
		}
		numbers, openers := gather(&w.words[0], &w.counts[0], &w.text[wordBytes], &w.classes[0].digit, blocks)
		first := len(r.Numbers)
		r.Numbers = r.Numbers[:first+numbers]
		clear(w.words[numbers : numbers+8])
		if numbers > 0 && !convert(&r.Numbers[first], &w.words[0], numbers) {
			break
		}
		if negated || anyMinus {
			negated = negate(r.Numbers[first:], w.classes[:blocks], negated)
		}
		n := r.evenRows(w.counts[:openers], starts, first)
		starts += n
		more = n == openers && faults == 0
		if n > 0 {
			lastOffset, lastIndex = offset, n-1
		}
	}
	// A row is whole once the next has begun.
	r.Len, r.Size = max(0, starts-1), lastOffset+Skip(text[lastOffset:], text[0], lastIndex)
	return mayBreak
}

// load copies in the text from offset on and returns the number of blocks. An
// opening bracket after the text's end lets its last row finish like any other.
func (w *window) load(text []byte, offset int) (blocks int) {
	copy(w.text[:wordBytes], w.text[windowBytes:])
	body := w.text[wordBytes:]
	n := copy(body, text[offset:])
	if n == windowBytes {
		return windowBlocks
	}
	blocks = n/blockBytes + 1
	body[n] = text[0]
	copy(body[n+1:blocks*blockBytes], padding)
	return blocks
}

// cutAt clears all that lies past the first of faults.
func (b *classes) cutAt(faults uint64) {
	sound := faults&-faults - 1
	b.opener, b.minus, b.ends = b.opener&sound, b.minus&sound, b.ends&sound
}

// evenRows returns how many of a window's rows start where they are due. Before
// the window came so many rows and numbers; the second row settles the width.
func (r *Rows) evenRows(counts []int32, rows, numbers int) int {
	if second := 1 - rows; second >= 0 && second < len(counts) {
		r.Width = numbers + int(counts[second])
	}
	due, width := rows*r.Width-numbers, r.Width
	for i, count := range counts {
		if int(count) != due {
			return i
		}
		due += width
	}
	return len(counts)
}

// negate applies the minus signs. One whose number ends in the next window is
// pending until then.
func negate(numbers []int32, blocks []classes, pending bool) (stillPending bool) {
	flip := func(i int) (late bool) {
		if i < len(numbers) {
			numbers[i] = -numbers[i]
		}
		return i >= len(numbers)
	}
	stillPending = pending && flip(0)
	count := 0
	for i := range blocks {
		for signs := blocks[i].minus; signs != 0; signs &= signs - 1 {
			stillPending = flip(count + bits.OnesCount64(blocks[i].ends&(signs-1)&^signs))
		}
		count += bits.OnesCount64(blocks[i].ends)
	}
	return stillPending
}
