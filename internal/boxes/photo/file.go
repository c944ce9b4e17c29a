package photo

import (
	"hash/maphash"
	"image"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"sync"

	"github.com/rectsum/rectsum/internal/base/source"
)

// File is one photo of a Set. Its errors name it, and it is safe for concurrent use.
type File struct {
	Folder *Folder
	name   string

	measuring, hashing sync.Once
	size               image.Point
	err                error
	hash               uint64
}

// Name returns what messages call it.
func (f *File) Name() string { return filepath.Join(f.Folder.Name, f.name) }

// Stem returns its name without folders or extension.
func (f *File) Stem() string { return WithoutExtension(f.name) }

// Size returns its width and height as it is shown. It reads the head of the file, once.
func (f *File) Size() (image.Point, error) {
	f.measuring.Do(func() {
		f.err = f.open(func(file *io.SectionReader) error {
			h, err := readHeader(file)
			f.size = h.size()
			return err
		})
	})
	return f.size, f.err
}

// Memory returns about how many bytes Decode will take.
func (f *File) Memory() (bytes int64) {
	_ = f.open(func(file *io.SectionReader) error { // Decode will give the error
		if h, err := readHeader(file); err == nil {
			bytes = h.memory(file)
		}
		return nil
	})
	return bytes
}

func (f *File) Decode() (picture *Picture, err error) {
	err = f.open(func(file *io.SectionReader) error {
		picture, err = decode(file)
		return err
	})
	return picture, err
}

var digestSeed = maphash.MakeSeed()

// isCopyOf reports whether two files have the same bytes.
func (f *File) isCopyOf(other *File) bool { return f.Digest() != 0 && f.Digest() == other.Digest() }

// Digest returns a hash of the bytes, or 0 for a file that cannot be read.
func (f *File) Digest() uint64 {
	f.hashing.Do(func() {
		_ = f.open(func(content *io.SectionReader) error {
			var hash maphash.Hash
			hash.SetSeed(digestSeed)
			if _, err := io.Copy(&hash, content); err == nil {
				f.hash = hash.Sum64()
			}
			return nil
		})
	})
	return f.hash
}

func (f *File) open(use func(*io.SectionReader) error) error {
	member := &rewinder{files: f.Folder.Files, path: path.Join(f.Folder.Path, f.name)}
	if err := member.rewind(); err != nil {
		return source.Unreadable(f.Name(), err)
	}
	defer member.close()
	info, err := member.file.Stat()
	if err != nil {
		return source.Unreadable(f.Name(), err)
	}
	if err := f.Folder.output.Check(f.Name(), info); err != nil {
		return err
	}
	content, canSeek := member.file.(io.ReaderAt)
	if !canSeek {
		content = member
	}
	return source.Locate(use(io.NewSectionReader(content, 0, info.Size())), f.Name(), source.Start)
}

// rewinder reads at any offset of a file that can only be read forwards, as in an archive. Keeping what
// has been read would take much memory, since a TIFF may have its header at its end.
type rewinder struct {
	files  fs.FS
	path   string
	file   fs.File
	offset int64
}

func (r *rewinder) rewind() error {
	file, err := r.files.Open(r.path)
	if err != nil {
		return err
	}
	r.close()
	r.file, r.offset = file, 0
	return nil
}

func (r *rewinder) close() {
	if r.file != nil {
		_ = r.file.Close() // nothing was written
	}
}

func (r *rewinder) ReadAt(p []byte, offset int64) (int, error) {
	if offset < r.offset {
		if err := r.rewind(); err != nil {
			return 0, err
		}
	}
	skipped, err := io.CopyN(io.Discard, r.file, offset-r.offset)
	r.offset += skipped
	if err != nil {
		return 0, err
	}
	n, err := io.ReadFull(r.file, p)
	r.offset += int64(n)
	return n, err
}
