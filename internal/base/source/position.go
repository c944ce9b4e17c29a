package source

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/bits"
)

// Position is a place in text, counted from 1. Columns count characters, and a
// line ends at LF, CRLF or a lone CR.
type Position struct{ Line, Column int }

// Start is the position of the first character.
var Start = Position{1, 1}

// NextLine returns the start of the line below p.
func (p Position) NextLine() Position { return Position{p.Line + 1, 1} }

// After returns the position that follows text, which starts at p and does not
// end between a CR and its LF.
func (p Position) After(text []byte) Position {
	plain := plainPrefix(text)
	p.Column += plain
	text = text[plain:]
	if last := AfterLastLine(text); last > 0 {
		p = Position{p.Line + countLineEnds(text[:last]), 1}
		text = text[last:]
	}
	p.Column += countCharacters(text)
	return p
}

// Positions gives those of rising offsets in a text.
type Positions struct {
	text          []byte
	plain, passed int
	at            Position
}

func PositionsIn(text []byte) Positions {
	plain := plainPrefix(text)
	return Positions{text, plain, plain, Position{1, 1 + plain}}
}

func (p *Positions) At(offset int) Position {
	if offset <= p.plain {
		return Position{1, 1 + offset}
	}
	p.at, p.passed = p.at.After(p.text[p.passed:offset]), offset
	return p.at
}

// Compare orders positions as the text does.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// Plus returns the position q of text that starts at p, and not at Start.
func (p Position) Plus(q Position) Position {
	if q.Line == 1 {
		return Position{p.Line, p.Column + q.Column - 1}
	}
	return Position{p.Line + q.Line - 1, q.Column}
}

// IsLineEnd reports whether a line end starts with c.
func IsLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// LineEnd returns the size of the line end that text starts with, or 0.
func LineEnd(text []byte) int {
	switch {
	case len(text) == 0 || !IsLineEnd(text[0]):
		return 0
	case text[0] == '\r' && len(text) > 1 && text[1] == '\n':
		return 2
	}
	return 1
}

// CutLine returns the first line of text without its end, and what follows that end.
func CutLine(text []byte) (line, rest []byte) {
	const stride = 256 // so that a text with only one kind of end is not searched whole for the other
	for start := 0; start < len(text); start += stride {
		part := text[start:min(start+stride, len(text))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			end = cr
		}
		if end >= 0 {
			rest = text[start+end:]
			return text[:start+end], rest[LineEnd(rest):]
		}
	}
	return text, nil
}

// AfterLastLine returns the offset that follows the last line end in text, or 0.
func AfterLastLine(text []byte) int {
	const stride = 256 // IndexByte is vectorised, and LastIndexAny is not
	for end := len(text); end > 0; end -= stride {
		part := text[max(0, end-stride):end]
		if bytes.IndexByte(part, '\n') < 0 && bytes.IndexByte(part, '\r') < 0 {
			continue
		}
		for !IsLineEnd(text[end-1]) {
			end--
		}
		return end
	}
	return 0
}

const ones, highs = 0x0101010101010101, 0x8080808080808080

// plainPrefix returns the size of a start of text that is all printable ASCII. A
// line can be the whole file, so it takes 32 bytes at a step.
func plainPrefix(text []byte) (size int) {
	for ; len(text) >= 32; text = text[32:] {
		a, b := binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[8:])
		c, d := binary.LittleEndian.Uint64(text[16:]), binary.LittleEndian.Uint64(text[24:])
		const spaces = ' ' * ones
		if (a|b|c|d|(a-spaces)|(b-spaces)|(c-spaces)|(d-spaces))&highs != 0 {
			break
		}
		size += 32
	}
	return size
}

func countLineEnds(text []byte) int {
	n := bytes.Count(text, []byte{'\n'})
	if bytes.IndexByte(text, '\r') < 0 {
		return n
	}
	return n + bytes.Count(text, []byte{'\r'}) - bytes.Count(text, []byte("\r\n"))
}

// countCharacters counts the bytes that do not continue a character.
func countCharacters(text []byte) int {
	n := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		n -= bits.OnesCount64(word &^ (word << 1) & highs)
	}
	for _, c := range text {
		if c&0xC0 == 0x80 {
			n--
		}
	}
	return n
}
