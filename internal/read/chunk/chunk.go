// Package chunk lets a sequential parser use several cores.
//
// The input comes in chunks, each cut where a record probably ends. Spare
// threads read chunks early and guess at their contents, assuming that each
// starts on a record. The parser takes the chunks in order, and uses a guess only
// if the assumption turns out true. When it has nothing to take, it helps.
package chunk

import (
	"cmp"
	"io"
	"runtime"
	"sync"
)

// ChunkBytes is small because fresh memory is slow, and a chunk with its guess
// should stay in the second cache. Tests lower it.
var ChunkBytes = 64 << 10

// maxThreads is where the sequential parser stops keeping up.
const maxThreads = 8

// helperChunks is how far a helper may run ahead.
const helperChunks = 4

// Chunk is a piece of the input.
type Chunk[G any] struct {
	Text  []byte
	Last  bool
	Guess G // reused, so it holds an older chunk's guess on entry to Format.Guess

	err     error
	guessed chan struct{}
	home    chan *Chunk[G] // its thread's free chunks: moving one to another core's cache is slow
}

// Format is what a Stream needs to know about its input.
type Format[G any] struct {
	// Cut returns the offset in text at which a record is most likely to start,
	// as late as can be, or 0 for none.
	Cut func(text []byte) int
	// Guess fills in c.Guess. Calls run concurrently.
	Guess func(c *Chunk[G])
}

// Stream hands out the chunks of one input.
type Stream[G any] struct {
	format  Format[G]
	size    int
	helpers int // not yet started

	guessing sync.RWMutex

	reading sync.Mutex
	reader  io.Reader
	tail    []byte // read, but past the last cut
	ended   bool

	free    chan *Chunk[G] // the parser's own
	inOrder chan *Chunk[G]
	closed  chan struct{}
	current *Chunk[G]
}

// New returns a Stream that uses so many threads, or for 0 one a CPU.
func New[G any](r io.Reader, threads int, format Format[G]) *Stream[G] {
	threads = min(cmp.Or(threads, runtime.GOMAXPROCS(0)), maxThreads)
	return &Stream[G]{
		format: format, size: ChunkBytes, helpers: threads - 1, reader: r,
		free: newChunks[G](min(threads, 2)), inOrder: make(chan *Chunk[G], helperChunks*threads), closed: make(chan struct{}),
	}
}

func newChunks[G any](n int) chan *Chunk[G] {
	free := make(chan *Chunk[G], n)
	for range n {
		free <- &Chunk[G]{guessed: make(chan struct{}, 1), home: free}
	}
	return free
}

// Close waits for the guesses under way and allows no more. It does not wait for a
// helper that is blocked on a pipe.
func (s *Stream[G]) Close() {
	s.guessing.Lock()
	defer s.guessing.Unlock()
	s.format.Guess = func(*Chunk[G]) {}
	close(s.closed)
}

// Next returns the next chunk and takes back the one before. It must not be
// called again after the last chunk or an error.
func (s *Stream[G]) Next() (*Chunk[G], error) {
	if s.current != nil {
		s.current.home <- s.current
	}
	s.current = await(s, s.free, s.inOrder)
	await(s, s.free, s.current.guessed)
	for ; s.helpers > 0 && !s.current.Last; s.helpers-- {
		go await(s, newChunks[G](helperChunks), s.closed)
	}
	return s.current, s.current.err
}

// spins is how often a thread looks for work before it sleeps. Waking one takes
// longer than the wait for a chunk usually does.
const spins = 1 << 15

// await receives from ready, and prepares later chunks rather than wait.
func await[G, T any](s *Stream[G], free chan *Chunk[G], ready chan T) T {
	for {
		for i := 0; i == 0 || i < spins && len(free) == 0; i++ {
			select {
			case v := <-ready:
				return v
			default:
			}
		}
		select {
		case v := <-ready:
			return v
		case c := <-free:
			s.prepare(c)
		}
	}
}

func (s *Stream[G]) prepare(c *Chunk[G]) {
	if !s.read(c) {
		return
	}
	if c.err == nil {
		s.guessing.RLock()
		s.format.Guess(c)
		s.guessing.RUnlock()
	}
	c.guessed <- struct{}{}
}

// read fills c and queues it, unless the input has ended.
func (s *Stream[G]) read(c *Chunk[G]) bool {
	s.lock()
	defer s.reading.Unlock()
	if s.ended {
		return false
	}
	if c.Text == nil {
		c.Text = make([]byte, s.size)
	}
	text := c.Text[:cap(c.Text)]
	n := copy(text, s.tail)
	for n < len(text) && c.err == nil {
		var more int
		more, c.err = s.reader.Read(text[n:])
		n += more
	}
	if s.ended = c.err != nil; !s.ended {
		n = cmp.Or(s.format.Cut(text), n)
		s.tail = append(s.tail[:0], text[n:]...)
	} else if c.err == io.EOF {
		c.err = nil
	}
	c.Text, c.Last = text[:n], s.ended
	s.inOrder <- c
	return true
}

func (s *Stream[G]) lock() {
	for range spins {
		if s.reading.TryLock() {
			return
		}
	}
	s.reading.Lock()
}
