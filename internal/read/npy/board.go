package npy

import (
	"errors"
	"fmt"
	"io"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
)

const (
	maxFortranCells = 1 << 28
	// blockBytes of rows are read at a time: few calls, and still in the cache.
	blockBytes = 128 << 10
)

var errExtra = errors.New("there is more data after the array; a board file holds one array")

// file is a Board that reads its rows from the input as they are asked for.
type file struct {
	header header
	input  *source.Input
	scale  decimal.Scale
	early  []byte // data read while opening: the first row, or all in Fortran order
}

// Open reads the header of a matrix. The Board reads from in for as long as it is used.
func Open(in *source.Input, scale decimal.Scale) (board.Board, error) {
	f := &file{input: in, scale: scale}
	if err := f.open(); err != nil {
		return nil, f.named(err)
	}
	return f, nil
}

func (f *file) open() (err error) {
	f.header, err = readHeader(f.input)
	if err != nil {
		return err
	}
	h := &f.header
	if err := board.CheckSize(h.rows, h.cols); err != nil {
		return err
	}
	if h.fortran && h.rows*h.cols > maxFortranCells {
		return fmt.Errorf("the array is in Fortran order and has %d cells, past the limit of 2^28; "+
			"save numpy.ascontiguousarray of it", h.rows*h.cols)
	}
	want := h.rows * h.cols * h.dtype.bytes
	if f.input.File != nil {
		have := int(f.input.File.Size()) - h.size
		if have < want {
			return fmt.Errorf("%w: it has %d of the %d bytes of data that its header declares", errCut, have, want)
		}
		if have > want {
			return errExtra
		}
	}
	// Peek grows with the data, so a declared size allocates nothing by itself.
	needed, beyond := h.cols*h.dtype.bytes, 0
	if h.fortran {
		needed, beyond = want, 1 // to see that the file ends there
	}
	f.early, err = f.input.Peek(needed + beyond)
	switch {
	case err != nil:
		return err
	case len(f.early) < needed:
		return errCut
	case len(f.early) > needed:
		return errExtra
	}
	return nil
}

func (f *file) named(err error) error { return source.Locate(err, f.input.Name, source.Start) }

func (f *file) Size() (rows, cols int) { return f.header.rows, f.header.cols }
func (f *file) Seekable() bool         { return f.header.fortran || f.input.File != nil }

func (f *file) From(row int) board.Reader {
	h := &f.header
	rowBytes, d := h.cols*h.dtype.bytes, decoder{dtype: h.dtype, scale: f.scale}
	blockRows := min(h.rows-row, max(1, blockBytes/rowBytes))
	room := pages.Bytes(make([]int64, blockRows*rowBytes/8+1)) // aligned for any type
	var block []byte
	return func() (board.Cells, error) {
		if len(block) == 0 {
			block = room[:min(blockRows, h.rows-row)*rowBytes]
			if err := f.readRows(block, row); err != nil {
				return board.Cells{}, f.named(err)
			}
		}
		cells, bad, err := d.decode(block[:rowBytes])
		if err != nil {
			return cells, f.input.Errorf("board[%d][%d]: %w", row, bad, err)
		}
		block, row = block[rowBytes:], row+1
		return cells, nil
	}
}

// readRows fills block with the raw rows from first on.
func (f *file) readRows(block []byte, first int) error {
	h := &f.header
	rowBytes := h.cols * h.dtype.bytes
	switch {
	case h.fortran:
		for c := range h.cols {
			column := f.early[(c*h.rows+first)*h.dtype.bytes:]
			for r := range len(block) / rowBytes {
				copy(block[r*rowBytes+c*h.dtype.bytes:], column[r*h.dtype.bytes:][:h.dtype.bytes])
			}
		}
		return nil
	case f.input.File != nil:
		return readFull(io.NewSectionReader(f.input.File, int64(h.size+first*rowBytes), int64(len(block))), block)
	}
	if err := readFull(f.input, block); err != nil || first+len(block)/rowBytes < h.rows {
		return err
	}
	// Reading to the end also has gzip check its sum.
	extra, err := f.input.Peek(1)
	if len(extra) > 0 {
		return errExtra
	}
	return err
}
