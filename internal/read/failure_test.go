package read

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/place"
)

// A fault stops the reader while its helpers are still ahead of it. The race detector sees any that go on.
func TestFailuresOnSeveralThreads(t *testing.T) {
	const before, after = 6000, 70_000
	around := func(good, bad string) string {
		return strings.Repeat(good, before) + bad + strings.Repeat(good, after)
	}
	const row = "0 0.5 0.5 0.1 0.1\n"
	for name, text := range map[string]string{"a.txt": around(row, "0 0.5 x 0.1 0.1\n")} {
		files := [][2]string{{name, text}}
		for i := range 200 {
			files = append(files, [2]string{fmt.Sprintf("b%d.txt", i), strings.Repeat(row, 30)})
		}
		archive := write(t, filepath.Join(t.TempDir(), "a.zip"), pack(files...))
		for threads := 1; threads <= 8; threads++ {
			if got := readPath(archive, place.Options{}, threads); !strings.HasPrefix(got, fmt.Sprintf("set/%s:%d:", name, before+1)) {
				t.Errorf("%d threads gave %.200s", threads, got)
			}
		}
	}
}
