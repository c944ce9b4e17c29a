package archive

import (
	"io"
	"sync"
)

const pageBytes = 4096

// readAhead serves small reads from a page read earlier. The zip library reads each
// member's header, data and checksum apart, which for labels costs more than inflating.
type readAhead struct {
	file  io.ReaderAt
	pages sync.Pool // which tends to give a thread the page that it had last
}

type page struct {
	offset int64
	filled int
	bytes  [pageBytes]byte
}

func newReadAhead(file io.ReaderAt) *readAhead {
	return &readAhead{file: file, pages: sync.Pool{New: func() any { return new(page) }}}
}

func (r *readAhead) ReadAt(p []byte, offset int64) (int, error) {
	page := r.pages.Get().(*page)
	defer r.pages.Put(page)
	if !page.holds(offset, len(p)) && len(p) < pageBytes {
		page.offset = offset
		page.filled, _ = r.file.ReadAt(page.bytes[:], offset) // an error that matters comes again below
	}
	if !page.holds(offset, len(p)) {
		return r.file.ReadAt(p, offset)
	}
	return copy(p, page.bytes[offset-page.offset:]), nil
}

func (p *page) holds(offset int64, n int) bool {
	return offset >= p.offset && offset-p.offset <= int64(p.filled-n)
}
