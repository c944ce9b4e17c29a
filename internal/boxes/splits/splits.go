// Package splits knows the words by which paths name the splits of a data set.
package splits

import (
	"path/filepath"
	"strings"
	"unicode"
)

// All is the splits that a data set can have, in order.
var All = [...]string{"train", "val", "test"}

// Named returns train, val or test for a word that names a split, in any letter case, or else "".
func Named(word string) string {
	switch strings.ToLower(word) {
	case "train", "training":
		return "train"
	case "val", "valid", "validation":
		return "val"
	case "test", "testing":
		return "test"
	}
	return ""
}

// Of returns the split of the last name in a path that has one, or else "".
func Of(path string) string {
	_, split, _ := Cut(path)
	return split
}

// Cut is Of, and also returns the path before and after the word.
func Cut(path string) (before, split, after string) {
	path = filepath.ToSlash(path)
	before = path
	offset := 0
	for name := range strings.SplitSeq(path, "/") {
		if start, end := wordIn(name); end > 0 {
			before, split, after = path[:offset+start], Named(name[start:end]), path[offset+end:]
		}
		offset += len(name) + 1
	}
	return before, split, after
}

// wordIn finds the first run of letters that names a split. A name with two splits, such as VOC2012_train_val, has none.
func wordIn(name string) (start, end int) {
	offset := 0
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		offset += strings.Index(name[offset:], word) + len(word)
		switch split := Named(word); {
		case split == "":
		case end == 0:
			start, end = offset-len(word), offset
		case split != Named(name[start:end]):
			return 0, 0
		}
	}
	return start, end
}
