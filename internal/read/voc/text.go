package voc

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// decode returns a file in UTF-8. Bytes that are not text become U+FFFD, so that they matter only
// in what is read: labelImg writes the image's path as Windows gives it.
func decode(raw []byte) (text []byte, isAltered bool) {
	if !bytes.ContainsFunc(raw, func(c rune) bool { return c >= utf8.RuneSelf || isControl(c) }) {
		return raw, false
	}
	if declared := declaredEncoding(raw); declared != nil {
		text, _ = declared.NewDecoder().Bytes(raw) // it replaces what it cannot decode
	} else {
		text = raw
	}
	text = bytes.Map(func(c rune) rune {
		if isControl(c) {
			return utf8.RuneError
		}
		return c
	}, text)
	return text, !bytes.Equal(text, raw)
}

// isControl reports whether XML forbids a character.
func isControl(c rune) bool {
	return (c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xFFFE || c == 0xFFFF
}

// declaredEncoding returns the one that the declaration names, or nil. UTF-16 has been decoded by now.
func declaredEncoding(raw []byte) (declared encoding.Encoding) {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(raw)))
	decoder.CharsetReader = func(label string, text io.Reader) (io.Reader, error) {
		declared, _ = htmlindex.Get(label) // under an unknown name, what is read must be UTF-8
		return text, nil
	}
	_, _ = decoder.RawToken() // parsing will give the error
	if name, _ := htmlindex.Name(declared); strings.HasPrefix(name, "utf-16") {
		return nil
	}
	return declared
}
