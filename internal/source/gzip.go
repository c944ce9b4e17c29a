package source

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/gzip"
)

// gunzip reads the members of a gzip file one after another. Unlike the library it
// allows zeros after them, as gzip itself does: tapes and block devices pad files so.
type gunzip struct {
	packed   *bufio.Reader
	member   gzip.Reader
	inMember bool
}

func newGunzip(packed io.Reader) io.Reader {
	return &gunzip{packed: bufio.NewReaderSize(packed, 32<<10)}
}

func (g *gunzip) Read(p []byte) (int, error) {
	if !g.inMember {
		if err := g.nextMember(); err != nil {
			return 0, err
		}
	}
	n, err := g.member.Read(p)
	if err == io.EOF {
		g.inMember = false
		return n, nil
	}
	return n, err
}

func (g *gunzip) nextMember() error {
	for {
		c, err := g.packed.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			break
		}
	}
	_ = g.packed.UnreadByte() // it cannot fail after a read
	err := g.member.Reset(g.packed)
	if err == io.EOF {
		return io.ErrUnexpectedEOF // a header has begun
	}
	g.member.Multistream(false)
	g.inMember = err == nil
	return err
}
