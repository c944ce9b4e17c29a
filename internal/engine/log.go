package engine

import (
	"iter"
	"unsafe"

	"github.com/rectsum/rectsum/internal/engine/pages"
	"github.com/rectsum/rectsum/internal/geom"
)

const (
	patchBytes = int(unsafe.Sizeof(geom.Patch{}))
	// A log doubles up to smallLog patches, and then takes whole huge pages.
	smallLog  = 1 << 13
	hugeChunk = 3 * pages.Huge / patchBytes
)

// patchLog is patches in order. It is kept in chunks, so that growing copies nothing.
type patchLog struct {
	chunks [][]geom.Patch
	len    int
	arena  *Arena // nil for memory of its own
}

func (l *patchLog) append(patches []geom.Patch) {
	for len(patches) > 0 {
		last := len(l.chunks) - 1
		if last < 0 || len(l.chunks[last]) == cap(l.chunks[last]) {
			l.chunks = append(l.chunks, l.newChunk())
			last++
		}
		n := min(len(patches), cap(l.chunks[last])-len(l.chunks[last]))
		l.chunks[last] = append(l.chunks[last], patches[:n]...)
		l.len += n
		patches = patches[n:]
	}
}

func (l *patchLog) newChunk() []geom.Patch {
	switch {
	case l.arena != nil:
		return l.arena.take(min(max(4, l.len/4), smallLog))
	case l.len > smallLog:
		return pages.Make[geom.Patch](hugeChunk)[:0]
	}
	return make([]geom.Patch, 0, max(16, l.len))
}

func (l *patchLog) all() iter.Seq[*geom.Patch] {
	return func(yield func(*geom.Patch) bool) {
		for _, chunk := range l.chunks {
			for i := range chunk {
				if !yield(&chunk[i]) {
					return
				}
			}
		}
	}
}

// An Arena is memory that the logs of many grids share, so that together they get
// the huge pages that none of them could fill. The grids must not be added to at
// the same time.
type Arena struct {
	free  []geom.Patch
	taken int
}

// take returns an empty chunk with room for n patches.
func (a *Arena) take(n int) []geom.Patch {
	if len(a.free) < n {
		size := smallLog
		if a.taken > smallLog {
			size = hugeChunk
		}
		a.free = pages.Make[geom.Patch](size)
	}
	chunk := a.free[:0:n]
	a.free = a.free[n:]
	a.taken += n
	return chunk
}
