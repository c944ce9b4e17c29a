package source

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLinesAgreeWithAPlainCount(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\r", "\r\n", "a", "\t", "가", strings.Repeat("x", 40), strings.Repeat("y", 255)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
		last := lines[len(lines)-1]
		if got, want := Start.After([]byte(text)), (Position{len(lines), 1 + len([]rune(last))}); got != want {
			t.Fatalf("%q ends at %v, not %v", text, got, want)
		}
		if got := AfterLastLine([]byte(text)); got != len(text)-len(last) {
			t.Fatalf("the last line of %q starts at %d", text, got)
		}
		rest := []byte(text)
		for _, want := range lines {
			var line []byte
			line, rest = CutLine(rest)
			if string(line) != want {
				t.Fatalf("%q has the line %q, not %q", text, line, want)
			}
		}
	})
}

func pack(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func unpack(packed string) string {
	in, err := New("in", strings.NewReader(packed), Config{})
	var text []byte
	if err == nil {
		text, err = io.ReadAll(in)
	}
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func TestGzip(t *testing.T) {
	one := pack("one ")
	for packed, want := range map[string]string{
		one + pack("") + pack("two"):                          "one two",
		one + "\x00\x00junk and more junk":                    "in: the data is damaged: gzip: invalid header",
		one[:len(one)-8] + "\x00\x00\x00\x00\x04\x00\x00\x00": "in: the data is damaged: gzip: invalid checksum",
	} {
		if got := unpack(packed); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for n := 2; n < 2*len(one); n++ {
		if got := unpack((one + one)[:n]); n != len(one) && got != "in: the compressed data is cut short" {
			t.Errorf("%d bytes gave %q", n, got)
		}
	}
}
