// Package matrix writes a grid a row at a time, as text or as NPY.
package matrix

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/read/npy"
)

// MaxCells is the most that is written.
const MaxCells = 1 << 34

// Formats lists what a Writer can write.
var Formats = []string{"txt", "csv", "tsv", "json", "npy"}

// punctuation is what a text format puts around and between numbers.
type punctuation struct{ start, betweenCells, betweenRows, end string }

var textFormats = map[string]punctuation{
	"txt":  {"", " ", "\n", "\n"},
	"csv":  {"", ",", "\n", "\n"},
	"tsv":  {"", "\t", "\n", "\n"},
	"json": {"[[", ",", "],[", "]]\n"},
}

const bufferBytes = 256 << 10

// Writer writes one matrix. Nothing reaches the output until the buffer fills or
// Close is called.
type Writer struct {
	out        io.Writer
	buffer     []byte
	appendCell func(buffer []byte, cell int64) []byte
	punctuation
	before string // the next cell
}

// NewWriter starts a matrix of this size in one of Formats. Values on a scale
// that rounds become floats in NPY.
func NewWriter(out io.Writer, format string, rows, cols int, scale decimal.Scale) *Writer {
	w := &Writer{out: out, buffer: make([]byte, 0, bufferBytes+64), appendCell: scale.Append, punctuation: textFormats[format]}
	if w.before = w.start; format != "npy" {
		return w
	}
	floats := scale.Rounding != decimal.Exact
	w.buffer = npy.AppendHeader(w.buffer, rows, cols, floats)
	w.appendCell = func(buffer []byte, cell int64) []byte {
		if floats {
			return binary.LittleEndian.AppendUint64(buffer, math.Float64bits(scale.Float(cell)))
		}
		return binary.LittleEndian.AppendUint64(buffer, uint64(cell))
	}
	return w
}

// WriteRow writes the next row.
func (w *Writer) WriteRow(cells []int64) error {
	buffer, before := w.buffer, w.before
	for _, cell := range cells {
		if before != "" {
			buffer = append(buffer, before...)
		}
		if buffer, before = w.appendCell(buffer, cell), w.betweenCells; len(buffer) >= bufferBytes {
			if _, err := w.out.Write(buffer); err != nil {
				return err
			}
			buffer = buffer[:0]
		}
	}
	w.buffer, w.before = buffer, w.betweenRows
	return nil
}

// Close ends the matrix and writes what is left.
func (w *Writer) Close() error {
	_, err := w.out.Write(append(w.buffer, w.end...))
	return err
}
