package coco

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rectsum/rectsum/internal/read/source"
)

// Resembles reports whether the input is JSON with COCO's keys. A problem's keys
// overrule those, if they come within the first 64 KiB or so.
func Resembles(in *source.Input) bool {
	for size := 4 << 10; ; size = min(16*size, source.MaxRow) {
		head, err := in.Peek(size)
		if err != nil {
			return false
		}
		found, cut := findKeys(head)
		if !cut || len(head) < size || size >= source.MaxRow || found && size >= 64<<10 {
			return found
		}
	}
}

// findKeys looks at the keys of an object, or of the objects in a list.
func findKeys(head []byte) (found, cut bool) {
	d := jsontext.NewDecoder(bytes.NewBuffer(head), lenient...)
	keyDepth, keys := 1, []string{"annotations", "images", "categories"}
	first, err := d.ReadToken()
	if first.Kind() == '[' {
		if keyDepth, keys = 2, []string{"bbox", "image_id"}; d.PeekKind() != '{' {
			return d.PeekKind() == ']', false // no results
		}
	}
	for err == nil && d.StackDepth() > 0 {
		var token jsontext.Token
		token, err = d.ReadToken()
		if kind, length := d.StackIndex(d.StackDepth()); err == nil && d.StackDepth() == keyDepth && kind == '{' && length%2 == 1 {
			key := strings.ToLower(token.String())
			if key == "board" || key == "skill" || key == "skills" {
				return false, false
			}
			found = found || slices.Contains(keys, key)
		}
	}
	return found, errors.Is(err, io.ErrUnexpectedEOF)
}
