package mend

import (
	"iter"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// source is a solution, with as much of its structure as edits need. That is far less than a compiler
// knows: an edit that is wrongly allowed only fails to build, and one that is wrongly ruled out is only not tried.
type source struct {
	text, language string
	lines          []string
	tokens         []token

	top        *block
	statements []*statement // all of them, each before the statements within it

	// These are by token.
	isUsed, isType, isDeclared []bool

	variables []variable
	rankByUse map[string]int
}

// parse returns nil if the brackets do not balance.
func parse(text, language string) *source {
	tokens, isBalanced := tokensOf(text, language)
	if !isBalanced {
		return nil
	}
	s := &source{text: text, language: language, lines: strings.Split(text, "\n"), tokens: tokens}
	s.isUsed, s.isType, s.isDeclared = make([]bool, len(tokens)), make([]bool, len(tokens)), make([]bool, len(tokens))
	if s.isPython() {
		s.outlineByIndents()
	} else {
		s.markTemplates()
		s.top = s.readBlock(nil, -1, len(tokens))
	}
	s.findVariables()
	s.markUsed()
	return s
}

func (s *source) isPython() bool { return s.language == run.Python }
func (s *source) isTyped() bool  { return s.language == run.Java || s.language == run.Cpp }

// at returns the text of a token, or "" past either end.
func (s *source) at(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

func (s *source) is(i int, texts string) bool { return isAmong(s.at(i), texts) }

func (s *source) isKind(i int, kind tokenKind) bool { return s.at(i) != "" && s.tokens[i].kind == kind }

const keywords = "if else elif for while do switch case default break continue return try catch except finally throw throws raise new delete " +
	"class struct namespace def function lambda in of is not and or import from package using typedef global nonlocal pass del with as assert " +
	"goto yield await let var const auto sizeof instanceof typeof this self super true false null nullptr undefined True False None"

func (s *source) isName(i int) bool { return s.isKind(i, word) && !s.is(i, keywords) }

// endsOperand tells a binary minus after the token from a unary minus.
func (s *source) endsOperand(i int) bool {
	return s.isName(i) || s.isKind(i, number) || s.isKind(i, quoted) || s.is(i, ") ] ++ --")
}

// after returns the index that follows a token, or its closing bracket.
func (s *source) after(i int) int {
	if s.is(i, "( [ {") {
		return s.tokens[i].partner + 1
	}
	return i + 1
}

// span is some tokens, from first up to end.
type span struct{ first, end int }

// inside returns what lies between two brackets. It is empty if the token opens none.
func (s *source) inside(open int) span {
	if !s.is(open, "( [ {") {
		return span{open, open}
	}
	return span{open + 1, s.tokens[open].partner}
}

// outermost yields the tokens of a span that lie in no bracket within it.
func (s *source) outermost(in span) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := in.first; i < in.end && yield(i); {
			i = s.after(i)
		}
	}
}

// find returns the first outermost token that is one of some texts, or else the span's end.
func (s *source) find(in span, texts string) int {
	for i := range s.outermost(in) {
		if s.is(i, texts) && !s.isType[i] {
			return i
		}
	}
	return in.end
}

// split cuts a span at each outermost separator.
func (s *source) split(in span, separator string) (parts []span) {
	for in.first <= in.end {
		end := s.find(in, separator)
		parts, in.first = append(parts, span{in.first, end}), end+1
	}
	return parts
}

// enclosing returns the index of the innermost bracket that is open at a token, or -1.
func (s *source) enclosing(i int) int {
	for i--; i >= 0 && !s.is(i, "( [ {"); i-- {
		if s.is(i, ") ] }") {
			i = s.tokens[i].partner
		}
	}
	return i
}

func (s *source) textOf(in span) string {
	return s.text[s.tokens[in.first].start:s.tokens[in.end-1].end]
}

// markTemplates marks the angle brackets of types, and what lies between them.
func (s *source) markTemplates() {
	for open := range s.tokens {
		if !s.isTyped() || s.at(open) != "<" || !s.isKind(open-1, word) {
			continue
		}
		end, depth := open+1, 1
		for ; depth > 0 && (s.isKind(end, word) || s.isKind(end, number) || s.is(end, "< > :: . , [ ] * & ?")); end++ {
			depth += map[string]int{"<": 1, ">": -1}[s.at(end)]
		}
		for i := open - 1; depth == 0 && i < end; i++ {
			s.isType[i] = true
		}
	}
}
