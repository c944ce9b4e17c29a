package testkit

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised compares lines with a file that lists what users may rely on. Lines are
// added to that file by hand, and never removed.
func Promised(t *testing.T, path string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range listed {
		if !slices.Contains(lines, line) {
			t.Errorf("this was promised and is gone: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(listed, line) {
			t.Errorf("add to %s if it is to stay for good: %s", path, line)
		}
	}
}
