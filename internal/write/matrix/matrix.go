// Package matrix writes grids a row at a time, as text or for NumPy.
package matrix

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/read/npy"
)

const (
	maxCells    = 1 << 34
	bufferBytes = 256 << 10
)

// Formats lists what Write can write.
var Formats = []string{"txt", "csv", "tsv", "json", "npy"}

// punctuation is what a format puts around and between numbers.
type punctuation struct{ start, betweenCells, betweenRows, end string }

var textFormats = map[string]punctuation{
	"txt":  {"", " ", "\n", "\n"},
	"csv":  {"", ",", "\n", "\n"},
	"tsv":  {"", "\t", "\n", "\n"},
	"json": {"[[", ",", "],[", "]]\n"},
}

// Write writes a grid in one of Formats. Nothing reaches out before the first 256 KiB are ready.
func Write(ctx context.Context, out io.Writer, grid *engine.Grid, format string, scale decimal.Scale) error {
	bounds := grid.Bounds()
	if err := checkCells(bounds.Cells(), 1); err != nil {
		return err
	}
	w := &writer{out: out, marks: textFormats[format], appendCell: scale.Append}
	if format == "npy" {
		w = newNPYWriter(out, scale, bounds.Rows(), bounds.Cols())
	}
	if err := w.writeGrid(ctx, grid); err != nil {
		return err
	}
	return w.close()
}

func checkCells(cells, grids int) error {
	const advice = "past the limit of 2^34 that are written; count, stats and figures take any size"
	switch {
	case cells > maxCells:
		return fmt.Errorf("the grid has %d cells, %s", cells, advice)
	case cells*grids > maxCells:
		return fmt.Errorf("the %d grids have %d cells, %s", grids, cells*grids, advice)
	}
	return nil
}

type writer struct {
	out        io.Writer
	buffer     []byte
	marks      punctuation
	appendCell func(buffer []byte, cell int64) []byte
}

// newNPYWriter starts an array of this shape. Values on a scale that rounds become floats.
func newNPYWriter(out io.Writer, scale decimal.Scale, shape ...int) *writer {
	if scale.Rounding == decimal.Exact {
		return &writer{out: out, buffer: npy.AppendHeader(nil, "<i8", shape...), appendCell: appendInteger}
	}
	appendFloat := func(buffer []byte, cell int64) []byte {
		return binary.LittleEndian.AppendUint64(buffer, math.Float64bits(scale.Float(cell)))
	}
	return &writer{out: out, buffer: npy.AppendHeader(nil, "<f8", shape...), appendCell: appendFloat}
}

func appendInteger(buffer []byte, cell int64) []byte {
	return binary.LittleEndian.AppendUint64(buffer, uint64(cell))
}

func (w *writer) writeGrid(ctx context.Context, grid *engine.Grid) error {
	w.buffer = slices.Grow(w.buffer, bufferBytes+64-len(w.buffer))
	before := w.marks.start
	return grid.EachRow(ctx, func(_ int, cells []int64) error {
		buffer := w.buffer
		for _, cell := range cells {
			if before != "" {
				buffer = append(buffer, before...)
			}
			buffer = w.appendCell(buffer, cell)
			before = w.marks.betweenCells
			if len(buffer) < bufferBytes {
				continue
			}
			if _, err := w.out.Write(buffer); err != nil {
				return err
			}
			buffer = buffer[:0]
		}
		w.buffer, before = buffer, w.marks.betweenRows
		return nil
	})
}

func (w *writer) close() error {
	_, err := w.out.Write(append(w.buffer, w.marks.end...))
	return err
}
