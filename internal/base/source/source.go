// Package source opens inputs, undoing gzip and byte-order marks, and names
// places in them.
package source

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Config is how inputs are read, whatever their format.
type Config struct {
	Threads int         // 0 for one a CPU
	Note    func(error) // is told of what is passed over
	// Progress is told how much has been read, of a total that is 0 if it is not known. It may be nil.
	Progress func(done, total int64)

	// These settle what delimited text can leave in doubt.
	DecimalMark       byte  // 0 if it is not known
	HasCountingHeader *bool // a first row of 0, 1, 2, 3… is one; nil if that is not known

	// IsSurvey says that boxes are only counted and compared, so a doubt about what they mean is no matter.
	IsSurvey bool
}

// Input is a file or stream as plain bytes. Its errors name it.
type Input struct {
	Name   string
	Config Config
	// File is set if the bytes are a whole regular file's own, and so can be
	// read at any offset.
	File *io.SectionReader
	// MayBlock is set for a pipe or a terminal, where a read can wait for ever.
	MayBlock bool
	// IsDeflated is set if the bytes are inflated as they are read, from gzip or an archive.
	IsDeflated bool

	reader io.Reader
	closer io.Closer
	head   []byte // peeked, and not yet read
	err    error  // what follows head
}

// Member is a file in an archive.
type Member interface{ IsDeflated() bool }

// Name returns what messages call the input at path.
func Name(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// Open opens path, or standard input for "-".
func Open(path string, config Config) (*Input, error) {
	if path == "-" {
		return OfFile(Name(path), os.Stdin, config)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	in, err := OfFile(path, file, config)
	if err != nil {
		_ = file.Close() // nothing was written
		return nil, err
	}
	in.closer = file
	return in, nil
}

// OfFile is Open for a file that the caller closes.
func OfFile(name string, file fs.File, config Config) (*Input, error) {
	meter := &meter{reader: file, progress: config.Progress}
	in := &Input{Name: name, Config: config, reader: meter}
	info, err := file.Stat()
	in.MayBlock = err != nil || !info.Mode().IsRegular()
	if !in.MayBlock {
		meter.total = info.Size()
	}
	if member, isMember := file.(Member); isMember {
		in.IsDeflated = member.IsDeflated()
	}
	if onDisk, isOnDisk := file.(*os.File); isOnDisk && !in.MayBlock {
		start, _ := onDisk.Seek(0, io.SeekCurrent) // a shell may have read some of standard input
		in.File = io.NewSectionReader(onDisk, start, info.Size()-start)
	}
	return in, in.decode()
}

// New is Open for bytes from r.
func New(name string, r io.Reader, config Config) (*Input, error) {
	in := &Input{Name: name, Config: config, reader: r}
	return in, in.decode()
}

// IsPlain reports whether an input that starts with head is sure to need no decoding.
func IsPlain(head []byte) bool { return !isGzip(head) && !mayHaveMark(head) }

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

// mayHaveMark spares most inputs the decoder's copies: every byte-order mark starts this high.
func mayHaveMark(head []byte) bool { return len(head) > 0 && head[0] >= 0xEF }

func (in *Input) decode() error {
	head, err := in.Peek(2)
	if isGzip(head) {
		unpacked, gzipErr := gzip.NewReader(bufio.NewReaderSize(in.takeRest(), 32<<10))
		if gzipErr != nil {
			in.err = Unreadable(in.Name, gzipErr)
		}
		in.reader, in.IsDeflated = unpacked, true
		head, err = in.Peek(2)
	}
	if mayHaveMark(head) {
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
		if len(in.head) == cap(in.head) {
			// Growing with the data means that a large n allocates nothing by itself.
			in.head = slices.Grow(in.head, min(n-len(in.head), 512+7*len(in.head)))
		}
		more := in.fill(in.head[len(in.head):min(n, cap(in.head))])
		in.head = in.head[:len(in.head)+more]
	}
	if len(in.head) < n && in.err != io.EOF {
		return nil, in.err
	}
	return in.head[:min(n, len(in.head))], nil
}

// Whole returns all that is left of the input, if a peek has reached its end.
func (in *Input) Whole() (text []byte, isWhole bool) { return in.head, in.err == io.EOF }

// Discard consumes n bytes that have been peeked at.
func (in *Input) Discard(n int) { in.head = in.head[n:] }

func (in *Input) Read(p []byte) (n int, err error) {
	if len(in.head) > 0 {
		n = copy(p, in.head)
		in.Discard(n)
		return n, nil
	}
	if in.err == nil {
		n = in.fill(p)
	}
	return n, in.err
}

func (in *Input) fill(p []byte) (n int) {
	n, in.err = in.reader.Read(p)
	if in.err != nil && in.err != io.EOF {
		in.err = Unreadable(in.Name, in.err)
	}
	return n
}

// meter tells of the progress through a reader.
type meter struct {
	reader      io.Reader
	done, total int64
	progress    func(done, total int64)
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.reader.Read(p)
	m.done += int64(n)
	if m.progress != nil {
		m.progress(m.done, m.total)
	}
	return n, err
}
