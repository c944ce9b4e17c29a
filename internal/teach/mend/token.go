package mend

import (
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

type tokenKind uint8

const (
	symbol tokenKind = iota
	word
	number
	quoted
)

// token is a piece of code. Comments and white space make none.
type token struct {
	kind       tokenKind
	text       string
	start, end int // in bytes
	line       int // from 0
	startsLine bool
	isInMacro  bool // it is part of a #define
	partner    int  // the index of the bracket that matches it
}

// longSymbols has longer symbols before the symbols that they start with. It lacks >>, which also closes two templates.
var longSymbols = strings.Fields(`=== !== ... **= //= <<= == != <= >= += -= *= /= %= &= |= ^= ++ -- && || << -> => :: ** // := ?. ??`)

// lexer cuts any of the four languages into tokens. It need only be right for code that builds.
type lexer struct {
	text, language string
	at, line       int
	startsLine     bool
	isInMacro      bool
	tokens         []token
}

// tokensOf also reports whether the brackets balance.
func tokensOf(text, language string) (tokens []token, isBalanced bool) {
	l := &lexer{text: text, language: language, startsLine: true, tokens: make([]token, 0, len(text)/3)}
	for l.at < len(text) {
		l.step()
	}
	return l.tokens, pairBrackets(l.tokens)
}

func (l *lexer) step() {
	rest, isPython := l.text[l.at:], l.language == run.Python
	has := func(prefix string) bool { return strings.HasPrefix(rest, prefix) }
	switch c := rest[0]; {
	case c == '\n':
		l.skip(1)
		l.startsLine, l.isInMacro = true, false
	case c == '\\': // the line goes on
		l.skip(lengthThrough(rest, 0, "\n"))
	case c <= ' ':
		l.at++
	case c == '#' && l.language == run.Cpp && strings.HasPrefix(strings.TrimLeft(rest[1:], " \t"), "define"):
		l.isInMacro = true
		l.add(symbol, 1)
	case (c == '#' && !l.isInMacro && (l.startsLine || isPython)) || (has("//") && !isPython):
		line, _, _ := strings.Cut(rest, "\n")
		l.at += len(line)
	case has("/*") && !isPython:
		l.skip(lengthThrough(rest, 2, "*/"))
	case has(`"""`) || (has("'''") && isPython):
		l.add(quoted, lengthThrough(rest, 3, rest[:3]))
	case c == '"' || c == '\'' || c == '`' || (c == '/' && l.mayStartPattern()):
		l.add(quoted, quotedLength(rest))
	case isDigit(c):
		l.add(number, lengthWhile(rest, func(c byte) bool { return isLetter(c) || isDigit(c) || c == '.' || c == '\'' }))
	case isLetter(c):
		l.add(word, lengthWhile(rest, func(c byte) bool { return isLetter(c) || isDigit(c) }))
	default:
		l.add(symbol, l.symbolLength(rest))
	}
}

func (l *lexer) skip(length int) {
	l.line += strings.Count(l.text[l.at:l.at+length], "\n")
	l.at += length
}

func (l *lexer) add(kind tokenKind, length int) {
	end := l.at + length
	l.tokens = append(l.tokens, token{
		kind: kind, text: l.text[l.at:end], start: l.at, end: end, line: l.line, startsLine: l.startsLine, isInMacro: l.isInMacro,
	})
	l.startsLine = false
	l.skip(length)
}

// mayStartPattern tells a regular expression from a division.
func (l *lexer) mayStartPattern() bool {
	return l.language == run.JavaScript && len(l.tokens) > 0 && isAmong(l.tokens[len(l.tokens)-1].text, "( , = : [")
}

func (l *lexer) symbolLength(rest string) int {
	if len(rest) == 1 || rest[1] == ' ' || isLetter(rest[1]) || isDigit(rest[1]) {
		return 1
	}
	for _, long := range longSymbols {
		isTwoSigns := (l.language == run.Python && (long == "++" || long == "--")) || (l.language == run.Cpp && long == "**")
		if strings.HasPrefix(rest, long) && !isTwoSigns {
			return len(long)
		}
	}
	return 1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLetter(c byte) bool {
	return ('a' <= c|0x20 && c|0x20 <= 'z') || c == '_' || c == '$' || c >= 0x80
}

func lengthWhile(text string, holds func(byte) bool) (length int) {
	for length < len(text) && holds(text[length]) {
		length++
	}
	return length
}

// lengthThrough returns the length of text up to and with a closer, which is looked for from an offset on.
func lengthThrough(text string, from int, closer string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == text[0]:
			return i + 1
		case text[i] == '\n' && text[0] != '`':
			return i
		}
	}
	return len(text)
}

func pairBrackets(tokens []token) (isBalanced bool) {
	var open []int
	for i := range tokens {
		switch t := &tokens[i]; t.text {
		case "(", "[", "{":
			open = append(open, i)
		case ")", "]", "}":
			if len(open) == 0 {
				return false
			}
			t.partner, open = open[len(open)-1], open[:len(open)-1]
			tokens[t.partner].partner = i
		}
	}
	return len(open) == 0
}

// isAmong reports whether text is one of some words, which have a space between them.
func isAmong(text, words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if word == text {
			return true
		}
	}
	return false
}
