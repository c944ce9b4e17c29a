package matrix

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
)

// sample is several buffers long in every format.
func sample() (board.Matrix, *engine.Grid) {
	random := rand.New(rand.NewPCG(1, 1))
	cells := board.Filled(301, 433, 0)
	for _, row := range cells {
		for c := range row {
			row[c] = random.Int64N(1<<(1+random.IntN(40))) - 99
		}
	}
	grid, _ := engine.New(engine.OnBoard(cells), engine.Options{})
	return cells, grid
}

func TestEveryFormatPastItsBuffer(t *testing.T) {
	cells, grid := sample()
	text := func(separator string) (all []byte) {
		for _, row := range cells {
			var numbers []string
			for _, cell := range row {
				numbers = append(numbers, strconv.FormatInt(cell, 10))
			}
			all = append(all, strings.Join(numbers, separator)+"\n"...)
		}
		return all
	}
	asJSON, _ := json.Marshal(cells)
	raw, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(cells...))
	for format, want := range map[string][]byte{"txt": text(" "), "csv": text(","), "tsv": text("\t"), "json": append(asJSON, '\n'), "npy": raw} {
		t.Run(format, func(t *testing.T) {
			var out bytes.Buffer
			err := Write(t.Context(), &out, grid, format, decimal.Scale{})
			if format == "npy" {
				out.Next(128)
			}
			if err != nil || len(want) < 2*bufferBytes || !bytes.Equal(out.Bytes(), want) {
				t.Errorf("%s: %d bytes, %v; want %d", format, out.Len(), err, len(want))
			}
		})
	}
}

func TestNPZ(t *testing.T) {
	cells, grid := sample()
	stack := Stack{Names: []string{"고양이", ""}, Boxes: []int64{7, 1}, Bounds: grid.Bounds()}
	stack.Grid = func(int) (*engine.Grid, error) { return grid, nil }
	var out bytes.Buffer
	if err := stack.WriteNPZ(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]struct {
		header string
		data   any
	}{
		"names.npy": {"'<U3', 'fortran_order': False, 'shape': (2,)", []rune("고양이\x00\x00\x00")},
		"boxes.npy": {"'<i8', 'fortran_order': False, 'shape': (2,)", stack.Boxes},
		"grids.npy": {"'<i8', 'fortran_order': False, 'shape': (2, 301, 433)", slices.Repeat(slices.Concat(cells...), 2)},
	} {
		t.Run(name, func(t *testing.T) {
			array, err := fs.ReadFile(archive, name)
			data, _ := binary.Append(nil, binary.LittleEndian, want.data)
			if err != nil || !bytes.Contains(array[:128], []byte(want.header)) || !bytes.Equal(array[128:], data) {
				t.Errorf("%s: %.128q, %v", name, array, err)
			}
		})
	}
}
