package board

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"sort"

	"github.com/rectsum/rectsum/internal/engine/kernel"
	"github.com/rectsum/rectsum/internal/engine/pages"
)

// spillBytes is how much of a Store stays in memory. Tests lower it.
var spillBytes = 128 << 20

// Store is a Board that is built from the top down, for text, whose height is
// not known until its end. Rows past the first 128 MiB go to a temporary file.
type Store struct {
	rows, cols int
	magnitude  uint64

	blocks []block
	held   int // bytes in blocks

	spill      *os.File // 64-bit rows, from spillRow on
	spillRow   int
	narrow     []int32
	wide       []int64
	spillQueue *bufio.Writer
}

type block struct {
	firstRow int
	Cells
}

// NewStore returns a Store with no rows yet.
func NewStore(cols int) *Store { return &Store{cols: cols} }

func (s *Store) Size() (rows, cols int) { return s.rows, s.cols }
func (s *Store) Seekable() bool         { return true }

// Magnitude returns the greatest absolute value.
func (s *Store) Magnitude() uint64 { return s.magnitude }

// Append copies in one or more whole rows. Call Flush after the last.
func (s *Store) Append(rows Cells) error {
	if err := CheckSize(s.rows+rows.Len()/s.cols, s.cols); err != nil {
		return err
	}
	s.magnitude = max(s.magnitude, rows.Magnitude())
	switch {
	case s.held > spillBytes:
		return s.spillOut(As(rows, &s.wide))
	case s.magnitude <= math.MaxInt32:
		hold(s, As(rows, &s.narrow), 4, func(b *block) *[]int32 { return &b.Narrow })
	default:
		hold(s, As(rows, &s.wide), 8, func(b *block) *[]int64 { return &b.Wide })
	}
	return nil
}

func hold[T kernel.Lane](s *Store, cells []T, cellBytes int, lanes func(*block) *[]T) {
	for len(cells) > 0 {
		var last *[]T
		if len(s.blocks) > 0 {
			last = lanes(&s.blocks[len(s.blocks)-1])
		}
		if last == nil || cap(*last)-len(*last) < s.cols {
			// Small boards stay small; the others go straight to huge pages.
			size := max(s.held, len(cells)*cellBytes)
			if size > 32<<10 {
				size = 2 * pages.Huge
			}
			room := pages.Make[T](max(size/cellBytes, s.cols))
			s.blocks = append(s.blocks, block{s.rows, CellsOf(room[:0])})
			s.held += len(room) * cellBytes
			continue
		}
		rows := min(len(cells), cap(*last)-len(*last)) / s.cols
		*last, cells = append(*last, cells[:rows*s.cols]...), cells[rows*s.cols:]
		s.rows += rows
	}
}

func (s *Store) spillOut(cells []int64) (err error) {
	if s.spill == nil {
		if s.spill, err = os.CreateTemp("", "rectsum-board-"); err != nil {
			return spillError(err)
		}
		// Where an open file can lose its name, not even a crash leaves it behind.
		_ = os.Remove(s.spill.Name())
		s.spillRow, s.spillQueue = s.rows, bufio.NewWriterSize(s.spill, 1<<18)
	}
	s.rows += len(cells) / s.cols
	_, err = s.spillQueue.Write(pages.Bytes(cells))
	return spillError(err)
}

// Flush makes the rows appended so far readable.
func (s *Store) Flush() error {
	if s.spill == nil {
		return nil
	}
	return spillError(s.spillQueue.Flush())
}

// Close frees the temporary file, if there is one.
func (s *Store) Close() error {
	if s.spill == nil {
		return nil
	}
	defer os.Remove(s.spill.Name())
	return s.spill.Close()
}

func spillError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keeping a large board in a temporary file (TMPDIR says where): %w", err)
}

func (s *Store) From(row int) Reader {
	var spilled io.Reader
	var wide []int64
	return func() (Cells, error) {
		defer func() { row++ }()
		if s.spill == nil || row < s.spillRow {
			b := s.blocks[sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].firstRow > row })-1]
			return b.Slice((row-b.firstRow)*s.cols, s.cols), nil
		}
		if spilled == nil {
			offset := int64(row-s.spillRow) * int64(s.cols) * 8
			spilled = bufio.NewReaderSize(io.NewSectionReader(s.spill, offset, math.MaxInt64-offset), 1<<16)
			wide = make([]int64, s.cols)
		}
		_, err := io.ReadFull(spilled, pages.Bytes(wide))
		return Cells{Wide: wide}, spillError(err)
	}
}
