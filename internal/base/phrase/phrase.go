// Package phrase puts counts, lists and users' text into messages.
package phrase

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// List joins the first few of some names, and says how many more there are.
func List(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Count returns a number and a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Quote returns text from an input, escaped and shortened for a message.
func Quote[T ~string | ~[]byte](text T) string {
	const most = 48
	start, characters := string(text[:min(len(text), 4*most+4)]), 0
	for offset := range start {
		if characters == most {
			return strconv.Quote(start[:offset]) + "…"
		}
		characters++
	}
	return strconv.Quote(start)
}

// Printable escapes whatever in a message could act on a terminal. File names
// reach messages unquoted.
func Printable(message string) string {
	var safe strings.Builder
	for message != "" {
		r, size := utf8.DecodeRuneInString(message)
		isBadByte := r == utf8.RuneError && size == 1
		if IsHarmless(r) && !isBadByte {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.Quote(message[:size]), `"`))
		}
		message = message[size:]
	}
	return safe.String()
}

// IsHarmless reports whether a terminal only shows a character.
func IsHarmless(r rune) bool {
	isJoiner := r == '\u200c' || r == '\u200d' // which some scripts need within words
	return unicode.IsGraphic(r) || isJoiner
}

// Boxes is Count for boxes.
func Boxes(n int) string {
	if n == 1 {
		return "1 box"
	}
	return fmt.Sprint(n, " boxes")
}

// JSON encodes strings and numbers. It also escapes what JSON allows and a terminal would obey, such as U+009B and U+202E.
func JSON(value any) (text []byte) {
	plain, _ := json.Marshal(value) // those cannot fail
	for _, c := range string(plain) {
		if IsHarmless(c) {
			text = utf8.AppendRune(text, c)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}

// Width returns how many columns text takes on a terminal, where Hangul takes two.
func Width(text string) (n int) {
	for _, r := range text {
		n++
		if width.LookupRune(r).Kind() == width.EastAsianWide {
			n++
		}
	}
	return n
}
