package problem

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/base/source"
)

type kind uint8

const (
	end       kind = iota
	opening        // [ { (
	closing        // ] } )
	number         // anything that starts like one
	word           // a name, or the [] of a type
	quoted         // a string; its text has no quotes
	separator      // , ;
	binder         // = := :
	operator       // arithmetic, which makes an operand of what is next to it
	member         // the dot before a name
	keyword        // return, in, == and the like: what follows is not data
	other          // decoration, such as | 〉 < > or a URL
)

func (k kind) isPartOfName() bool { return k == word || k == member }

type token struct {
	kind    kind
	char    byte   // of a bracket, separator or binder
	text    []byte // valid until the next token
	at      source.Position
	spaced  bool // it does not touch the token before
	newLine bool // it is the first on its line
}

var wordKinds = map[string]kind{
	"return": keyword, "yield": keyword, "in": keyword, "of": keyword, "for": keyword, "if": keyword,
	"and": operator, "or": operator, "else": operator,
}

// lexer splits JSON, prose and the usual programming languages into the few kinds
// of token that they share. After an error, every token is the end.
type lexer struct {
	in     *cursor
	token  token
	python bool // a def has been seen, so two slashes divide and start no comment
}

func (l *lexer) next() {
	t, before := &l.token, l.token.kind
	*t = token{text: t.text[:0], spaced: before == other, newLine: t.at.Line == 0, at: l.in.position}
	r := l.in.take()
	for l.skipBlank(r) {
		t.spaced, t.newLine, t.at = true, t.newLine || r == '\n', l.in.position
		r = l.in.take()
	}
	t.char, t.text = byte(r), utf8.AppendRune(t.text, r)
	t.kind = l.classify(r, before)
	if l.in.err != nil {
		t.kind = end
	}
}

// skipBlank passes over the space or comment that starts with r, if one does.
func (l *lexer) skipBlank(r rune) bool {
	switch {
	case r == '#', r == '/' && !l.python && l.in.accept('/'):
		l.skipWhile(func(r rune) bool { return r != '\n' })
	case r == '\\': // a line goes on
		l.in.accept('\n')
	case r == '/' && l.in.accept('*'):
		for c := l.in.take(); l.in.err == nil && (c != '*' || !l.in.accept('/')); c = l.in.take() {
			if c == eof {
				l.in.fail(l.token.at, "the input ends inside this comment")
			}
		}
	default:
		// Pasted text brings zero-width spaces, and joined files byte-order marks.
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
	}
	return true
}

func (l *lexer) skipWhile(test func(rune) bool) {
	for l.in.sees(test) {
		l.in.take()
	}
}

// classify reads the rest of the token that starts with r.
func (l *lexer) classify(r rune, before kind) kind {
	in := l.in
	switch r {
	case eof:
		return end
	case '[', '{', '(':
		// Chunks are cut before brackets, so a [] and the letter after it lie in one.
		rest, isEmpty := bytes.CutPrefix(in.chunk.Text[in.offset:], []byte("]"))
		followsName := before == word && !l.token.spaced       // int[]
		precedesName := len(rest) > 0 && rest[0]|0x20-'a' < 26 // []int
		isType := followsName || precedesName
		if r == '[' && isEmpty && isType && in.accept(']') {
			return word
		}
		return opening
	case ']', '}', ')':
		return closing
	case ',', ';':
		return separator
	case '"', '\'', '`':
		return l.readString(r)
	}
	next, _ := in.peek()
	switch {
	case isDigit(r), strings.ContainsRune("+-.", r) && isDigit(next), strings.ContainsRune("+-", r) && next == '.':
		// Letters are taken too, so that 0x10 and 5L are refused whole.
		l.keepWhile(func(r rune) bool {
			isExponentSign := (r == '+' || r == '-') && l.token.text[len(l.token.text)-1]|0x20 == 'e'
			return inWord(r) || r == '.' || isExponentSign
		})
		return number
	case inWord(r):
		return l.readWord(before)
	case r == '.' && inWord(next):
		return member
	case (r == '=' || r == '!') && in.accept('='):
		return keyword
	case (r == '-' || r == '=') && in.accept('>'), r == ':' && in.accept(':'):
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

func (l *lexer) readWord(before kind) kind {
	l.keepWhile(inWord)
	text := l.token.text
	if (string(text) == "http" || string(text) == "https") && l.in.accept(':') {
		l.skipWhile(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("()[]{}<>\"`", r) })
		return other
	}
	if isPrefix := len(text) <= 2 && len(bytes.Trim(text, "bfruBFRUL")) == 0; !isPrefix {
		l.in.accept('\'') // an apostrophe, not the start of a string like f'…'
	}
	l.python = l.python || string(text) == "def"
	if k, found := wordKinds[string(text)]; found && before != member {
		return k
	}
	return word
}

func (l *lexer) readString(quote rune) kind {
	l.token.text = l.token.text[:0]
	closers := 1
	if l.in.accept(quote) {
		if !l.in.accept(quote) {
			return quoted
		}
		if quote == '`' {
			return other // a Markdown fence
		}
		closers = 3
	}
	for quotes := 0; quotes < closers && l.in.err == nil; {
		r := l.in.take()
		quotes++
		switch {
		case r == quote:
			continue
		case r == eof, r == '\n' && closers == 1 && quote != '`':
			l.in.fail(l.token.at, "the string that starts here is never closed; is the input cut short?")
		case r == '\\' && quote != '`':
			l.keep(l.in.take())
		}
		quotes = 0
		l.keep(r)
	}
	return quoted
}

func (l *lexer) keepWhile(test func(rune) bool) {
	for l.in.sees(test) {
		l.keep(l.in.take())
	}
}

func (l *lexer) keep(r rune) {
	l.token.text = utf8.AppendRune(l.token.text, r)
	if len(l.token.text) > source.MaxToken {
		l.in.fail(l.token.at, "this token is longer than the limit of 1 MiB")
	}
}
