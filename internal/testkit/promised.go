package testkit

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised compares lines with a file that lists what users may rely on. That file is changed
// by hand, and a line leaves it only where users gain, with an upgrade step in the changelog.
func Promised(t *testing.T, path string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range listed {
		if !slices.Contains(lines, line) {
			t.Errorf("this was promised and is gone; if that is meant, remove it and tell of it in CHANGELOG.md: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(listed, line) {
			t.Errorf("add to %s if users may rely on it: %s", path, line)
		}
	}
}
