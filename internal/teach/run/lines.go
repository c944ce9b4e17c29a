package run

import (
	"slices"
	"strings"
	"unicode"
)

// How much of a program's own text is shown.
const (
	shownLines = 16
	shownRunes = 300 // of one line
)

// FirstLines returns as many as are shown.
func FirstLines(text string) []string {
	lines := linesToShow(text)
	return lines[:min(shownLines, len(lines))]
}

// LastLines returns as many as are shown.
func LastLines(text string) []string {
	lines := linesToShow(text)
	return lines[max(0, len(lines)-shownLines):]
}

// linesToShow leaves out blank lines, and the middle of long ones, as a message may end with its point.
func linesToShow(text string) (lines []string) {
	for line := range strings.Lines(text) {
		runes := []rune(strings.ReplaceAll(strings.TrimRightFunc(line, unicode.IsSpace), "\t", "    "))
		if len(runes) > shownRunes {
			runes = slices.Concat(runes[:shownRunes/2], []rune("…"), runes[len(runes)-shownRunes/2:])
		}
		if len(runes) > 0 {
			lines = append(lines, string(runes))
		}
	}
	return lines
}

// LastLine returns "" if the text is blank.
func LastLine(text string) string {
	lines := linesToShow(text)
	return strings.Join(lines[max(0, len(lines)-1):], "")
}
