package archive

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"
)

// cleanName returns a member's name as a path within the archive, in UTF-8, or "" for a folder.
// Some archivers on Windows put backslashes between folders.
func cleanName(name string) string {
	if !utf8.ValidString(name) {
		name = escape(name)
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasSuffix(name, "/") {
		return ""
	}
	if name != "." && fs.ValidPath(name) { // as nearly all are, and need no copy
		return name
	}
	return path.Clean("/" + name)[1:]
}

// escape spells each byte of a character in some local encoding as %XX. In Shift-JIS, Big5
// and GBK a character has two bytes, and the second may be that of a backslash.
func escape(name string) string {
	var escaped strings.Builder
	isSecond := false
	for _, c := range []byte(name) {
		isHigh := c >= utf8.RuneSelf
		if isHigh || c == '%' || (isSecond && c == '\\') {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
		isSecond = isHigh && !isSecond
	}
	return escaped.String()
}
