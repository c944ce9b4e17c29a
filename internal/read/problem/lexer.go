package problem

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/read/source"
)

type kind uint8

const (
	end       kind = iota
	opening        // [ { (
	closing        // ] } )
	number         // anything that starts like one
	word           // a name
	quoted         // a string; its text has no quotes
	separator      // , ;
	binder         // = := :
	operator       // arithmetic, which makes an operand of what is next to it
	member         // the dot before a name
	keyword        // return, in, == and the like: what follows is not data
	other          // decoration, such as | 〉 < >
)

type token struct {
	kind    kind
	char    byte // of a bracket, separator or binder
	at      source.Position
	spaced  bool // it does not touch the token before
	newLine bool // it is the first on its line
}

var wordKinds = map[string]kind{
	"return": keyword, "yield": keyword, "in": keyword, "of": keyword, "for": keyword, "if": keyword,
	"and": operator, "or": operator, "else": operator,
}

// lexer splits JSON, prose and five programming languages into the few kinds of
// token that they share. After an error, every token is the end.
type lexer struct {
	*cursor
	token
	text   []byte // of the current token
	python bool   // so // divides, and starts no comment
}

func (l *lexer) next() {
	l.token = token{spaced: l.kind == other, newLine: l.at == source.Position{}}
	for {
		l.at, l.text = l.position, l.text[:0]
		r := l.take()
		if r == '\n' || r == '\r' {
			l.newLine = true
		}
		if !l.skipBlank(r) {
			if l.kind, l.char = l.classify(r), byte(r); l.err != nil {
				l.kind = end
			}
			return
		}
		l.spaced = true
	}
}

// skipBlank passes over the space or comment that starts with r, if one does.
func (l *lexer) skipBlank(r rune) bool {
	switch {
	case r == '#' || r == '/' && !l.python && l.accept('/'):
		for c := l.peek(); c != '\n' && c != '\r' && c != eof; c = l.peek() {
			l.take()
		}
	case r == '\\': // a line goes on
		l.accept('\r')
		l.accept('\n')
	case r == '/' && l.accept('*'):
		for c := l.take(); c != '*' || !l.accept('/'); c = l.take() {
			if c == eof {
				l.fail(l.at, "the input ends inside this comment")
				break
			}
		}
	default:
		// Pasted text brings zero-width spaces, and joined files byte-order marks.
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
	}
	return true
}

// classify reads the rest of the token that starts with r.
func (l *lexer) classify(r rune) kind {
	l.text = utf8.AppendRune(l.text, r)
	switch r {
	case eof:
		return end
	case '[', '{', '(':
		return opening
	case ']', '}', ')':
		return closing
	case ',', ';':
		return separator
	case '"', '\'', '`':
		return l.readString(r)
	}
	switch next := l.peek(); {
	case isDigit(r), strings.ContainsRune("+-.", r) && isDigit(next), strings.ContainsRune("+-", r) && next == '.':
		return l.readNumber()
	case inWord(r):
		return l.readWord()
	case r == '.' && inWord(next):
		return member
	case (r == '=' || r == '!') && l.accept('='):
		return keyword
	case (r == '-' || r == '=') && l.accept('>'), r == ':' && l.accept(':'):
		return other
	case r == '=' || r == ':': // := is two binders, and the second decides
		return binder
	case strings.ContainsRune("+-*/%@^?×", r):
		return operator
	}
	return other
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func inWord(r rune) bool  { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// readNumber also takes letters, so that 0x10 and 5L are refused whole.
func (l *lexer) readNumber() kind {
	for {
		r, afterE := l.peek(), l.text[len(l.text)-1]|0x20 == 'e'
		if !(inWord(r) || r == '.' || afterE && (r == '+' || r == '-')) || !l.keep(l.take()) {
			return number
		}
	}
}

func (l *lexer) readWord() kind {
	for inWord(l.peek()) && l.keep(l.take()) {
	}
	if isPrefix := len(l.text) <= 2 && len(bytes.Trim(l.text, "bfruBFRUL")) == 0; !isPrefix {
		l.accept('\'') // an apostrophe, not the start of a string like f'…'
	}
	l.python = l.python || string(l.text) == "def"
	if k, found := wordKinds[string(l.text)]; found {
		return k
	}
	return word
}

func (l *lexer) readString(quote rune) kind {
	l.text = l.text[:0]
	triple := false
	if l.accept(quote) {
		if triple = l.accept(quote); !triple {
			return quoted
		} else if quote == '`' {
			return other // a Markdown fence
		}
	}
	for quotes := 0; ; {
		r := l.take()
		if quotes++; r != quote {
			quotes = 0
		}
		switch {
		case quotes == 3 || quotes == 1 && !triple:
			return quoted
		case r == eof, (r == '\n' || r == '\r') && !triple && quote != '`':
			l.fail(l.at, "the string that starts here is never closed; is the input cut short?")
			return end
		case r == '\\' && quote != '`':
			l.keep(r)
			l.keep(l.take())
		case !l.keep(r):
			return end
		}
	}
}

// keep adds r to the token's text, and reports whether that is within the limit.
func (l *lexer) keep(r rune) bool {
	if l.text = utf8.AppendRune(l.text, r); len(l.text) > source.MaxToken {
		l.fail(l.at, "this token is longer than the limit of 1 MiB")
	}
	return l.err == nil
}
