package load

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/npy"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/table"
)

// codeBytes is how much source code may stand before a problem's first matrix.
const codeBytes = 256 << 10

// detect returns the format of a file of rectangles.
func (l *loader) detect(in *source.Input) (string, error) {
	start, err := textStart(in)
	switch {
	case err != nil:
		return "", err
	case l.From != "":
		return l.From, nil
	case (start[0] == '{' || start[0] == '[') && coco.Resembles(in):
		return "coco", nil
	case start[0] == '{' || bytes.HasPrefix(start, []byte("[[")):
		return "problem", nil
	case l.Fields.IsSet():
		return "table", nil
	}
	head, err := in.Peek(codeBytes)
	if err == nil && problem.Resembles(head) && !table.Resembles(in, l.Fields) {
		return "problem", nil
	}
	return "table", err
}

// textStart returns the first bytes that are not white space, or an error that
// says what the input is if it is not text.
func textStart(in *source.Input) ([]byte, error) {
	for size := 4 << 10; ; size = min(16*size, source.MaxRow) {
		head, err := in.Peek(size)
		start := bytes.TrimSpace(head)
		switch {
		case err != nil:
			return nil, err
		case bytes.HasPrefix(head, []byte(npy.Magic)):
			return nil, in.Errorf("this is an NPY array, which can only be a board; give it with --board")
		case bytes.HasPrefix(head, []byte("PK\x03\x04")):
			return nil, in.Errorf("this is a ZIP archive, such as .xlsx or .npz; save it as CSV or .npy")
		case bytes.IndexByte(head[:min(len(head), 16)], 0) >= 0:
			return nil, in.Errorf("this is not text in UTF-8, or in UTF-16 with a byte-order mark")
		case len(start) > 0:
			return start, nil
		case len(head) < size || size >= source.MaxRow:
			return nil, in.Errorf("the input is empty")
		}
	}
}

func (l *loader) openBoard() (board.Board, error) {
	in, err := source.Open(l.BoardPath, nil)
	if err != nil {
		return nil, err
	}
	l.closers = append(l.closers, in.Close)
	if magic, _ := in.Peek(len(npy.Magic)); string(magic) == npy.Magic {
		return npy.Open(in, l.Scale)
	}
	start, err := textStart(in)
	if err != nil {
		return nil, err
	}
	var store *board.Store
	if start[0] == '[' || start[0] == '{' {
		store, err = problem.ReadBoard(in, l.Scale, l.Threads)
	} else {
		store, err = table.ReadBoard(in, l.Scale, l.Threads, l.Note)
	}
	if err != nil {
		return nil, err
	}
	l.closers = append(l.closers, func() { _ = store.Close() })
	return store, nil
}
