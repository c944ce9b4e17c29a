// Package archive reads the files of a ZIP archive in place.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/source"
)

// Limits on an archive, which can claim far more than it holds.
const (
	maxMembers        = 1_000_000 // files and folders
	maxDirectoryBytes = 256 << 20
	maxPathBytes      = 4096
	maxTotalBytes     = 16 << 30 // of what is read
)

var errMembers = fmt.Errorf("the archive lists more files than the limit of %d, or 256 MiB of names", maxMembers)

// Open returns the files of an archive whose names it is to keep. The input must have a File.
func Open(in *source.Input, keeps func(name string) bool) (fs.FS, error) {
	file := &directoryGuard{file: newReadAhead(in.File), isListing: true}
	archive, err := zip.NewReader(file, in.File.Size())
	file.isListing = false
	switch {
	case errors.Is(err, errMembers):
		return nil, in.Errorf("%w", errMembers)
	case errors.Is(err, zip.ErrFormat):
		return nil, in.Errorf("the ZIP archive is damaged, or cut short")
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // nothing is unpacked, so any path is safe
		return nil, source.Unreadable(in.Name, err)
	}
	archive.File = slices.DeleteFunc(archive.File, func(f *zip.File) bool {
		f.Name = cleanName(f.Name)
		f.Extra = nil // it has been decoded, and only takes memory
		isLink := f.Mode()&fs.ModeSymlink != 0
		isWanted := isLink || keeps(path.Base(f.Name))
		return f.Mode().IsDir() || f.Name == "" || !isWanted
	})
	archive.File, err = dropRepeats(archive.File)
	if err == nil {
		err = checkNames(archive.File)
	}
	if err != nil {
		return nil, in.Errorf("%w", err)
	}
	return members(archive.File), nil
}

// dropRepeats keeps one of the members that some exporters write twice.
func dropRepeats(files []*zip.File) (kept []*zip.File, err error) {
	slices.SortStableFunc(files, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	kept = slices.CompactFunc(files, func(a, b *zip.File) bool {
		if a.Name == b.Name && a.CRC32 != b.CRC32 {
			err = fmt.Errorf("the archive holds two different files called %s", source.Quote(a.Name))
		}
		return a.Name == b.Name
	})
	return kept, err
}

// checkNames takes the files in order of name.
func checkNames(files []*zip.File) error {
	count, previous := 0, ""
	for _, f := range files {
		shared := 0
		for shared < min(len(previous), len(f.Name)) && previous[shared] == f.Name[shared] {
			shared++
		}
		count += 1 + strings.Count(f.Name[shared:], "/") // its new folders too
		previous = f.Name
		if count > maxMembers {
			return errMembers
		}
		if len(f.Name) > maxPathBytes {
			return fmt.Errorf("the path %s is longer than the limit of %d bytes", source.Quote(f.Name), maxPathBytes)
		}
	}
	return nil
}

// CheckSizes makes these files.Packed. The sizes can be trusted, as the library stops
// at a member that unpacks to more.
func (m members) CheckSizes(isWanted func(name string) bool, maxBytes uint64) error {
	var total uint64
	for _, f := range m {
		if !isWanted(path.Base(f.Name)) {
			continue
		}
		if f.UncompressedSize64 > maxBytes {
			const tooLarge = "%s unpacks to more than the limit of %s for such a file in an archive; %s"
			return fmt.Errorf(tooLarge, source.Quote(f.Name), spellSize(maxBytes), unpack)
		}
		total += f.UncompressedSize64
		if total > maxTotalBytes {
			const tooLarge = "its labels unpack to more than the limit of %s for an archive; %s"
			return fmt.Errorf(tooLarge, spellSize(maxTotalBytes), unpack)
		}
	}
	return nil
}

func spellSize(bytes uint64) string {
	if bytes >= 1<<30 {
		return fmt.Sprintf("%d GiB", bytes>>30)
	}
	return fmt.Sprintf("%d MiB", bytes>>20)
}

const unpack = "unpack the archive and name the folder"

// methodNames is the ways of packing that Windows and 7-Zip use, and the library lacks.
var methodNames = map[uint16]string{9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "XZ", 98: "PPMd"}

// checkPacking returns an error for a sound member that the library cannot unpack.
func checkPacking(f *zip.File) error {
	const encrypted = 1 // a bit of the flags
	if f.Flags&encrypted != 0 {
		return errors.New("it is encrypted; " + unpack)
	}
	if f.Method == zip.Store || f.Method == zip.Deflate {
		return nil
	}
	method, isKnown := methodNames[f.Method]
	if !isKnown {
		method = fmt.Sprint("method ", f.Method)
	}
	return fmt.Errorf("it is packed with %s, which is not read; %s", method, unpack)
}

// directoryGuard stops the library from listing more members than fit in memory.
type directoryGuard struct {
	file           io.ReaderAt
	isListing      bool
	members, bytes int
}

func (g *directoryGuard) ReadAt(p []byte, offset int64) (int, error) {
	n, err := g.file.ReadAt(p, offset)
	if !g.isListing {
		return n, err
	}
	g.members += bytes.Count(p[:n], []byte("PK\x01\x02"))
	g.bytes += n
	if g.members > maxMembers+maxMembers/100 || g.bytes > maxDirectoryBytes { // the end is read more than once
		return 0, errMembers
	}
	return n, err
}
