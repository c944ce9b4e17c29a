package mend

import (
	"cmp"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// otherOperators has, for each operator, its usual replacements and then its unusual replacements.
func otherOperators(operator string) (usual, rare string) {
	others := map[string][2]string{
		"+": {"-", "*"}, "-": {"+", "*"}, "*": {"", "+"}, "+=": {"-= =", "*="}, "-=": {"+= =", "*="}, "*=": {"", "= += -="},
		"<": {"<= >", ">="}, "<=": {"< >= >", "=="}, ">": {">= <", "<="}, ">=": {"> <= <", "=="},
		"==": {"!=", "> <="}, "!=": {"== >", "<"}, "===": {"!==", "> <= =="}, "!==": {"=== >", "<"},
		"&&": {"||"}, "||": {"&&"}, "and": {"or"}, "or": {"and"}, "++": {"--"}, "--": {"++"},
		"break": {"continue"}, "continue": {"break"}, "min": {"max"}, "max": {"min"}, "~": {"-"},
	}[operator]
	return others[0], others[1]
}

func (e *editor) changeOperator(i int) {
	t, isBinary := e.tokens[i], e.endsOperand(i-1)
	isShift := t.text == ">" && (e.at(i-1) == ">" || e.at(i+1) == ">")
	isInCondition := e.is(e.enclosing(i)-1, "if while")
	switch {
	case e.isType[i] || isShift:
	case t.text == "=" && e.isTyped() && (e.is(i-2, numberTypes) || e.is(i+1, "new {")):
	case t.text == "=" && isInCondition:
		e.replace(usualOperator, i, "==")
	case t.text == "=" && e.isReassignment(i):
		if e.is(i+1, "+ -") && e.tokens[i+1].start == t.end {
			e.add(usualOperator, e.replacing(span{i, i + 2}, e.at(i+1)+"="))
		}
		e.replace(usualOperator, i, "+= -=")
	case t.text == "==" && e.isWholeStatement(i):
		e.replace(usualOperator, i, "= !=")
	case e.is(i, "in of") && e.language == run.JavaScript:
		e.replace(usualOperator, i, "in of")
	case e.is(i, "! not") || (t.text == "-" && !isBinary):
		e.add(offByOne, splice{t.start, e.tokens[min(i+1, len(e.tokens)-1)].start, ""})
	case isBinary || !e.is(i, "+ *"):
		usual, rare := otherOperators(t.text)
		e.replace(e.costOfOperator(i), i, usual)
		e.replace(unusual, i, rare)
	}
}

// isWholeStatement reports whether a comparison is all that its statement does, and so may be meant to assign.
func (s *source) isWholeStatement(operator int) bool {
	st := s.statementAt(operator)
	return !st.isCompound && s.find(st.span, "== = += -= return") == operator
}

// costOfOperator is higher where another operator may only make up for a slip elsewhere, as in d -= -v,
// in i <= n - 1, or in x != 1. Of two fixes that turn a sign, the fix that leaves a plus comes first.
func (s *source) costOfOperator(i int) cost {
	operand := span{i + 1, s.statementAt(i).end}
	if open := s.enclosing(i); open >= s.statementAt(i).first {
		operand.end = s.tokens[open].partner
	}
	end := s.find(operand, "; : ? && || and or else")
	undoesOne := s.is(i, "< <=") && s.is(end-2, "+ -") && s.at(end-1) == "1"
	if undoesOne || s.is(i, "+ += == ===") {
		return otherOperand
	}
	return usualOperator
}

// swapBranches swaps the two values of a ? b : c.
func (e *editor) swapBranches(question int) {
	if e.at(question) != "?" || e.isType[question] {
		return
	}
	rest := span{question + 1, e.statementAt(question).end}
	colon := e.find(rest, ":")
	end := e.find(span{colon, rest.end}, ", ; ) ]")
	if rest.first < colon && colon+1 < end && e.tokens[question].line == e.tokens[end-1].line {
		yes, no := span{rest.first, colon}, span{colon + 1, end}
		e.add(usualOperator, e.replacing(yes, e.textOf(no)), e.replacing(no, e.textOf(yes)))
	}
}

func (s *source) isMacrosParameter(i int) bool {
	if !s.tokens[i].isInMacro {
		return false
	}
	open := s.enclosing(i)
	return s.at(open-2) == "define" && s.tokens[open].start == s.tokens[open-1].end
}

// isReassignment is false for the = of a declaration, which can be no other operator.
func (s *source) isReassignment(equals int) bool {
	if s.isPython() {
		return s.enclosing(equals) < 0
	}
	return !s.followsDeclarator(equals)
}

// followsDeclarator reports whether a declarator such as d[n][m] or [a, b] ends before a token.
func (s *source) followsDeclarator(i int) bool {
	name := i - 1
	for s.is(name, "] }") && !s.isDeclared[s.tokens[name].partner+1] {
		name = s.tokens[name].partner - 1
	}
	return s.is(name, "] }") || s.isDeclared[max(name, 0)]
}

// statementAt returns the innermost statement that has a token.
func (s *source) statementAt(i int) (innermost *statement) {
	for _, st := range s.statements {
		if st.first <= i && i < st.end {
			innermost = st
		}
	}
	return cmp.Or(innermost, s.statements[0])
}
