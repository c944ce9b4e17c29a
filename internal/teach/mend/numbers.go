package mend

import (
	"strconv"
	"strings"
)

func (e *editor) changeNumber(i int) {
	if text := e.at(i); e.isKind(i, quoted) && len(text) == 3 && isDigit(text[1]) && e.is(i-1, "== != === !==") {
		e.replace(otherOperand, i, text[1:2])
	}
	n, err := strconv.Atoi(e.at(i))
	if err != nil {
		return
	}
	const mostIndex = 5
	isTerm := e.is(i-1, "+ -") && e.endsOperand(i-2) && !e.is(i+1, "* / % // **")
	isIndex := e.at(i-1) == "[" && e.at(i+1) == "]" && e.endsOperand(i-2)
	if isTerm && n == 1 {
		e.remove(offByOne, span{i - 1, i + 1})
	}
	if e.isPython() && e.at(i-2) == "range" && e.at(i+1) == "," && n == 1 {
		e.add(offByOne, splice{e.tokens[i].start, e.tokens[i+2].start, ""})
	}
	byOne := offByOne
	if isNamedConstant := e.at(i-1) == "=" && e.at(i-2) == strings.ToUpper(e.at(i-2)) && e.isDeclared[i-2]; isNamedConstant {
		byOne = usualOperator // before the operators of the lines that use it
	}
	if n > 1 || (n == 1 && !isTerm) {
		e.replace(byOne, i, strconv.Itoa(n-1))
	}
	e.replace(byOne, i, strconv.Itoa(n+1))
	for index := 0; isIndex && n <= mostIndex && index <= mostIndex; index++ {
		e.replace(otherOperand, i, strconv.Itoa(index))
	}
	if !isIndex && !e.is(i-1, "+ -") && n <= 1 {
		e.replace(otherOperand, i, "-1")
	}
}

// moveByOne adds 1 to an operand that ends an index, a bound, an argument or a value, or takes 1 off it.
func (e *editor) moveByOne(last int) {
	endsExpression := e.is(last+1, "] ) } , ; : < <= > >= == != && || and or else") || e.at(last+1) == "" || e.tokens[last+1].startsLine
	if !endsExpression || !e.endsNumber(last) {
		return
	}
	for _, step := range []string{" + 1", " - 1"} {
		e.insertAfter(otherOperand, last, step)
		if e.at(last-1) == "*" && e.isName(last) {
			e.add(otherOperand, e.replacing(span{last, last + 1}, "("+e.at(last)+step+")"))
		}
	}
}

// endsNumber reports whether a token ends a variable, an element or a length that may be a number.
func (s *source) endsNumber(last int) bool {
	name, indices := last, 0
	for s.at(name) == "]" {
		name, indices = s.tokens[name].partner-1, indices+1
	}
	switch {
	case s.at(last) == ")":
		return s.is(s.tokens[last].partner-1, "len size")
	case !s.isName(name) || s.isType[name] || s.isDeclared[name] || s.is(name-1, "++ -- new"):
		return false
	}
	own := s.variableAt(name).shape
	return own.rank <= indices && own.element == "" && !s.is(s.statementAt(name).first, "typedef using")
}
