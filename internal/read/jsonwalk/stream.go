package jsonwalk

import (
	"bytes"
	"errors"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/scan"
)

var errLongValue = errors.New("this value is longer than the limit of 64 MiB")

// Stream moves through a whole input, a small part at a time. Other threads may
// parse its chunks into a P.
type Stream[P any] struct {
	input  *source.Input
	chunks *chunk.Stream[P]
	unread []byte
	at     source.Position // of unread
	ended  bool            // no chunk follows unread
	joined []byte          // holds unread while that spans chunks
	cursor Cursor
}

// NewStream reads the rest of an input. The Stream must be closed.
func NewStream[P any](in *source.Input, format chunk.Format[P]) *Stream[P] {
	return &Stream[P]{input: in, chunks: chunk.NewStream(in, format), at: source.Start}
}

func (s *Stream[P]) Close() { s.chunks.Close() }

// CutAfter returns the cut after the last closer that a comma and an opener follow,
// which is most likely between two items of a long list.
func CutAfter(closer, opener byte) func(text []byte) int {
	return func(text []byte) int {
		for end := len(text); end > 0; {
			end = bytes.LastIndexByte(text[:end], closer)
			c := Cursor{Text: text, At: end + 1}
			if c.Peek() == ',' && c.More(0, false) && c.Peek() == opener {
				return end + 1
			}
		}
		return 0
	}
}

// Step calls read with a cursor at the unread text, and again with more text for as
// long as it runs into the end. It returns the position of the offset that read returns.
func (s *Stream[P]) Step(read func(c *Cursor) (offset int)) (source.Position, error) {
	c := &s.cursor
	for {
		c.Reset(s.unread)
		offset := read(c)
		switch {
		case c.Err == nil:
			at := s.at.After(s.unread[:offset])
			s.at, s.unread = at.After(s.unread[offset:c.At]), s.unread[c.At:]
			return at, nil
		case c.Err != ErrCut || s.ended:
			return s.at, s.input.ErrorAt(s.at.After(s.unread[:c.At]), "%w", c.Err)
		case len(s.unread) > source.MaxRow:
			return s.at, s.input.ErrorAt(s.at, "%w", errLongValue)
		}
		if err := s.extend(); err != nil {
			return s.at, err
		}
	}
}

// extend at least doubles the unread text, which keeps a very long value linear.
func (s *Stream[P]) extend() error {
	if len(s.unread) == 0 {
		_, err := s.next()
		return err
	}
	s.joined = append(s.joined[:0], s.unread...)
	for enough := min(2*len(s.joined), source.MaxRow+1); len(s.joined) < enough && !s.ended; {
		if _, err := s.next(); err != nil {
			return err
		}
		s.joined = chunk.Extend(s.joined, s.unread)
	}
	s.unread = s.joined
	return nil
}

func (s *Stream[P]) next() (*chunk.Chunk[P], error) {
	c, err := s.chunks.Next()
	s.unread, s.ended = c.Text, c.Last
	return c, err
}

// Peek returns the next byte that is not white space and its position, or 0 at the end.
func (s *Stream[P]) Peek() (next byte, at source.Position, err error) {
	at, err = s.Step(func(c *Cursor) int {
		next = c.Peek()
		if c.At == len(c.Text) && !s.ended {
			c.Fail(ErrCut)
		}
		return c.At
	})
	return next, at, err
}

// Each reads a list or an object. For each item it calls read, as Step does, and then use.
func (s *Stream[P]) Each(opener byte, what string, read func(*Cursor), use func(at source.Position) error) error {
	_, err := s.Step(func(c *Cursor) int {
		c.Open(opener, what)
		return c.At
	})
	for isFirst, more := true, true; more && err == nil; isFirst = false {
		var at source.Position
		at, err = s.Step(func(c *Cursor) int {
			more = c.More(scan.Closer(opener), isFirst)
			start := c.At
			if more {
				read(c)
			}
			return start
		})
		if more && err == nil {
			err = use(at)
		}
	}
	return err
}

// Skip passes over a value. A list goes item by item, so its size is no matter.
func (s *Stream[P]) Skip() error {
	next, _, err := s.Peek()
	if err != nil {
		return err
	}
	if next == '[' {
		return s.Each('[', "", func(c *Cursor) { c.Value() }, func(source.Position) error { return nil })
	}
	_, err = s.Step(func(c *Cursor) int {
		c.Value()
		return c.At
	})
	return err
}

// TakeParsed offers the chunks that follow, if the stream has just come to the end of
// one. It passes over each that take accepts, which says where its text ends.
func (s *Stream[P]) TakeParsed(
	take func(parsed *P, start source.Position) (end source.Position, ok bool, err error),
) error {
	for len(s.unread) == 0 && !s.ended {
		c, err := s.next()
		if err != nil {
			return err
		}
		end, ok, err := take(&c.Parsed, s.at)
		if !ok || err != nil {
			return err
		}
		s.at, s.unread = end, nil
	}
	return nil
}

// End returns an error unless only white space is left.
func (s *Stream[P]) End() error {
	_, at, err := s.Peek()
	if err == nil && len(s.unread) > 0 {
		return s.input.ErrorAt(at, "there is more after the JSON's end")
	}
	return err
}
