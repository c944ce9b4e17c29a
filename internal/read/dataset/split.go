package dataset

import (
	"cmp"
	"iter"
	"path/filepath"
	"strings"
	"unicode"
)

// SplitNamed returns train, val or test for a word that names a split, in any letter case, or else "".
func SplitNamed(word string) string {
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

// SplitOf returns the split of the last name in a path that has one, or else "".
func SplitOf(path string) (split string) {
	for name := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		split = cmp.Or(splitInName(name), split)
	}
	return split
}

// splitInName returns "" for a name with two splits, such as VOC2012_train_val.
func splitInName(name string) (split string) {
	for word := range wordsOf(name) {
		named := SplitNamed(word)
		if named != "" && split != "" && named != split {
			return ""
		}
		split = cmp.Or(named, split)
	}
	return split
}

// wordsOf yields the runs of letters in a path.
func wordsOf(path string) iter.Seq[string] { return strings.FieldsFuncSeq(path, isNotLetter) }

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
