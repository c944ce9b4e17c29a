package coco

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rectsum/rectsum/internal/read/source"
)

var errLongValue = errors.New("this value is longer than the limit of 64 MiB")

// decoder is a jsontext.Decoder that knows its line and column.
type decoder struct {
	jsontext.Decoder
	input *source.Input
	feed  io.Reader

	kept   bytes.Buffer // what was fed from offset on
	offset int64
	at     source.Position // of offset
	key    []byte
}

// Both checks cost time, and neither fault can change a number.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// start reads from feed, reusing the decoder's memory.
func (d *decoder) start(in *source.Input, feed io.Reader, at source.Position) {
	d.input, d.feed, d.offset, d.at = in, feed, 0, at
	d.kept.Reset()
	d.Reset(d, lenient...)
}

// Read feeds the Decoder.
func (d *decoder) Read(p []byte) (int, error) {
	if d.kept.Len() > source.MaxRow {
		return 0, errLongValue
	}
	n, err := d.feed.Read(p)
	d.kept.Write(p[:n])
	return n, err
}

// positionOf returns where an offset is. Offsets must not go back.
func (d *decoder) positionOf(offset int64) source.Position {
	passed := d.kept.Next(int(max(0, offset-d.offset)))
	d.at, d.offset = d.at.After(passed), d.offset+int64(len(passed))
	return d.at
}

// value returns the next value, which is valid until the next call.
func (d *decoder) value() (jsontext.Value, error) {
	v, err := d.ReadValue()
	return v, d.explain(err)
}

// skip passes over a value. Lists go item by item, so their size is no matter.
func (d *decoder) skip() error {
	if d.PeekKind() == '[' {
		return d.each('[', "", func(source.Position) error {
			_, err := d.value()
			return err
		})
	}
	_, err := d.value()
	return err
}

// each reads a list or an object, calling item with the Decoder at each of its
// items, or of its keys, which must be read with their values.
func (d *decoder) each(opener jsontext.Kind, what string, item func(at source.Position) error) error {
	if err := d.open(opener, what); err != nil {
		return err
	}
	for kind := d.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = d.PeekKind() {
		if err := item(d.here()); err != nil {
			return err
		}
	}
	return d.token()
}

// members reads an object, and calls use with each key, in lower case, and value.
func (d *decoder) members(what string, use func(key []byte, v jsontext.Value)) error {
	if err := d.open('{', what); err != nil {
		return err
	}
	for d.PeekKind() == '"' {
		if err := d.readKey(); err != nil {
			return err
		}
		v, err := d.value()
		if err != nil {
			return err
		}
		use(d.key, v)
	}
	return d.token()
}

func (d *decoder) open(opener jsontext.Kind, what string) error {
	if kind := d.PeekKind(); kind != opener && kind != 0 {
		return d.input.ErrorAt(d.here(), "%s should start with %v, but this is %v", what, opener, kind)
	}
	return d.token()
}

func (d *decoder) token() error {
	_, err := d.ReadToken()
	return d.explain(err)
}

// here returns the position of the token that was just peeked at.
func (d *decoder) here() source.Position {
	unread := d.UnreadBuffer()
	return d.positionOf(d.InputOffset() + int64(len(unread)-len(bytes.TrimLeft(unread, " \t\r\n,:"))))
}

func (d *decoder) readKey() error {
	name, err := d.value()
	d.key = text(d.key[:0], name)
	for i, c := range d.key {
		if 'A' <= c && c <= 'Z' {
			d.key[i] = c | 0x20
		}
	}
	return err
}

// text appends what a string says, or any other value as it is written.
func text(out []byte, v jsontext.Value) []byte {
	if v.Kind() != '"' {
		return append(out, v...)
	}
	out, _ = jsontext.AppendUnquote(out, v) // only invalid UTF-8 can be wrong, and it is replaced
	return out
}

func (d *decoder) explain(err error) error {
	if err == nil {
		return nil
	}
	if named, ok := errors.AsType[*source.Error](err); ok {
		return named
	}
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errLongValue):
		return d.input.ErrorAt(d.positionOf(d.InputOffset()), "%w", errLongValue)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return d.input.ErrorAt(d.positionOf(d.offset+int64(d.kept.Len())), "the JSON ends before its brackets are closed; is it cut short?")
	case isSyntax:
		return d.input.ErrorAt(d.positionOf(syntax.ByteOffset), "this is not JSON: %w", syntax.Err)
	}
	return d.input.Errorf("%w", err)
}
