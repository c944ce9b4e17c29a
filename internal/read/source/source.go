// Package source opens inputs, undoing gzip and byte-order marks, and names
// places in them.
package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on text.
const (
	MaxToken = 1 << 20
	MaxRow   = 64 << 20
)

// Input is a file or stream as plain bytes. Its errors name it.
type Input struct {
	Name string
	// File is set if the bytes are a whole regular file's own, and so can be
	// read at any offset.
	File *io.SectionReader

	reader io.Reader
	closer io.Closer
	head   []byte // peeked, and not yet read
	err    error  // what follows head
}

// Name returns what messages call the input at path.
func Name(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// Open opens path, or standard input for "-". Unless it is nil, progress is told
// the bytes read so far and their total, which is 0 if it is not known.
func Open(path string, progress func(done, total int64)) (*Input, error) {
	file, in := os.Stdin, &Input{Name: Name(path)}
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, Unreadable(path, err)
		}
		in.closer = file
	}
	meter := &meter{Reader: file, progress: progress}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if meter.total = info.Size(); path != "-" {
			in.File = io.NewSectionReader(file, 0, info.Size())
		}
	}
	in.reader = meter
	if err := in.decode(); err != nil {
		in.Close()
		return nil, err
	}
	return in, nil
}

// New is Open for bytes from r.
func New(name string, r io.Reader) (*Input, error) {
	in := &Input{Name: name, reader: r}
	return in, in.decode()
}

func (in *Input) decode() error {
	head, err := in.Peek(2)
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		if in.reader, err = gzip.NewReader(in.takeRest()); err != nil {
			in.err = Unreadable(in.Name, err)
		}
		head, err = in.Peek(2)
	}
	// Every byte-order mark starts this high. Other inputs skip the decoder's copies.
	if len(head) > 0 && head[0] >= 0xEF {
		in.reader = transform.NewReader(in.takeRest(), unicode.BOMOverride(transform.Nop))
	}
	return err
}

// takeRest returns the unread bytes, for a decoder to take the reader's place.
func (in *Input) takeRest() io.Reader {
	rest := *in
	in.head, in.err, in.File = nil, nil, nil
	return &rest
}

func (in *Input) Close() {
	if in.closer != nil {
		_ = in.closer.Close() // nothing was written
	}
}

// Peek returns the next n bytes without consuming them, or fewer at the end.
func (in *Input) Peek(n int) ([]byte, error) {
	for len(in.head) < n && in.err == nil {
		in.head = slices.Grow(in.head, min(n-len(in.head), 4096+3*len(in.head)))
		in.head = in.head[:len(in.head)+in.fill(in.head[len(in.head):min(n, cap(in.head))])]
	}
	if len(in.head) < n && in.err != io.EOF {
		return nil, in.err
	}
	return in.head[:min(n, len(in.head))], nil
}

func (in *Input) Read(p []byte) (n int, err error) {
	if len(in.head) > 0 {
		n = copy(p, in.head)
		in.head = in.head[n:]
		return n, nil
	}
	if in.err == nil {
		n = in.fill(p)
	}
	return n, in.err
}

func (in *Input) fill(p []byte) (n int) {
	if n, in.err = in.reader.Read(p); in.err != nil && in.err != io.EOF {
		in.err = Unreadable(in.Name, in.err)
	}
	return n
}

// Unreadable words an error from the system or from gzip, naming the input once.
func Unreadable(name string, err error) error {
	if named, ok := errors.AsType[*Error](err); ok {
		return named
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the gzip data is cut short")
	} else {
		err = fmt.Errorf("the data is damaged: %w", err)
	}
	return &Error{Name: name, Err: err}
}

type meter struct {
	io.Reader
	done, total int64
	progress    func(done, total int64)
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if m.done += int64(n); m.progress != nil {
		m.progress(m.done, m.total)
	}
	return n, err
}
