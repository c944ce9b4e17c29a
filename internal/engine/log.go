package engine

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/rectsum/rectsum/internal/engine/pages"
	"github.com/rectsum/rectsum/internal/geom"
)

const (
	patchBytes = int(unsafe.Sizeof(geom.Patch{}))
	// A log doubles up to smallLog patches, and then takes whole huge pages.
	smallLog = 1 << 13
	// arenaChunk is small, so that the open chunks of hundreds of grids stay in the cache.
	arenaChunk = 128
	hugeChunk  = 3 * pages.Huge / patchBytes
)

// patchLog is patches in order. It is kept in chunks, so that growing copies nothing.
type patchLog struct {
	len   int
	open  []geom.Patch // the chunk that is being filled
	full  [][]geom.Patch
	arena *Arena // nil for memory of its own
}

func (l *patchLog) append(patches []geom.Patch) {
	l.len += len(patches)
	for len(patches) > cap(l.open)-len(l.open) {
		n := cap(l.open) - len(l.open)
		l.full = append(l.full, append(l.open, patches[:n]...))
		l.open, patches = l.newChunk(), patches[n:]
	}
	if len(patches) == 1 {
		l.open = append(l.open, patches[0]) // as groups get them, and quicker than a copy
	} else {
		l.open = append(l.open, patches...)
	}
}

func (l *patchLog) chunks() [][]geom.Patch { return append(slices.Clip(l.full), l.open) }

func (l *patchLog) newChunk() []geom.Patch {
	switch {
	case l.arena != nil:
		return l.arena.take(min(max(4, l.len/2), arenaChunk))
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
	clear(chunk[:n]) // fetching it in one go beats a miss every few patches
	a.free = a.free[n:]
	a.taken += n
	return chunk
}
