package read

import (
	"io/fs"
	"os"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/files/archive"
	"github.com/rectsum/rectsum/internal/read/look"
)

// photosAt returns those of a folder or a zip that the user gave, or nil for any other path.
func (r *Reader) photosAt(path string) *photo.Set {
	info, err := os.Stat(path)
	switch {
	case err != nil || path == "-":
		return nil
	case info.IsDir():
		return r.photosInFolder(path)
	case info.Mode().IsRegular() && isArchive(path):
		return r.photosInArchive(path, func() (*source.Input, error) { return source.Open(path, source.Config{}) })
	}
	return nil
}

func isArchive(path string) bool {
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return false
	}
	defer in.Close()
	return look.At(in, false).IsZip() && in.File != nil
}

func (r *Reader) photosInFolder(path string) *photo.Set {
	list := func() ([]photo.Folder, error) { return listPhotos(path, files.Disk(path)) }
	return photo.NewSet(path, r.request.Output, list)
}

// photosInArchive opens it anew if a photo is wanted, since few of many archives are.
func (r *Reader) photosInArchive(name string, open func() (*source.Input, error)) *photo.Set {
	var in *source.Input
	r.releaseLater(func() {
		if in != nil {
			in.Close()
		}
	})
	return photo.NewSet(name, nil, func() (_ []photo.Folder, err error) {
		if in, err = open(); err != nil {
			return nil, err
		}
		members, err := archive.Open(in, photo.IsName)
		if err != nil {
			return nil, err
		}
		return listPhotos(name, members)
	})
}

func listPhotos(name string, top fs.FS) ([]photo.Folder, error) {
	tree, err := new(files.Run).Walk(name, top, photo.IsName)
	if err != nil {
		return nil, err
	}
	return dataset.PhotosOf(tree, top), nil
}
