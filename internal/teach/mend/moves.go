package mend

import (
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// rearrange adds the edits that move a statement across the edge of a block, chain it to an if, or take it out.
func (e *editor) rearrange(st *statement) {
	siblings := st.parent.statements
	place := slices.Index(siblings, st)
	if place > 0 {
		e.chain(siblings[place-1], st)
	}
	if e.isPython() && e.at(st.first) == "elif" {
		e.replace(otherPlace, st.first, "if")
	}
	if !e.isPython() && e.at(st.first-1) == "else" && e.at(st.first) == "if" {
		e.add(otherPlace, splice{e.tokens[st.first-1].start, e.tokens[st.first].start, ""})
	}
	if e.at(st.first) == ";" && !st.parent.hasBraces { // as in if (…);
		e.remove(usualOperator, st.span)
	}
	if !e.hasOwnLines(st.span) || e.is(st.first, "else elif except") {
		return
	}
	if owner := st.parent.owner; owner.isCompound && place == len(siblings)-1 {
		e.moveOutBelow(st, owner)
	}
	if e.at(st.first) == "return" && e.language == run.Java { // which builds nowhere else
		return
	}
	if place > 0 {
		e.moveDownInto(siblings[place-1], st)
	}
	if owner := st.parent.owner; owner.isCompound && place == 0 && len(siblings) > 1 {
		e.moveOutAbove(st, owner)
	}
	if place+1 < len(siblings) && siblings[place+1].isCompound && len(st.blocks) == 0 {
		e.moveUnderHeader(st, siblings[place+1])
	}
	if lines := e.linesOf(st.span); len(lines) == 1 && len(siblings) > 1 && (e.isPython() || !e.hasDeclaration(st)) {
		e.setLines(farFetched, st.first, []string{lineEnd(lines[0])})
	}
}

func (e *editor) chain(before, st *statement) {
	switch {
	case e.at(st.first) != "if" || !e.is(before.first, "if elif") || len(before.blocks) > 1:
	case e.isPython():
		e.replace(otherPlace, st.first, "elif")
	default:
		e.add(otherPlace, e.replacing(span{st.first, st.first + 1}, "else if"))
	}
}

func (s *source) hasDeclaration(st *statement) bool { return s.isType[st.first] }

func (s *source) hasOwnLines(in span) bool {
	return s.tokens[in.first].startsLine && (in.end == len(s.tokens) || s.tokens[in.end].startsLine)
}

func (s *source) linesOf(in span) []string {
	return s.lines[s.tokens[in.first].line : s.tokens[in.end-1].line+1]
}

// linesBetween returns the lines after the line of one token, and before the line of another token.
func (s *source) linesBetween(one, other int) []string {
	return s.lines[s.tokens[one].line+1 : s.tokens[other].line]
}

// indented returns the lines of a statement, with the indent of another token's line.
func (s *source) indented(st *statement, like int) (lines []string) {
	for _, line := range s.linesOf(st.span) {
		if rest, isIndented := strings.CutPrefix(line, s.indentOf(st.first)); isIndented && strings.TrimSpace(line) != "" {
			line = s.indentOf(like) + rest
		}
		lines = append(lines, line)
	}
	return lines
}

// setLines adds the edit that replaces as many lines as it is given, from the line of a token on.
func (e *editor) setLines(c cost, from int, lines ...[]string) {
	first, all := e.tokens[from].line, slices.Concat(lines...)
	start := len(strings.Join(e.lines[:first], "\n")) + min(first, 1)
	e.add(c, splice{start, start + len(strings.Join(e.lines[first:first+len(all)], "\n")), strings.Join(all, "\n")})
}

func lineEnd(line string) string { return line[len(strings.TrimSuffix(line, "\r")):] }

// moveDownInto makes a statement the last in the block before it, or in a block that ends that block.
func (e *editor) moveDownInto(before, st *statement) {
	for before.isCompound && len(before.blocks) > 0 {
		body := before.blocks[len(before.blocks)-1]
		if len(body.statements) == 0 {
			return
		}
		last, brace := body.statements[len(body.statements)-1], body.end
		switch {
		case e.declaresFor(st, st.end) || e.redeclares(st, body):
		case e.isPython():
			e.setLines(otherPlace, st.first, e.indented(st, last.first))
		case body.hasBraces && e.tokens[brace].startsLine:
			e.setLines(otherPlace, brace, e.indented(st, last.first), e.lines[e.tokens[brace].line:e.tokens[st.first].line])
		}
		before = last
	}
}

// moveOutBelow puts the last statement of a block after the block, or after a block that the block ends.
func (e *editor) moveOutBelow(st, owner *statement) {
	for inner := st; owner != nil && owner.isCompound && inner.parent.end == inner.end; inner, owner = owner, owner.parent.owner {
		switch {
		case e.needsScopeOf(st, owner):
		case e.isPython():
			e.setLines(otherPlace, st.first, e.indented(st, owner.first))
		case st.parent.hasBraces && e.hasOwnLines(owner.span):
			closers := slices.Concat(e.linesBetween(st.end-1, owner.end-1), e.linesOf(span{owner.end - 1, owner.end}))
			e.setLines(otherPlace, st.first, closers, e.indented(st, owner.first))
		}
	}
}

// moveOutAbove puts the first statement of a block before the block's header.
func (e *editor) moveOutAbove(st, owner *statement) {
	isUnderOwnHeader := e.tokens[owner.first].startsLine && owner.blocks[0] == st.parent && !e.is(owner.first, "else elif except")
	if isUnderOwnHeader && !e.needsScopeOf(st, owner) {
		e.setLines(otherPlace, owner.first, e.indented(st, owner.first), e.lines[e.tokens[owner.first].line:e.tokens[st.first].line])
	}
}

// moveUnderHeader makes a statement the first in the block that follows it.
func (e *editor) moveUnderHeader(st, next *statement) {
	if len(next.blocks) == 0 || len(next.blocks[0].statements) == 0 || e.declaresFor(st, next.end) || e.headerUses(next, st) {
		return
	}
	body := next.blocks[0]
	if first := body.statements[0].first; e.tokens[first].startsLine && (body.hasBraces || e.isPython()) {
		e.setLines(otherPlace, st.first, e.linesBetween(st.end-1, first), e.indented(st, first))
	}
}

// These rule out moves that are sure not to compile, each of which would cost a round of the compiler.

// needsScopeOf reports whether a statement uses a variable that is declared elsewhere in another statement.
func (s *source) needsScopeOf(st, owner *statement) bool {
	return s.usesVariableOf(st.span, span{owner.first, st.first})
}

// declaresFor reports whether a statement declares a variable that its block uses from a token on.
func (s *source) declaresFor(st *statement, from int) bool {
	return s.usesVariableOf(span{from, st.parent.end}, st.span)
}

// redeclares reports whether a statement of Java declares a name that is taken at the end of a block.
func (s *source) redeclares(st *statement, target *block) bool {
	return s.language == run.Java && slices.ContainsFunc(s.visibleAt(target.end-1), func(taken variable) bool {
		return slices.ContainsFunc(s.variables, func(own variable) bool {
			return own.name == taken.name && st.first <= own.declaredAt && own.declaredAt < st.end
		})
	})
}

func (s *source) headerUses(compound, declaration *statement) bool {
	return s.usesVariableOf(span{compound.first, compound.blocks[0].first}, declaration.span)
}

func (s *source) usesVariableOf(user, declarer span) bool {
	for i := user.first; i < user.end && s.isTyped(); i++ {
		if !s.isName(i) {
			continue
		}
		if at := s.variableAt(i).declaredAt; declarer.first < at && at < declarer.end {
			return true
		}
	}
	return false
}
