package scan

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/testkit"
)

// checkLine splits a line and reads four of its fields, on every path. Those must
// give up only where the plain functions do.
func checkLine(t testing.TB, line string, places int) {
	want := strings.Split(line, ",")
	text := []byte(line + "\n" + strings.Repeat("9,", 40))
	for kernel := range testkit.Kernels() {
		fields := make([]Field, len(text))
		n, end := Line(fields, text, ',')
		if strings.Contains(line, `"`) && n == 0 {
			continue
		}
		if n != len(want) || end != len(line) {
			t.Fatalf("%s: %q has %d fields and ends at %d", kernel, line, n, end)
		}
		for i, f := range fields[:n] {
			if string(text[f.Start:f.End]) != want[i] {
				t.Fatalf("%s: field %d of %q is %v", kernel, i, line, f)
			}
		}
		columns := [4]int{n - 1, 0, n / 2, n / 3}
		var values, wantValues [4]int64
		wantOK := true
		for i, column := range columns {
			field := want[column]
			v, err := decimal.Parse([]byte(field), places, decimal.Exact)
			_, fraction, _ := strings.Cut(field, ".")
			ok := err == nil && len(fraction) <= places && strings.Trim(field, "0123456789.") == ""
			wantValues[i], wantOK = v, wantOK && ok && len(field) <= 8 && strings.Trim(field, ".") != ""
		}
		four := NewFour(columns, places)
		if ok := four.Read(&values, text, fields[:n]); ok != wantOK || ok && values != wantValues {
			t.Fatalf("%s: %q to %d places gave %v, %v; want %v, %v", kernel, line, places, values, ok, wantValues, wantOK)
		}
	}
}

func TestLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		fields := make([]string, 1+random.IntN(30))
		for i := range fields {
			field := make([]byte, random.IntN(9)+random.IntN(20)/19)
			for j := range field {
				field[j] = "0123456789"[random.IntN(10)]
			}
			for odd := random.IntN(12); len(field) > 0 && odd < 7; odd += 6 {
				field[random.IntN(len(field))] = "..........-e/: \x00\xb1"[random.IntN(17)]
			}
			fields[i] = string(field)
		}
		checkLine(t, strings.Join(fields, ","), random.IntN(10))
	}
}

func FuzzLine(f *testing.F) {
	f.Add("0.5,12345678,.25,7.", byte(9))
	f.Fuzz(func(t *testing.T, line string, places byte) {
		if !strings.ContainsAny(line, "\r\n") {
			checkLine(t, line, int(places%10))
		}
	})
}
