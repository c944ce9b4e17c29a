// Package engine adds up rectangles and reads the resulting grid.
//
// A Pile holds the rectangles and nothing else. A Grid lays it over starting
// values and reads the result with whichever engine suits: dense, sweep or
// sparse.
package engine

import (
	"errors"
	"iter"
	"math"
	"unsafe"

	"github.com/rectsum/rectsum/internal/engine/pages"
	"github.com/rectsum/rectsum/internal/geom"
)

// ErrOverflow means that the largest starting magnitude plus the magnitudes of
// all rectangles is past 2⁶³-1, so a cell could wrap.
var ErrOverflow = errors.New("overflow: the values together could take a cell past 64 bits")

const (
	patchBytes = int(unsafe.Sizeof(geom.Patch{}))
	// A difference array of up to smallCells costs so little that it is made as
	// soon as more than fewPatches come.
	smallCells = 1 << 21
	fewPatches = 1 << 10
)

// Pile is a batch of patches. They go to a log, which is folded into a
// difference array once the bounds are known and the array is small, or smaller
// than the log. The zero Pile is empty and has no bounds yet.
type Pile struct {
	KeepLog bool // never fold, so that Patches yields them all

	bounds  geom.Rect
	reserve uint64 // the largest starting magnitude, if it is known early
	weight  uint64 // the sum of the patches' magnitudes

	log    [][]geom.Patch // in chunks, so that growing copies nothing
	logged int
	dense  *dense
}

// SetBounds fixes the grid, which must hold every patch, past and future.
func (p *Pile) SetBounds(bounds geom.Rect) { p.bounds = bounds }

func (p *Pile) Bounds() geom.Rect { return p.bounds }

// Fits reports whether the patches are safe on cells of this magnitude.
func (p *Pile) Fits(magnitude uint64) bool { return magnitude+p.weight <= math.MaxInt64 }

// Reserve gives the largest starting magnitude, so that Add can name the patch
// that overflows. Without it, each row of a board is measured as it is read.
func (p *Pile) Reserve(magnitude uint64) { p.reserve = magnitude }

// Add adds patches, none of them empty, in amortised O(1) each. It stops before
// one that overflows and returns how many it added.
func (p *Pile) Add(patches []geom.Patch) (added int, err error) {
	weight, room := p.weight, math.MaxInt64-min(p.reserve, math.MaxInt64)
	for i := range patches {
		sum := weight + geom.Magnitude(patches[i].Value)
		if sum > room {
			patches, err = patches[:i], ErrOverflow
			break
		}
		weight = sum
	}
	p.weight = weight
	if p.dense == nil && p.foldPays(p.logged+len(patches)) {
		p.fold()
	}
	if p.dense != nil {
		p.dense.add(patches, p.weight)
	} else {
		p.append(patches)
	}
	return len(patches), err
}

// Absorb moves in the patches of a Pile with the same bounds.
func (p *Pile) Absorb(other *Pile) error {
	defer other.Recycle()
	if !p.Fits(p.reserve + other.weight) {
		return ErrOverflow
	}
	if other.dense == nil {
		for _, chunk := range other.log {
			_, _ = p.Add(chunk) // they fit
		}
		return nil
	}
	if p.weight += other.weight; p.dense == nil {
		p.fold()
	}
	p.dense.absorb(other.dense, p.weight)
	return nil
}

// Recycle empties a Pile that is done with, and lets the next reuse its memory.
func (p *Pile) Recycle() {
	if p.dense != nil {
		p.dense.recycle()
	}
	*p = Pile{}
}

func (p *Pile) foldPays(patches int) bool {
	cells := (p.bounds.Rows() + 1) * (p.bounds.Cols() + 1)
	return !p.KeepLog && !p.bounds.Empty() && (cells <= smallCells && patches > fewPatches || cells <= patches*patchBytes/8)
}

func (p *Pile) fold() {
	p.dense = newDense(p.bounds, p.weight)
	for _, chunk := range p.log {
		p.dense.add(chunk, p.weight)
	}
	p.log, p.logged = nil, 0
}

func (p *Pile) append(patches []geom.Patch) {
	for len(patches) > 0 {
		last := len(p.log) - 1
		if last < 0 || len(p.log[last]) == cap(p.log[last]) {
			size := max(16, p.logged)
			if size > 1<<13 {
				size = 3 * pages.Huge / patchBytes
			}
			p.log, last = append(p.log, pages.Make[geom.Patch](size)[:0]), last+1
		}
		n := min(len(patches), cap(p.log[last])-len(p.log[last]))
		p.log[last], patches = append(p.log[last], patches[:n]...), patches[n:]
		p.logged += n
	}
}

// Patches yields the patches that have not been folded, in order.
func (p *Pile) Patches() iter.Seq[*geom.Patch] {
	return func(yield func(*geom.Patch) bool) {
		for _, chunk := range p.log {
			for i := range chunk {
				if !yield(&chunk[i]) {
					return
				}
			}
		}
	}
}
