// Package testkit holds what the tests of several packages share.
package testkit

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/engine/kernel"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/source"
)

// Kernels switches to each kind of kernel that this machine can run, in turn,
// and yields its name.
func Kernels() iter.Seq[string] {
	return func(yield func(string) bool) {
		vector := kernel.Vector
		defer func() { kernel.Vector = vector }()
		if vector && !yield("vector") {
			return
		}
		kernel.Vector = false
		yield("plain")
	}
}

// ChunkSizes switches to each size of chunk in turn, so that every byte of a
// short input comes to stand at a chunk's edge, and last to the real size.
func ChunkSizes(upTo int) iter.Seq[int] {
	return func(yield func(int) bool) {
		real := chunk.ChunkBytes
		defer func() { chunk.ChunkBytes = real }()
		for chunk.ChunkBytes = utf8.UTFMax + 1; chunk.ChunkBytes <= upTo; chunk.ChunkBytes++ {
			if !yield(chunk.ChunkBytes) {
				return
			}
		}
		chunk.ChunkBytes = real
		yield(real)
	}
}

// Input returns text as an input named "in".
func Input(text string) *source.Input {
	in, _ := source.New("in", strings.NewReader(text)) // a bad gzip header shows again when it is read
	return in
}

// Patches is a sink that lists what it is given.
type Patches []geom.Patch

func (p *Patches) SetBounds(geom.Rect) {}

func (p *Patches) Add(patches []geom.Patch) (int, error) {
	*p = append(*p, patches...)
	return len(patches), nil
}
