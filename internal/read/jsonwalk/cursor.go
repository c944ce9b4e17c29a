// Package jsonwalk reads the few values of a JSON file that are wanted, and passes
// over the rest as fast as it can. In a list or an object that it passes over, it
// checks only that strings end and brackets match, which is all that could change
// what is read after it. NaN and Infinity, as Python writes them, are values too.
package jsonwalk

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/read/scan"
)

// ErrCut means that the text ends before the value does.
var ErrCut = errors.New("the JSON ends before its brackets are closed; is it cut short?")

const maxDepth = 10_000

// Cursor moves through some text. After an error it stays where that is, and finds nothing more.
type Cursor struct {
	Text []byte
	At   int
	Err  error

	key     []byte
	closers []byte
}

// Reset starts on other text, keeping the cursor's memory.
func (c *Cursor) Reset(text []byte) { c.Text, c.At, c.Err = text, 0, nil }

// Fail stops the cursor with err, unless it has stopped.
func (c *Cursor) Fail(err error) {
	if c.Err == nil {
		c.Err = err
	}
}

func (c *Cursor) unexpected(wanted string) {
	if c.Err != nil {
		return
	}
	if !utf8.FullRune(c.Text[c.At:]) {
		c.Err = ErrCut
		return
	}
	found, _ := utf8.DecodeRune(c.Text[c.At:])
	c.Err = fmt.Errorf("this is not JSON: found %q where there should be %s", found, wanted)
}

func isSpace(b byte) bool { return b <= ' ' && (b == ' ' || b == '\n' || b == '\t' || b == '\r') }

// Peek goes to the next byte that is not white space and returns it, or 0 if there is none.
func (c *Cursor) Peek() byte {
	for ; c.Err == nil && c.At < len(c.Text); c.At++ {
		if b := c.Text[c.At]; !isSpace(b) {
			return b
		}
	}
	return 0
}

// Open takes the bracket that what should start with.
func (c *Cursor) Open(opener byte, what string) {
	switch {
	case c.Peek() == opener:
		c.At++
	case c.Err == nil && c.At < len(c.Text):
		c.Err = fmt.Errorf("%s should start with %c", what, opener)
	default:
		c.Fail(ErrCut)
	}
}

// More reports whether another item follows, and goes to it. If not, it takes the closer.
func (c *Cursor) More(closer byte, isFirst bool) bool {
	next := c.Peek()
	switch {
	case next == closer:
		c.At++
		return false
	case isFirst:
		return c.Err == nil
	case next == ',':
		c.At++
		c.Peek()
	default:
		c.unexpected(fmt.Sprintf("a comma or %c", closer))
	}
	return c.Err == nil
}

// Key takes a key and its colon. It returns the key in lower case, valid until the next call.
func (c *Cursor) Key() []byte {
	if c.Peek() != '"' {
		c.unexpected("a key in quotes")
		return nil
	}
	text, start := c.Text, c.At
	end := start + 1
	for end < len(text) && text[end] > '\\' { // lower case and underscores, which need no decoding
		end++
	}
	key := text[start+1 : end]
	if end < len(text) && text[end] == '"' {
		c.At = end + 1
	} else {
		c.skipString()
		c.key = bytes.ToLower(AppendText(c.key[:0], text[start:max(start+1, c.At)]))
		key = c.key
	}
	if c.Peek() != ':' {
		c.unexpected("a colon")
		return nil
	}
	c.At++
	return key
}

// Value takes a value and returns it as it is written.
func (c *Cursor) Value() []byte {
	first := c.Peek()
	start := c.At
	switch first {
	case '"':
		c.skipString()
	case '[', '{':
		c.skipBrackets()
	default:
		c.skipWord()
	}
	if c.Err != nil {
		return nil
	}
	return c.Text[start:c.At]
}

// ShortNumber is Value for a number of up to eight bytes that a comma or a closer follows, and
// otherwise takes nothing. It has no loop, so numbers of mixed lengths cost no mispredictions.
func (c *Cursor) ShortNumber() []byte {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	rest := c.Text[c.At:]
	if len(rest) <= 8 {
		return nil
	}
	word := binary.LittleEndian.Uint64(rest)
	below, above := word-'-'*ones, word+(0x7F-'9')*ones
	size := bits.TrailingZeros64((below|above|word)&highs) / 8
	isWhole := rest[size] == ',' || rest[size] == ']' || rest[size] == '}'
	if size == 0 || !isWhole || rest[size-1] < '0' {
		return nil
	}
	c.At += size
	return rest[:size]
}

// Members yields the keys and values of the object that what should be.
func (c *Cursor) Members(what string) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		c.Open('{', what)
		for isFirst := true; c.More('}', isFirst); isFirst = false {
			key := c.Key()
			if value := c.Value(); c.Err != nil || !yield(key, value) {
				return
			}
		}
	}
}

// Items yields the values of the list that what should be.
func (c *Cursor) Items(what string) iter.Seq[[]byte] {
	return func(yield func(value []byte) bool) {
		c.Open('[', what)
		for isFirst := true; c.More(']', isFirst); isFirst = false {
			if value := c.Value(); c.Err != nil || !yield(value) {
				return
			}
		}
	}
}

// skipWord passes over a number, or a word such as null.
func (c *Cursor) skipWord() {
	text, end := c.Text, c.At
	for end < len(text) && text[end]-'-' <= '9'-'-' {
		end++
	}
	isNumeric := end > c.At && text[end-1] >= '0'
	for end < len(text) && (text[end]|0x20-'a' < 26 || text[end]-'-' <= '9'-'-' || text[end] == '+') {
		end++
	}
	switch {
	case c.Err != nil:
		return
	case end == len(text):
		c.At, c.Err = end, ErrCut
	case isNumeric || isWord(text[c.At:end]):
		c.At = end
	default:
		c.unexpected("a value")
	}
}

func isWord(text []byte) bool {
	switch string(text) {
	case "true", "false", "null", "NaN", "Infinity", "-Infinity":
		return true
	}
	return false
}

func (c *Cursor) skipString() {
	text, start := c.Text, c.At
	for end := start + 1; ; end++ {
		n := bytes.IndexByte(text[end:], '"')
		if n < 0 {
			c.At, c.Err = len(text), ErrCut
			return
		}
		end += n
		escapes := 0
		for text[end-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			c.At = end + 1
			return
		}
	}
}

func (c *Cursor) skipBrackets() {
	closers := c.closers[:0]
	for c.Err == nil {
		c.At += scan.Structure(c.Text[c.At:])
		if c.At == len(c.Text) {
			c.Err = ErrCut
			break
		}
		switch b := c.Text[c.At]; {
		case b == '"':
			c.skipString()
			continue
		case len(closers) > maxDepth:
			c.Err = fmt.Errorf("brackets are nested deeper than the limit of %d", maxDepth)
		case b == '[' || b == '{':
			closers = append(closers, scan.Closer(b))
			c.At++
		case b != closers[len(closers)-1]:
			c.unexpected(string(closers[len(closers)-1]))
		default:
			closers = closers[:len(closers)-1]
			c.At++
		}
		if len(closers) == 0 {
			break
		}
	}
	c.closers = closers
}

// AppendText appends what a string says, or any other value as it is written. A
// string that is not UTF-8 or has a bad escape keeps its bytes.
func AppendText(out, value []byte) []byte {
	if len(value) < 2 || value[0] != '"' {
		return append(out, value...)
	}
	if bytes.IndexByte(value, '\\') >= 0 && utf8.Valid(value) {
		var text string
		if json.Unmarshal(value, &text) == nil {
			return append(out, text...)
		}
	}
	return append(out, value[1:len(value)-1]...)
}
