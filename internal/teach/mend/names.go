package mend

import (
	"slices"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// isOperand reports whether a token is the use of a variable or a field.
func (s *source) isOperand(i int) bool {
	isOthersMember := s.is(i-1, ". :: ->") && s.variableAt(i).scope == span{}
	isLibrarys := (s.is(i+1, ". ::") || s.isTyped()) && s.variableAt(i).scope == span{} && !s.tokens[i].isInMacro
	isOfUnknownClass := s.isTyped() && s.at(i+1) == "." && s.variableAt(i).shape == shape{}
	isOtherName := s.isType[i] || s.isDeclared[i] || s.at(i+1) == "(" || s.is(i-1, "new # define")
	return s.isName(i) && !isOtherName && !isOthersMember && !isLibrarys && !isOfUnknownClass
}

func (e *editor) changeName(i int) {
	if !e.isOperand(i) {
		return
	}
	own, others := e.variableAt(i), e.visibleAt(i)
	if e.is(i-1, ". ->") {
		isOfOtherClass := func(v variable) bool {
			return e.statementAt(v.declaredAt).parent != e.statementAt(own.declaredAt).parent
		}
		others = slices.DeleteFunc(slices.Clone(e.variables), isOfOtherClass)
	}
	indices, next := e.indicesAfter(i)
	for _, other := range others {
		assignsConstant := e.isAssigned(i) && e.isConstant(other)
		lacksMembers := e.language == run.Cpp && e.at(next) == "." && e.at(other.declaredAt+1) == "["
		if e.areAlike(own.shape, other.shape) && other.shape.element != "function" && !assignsConstant && !lacksMembers {
			e.replace(otherOperand, i, other.name)
		}
		// Without types, a variable that is only ever passed on shows no shape.
		if isArgument := e.is(i-1, "( ,") && e.is(i+1, ", )") && e.isName(e.enclosing(i)-1); isArgument && !e.isTyped() {
			e.replace(unusual, i, other.name)
		}
	}
	isMeasured := (e.at(i-2) == "len" && e.at(next) == ")") || (e.at(next) == "." && e.is(next+1, "length size"))
	switch {
	case isMeasured && indices == 0 && (own.shape.rank >= 2 || !e.isTyped()):
		e.insertAfter(offByOne, i, "[0]")
	case isMeasured && indices == 1:
		e.remove(offByOne, span{i + 1, next})
	case indices == 2 && e.tokens[i].line == e.tokens[next-1].line:
		row, column := span{i + 1, e.after(i + 1)}, span{e.after(i + 1), next}
		e.add(otherOrder, e.replacing(row, e.textOf(column)), e.replacing(column, e.textOf(row)))
	}
	startsValue := e.is(i-1, "= += -= ? : , ( else return") && !e.is(next, "= += -= ++ --") && e.at(e.enclosing(i)) != "["
	if startsValue && e.endsNumber(next-1) && !e.is(e.enclosing(i)-1, "range for") {
		sign := otherPlace
		if e.is(i-1, "+= -=") {
			sign = farFetched // another operator says it better
		}
		e.add(sign, splice{e.tokens[i].start, e.tokens[i].start, "-"})
	}
}

// swapWithLater swaps a name, or a constant index, with each later one on its line.
func (e *editor) swapWithLater(i int) {
	isIndex := func(i int) bool { return e.isKind(i, number) && e.at(i-1) == "[" && e.at(i+1) == "]" }
	isSwappable := func(i int) bool { return e.isOperand(i) || (e.isDeclared[i] && e.at(i+1) != "(") }
	for j := i + 1; j < len(e.tokens) && e.tokens[j].line == e.tokens[i].line && (isIndex(i) || isSwappable(i)); j++ {
		areNames := isSwappable(i) && isSwappable(j) && e.isDeclared[i] == e.isDeclared[j] && e.areAlike(e.variableAt(i).shape, e.variableAt(j).shape)
		if e.at(i) == e.at(j) || !(areNames || (isIndex(i) && isIndex(j))) {
			continue
		}
		if !e.isDeclared[i] && ((e.isAssigned(i) && e.isConstant(e.variableAt(j))) || (e.isAssigned(j) && e.isConstant(e.variableAt(i)))) {
			continue
		}
		c := otherOrder
		if e.isDeclared[i] && e.at(i+1) == "=" {
			c = unusual // a person would swap the values
		}
		e.add(c, e.replacing(span{i, i + 1}, e.at(j)), e.replacing(span{j, j + 1}, e.at(i)))
	}
}
