package files

import (
	"bytes"
	"cmp"
	"io"

	"github.com/rectsum/rectsum/internal/base/source"
)

// HeadBytes is the most of a file that a Reader takes. Tests lower it.
var HeadBytes = 1 << 20

// ReadsDirectly allows the quick ways to small files. Tests turn it off to reach their plain twins.
var ReadsDirectly = true

// Reader reads the heads of a tree's files one after another, into the same memory.
// Most label files are all head. It can be used again after Close.
type Reader struct {
	Tree *Tree

	buffer []byte
	direct directFiles
	unpack func(folder, name string, buffer []byte) (text []byte, ok bool)
}

// Head returns a file's text, or if it is large the lines that it starts with.
// The text is valid until the next call.
func (r *Reader) Head(f File) (text []byte, whole bool, err error) {
	text, ok := r.readQuickly(f)
	if !ok {
		text, err = r.readAnyhow(f)
	}
	if err != nil {
		return nil, false, source.Unreadable(r.Tree.NameOf(f.Path()), err)
	}
	whole = len(text) <= HeadBytes
	if !source.IsPlain(text) {
		text, err = r.decode(f, text, whole)
		whole = len(text) <= HeadBytes
	}
	if !whole {
		text = text[:cmp.Or(source.AfterLastLine(text), len(text))]
	}
	return text, whole, err
}

// Open is Tree.Open, but quicker for many small files.
func (r *Reader) Open(f File, config source.Config, use func(*source.Input) error) error {
	text, ok := r.readQuickly(f)
	if !ok {
		return r.Tree.Open(f, config, use)
	}
	in, err := source.New(r.Tree.NameOf(f.Path()), bytes.NewReader(text), config)
	if err != nil {
		return err
	}
	return use(in)
}

// Close lets go of the folder that was last read from.
func (r *Reader) Close() { r.direct.close() }

func (r *Reader) readQuickly(f File) (text []byte, ok bool) {
	if r.buffer == nil {
		r.buffer = make([]byte, 0, 16<<10)
	}
	packed, isPacked := r.Tree.files.(Packed)
	if !isPacked || !ReadsDirectly {
		return r.direct.read(r.Tree.files, f, r.buffer)
	}
	if r.unpack == nil {
		r.unpack = packed.NewUnpacker()
	}
	return r.unpack(f.Folder, f.Name, r.buffer)
}

// readAnyhow is the plain twin of readQuickly.
func (r *Reader) readAnyhow(f File) ([]byte, error) {
	file, err := r.Tree.files.Open(f.Path())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := bytes.NewBuffer(r.buffer)
	_, err = text.ReadFrom(io.LimitReader(file, int64(HeadBytes)+1))
	r.buffer = text.Bytes()[:0]
	return text.Bytes(), err
}

// decode undoes gzip and byte-order marks.
func (r *Reader) decode(f File, raw []byte, whole bool) (text []byte, err error) {
	peek := func(in *source.Input) error {
		text, err = in.Peek(HeadBytes + 1)
		return err
	}
	if !whole {
		err = r.Tree.Open(f, source.Config{}, peek)
		return text, err
	}
	in, err := source.New(r.Tree.NameOf(f.Path()), bytes.NewReader(raw), source.Config{})
	if err == nil {
		err = peek(in)
	}
	return text, err
}
