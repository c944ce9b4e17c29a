package archive

import (
	"bytes"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

// unpacker is the fast twin of Open, for small members that are read whole on one thread.
// It allocates nothing for each, and gives the inflater all of its input at once.
type unpacker struct {
	*contents
	next     int // the member after the last one read, which is likely to be asked for
	path     []byte
	packed   []byte
	input    bytes.Reader
	inflater io.Reader
}

// NewUnpacker is files.Packed's.
func (c *contents) NewUnpacker() func(folder, name string, buffer []byte) (text []byte, ok bool) {
	u := &unpacker{contents: c}
	u.inflater = flate.NewReader(&u.input)
	return u.read
}

func (u *unpacker) read(folder, name string, buffer []byte) (text []byte, ok bool) {
	f := u.find(folder, name)
	if f == nil || checkPacking(f) != nil || max(f.UncompressedSize64, f.CompressedSize64) >= uint64(cap(buffer)) {
		return nil, false
	}
	offset, err := f.DataOffset()
	if err != nil {
		return nil, false
	}
	u.packed = slices.Grow(u.packed[:0], cap(buffer))[:f.CompressedSize64]
	if _, err := u.file.ReadAt(u.packed, offset); err != nil {
		return nil, false
	}
	if f.Method == zip.Store {
		text, ok = append(buffer[:0], u.packed...), true
	} else {
		text, ok = u.inflate(buffer[:cap(buffer)])
	}
	return text, ok && uint64(len(text)) == f.UncompressedSize64 && crc32.ChecksumIEEE(text) == f.CRC32
}

// find returns nil if there is no such file.
func (u *unpacker) find(folder, name string) *zip.File {
	u.path = u.path[:0]
	if folder != "." {
		u.path = append(append(u.path, folder...), '/')
	}
	u.path = append(u.path, name...)
	index := u.next
	found := index < len(u.members) && u.members[index].path == string(u.path)
	if !found {
		index, found = u.search(string(u.path))
	}
	if !found {
		return nil
	}
	u.next = index + 1
	return u.members[index].file
}

func (u *unpacker) inflate(buffer []byte) (text []byte, ok bool) {
	u.input.Reset(u.packed)
	err := u.inflater.(flate.Resetter).Reset(&u.input, nil)
	filled := 0
	for err == nil && filled < len(buffer) {
		var n int
		n, err = u.inflater.Read(buffer[filled:])
		filled += n
	}
	return buffer[:filled], err == io.EOF
}
