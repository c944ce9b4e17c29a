package yolo

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/testkit"
)

func read(text string, options intake.Options) (testkit.Patches, intake.Tally, error) {
	var patches testkit.Patches
	to := intake.New(options, geom.Rect{Bottom: 10, Right: 10}, &patches)
	r, err := NewReader("in", to)
	if err == nil {
		err = r.read(testkit.Input(text), nil)
	}
	return patches, to.Tally, err
}

func TestRows(t *testing.T) {
	const box = "{2 1 6 5 1}"
	for text, want := range map[string]string{
		"0 0.3 0.4 0.4 0.4":                              "[" + box + "]",
		"0.0\t3e-1 .4 0.4 0.4 0.9\r\n\r\n":               "[" + box + "]",
		"0 0.3 0.4 0.4 0.4\r1 0.3 0.4 0.4 0.4\r":         "[" + box + " " + box + "]",
		"3 0.5 0.2 0.1 0.3 0.2 0.6":                      "[" + box + "]",
		"3 0.5 0.2 0.1 0.3 0.2 0.6 0.99":                 "[" + box + "]",
		"0 0.3 0.4 0.4\n":                                "in:1:1: this row has 4 fields",
		"\n0 320 240 10 10\n":                            `in:2:1: the coordinate "320" is outside -0.5..1.5`,
		"dog 0.3 0.4 0.4 0.4\n":                          `the class "dog"`,
		"0 0.3 0.4 -0.1 0.4\n":                           "the width is -0.1",
		"0 0.3 0.4 0.4 0.4 high\n":                       "confidence",
		"0 0.3 0.4 0.4 0.40 0.3 0.4 0.4 0.4 0.1 0.1 nan": "not a number",
	} {
		patches, _, err := read(text, intake.Options{})
		if got := fmt.Sprint(patches, err); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("0 0.3 0.4 0.4 0.4 0.5\r1 0 0 1 0 1 1\n# note\n")
	f.Fuzz(func(t *testing.T, text string) {
		patches, tally, err := read("\n"+text, intake.Options{SkipInvalid: true})
		var rows int64
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				rows++
			}
		}
		if err != nil || tally.Read() != rows || tally.Added != int64(len(patches)) {
			t.Errorf("%d rows gave %v, %v", rows, tally, err)
		}
	})
}
