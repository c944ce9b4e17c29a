package read

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/read/source"
)

// Limits on an archive, which can claim far more than it holds.
const (
	maxMembers        = 1_000_000 // files and folders
	maxDirectoryBytes = 256 << 20
	maxPathBytes      = 4096
	maxMemberBytes    = 64 << 20
	maxLabelBytes     = 16 << 30 // in all
)

var errMembers = fmt.Errorf("the archive lists more files than the limit of %d, or 256 MiB of names", maxMembers)

// openArchive returns the files of a ZIP archive that could matter, to be read in place.
func openArchive(in *source.Input) (fs.FS, error) {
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
		return f.Mode().IsDir() || f.Name == "" || !matters(path.Base(f.Name)) && !isLink
	})
	archive.File, err = dropRepeats(archive.File)
	if err == nil {
		err = checkMembers(archive.File)
	}
	if err != nil {
		return nil, in.Errorf("%w", err)
	}
	return archiveFS(archive.File), nil
}

// cleanName returns a member's name as a path within the archive, in UTF-8.
func cleanName(name string) string {
	isFolder := strings.HasSuffix(name, "/") || strings.HasSuffix(name, `\`)
	if isFolder {
		return ""
	}
	if !utf8.ValidString(name) {
		name = strings.NewReplacer("%2F", "/", "%5C", "/").Replace(url.PathEscape(name))
	}
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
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

// checkMembers takes the files in order of name. Their sizes can be trusted, as the
// library stops at a member that unpacks to more.
func checkMembers(files []*zip.File) error {
	members, previous := 0, ""
	var total uint64
	for _, f := range files {
		shared := 0
		for shared < min(len(previous), len(f.Name)) && previous[shared] == f.Name[shared] {
			shared++
		}
		members += 1 + strings.Count(f.Name[shared:], "/") // its new folders too
		previous = f.Name
		isRead := !slices.Contains(otherData, extension(f.Name))
		if isRead {
			total += f.UncompressedSize64
		}
		switch {
		case members > maxMembers:
			return errMembers
		case len(f.Name) > maxPathBytes:
			return fmt.Errorf("the path %s is longer than the limit of %d bytes", source.Quote(f.Name), maxPathBytes)
		case isRead && f.UncompressedSize64 > maxMemberBytes:
			return fmt.Errorf("%s unpacks to more than the limit of 64 MiB "+
				"for a file in an archive", source.Quote(f.Name))
		case total > maxLabelBytes:
			return errors.New("its labels unpack to more than the limit of 16 GiB for an archive")
		case isRead && f.Flags&1 != 0:
			return fmt.Errorf("%s is encrypted; unpack the archive and name the folder", source.Quote(f.Name))
		}
	}
	return nil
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
