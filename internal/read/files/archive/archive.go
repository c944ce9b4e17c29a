// Package archive reads the files of a ZIP archive in place.
package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
)

// Limits on an archive, which can claim far more than it holds.
const (
	maxMembers        = 1_000_000 // files and folders
	maxDirectoryBytes = 256 << 20
	maxPathBytes      = 4096
	maxDepth          = 100      // of folders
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
	kept, err := dropRepeats(keep(archive.File, keeps))
	if err == nil {
		err = checkNames(kept)
	}
	if err != nil {
		return nil, in.Errorf("%w", err)
	}
	clear(archive.File) // which each member can reach, so that the images' entries are freed
	return newContents(file.file, kept), nil
}

// keep returns the links, and the files with wanted names.
func keep(files []*zip.File, keeps func(name string) bool) members {
	kept := make(members, 0, len(files))
	for _, f := range files {
		f.Name = cleanName(f.Name)
		f.Extra = nil // it has been decoded, and only takes memory
		m := member{path: f.Name, file: f, kind: f.Mode().Type()}
		if m.path != "" && !m.kind.IsDir() && (m.kind&fs.ModeSymlink != 0 || keeps(m.Name())) {
			kept = append(kept, m)
		}
	}
	return kept
}

// dropRepeats sorts the members, and keeps one of those that some exporters write twice.
func dropRepeats(files members) (kept members, err error) {
	slices.SortFunc(files, func(a, b member) int { return strings.Compare(a.path, b.path) })
	kept = slices.CompactFunc(files, func(a, b member) bool {
		if a.path == b.path && a.file.CRC32 != b.file.CRC32 {
			err = fmt.Errorf("the archive holds two different files called %s", phrase.Quote(a.path))
		}
		return a.path == b.path
	})
	return kept, err
}

// checkNames takes the files in order of name.
func checkNames(files members) error {
	count, previous := 0, ""
	for _, f := range files {
		shared := 0
		for shared < min(len(previous), len(f.path)) && previous[shared] == f.path[shared] {
			shared++
		}
		count += 1 + strings.Count(f.path[shared:], "/") // its new folders too
		previous = f.path
		if count > maxMembers {
			return errMembers
		}
		if len(f.path) > maxPathBytes {
			return fmt.Errorf("the path %s is longer than the limit of %d bytes", phrase.Quote(f.path), maxPathBytes)
		}
		if strings.Count(f.path, "/") > maxDepth {
			return fmt.Errorf("the path %s is deeper than the limit of %d folders", phrase.Quote(f.path), maxDepth)
		}
	}
	return nil
}

// contents is an open archive, and a files.Packed.
type contents struct {
	members
	file    io.ReaderAt
	largest uint64 // of the members' unpacked sizes
}

func newContents(file io.ReaderAt, kept members) *contents {
	c := &contents{members: kept, file: file}
	for _, m := range kept {
		c.largest = max(c.largest, m.file.UncompressedSize64)
	}
	return c
}

// CheckSizes trusts the sizes, as unpacking stops at a member that comes to more.
func (c *contents) CheckSizes(isWanted func(name string) bool, maxBytes uint64) error {
	if c.largest <= min(maxBytes, maxTotalBytes/uint64(1+len(c.members))) {
		return nil
	}
	var total uint64
	for _, m := range c.members {
		if !isWanted(m.Name()) {
			continue
		}
		if m.file.UncompressedSize64 > maxBytes {
			const tooLarge = "%s unpacks to more than the limit of %s for such a file in an archive; %s"
			return fmt.Errorf(tooLarge, phrase.Quote(m.path), spellSize(maxBytes), unpack)
		}
		total += m.file.UncompressedSize64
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
