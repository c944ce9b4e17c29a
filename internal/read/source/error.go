package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

// Position is a place in text, counted from 1. Columns count characters.
type Position struct{ Line, Column int }

// Start is the position of the first character.
var Start = Position{1, 1}

// After returns the position that follows text, which starts at p.
func (p Position) After(text []byte) Position {
	if breaks := bytes.Count(text, []byte{'\n'}); breaks > 0 {
		p, text = Position{p.Line + breaks, 1}, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	// A line can be the whole file, so continuation bytes are counted by the word.
	p.Column += len(text)
	for ; len(text) >= 8; text = text[8:] {
		if word := binary.LittleEndian.Uint64(text); word&0x8080808080808080 != 0 {
			p.Column -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
		}
	}
	for _, c := range text {
		if c&0xC0 == 0x80 {
			p.Column--
		}
	}
	return p
}

// Plus returns the position q of text that starts at p, and not at Start.
func (p Position) Plus(q Position) Position {
	if q.Line == 1 {
		return Position{p.Line, p.Column + q.Column - 1}
	}
	return Position{p.Line + q.Line - 1, q.Column}
}

// Error is a fault in an input. The zero Position means the input as a whole.
type Error struct {
	Name string
	Position
	Err error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	}
	return fmt.Sprintf("%s:%d:%d: %v", e.Name, e.Line, e.Column, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// ErrorAt returns an Error at a place in the input.
func (in *Input) ErrorAt(at Position, format string, args ...any) error {
	return &Error{in.Name, at, fmt.Errorf(format, args...)}
}

// Errorf returns an Error about the whole input.
func (in *Input) Errorf(format string, args ...any) error {
	return in.ErrorAt(Position{}, format, args...)
}

// Quote returns text from an input, escaped and shortened for a message.
func Quote[T ~string | ~[]byte](text T) string {
	const most = 48
	if characters := []rune(string(text[:min(len(text), 4*most+4)])); len(characters) > most {
		return strconv.Quote(string(characters[:most])) + "…"
	}
	return strconv.Quote(string(text))
}

// Printable escapes whatever in a message could act on a terminal. File names
// reach messages unquoted.
func Printable(message string) string {
	var safe strings.Builder
	for _, r := range message {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}
