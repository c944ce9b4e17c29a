package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// Limits on text.
const (
	MaxToken = 1 << 20
	MaxRow   = 64 << 20
)

// ErrLongRow is for a row past MaxRow.
var ErrLongRow = errors.New("this row is longer than the limit of 64 MiB")

// Error is a fault in an input, or a note on it. A Line of 0 means the input
// as a whole, and a Column of 0 the whole line.
type Error struct {
	Name string
	At   Position
	Err  error
}

func (e *Error) Error() string { return e.Place() + ": " + e.Err.Error() }

// Place returns the name, and as much of the position as is known.
func (e *Error) Place() string {
	switch {
	case e.At.Line == 0:
		return e.Name
	case e.At.Column == 0:
		return fmt.Sprintf("%s:%d", e.Name, e.At.Line)
	}
	return fmt.Sprintf("%s:%d:%d", e.Name, e.At.Line, e.At.Column)
}

func (e *Error) Unwrap() error { return e.Err }

// At returns an Error at a place in some text whose own place is not known, as on
// a thread that parses one chunk. Locate completes it.
func At(at Position, err error) error { return &Error{At: at, Err: err} }

// Locate makes err a fault in the named input. If it is from At, its text began at start.
func Locate(err error, name string, start Position) error {
	placed, ok := errors.AsType[*Error](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return &Error{Name: name, Err: err}
	case placed.Name == "":
		placed.Name, placed.At = name, start.Plus(placed.At)
	}
	return err
}

// ErrorAt returns an Error at a place in the input.
func (in *Input) ErrorAt(at Position, format string, args ...any) error {
	return ErrorAt(in.Name, at, format, args...)
}

// ErrorAt returns an Error at a place in the input of this name.
func ErrorAt(name string, at Position, format string, args ...any) error {
	return &Error{Name: name, At: at, Err: fmt.Errorf(format, args...)}
}

// Errorf returns an Error about the whole input of this name.
func Errorf(name, format string, args ...any) error {
	return ErrorAt(name, Position{}, format, args...)
}

// Errorf returns an Error about the whole input.
func (in *Input) Errorf(format string, args ...any) error {
	return in.ErrorAt(Position{}, format, args...)
}

// Notef makes a note about a line of the input, or for 0 about all of it.
func (in *Input) Notef(line int, format string, args ...any) {
	in.Config.Note(in.ErrorAt(Position{Line: line}, format, args...))
}

// Unreadable words an error from the system or from a decompressor, naming the input once.
func Unreadable(name string, err error) error {
	if named, ok := errors.AsType[*Error](err); ok {
		return named
	}
	path, isSystem := errors.AsType[*fs.PathError](err)
	switch {
	case isSystem:
		err = path.Err
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the compressed data is cut short")
	default:
		err = fmt.Errorf("the data is damaged: %w", err)
	}
	return &Error{Name: name, Err: err}
}
