package run

import (
	"strings"
	"testing"
)

func TestALongErrorIsJudgedWhole(t *testing.T) {
	got := Crash(strings.Repeat("a", shownRunes) + " index out of range " + strings.Repeat("b", shownRunes) + " the end")
	if !got.IsIndexError() || !strings.HasSuffix(got.Text, "the end") || len(got.Text) > shownRunes+len("…") {
		t.Errorf("%+v", got)
	}
}
