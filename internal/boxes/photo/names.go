package photo

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	extensions       = []string{".jpg", ".jpeg", ".jfif", ".mpo", ".png", ".webp", ".bmp", ".tif", ".tiff"}
	unreadExtensions = []string{".heic", ".heif", ".avif"}
)

// IsName reports whether a name or a path has the extension of a photo.
func IsName(name string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name))) || isUnread(name)
}

func isUnread(name string) bool {
	return slices.Contains(unreadExtensions, strings.ToLower(path.Ext(name)))
}

// WithoutExtension takes off that of a photo, if a name has one.
func WithoutExtension(name string) string {
	if IsName(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// Key is the same for the names that can mean one image. It leaves aside folders, a photo's
// extensions, the leading zeros of a whole number, and Unicode composition.
func Key(name string) string {
	name = name[1+strings.LastIndexAny(name, `/\`):]
	for IsName(name) {
		name = WithoutExtension(name)
	}
	if name != "" && strings.Trim(name, "0123456789") == "" {
		last := len(name) - 1
		return strings.TrimLeft(name[:last], "0") + name[last:]
	}
	return norm.NFC.String(name)
}

// Likest returns those of some namesakes whose paths end most like a written one.
func Likest[T any](written string, namesakes []T, pathOf func(T) string) (best []T) {
	if len(namesakes) == 1 {
		return namesakes
	}
	top := -1
	for _, namesake := range namesakes {
		rank := likeness(written, pathOf(namesake))
		if rank > top {
			best, top = nil, rank
		}
		if rank == top {
			best = append(best, namesake)
		}
	}
	return best
}

// likeness counts the folders that two paths with one Key share at their ends, and then how exactly their names agree.
func likeness(written, other string) (rank int) {
	backwards := func(path string) []string {
		names := strings.FieldsFunc(path, func(c rune) bool { return c == '/' || c == '\\' })
		slices.Reverse(names)
		return append(names, "")
	}
	a, b := backwards(written), backwards(other)
	spellings := []bool{a[0] == b[0], a[0] == WithoutExtension(b[0]), WithoutExtension(a[0]) == WithoutExtension(b[0])}
	if i := slices.Index(spellings, true); i >= 0 {
		rank = len(spellings) - i
	}
	for i := 1; i < min(len(a), len(b))-1 && a[i] == b[i]; i++ {
		rank += len(spellings) + 1
	}
	return rank
}
