package photo

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var extensions = []string{".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"}

// IsName reports whether a name or a path has the extension of a photo.
func IsName(name string) bool { return slices.Contains(extensions, strings.ToLower(path.Ext(name))) }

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
