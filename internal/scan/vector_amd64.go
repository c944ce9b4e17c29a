//go:build !purego

// The vector scanner works on windows small enough to stay in the first cache:
//
//	text    [12,3],[4,
//	digit   .11.1...1.    classify: a bit for each byte, 64 to a word
//	ends    ...1.1...1    check: the grammar, as arithmetic on those words
//	words   "[12" "2,3"…  gather: the eight bytes before each end
//	numbers 12 3 4        convert: eight words at once
//
// A loop over bytes mispredicts a branch at nearly every number; this one has
// no branch that depends on a number's length.

package scan

import (
	"math/bits"

	"github.com/rectsum/rectsum/internal/kernel"
)

const (
	blockBytes   = 64
	windowBlocks = 48
	windowBytes  = windowBlocks * blockBytes
	wordBytes    = 8
)

// classes says which bytes of a block are of each kind.
type classes struct{ digit, zero, minus, comma, opener, closer, space uint64 }

// window is the working memory. The text is copied here, after the word before
// it, so that the stages may read a little outside it.
type window struct {
	text    [wordBytes + windowBytes]byte
	classes [windowBlocks]classes
	ends    [windowBlocks]uint64
	words   [windowBytes/2 + 32]uint64
}

func (r *Rows) vector(text []byte) (ran bool) {
	if !kernel.Vector {
		return false
	}
	var w window
	g := grammar{wantOpener: 1}
	for offset, negated := 0, false; offset <= len(text); offset += windowBytes {
		blocks := w.load(text, offset)
		classify(&w.classes[0].digit, &w.text[wordBytes], blocks, uint64(text[0]), uint64(Closer(text[0])))
		sound := g.check(w.classes[:blocks], w.ends[:blocks])
		first, known := len(r.Numbers), len(r.Starts)
		count, even := r.addRows(&w, sound, offset)
		if count > 0 {
			r.Numbers = r.Numbers[:first+count]
			gather(&w.words[0], &w.text[wordBytes], &w.ends[0], len(sound))
			clear(w.words[count : count+8])
			if !convert(&r.Numbers[first], &w.words[0], count) {
				r.Starts = r.Starts[:max(known, 1)]
				break
			}
		}
		if negated || g.anyMinus != 0 {
			negated = w.negate(r.Numbers[first:], len(sound), negated)
		}
		if !even || g.broken {
			break
		}
	}
	return true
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
	clear(body[n+1 : blocks*blockBytes])
	return blocks
}

// grammar carries the check from one block to the next. Each field says that
// the last block ended in, or still awaits, something.
type grammar struct {
	digit, minus, leadingZero                          uint64
	wantAfterNumber, wantComma, wantNumber, wantOpener uint64

	anyMinus uint64 // in this window
	broken   bool
}

// check makes sure that every token may follow the one before it, and stores
// where numbers end. It returns the blocks up to the first fault, and clears
// from the last of them all that lies past the fault.
func (g *grammar) check(blocks []classes, ends []uint64) []classes {
	g.anyMinus = 0
	for i := range blocks {
		b := &blocks[i]
		afterDigit, afterMinus := b.digit<<1|g.digit, b.minus<<1|g.minus
		leadingZero := b.zero &^ afterDigit
		faults := afterMinus&^b.digit | (leadingZero<<1|g.leadingZero)&b.digit
		g.digit, g.minus, g.leadingZero = b.digit>>63, b.minus>>63, leadingZero>>63
		g.anyMinus |= b.minus
		ends[i] = afterDigit &^ b.digit

		afterNumber, carry := bits.Add64(b.space, ends[i], g.wantAfterNumber)
		afterNumber, g.wantAfterNumber = afterNumber&^b.space, carry
		afterRow := successors(b.closer, b.space, &g.wantComma)
		faults |= afterNumber&^(b.comma|b.closer) | afterRow&^b.comma
		faults |= successors(b.opener|afterNumber&b.comma, b.space, &g.wantNumber) &^ (b.digit | b.minus)
		faults |= successors(afterRow, b.space, &g.wantOpener) &^ b.opener
		if faults != 0 {
			sound := faults&-faults - 1
			b.opener, b.minus, ends[i] = b.opener&sound, b.minus&sound, ends[i]&sound
			g.broken = true
			return blocks[:i+1]
		}
	}
	return blocks
}

// successors marks the token after each of tokens. Adding a bit at the start of
// a run of spaces carries it to the byte after the run.
func successors(tokens, space uint64, pending *uint64) uint64 {
	sum, carry := bits.Add64(space, tokens<<1, *pending)
	*pending = carry | tokens>>63
	return sum &^ space
}

// addRows notes where rows start, for as long as they are equally wide. It
// returns the count of numbers in the blocks.
func (r *Rows) addRows(w *window, blocks []classes, offset int) (count int, even bool) {
	starts, even := r.Starts, true
	next := len(starts)*r.Width - len(r.Numbers) // the count at which a row is due
	for i := range blocks {
		ends := w.ends[i]
		for openers := blocks[i].opener; openers != 0 && even; openers &= openers - 1 {
			if before := count + bits.OnesCount64(ends&(openers-1)&^openers); before != next {
				if even = len(starts) == 1; !even {
					break
				}
				r.Width, next = len(r.Numbers)+before, before
			}
			starts = append(starts, int32(offset+i*blockBytes+bits.TrailingZeros64(openers)))
			next += r.Width
		}
		count += bits.OnesCount64(ends)
	}
	r.Starts = starts
	return count, even
}

// negate applies the minus signs. One whose number ends in the next window is
// pending until then.
func (w *window) negate(numbers []int32, blocks int, pending bool) (stillPending bool) {
	flip := func(i int) (late bool) {
		if i < len(numbers) {
			numbers[i] = -numbers[i]
		}
		return i >= len(numbers)
	}
	stillPending = pending && flip(0)
	count := 0
	for i, ends := range w.ends[:blocks] {
		for signs := w.classes[i].minus; signs != 0; signs &= signs - 1 {
			stillPending = flip(count + bits.OnesCount64(ends&(signs-1)&^signs))
		}
		count += bits.OnesCount64(ends)
	}
	return stillPending
}
