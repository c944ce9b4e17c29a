package dataset

import (
	"slices"
	"strings"
	"unicode"
)

// customary is the words that name files which data sets and repositories always have.
var customary = []string{
	"readme", "license", "licence", "copying", "copyright", "notice", "authors", "contributors", "citation",
	"changelog", "requirements", "cmakelists", "robots", "package", "tsconfig",
}

// Naming is how far a file's name speaks against its holding labels.
type Naming int

const (
	Ordinary        Naming = iota
	StartsCustomary        // LICENSE-APACHE.txt, but also license_plate_3.txt
	Customary              // up to its first dot, as in README.dataset.txt
)

func NamingOf(name string) Naming {
	end := strings.IndexFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		end = len(name)
	}
	isItsWord := func(word string) bool { return len(word) == end && strings.EqualFold(word, name[:end]) }
	switch {
	case !slices.ContainsFunc(customary, isItsWord):
		return Ordinary
	case end == len(name) || name[end] == '.':
		return Customary
	}
	return StartsCustomary
}
