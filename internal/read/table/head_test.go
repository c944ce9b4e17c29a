package table

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/read/roles"
)

func TestAbsentSeparatorsWouldNotWin(t *testing.T) {
	pieces := []string{"1", "2.5", "x1", "label", "cat", "\"", "\"1\"", "[1", "4]", "#", "\n", "\r\n", "\u00a0"}
	rapid.Check(t, func(t *rapid.T) {
		present := rapid.SliceOfN(rapid.SampledFrom([]string{"\t", ";", ",", " "}), 0, 3).Draw(t, "separators")
		text := []byte(strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(present, pieces...)), 0, 20).Draw(t, "text"), ""))
		final := rapid.Bool().Draw(t, "final")
		var want *head
		for _, separator := range separators {
			if h := bestHead(text, final, []byte{separator}, roles.Fields{}); want == nil || h.beats(want) {
				want = h
			}
			if want.separator == '\t' && want.givesEveryRole(roles.Fields{}) {
				break
			}
		}
		if got := bestHead(text, final, separators, roles.Fields{}); got.separator != want.separator {
			t.Fatalf("%q is split at %q, want %q", text, got.separator, want.separator)
		}
	})
}
