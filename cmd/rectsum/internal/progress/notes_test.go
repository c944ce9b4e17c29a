package progress

import (
	"fmt"
	"strings"
	"testing"
)

func TestNotesMergeOnlyIfTheySayTheSame(t *testing.T) {
	var out strings.Builder
	m := New(&out, false)
	m.Note("a", "it is the same folder as x")
	m.Note("b", "it is the same folder as y")
	m.Note("c", "it is the same folder as x")
	for i := range mostFileNotes {
		m.Note("d", fmt.Sprint("title ", i))
	}
	m.Note("", "the tally")
	m.Stop()
	m.Stop()
	const start = "rectsum: note: a, c: it is the same folder as x\nrectsum: note: b: it is the same folder as y\n"
	const end = "title 17\nrectsum: note: the tally\nrectsum: note: --verbose shows 2 more notes on files\n"
	if got := out.String(); !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
		t.Errorf("got\n%s", got)
	}
}
