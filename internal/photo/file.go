package photo

import (
	"image"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"sync"

	"github.com/rectsum/rectsum/internal/guard"
	"github.com/rectsum/rectsum/internal/source"
)

// File is one photo of a Set. Its errors name it, and it is safe for concurrent use.
type File struct {
	folder *Folder
	name   string
	output *guard.Output

	once   sync.Once
	header header
	err    error
}

// Name returns what messages call it.
func (f *File) Name() string { return filepath.Join(f.folder.Name, f.name) }

// Size returns its width and height as it is shown. It reads the head of the file, once.
func (f *File) Size() (image.Point, error) {
	f.once.Do(func() {
		f.err = f.open(func(file *io.SectionReader) (err error) {
			f.header, err = readHeader(file)
			return err
		})
	})
	return f.header.size(), f.err
}

// Memory returns about how many bytes Decode will take.
func (f *File) Memory() int64 {
	if _, err := f.Size(); err != nil {
		return 0
	}
	return f.header.memory()
}

func (f *File) Decode() (picture *Picture, err error) {
	if _, err := f.Size(); err != nil {
		return nil, err
	}
	err = f.open(func(file *io.SectionReader) error {
		picture, err = f.header.decode(file, file.Size())
		return err
	})
	return picture, err
}

func (f *File) open(use func(*io.SectionReader) error) error {
	member := &rewinder{files: f.folder.Files, path: path.Join(f.folder.Path, f.name)}
	if err := member.rewind(); err != nil {
		return source.Unreadable(f.Name(), err)
	}
	defer member.close()
	info, err := member.file.Stat()
	if err != nil {
		return source.Unreadable(f.Name(), err)
	}
	if err := f.output.Check(f.Name(), info); err != nil {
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
