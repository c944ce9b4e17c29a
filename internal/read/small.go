package read

import (
	"bytes"
	"cmp"
	"io"

	"github.com/rectsum/rectsum/internal/read/source"
)

// smallBytes is the most of a data set's file that is read at once. Tests lower it.
var smallBytes = 1 << 20

// smallFiles reads the files of a data set one after another, into the same memory.
type smallFiles struct {
	set    *dataSet
	buffer []byte
	direct directFiles
}

// read returns a file's text, or if it is large the lines that it starts with.
// The text is valid until the next call.
func (s *smallFiles) read(m member) (text []byte, whole bool, err error) {
	if s.buffer == nil {
		s.buffer = make([]byte, 0, 16<<10)
	}
	text, ok := s.direct.read(s.set, m, s.buffer)
	if !ok {
		text, err = s.readAnyhow(m)
	}
	if err != nil {
		return nil, false, source.Unreadable(s.set.nameOf(m.path()), err)
	}
	whole = len(text) <= smallBytes
	if !source.IsPlain(text) {
		text, err = s.decode(m, text, whole)
		whole = len(text) <= smallBytes
	}
	if !whole {
		text = text[:cmp.Or(source.AfterLastLine(text), len(text))]
	}
	return text, whole, err
}

// readAnyhow is the plain twin of directFiles.read.
func (s *smallFiles) readAnyhow(m member) ([]byte, error) {
	file, err := s.set.files.Open(m.path())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := bytes.NewBuffer(s.buffer)
	_, err = text.ReadFrom(io.LimitReader(file, int64(smallBytes)+1))
	s.buffer = text.Bytes()[:0]
	return text.Bytes(), err
}

// decode undoes gzip and byte-order marks.
func (s *smallFiles) decode(m member, raw []byte, whole bool) (text []byte, err error) {
	peek := func(in *source.Input) error {
		text, err = in.Peek(smallBytes + 1)
		return err
	}
	if !whole {
		err = s.set.open(m.path(), source.Config{}, peek)
		return text, err
	}
	in, err := source.New(s.set.nameOf(m.path()), bytes.NewReader(raw), source.Config{})
	if err == nil {
		err = peek(in)
	}
	return text, err
}

// open calls use with a file of the set as an input.
func (s *dataSet) open(path string, config source.Config, use func(*source.Input) error) error {
	file, err := s.files.Open(path)
	if err != nil {
		return source.Unreadable(s.nameOf(path), err)
	}
	defer file.Close()
	in, err := source.New(s.nameOf(path), file, config)
	if err != nil {
		return err
	}
	return use(in)
}
