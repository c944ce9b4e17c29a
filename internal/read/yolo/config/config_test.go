package config

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/testkit"
)

func TestYAML(t *testing.T) {
	for text, want := range map[string]string{
		"names: [no, 'hard hat']\nkpt_shape: [17, 3]": `"no" "hard hat" 51`,
		"names:\n  1: 1.50 # a price\n  '0': 고양이":     `"고양이" "1.50" 0`,
		"a: &x [p, q]\nnames: *x\nkpt_shape:":         `"p" "q" 0`,
		"names: obj.names":                            `"0" "1" 0`,
		"":                                            `"0" "1" 0`,
		"nc: 1\nnames: [[a]]":                         "in:2:9: names should be",
		"names: {a: b}":                               "names should be",
		"kpt_shape: [17]":                             "in:1:12: kpt_shape",
		"a: b\nnames: [a\nc: d":                       "this YAML cannot be read",
		"- a":                                         "not a map",
		"names: [\xb0\xed]":                           `"�" "1" 0`,
		"# \xb0\xed\nnames: [a]":                      `"a" "1" 0`,
		"b: &b {names: [p, q]}\n<<: *b":               `"p" "q" 0`,
		"n: &n " + strings.Repeat("x", 60_000) + "\nnames: [" + strings.Repeat("*n,", 20_000) + "]": "the names are longer than the limit",
		strings.Repeat("#", MaxBytes+1): "1 MiB",
	} {
		d, err := Read(testkit.Input(text))
		d = cmp.Or(d, new(File))
		var first, second boxes.Box
		d.Classes.Label(&first, []byte("0"))
		d.Classes.Label(&second, []byte("1"))
		got := fmt.Sprintf("%q %q %d", first.Label, second.Label, d.Keypoints)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.99q gave %s, want %s", text, got, want)
		}
	}
}

func FuzzYAML(f *testing.F) {
	f.Add("a: &x [p, q]\nnames: *x\nkpt_shape: [1, 2]")
	f.Add("names:\n  0: a\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Read(testkit.Input(text)); err != nil && !strings.HasPrefix(err.Error(), "in:") {
			t.Errorf("the error does not name the input: %v", err)
		}
	})
}
