package scan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/testkit"
)

// agree scans text on every path, checks what was taken against encoding/json
// and returns the fewest rows that a path took.
func agree(t testing.TB, text []byte) (fewest int) {
	t.Helper()
	fewest = len(text)
	for range testkit.Kernels() {
		var rows Rows
		rows.Scan(text)
		fewest = min(fewest, rows.Len)
		if rows.Len == 0 {
			continue
		}
		taken := text[:rows.Size]
		asJSON := strings.NewReplacer(string(text[0]), "[", string(Closer(text[0])), "]").Replace(string(taken))
		var want [][]int32
		if err := json.Unmarshal([]byte("["+asJSON+"[]]"), &want); err != nil {
			t.Fatalf("took %q: %v", taken, err)
		}
		got := slices.Collect(slices.Chunk(rows.Numbers, rows.Width))
		if !slices.EqualFunc(got, want[:len(want)-1], slices.Equal) {
			t.Fatalf("read %q as %v", taken, got)
		}
		if rows.Len != len(got) || rows.End != source.Start.After(taken) || len(text) > rows.Size && text[rows.Size] != text[0] {
			t.Fatalf("%d rows that end at %v in %q", rows.Len, rows.End, taken)
		}
	}
	return fewest
}

func matrix(random *rand.Rand, rows, width int, comma, between string) []byte {
	var text []byte
	for range rows {
		numbers := make([]string, width)
		for i := range numbers {
			limit := []int{10, 1000, 10_000_000}[random.IntN(3)]
			numbers[i] = fmt.Sprint(random.IntN(limit) * (1 - 2*(random.IntN(5)/4)))
		}
		text = fmt.Appendf(text, "[%s]%s", strings.Join(numbers, comma), between)
	}
	return text
}

func TestTakesEveryRowOfCleanText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, comma := range []string{",", ", ", " ,\r\n\t", ",\n" + strings.Repeat(" ", 150)} {
		for _, width := range []int{1, 2, 6, 33, 900} {
			rows := 2 + 2000/width
			if got := agree(t, matrix(random, rows, width, comma, comma)); got != rows {
				t.Errorf("comma %q, width %d: took %d of %d rows", comma, width, got, rows)
			}
		}
	}
	if got := agree(t, bytes.Repeat([]byte("{1},"), 5000)); got != 5000 {
		t.Errorf("took %d of the 5000 shortest rows", got)
	}
}

func TestTextCutAtEveryByte(t *testing.T) {
	text := matrix(rand.New(rand.NewPCG(2, 2)), 130, 6, ",", ", ")
	for n := range len(text) {
		if got, want := agree(t, text[:n]), bytes.Count(text[:n], []byte("],")); got != want {
			t.Fatalf("cut at %d: took %d of %d rows", n, got, want)
		}
	}
}

// Padding moves each row across the boundaries of blocks and of a window.
func TestRowsAtEveryBoundary(t *testing.T) {
	good := []string{"[-1234567,0],", "[ 10 , -0 ] ,"}
	bad := []string{
		"[1],", "[1,2,3],", "[1,,2],", "[1 2,3],", "[01,2],", "[-01,2],", "[1.5,2],", "[1e1,2],", "[- 1,2],",
		"[--1,2],", "[1-1,2],", "[12345678,2],", "[1,2,],", "[,1,2],", "[1,2]", "[1,2]],", "[[1,2],", "[],",
		"[1,2},", "[1,\xb1],", "[1,\x002],", "[1,-],",
	}
	for _, edge := range []int{64, 3072} {
		for pad := edge - 24; pad <= edge; pad++ {
			for _, row := range slices.Concat(good, bad) {
				got := agree(t, []byte("[7,8],"+strings.Repeat(" ", pad)+row+"[9,9],"))
				if isGood := slices.Contains(good, row); isGood && got != 3 || !isGood && got > 1 {
					t.Fatalf("%q after %d spaces: took %d rows", row, pad, got)
				}
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add([]byte("[1,-20, 300],\n[4,5,6], [7"), uint16(0))
	f.Add([]byte("{1,2},{03,4},"), uint16(3060))
	f.Fuzz(func(t *testing.T, text []byte, pad uint16) {
		if len(text) > 0 {
			agree(t, slices.Concat(text[:1], bytes.Repeat([]byte(" "), int(pad%4096)), text[1:]))
		}
	})
}

func BenchmarkScan(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 3))
	var text []byte
	for len(text) < 1<<20 {
		n := random.IntN
		text = fmt.Appendf(text, "[%d,%d,%d,%d,%d,%d],", 1+n(2), n(700), n(700), n(1000), n(1000), 1+n(500))
	}
	for name := range testkit.Kernels() {
		b.Run(name, func(b *testing.B) {
			var rows Rows
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				rows.Scan(text)
			}
		})
	}
}
