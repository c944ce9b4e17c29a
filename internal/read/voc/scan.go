// Nearly all label files are plain: one annotation, with no entity, comment, CDATA or namespace.
// The scanner reads those several times as fast as encoding/xml does. It reports no fault: at
// anything else it gives up, and the library reads the file from its start.

package voc

import (
	"bytes"
	"unicode/utf8"
)

// scansPlainFiles is turned off by tests, to reach the twin.
var scansPlainFiles = true

// kind is a set of what a byte can be.
type kind uint8

const (
	space kind = 1 << iota
	startsName
	inName
	upperCase
	notASCII
	endsContent // it starts a tag or an entity, may end CDATA, or is forbidden
)

var kinds = func() (all [256]kind) {
	for c := range rune(len(all)) {
		switch {
		case c >= utf8.RuneSelf:
			all[c] = notASCII
		case c == '<' || c == '&' || c == ']' || isControl(c):
			all[c] = endsContent
		case c <= ' ':
			all[c] = space
		case 'A' <= c && c <= 'Z':
			all[c] = startsName | inName | upperCase
		case ('a' <= c && c <= 'z') || c == '_':
			all[c] = startsName | inName
		case ('0' <= c && c <= '9') || c == '-' || c == '.':
			all[c] = inName
		}
	}
	return all
}()

// startsPlainly reports whether the first element is the annotation, if it can tell.
func startsPlainly(text []byte) bool {
	s := scanner{text: text}
	s.skipProlog()
	if !scansPlainFiles || !s.take('<') {
		return false
	}
	tag, _ := s.name()
	return string(tag) == schema.name && s.skipAttributes() && s.take('>')
}

// scan parses a whole file, and reports whether it is plain. Until it has been decoded, only ASCII is.
func (p *parser) scan(text []byte, isDecoded bool) bool {
	if !scansPlainFiles {
		return false
	}
	stops := endsContent
	if !isDecoded {
		stops |= notASCII
	}
	p.reset()
	s := scanner{text: text}
	s.skipProlog()
	for {
		p.offset = s.at
		if !s.take('<') || !p.scanTag(&s) {
			return false
		}
		if len(p.open) == 0 {
			s.skipSpaces()
			return s.at == len(text)
		}
		content := s.until(stops)
		if p.reading == nil {
			continue
		}
		// The library would join the pieces of a text, and change its line ends.
		if p.reading.text != nil || bytes.IndexByte(content, '\r') >= 0 {
			return false
		}
		p.reading.text = content
	}
}

// scanTag takes what follows a "<".
func (p *parser) scanTag(s *scanner) bool {
	if s.take('/') {
		if len(p.open) == 0 || !bytes.HasPrefix(s.text[s.at:], p.innermost().tag) {
			return false
		}
		s.at += len(p.innermost().tag)
		p.close()
		return s.take('>')
	}
	tag, found := s.name()
	name := tag
	if found&upperCase != 0 {
		name = bytes.ToLower(tag)
	}
	if tag == nil || p.start(tag, name) != nil {
		return false
	}
	if s.take('>') {
		return true
	}
	if !s.skipAttributes() {
		return false
	}
	if s.take('/') {
		p.close()
	}
	return s.take('>')
}

type scanner struct {
	text []byte
	at   int
}

func (s *scanner) isAt(k kind) bool { return s.at < len(s.text) && kinds[s.text[s.at]]&k != 0 }

func (s *scanner) take(c byte) bool {
	isThere := s.at < len(s.text) && s.text[s.at] == c
	if isThere {
		s.at++
	}
	return isThere
}

func (s *scanner) skipSpaces() {
	for s.isAt(space) {
		s.at++
	}
}

// skipProlog skips the usual declaration, if there is one, and spaces.
func (s *scanner) skipProlog() {
	isDeclared := bytes.HasPrefix(s.text, []byte(`<?xml version="1.0"`)) ||
		bytes.HasPrefix(s.text, []byte(`<?xml version='1.0'`))
	if isDeclared {
		inside := scanner{text: s.text, at: len("<")}
		declaration, _, isClosed := bytes.Cut(inside.until(endsContent|notASCII), []byte("?>"))
		if isClosed {
			s.at = len("<") + len(declaration) + len("?>")
		}
	}
	s.skipSpaces()
}

// until takes the text before the next byte of some kinds.
func (s *scanner) until(stops kind) []byte {
	rest, n := s.text[s.at:], 0
	for n < len(rest) && kinds[rest[n]]&stops == 0 {
		n++
	}
	s.at += n
	return rest[:n]
}

// name returns nil if none starts here.
func (s *scanner) name() (name []byte, found kind) {
	if !s.isAt(startsName) {
		return nil, 0
	}
	rest, n := s.text[s.at:], 0
	for n < len(rest) && kinds[rest[n]]&inName != 0 {
		found |= kinds[rest[n]]
		n++
	}
	s.at += n
	return rest[:n], found
}

// skipAttributes reports whether they are all like verified="yes".
func (s *scanner) skipAttributes() bool {
	for s.skipSpaces(); s.isAt(startsName); s.skipSpaces() {
		s.name()
		if !s.take('=') || !s.take('"') {
			return false
		}
		for s.isAt(inName | space) {
			s.at++
		}
		if !s.take('"') {
			return false
		}
	}
	return true
}
