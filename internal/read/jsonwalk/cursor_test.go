package jsonwalk

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/testkit"
)

// On any valid object the cursor finds what encoding/json does, and on any part of one it finds the cut.
func FuzzMembers(f *testing.F) {
	f.Add(`{"a":[[1.5,-2e3],{"b":"]\"\\"}], "Caf\u00e9" : null,"c":"\n","d":-0.1E+2}`, byte(0))
	f.Add(`{"polygon":[[`+strings.Repeat("123.45,", 30)+`1]],"x":{"y":[true]}}`, byte(61))
	f.Fuzz(func(t *testing.T, text string, padding byte) {
		text = strings.Replace(text, "[", "["+strings.Repeat(" ", int(padding)), 1)
		var want map[string]json.RawMessage
		isValid := json.Unmarshal([]byte(text), &want) == nil && want != nil && utf8.ValidString(text)
		for kernel := range testkit.Kernels() {
			c := &Cursor{Text: []byte(text)}
			got := map[string][]string{}
			for key, value := range c.Members("it") {
				got[string(key)] = append(got[string(key)], string(value))
			}
			if !isValid {
				continue
			}
			for key, value := range want {
				if c.Err != nil || !slices.Contains(got[strings.ToLower(key)], string(value)) {
					t.Fatalf("the %s kernel gave %q and %v for %q, not %s", kernel, got, c.Err, key, value)
				}
				var says string
				if json.Unmarshal(value, &says) == nil && value[0] == '"' && string(AppendText(nil, value)) != says {
					t.Fatalf("%s says %q", value, AppendText(nil, value))
				}
			}
			for n := range min(2000, len(bytes.TrimRight(c.Text, " \t\r\n"))) {
				cut := &Cursor{Text: c.Text[:n:n]}
				for range cut.Members("it") {
				}
				if cut.Err != ErrCut {
					t.Fatalf("the %s kernel gave %v for %q", kernel, cut.Err, cut.Text)
				}
			}
		}
	})
}

func TestBracketsMustMatchAtEveryOffset(t *testing.T) {
	for range testkit.Kernels() {
		for n := range 200 {
			numbers := strings.Repeat("1", n)
			for text, isSound := range map[string]bool{
				"[[N]]": true, `[N,"]",N]`: true, "[[N}]": false, "[N{N]": false, `[N"N]`: false, "[[N]": false,
			} {
				c := Cursor{Text: []byte(strings.ReplaceAll(text, "N", numbers) + strings.Repeat(" ", 70))}
				if value := c.Value(); (c.Err == nil) != isSound || isSound && len(value) != len(c.Text)-70 {
					t.Fatalf("%s with %d digits gave %q, %v", text, n, value, c.Err)
				}
			}
		}
	}
	c := Cursor{Text: bytes.Repeat([]byte("["), 2*maxDepth)}
	c.Value()
	if c.Err == nil || c.Err == ErrCut {
		t.Errorf("endless nesting gave %v", c.Err)
	}
}
