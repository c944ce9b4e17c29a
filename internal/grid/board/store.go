package board

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"sort"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/grid/kernel"
)

// spillBytes is how much of a Store stays in memory. Tests lower it.
var spillBytes = 128 << 20

// Store is a Board that is built in reading order, for text, whose size is not
// known until its end. Cells past the first 128 MiB go to a temporary file.
type Store struct {
	cols, cells int
	magnitude   uint64

	blocks    []block
	heldCells int
	heldBytes int

	spill      *os.File // 64-bit cells, from heldCells on
	spillQueue *bufio.Writer

	narrow []int32 // scratch
	wide   []int64
}

// block is a run of cells, which may start and end inside a row.
type block struct {
	first int
	cells Cells
}

func (s *Store) Size() (rows, cols int) { return s.cells / s.cols, s.cols }
func (s *Store) Seekable() bool         { return true }
func (s *Store) Magnitude() uint64      { return s.magnitude }

// Append copies in the next cells, of which there must be some.
func (s *Store) Append(cells Cells) error {
	s.cells += cells.Len()
	s.magnitude = max(s.magnitude, cells.Magnitude())
	switch {
	case s.heldBytes > spillBytes:
		return s.spillOut(As(cells, &s.wide))
	case s.magnitude <= math.MaxInt32:
		hold(s, As(cells, &s.narrow), 4, func(b *block) *[]int32 { return &b.cells.Narrow })
	default:
		hold(s, As(cells, &s.wide), 8, func(b *block) *[]int64 { return &b.cells.Wide })
	}
	return nil
}

func hold[T kernel.Lane](s *Store, cells []T, cellBytes int, lanes func(*block) *[]T) {
	for len(cells) > 0 {
		if len(s.blocks) > 0 {
			last := lanes(&s.blocks[len(s.blocks)-1])
			n := min(len(cells), cap(*last)-len(*last))
			*last = append(*last, cells[:n]...)
			s.heldCells += n
			cells = cells[n:]
		}
		if len(cells) > 0 {
			// Small boards stay small; the others go straight to huge pages.
			size := max(s.heldBytes, len(cells)*cellBytes)
			if size > 32<<10 {
				size = 2 * pages.Huge
			}
			room := pages.Make[T](size / cellBytes)
			s.blocks = append(s.blocks, block{s.heldCells, CellsOf(room[:0])})
			s.heldBytes += size
		}
	}
}

func (s *Store) spillOut(cells []int64) error {
	if s.spill == nil {
		file, err := os.CreateTemp("", "rectsum-board-")
		if err != nil {
			return spillError(err)
		}
		// Where an open file can lose its name, not even a crash leaves it behind.
		_ = os.Remove(file.Name())
		s.spill, s.spillQueue = file, bufio.NewWriterSize(file, 1<<18)
	}
	_, err := s.spillQueue.Write(pages.Bytes(cells))
	return spillError(err)
}

// Finish makes the cells a board, with rows of this length.
func (s *Store) Finish(cols int) error {
	s.cols = cols
	if err := CheckSize(s.Size()); err != nil || s.spill == nil {
		return err
	}
	return spillError(s.spillQueue.Flush())
}

// Close frees the temporary file, if there is one.
func (s *Store) Close() {
	if s.spill != nil {
		_ = s.spill.Close() // nothing more is read from it
		_ = os.Remove(s.spill.Name())
	}
}

func spillError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keeping a large board in a temporary file (TMPDIR says where): %w", err)
}

func (s *Store) From(row int) Reader {
	next := row * s.cols
	var spilled io.Reader
	if s.spill != nil {
		offset := 8 * int64(max(0, next-s.heldCells))
		spilled = bufio.NewReaderSize(io.NewSectionReader(s.spill, offset, math.MaxInt64-offset), 1<<16)
	}
	var narrow []int32
	var wide []int64
	return func() (Cells, error) {
		first := next
		next += s.cols
		if run := s.run(first, next); run.Len() == s.cols {
			return run, nil
		}
		if next <= s.heldCells && s.magnitude <= math.MaxInt32 {
			narrow = pages.Resize(narrow, s.cols)
			gather(s, narrow, first)
			return Cells{Narrow: narrow}, nil
		}
		wide = pages.Resize(wide, s.cols)
		held := gather(s, wide, first)
		_, err := io.ReadFull(spilled, pages.Bytes(wide[held:]))
		return Cells{Wide: wide}, spillError(err)
	}
}

// run returns as many of the cells from first to end as lie together in memory.
func (s *Store) run(first, end int) Cells {
	if first >= s.heldCells {
		return Cells{}
	}
	after := sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].first > first })
	b := s.blocks[after-1]
	return b.cells.Slice(first-b.first, min(end, b.first+b.cells.Len())-first)
}

// gather copies to row the cells from first on that are in memory, and counts them.
func gather[T kernel.Lane](s *Store, row []T, first int) (n int) {
	var scratch []T
	for n < len(row) && first+n < s.heldCells {
		n += copy(row[n:], As(s.run(first+n, first+len(row)), &scratch))
	}
	return n
}
