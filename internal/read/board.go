package read

import (
	"bytes"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/read/look"
	"github.com/rectsum/rectsum/internal/read/npy"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/table"
)

// Board reads starting values: NPY, a JSON matrix or delimited numbers. The board
// may read from its file until it is released.
func Board(path string, scale decimal.Scale, config source.Config) (b board.Board, release func(), err error) {
	config.Progress = nil // an NPY board is read while another stage reports
	in, err := source.Open(path, config)
	if err != nil {
		return nil, nil, err
	}
	head := look.At(in, false)
	if look.StartsWith(npy.Magic)(head) {
		b, err = npy.Open(in, scale)
		return b, in.Close, err
	}
	defer in.Close()
	if _, err := detect(in, "table", false); err != nil {
		return nil, nil, err
	}
	readText := table.ReadBoard
	if bytes.IndexByte([]byte("[{"), head.Start()[0]) >= 0 {
		readText = problem.ReadBoard
	}
	store, err := readText(in, scale)
	if err != nil {
		return nil, nil, err
	}
	return store, store.Close, nil
}
