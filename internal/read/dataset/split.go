package dataset

import "strings"

var splitWords = map[string]string{
	"train": "train", "training": "train",
	"val": "val", "valid": "val", "validation": "val",
	"test": "test", "testing": "test",
}

// SplitOf returns train, val or test for the last word in a path that names a split, or else "".
func SplitOf(path string) (split string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(path), isNotLetter) {
		if named, found := splitWords[word]; found {
			split = named
		}
	}
	return split
}
