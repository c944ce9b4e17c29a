package engine

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

const (
	patchBytes = int(unsafe.Sizeof(geom.Patch{}))
	// A log doubles up to smallLog patches, and then takes whole huge pages.
	smallLog  = 1 << 13
	hugeChunk = 3 * pages.Huge / patchBytes
	// smallChunk bounds the chunks of one log among many, so that together they waste little.
	smallChunk = 128
)

// patchLog is patches in order. It is kept in chunks, so that growing copies nothing.
type patchLog struct {
	len       int
	open      []geom.Patch // the chunk that is being filled
	full      [][]geom.Patch
	oneOfMany bool // see Options
}

func (l *patchLog) append(patches []geom.Patch) {
	l.len += len(patches)
	for len(patches) > cap(l.open)-len(l.open) {
		n := cap(l.open) - len(l.open)
		l.full = append(l.full, append(l.open, patches[:n]...))
		l.open, patches = l.newChunk(), patches[n:]
	}
	l.open = append(l.open, patches...)
}

func (l *patchLog) chunks() [][]geom.Patch { return append(slices.Clip(l.full), l.open) }

func (l *patchLog) newChunk() []geom.Patch {
	switch {
	case l.oneOfMany:
		return make([]geom.Patch, 0, min(max(4, l.len/2), smallChunk))
	case l.len > smallLog:
		return pages.Make[geom.Patch](hugeChunk)[:0]
	}
	return make([]geom.Patch, 0, max(16, l.len))
}

func (l *patchLog) all() iter.Seq[*geom.Patch] {
	return func(yield func(*geom.Patch) bool) {
		for _, chunk := range l.chunks() {
			for i := range chunk {
				if !yield(&chunk[i]) {
					return
				}
			}
		}
	}
}
