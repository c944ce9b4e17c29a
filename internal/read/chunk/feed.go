package chunk

import "io"

const (
	// chunksPerBlock keeps the hand-overs few, as each may have to wake a thread.
	chunksPerBlock = 4
	// blocksAhead is how many blocks may wait for the reader.
	blocksAhead = 2
)

// feed gives a deflated input a thread of its own. Inflating cannot be shared, and mostly takes longer
// than parsing. Left to the pipeline's threads, it would stand idle each time that one had to be woken.
type feed struct {
	blocks  chan block
	closed  chan struct{}
	current block
}

type block struct {
	unread []byte
	err    error // what follows it
}

func newFeed(input io.Reader, blockBytes int) *feed {
	f := &feed{blocks: make(chan block, blocksAhead), closed: make(chan struct{})}
	go f.fill(input, blockBytes)
	return f
}

func (f *feed) fill(input io.Reader, blockBytes int) {
	defer close(f.blocks)
	// Beside those that wait, one is being filled and one read. So the oldest is always free.
	var buffers [blocksAhead + 2][]byte
	for i := 0; ; i = (i + 1) % len(buffers) {
		if buffers[i] == nil {
			buffers[i] = make([]byte, blockBytes)
		}
		n, err := io.ReadFull(input, buffers[i])
		if err == io.ErrUnexpectedEOF {
			err = io.EOF // the last block is short; a source.Input wraps any such error of its own
		}
		select {
		case f.blocks <- block{buffers[i][:n], err}:
		case <-f.closed:
			return
		}
		if err != nil {
			return
		}
	}
}

func (f *feed) Read(p []byte) (int, error) {
	if len(f.current.unread) == 0 && f.current.err == nil {
		var isOpen bool
		f.current, isOpen = <-f.blocks
		if !isOpen {
			f.current.err = io.ErrClosedPipe
		}
	}
	if len(f.current.unread) == 0 {
		return 0, f.current.err
	}
	n := copy(p, f.current.unread)
	f.current.unread = f.current.unread[n:]
	return n, nil
}

// close ends the thread. Unless the input may block it waits for that, so that the input can be closed too.
func (f *feed) close(mayBlock bool) {
	close(f.closed)
	if mayBlock {
		return
	}
	for range f.blocks {
	}
}
