package sidecar

import (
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
		"names: [\xb0\xed]":                           "in:1:9: this text is not UTF-8",
		strings.Repeat("#", maxYAMLBytes+1):           "1 MiB",
	} {
		d := File{kind: dataYAML}
		err := d.read(testkit.Input(text))
		var first, second boxes.Box
		d.classes.Label(&first, []byte("0"))
		d.classes.Label(&second, []byte("1"))
		got := fmt.Sprintf("%q %q %d", first.Label, second.Label, d.keypoints)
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
		if err := (&File{kind: dataYAML}).read(testkit.Input(text)); err != nil && !strings.HasPrefix(err.Error(), "in:") {
			t.Errorf("the error does not name the input: %v", err)
		}
	})
}
