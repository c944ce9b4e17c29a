package solution

import (
	"slices"
	"strings"
	"unicode"
)

// How much of a program's own text is kept, and shown.
const (
	keptBytes  = 64 << 10
	shownLines = 16
	shownRunes = 300 // of one line
)

// tail keeps the end of what is written to it, so that endless output takes no memory.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*keptBytes {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-keptBytes:]...)
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.kept) }

// head keeps the start, where a compiler's first error is.
type head struct{ kept []byte }

func (h *head) Write(p []byte) (int, error) {
	h.kept = append(h.kept, p[:min(len(p), keptBytes-len(h.kept))]...)
	return len(p), nil
}

func (h *head) String() string { return string(h.kept) }

func firstLines(text string, n int) []string {
	lines := linesToShow(text)
	return lines[:min(n, len(lines))]
}

func lastLines(text string, n int) []string {
	lines := linesToShow(text)
	return lines[max(0, len(lines)-n):]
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
