package matrix

import (
	"archive/zip"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/npy"
)

// Stack is named grids of one size.
type Stack struct {
	Names  []string
	Keys   []Key // that the names are made of
	Boxes  []int64
	Bounds geom.Rect
	Grid   func(i int) (*engine.Grid, error)
	Scale  decimal.Scale
}

// Key is one more array of text, with an item for each grid.
type Key struct {
	Name   string
	Values []string
}

type array struct {
	name  string
	write func(io.Writer) error
}

// WriteNPZ writes the arrays names, boxes and grids, and one for each key, as numpy.savez_compressed would.
func (s Stack) WriteNPZ(ctx context.Context, out io.Writer) error {
	if err := checkCells(s.Bounds.Cells(), len(s.Names)); err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	arrays := []array{
		{"names.npy", texts(s.Names).write},
		{"boxes.npy", s.writeBoxes},
		{"grids.npy", func(w io.Writer) error { return s.writeGrids(ctx, w) }},
	}
	for _, key := range s.Keys {
		arrays = append(arrays, array{key.Name + ".npy", texts(key.Values).write})
	}
	for _, array := range arrays {
		earliest := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC) // so that the same input gives the same bytes
		member, err := archive.CreateHeader(&zip.FileHeader{Name: array.name, Method: zip.Deflate, Modified: earliest})
		if err != nil {
			return err
		}
		if err := array.write(member); err != nil {
			return err
		}
	}
	return archive.Close()
}

type texts []string

// write pads each text to the longest, in UTF-32.
func (all texts) write(w io.Writer) error {
	longest := 1
	for _, text := range all {
		longest = max(longest, utf8.RuneCountInString(text))
	}
	_, err := w.Write(npy.AppendHeader(nil, fmt.Sprint("<U", longest), len(all)))
	padded := make([]rune, longest)
	for i := 0; i < len(all) && err == nil; i++ {
		clear(padded)
		copy(padded, []rune(all[i]))
		err = binary.Write(w, binary.LittleEndian, padded)
	}
	return err
}

func (s Stack) writeBoxes(w io.Writer) error {
	array, _ := binary.Append(npy.AppendHeader(nil, "<i8", len(s.Boxes)), binary.LittleEndian, s.Boxes) // a fixed size
	_, err := w.Write(array)
	return err
}

func (s Stack) writeGrids(ctx context.Context, out io.Writer) error {
	w := newNPYWriter(out, s.Scale, len(s.Names), s.Bounds.Rows(), s.Bounds.Cols())
	for i := range s.Names {
		grid, err := s.Grid(i)
		if err != nil {
			return err
		}
		if err := w.writeGrid(ctx, grid); err != nil {
			return err
		}
	}
	return w.close()
}
