package mend

import (
	"cmp"
	"slices"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// variable is a name, and where another name may be changed to it.
type variable struct {
	name       string
	declaredAt int
	scope      span
	shape      shape
}

// shape is a rough type: two variables of one shape can take each other's place.
type shape struct {
	rank    int    // how many indices it takes to reach an element
	element string // "" for a number, or if that is not known
}

const numberTypes = "int long short char byte unsigned signed double float size_t int16_t int32_t int64_t ll Integer Long"

func (s *source) findVariables() {
	s.rankByUse = map[string]int{}
	for i := range s.tokens {
		if s.isName(i) {
			s.rankByUse[s.at(i)] = max(s.rankByUse[s.at(i)], s.rankShownAt(i))
		}
	}
	if s.isPython() {
		s.findPythonVariables()
		return
	}
	for _, st := range s.statements {
		scope := span{st.first, st.parent.end}
		if s.language == run.Java && !s.isInFunction(st.parent) {
			scope = span{st.parent.first - 1, st.parent.end} // a field can be used above its declaration
		}
		switch {
		case s.at(st.first) == "for":
			s.declare(s.split(s.inside(st.first+1), ";")[0], st.span)
		case st.isCompound && s.isName(st.first) && s.isName(st.first+2): // a macro, such as rep(i, n)
			s.addVariable(st.first+2, st.span, nil)
		case !st.isCompound && !s.tokens[st.first].isInMacro:
			s.declare(st.span, scope)
		}
	}
	s.findParameters()
}

// rankShownAt returns the least rank that one use of a name shows.
func (s *source) rankShownAt(name int) int {
	indices, next := s.indicesAfter(name)
	isMeasured := s.at(name-1) == "(" && s.is(name-2, "len enumerate sum") && s.at(next) == ")"
	isLoopedOver := s.is(name-1, "in of") && s.at(next) != "("
	return indices + count(isMeasured || isLoopedOver || (s.at(next) == "." && s.is(next+1, "length size map forEach push append")))
}

// indicesAfter returns how many indices follow a token, and the index of the token after them.
func (s *source) indicesAfter(i int) (indices, next int) {
	for next = i + 1; s.at(next) == "["; next = s.after(next) {
		indices++
	}
	return indices, next
}

// addVariable takes the token that declares a variable. typed is nil if its use must tell its shape.
func (s *source) addVariable(name int, scope span, typed *shape) {
	s.isDeclared[name] = true
	own := cmp.Or(typed, &shape{rank: s.rankByUse[s.at(name)]})
	isFunction := s.at(name+1) == "=" && (s.is(name+2, "function lambda") || s.at(s.after(name+2)) == "=>" || s.at(name+3) == "&")
	if isFunction {
		own = &shape{element: "function"}
	}
	s.variables = append(s.variables, variable{s.at(name), name, scope, *own})
}

func (s *source) addPattern(names, scope span) {
	for i := names.first; i < names.end; i++ {
		isPartOfElement := s.at(i-1) == "." || s.is(i+1, "[ .") || (s.enclosing(i) > names.first && s.endsOperand(s.enclosing(i)-1))
		if s.isName(i) && !isPartOfElement {
			s.addVariable(i, scope, nil)
		}
	}
}

// declare adds the variables of a declaration, and reports whether the span is one.
func (s *source) declare(in, scope span) (isDeclaration bool) {
	first, typed := s.afterType(in)
	if first == in.first {
		return false
	}
	for i := in.first; i < first; i++ {
		s.isType[i] = true
	}
	for _, declarator := range s.split(span{first, in.end}, ",") {
		name := declarator.first + count(s.is(declarator.first, "* &"))
		own := span{max(scope.first, min(name, scope.end)), scope.end}
		if scope.first < in.first {
			own = scope
		}
		switch {
		case s.is(name, "[ {"):
			s.addPattern(s.inside(name), own)
		case !s.isName(name):
		case typed == nil:
			s.addVariable(name, own, nil)
		case s.at(name+1) == "(" && (s.language == run.Java || s.is(s.after(name+1), "{ const")):
			s.addVariable(name, own, &shape{element: "function"})
		default:
			indices, _ := s.indicesAfter(name)
			s.addVariable(name, own, &shape{typed.rank + indices, typed.element})
		}
	}
	return true
}

// afterType returns the index after the type that starts a declaration, or else the span's first. The shape is nil if the type tells none.
func (s *source) afterType(in span) (first int, typed *shape) {
	if !s.isTyped() {
		return in.first + count(s.is(in.first, "let const var")), nil
	}
	isPartOfType := func(i int) bool {
		return s.isName(i) || s.isType[i] || s.is(i, "const auto var :: . * & &&") || s.at(i)+s.at(i+1) == "[]" || s.at(i-1)+s.at(i) == "[]"
	}
	end := in.first
	for end < in.end && isPartOfType(end) {
		end++
	}
	if s.at(end) == "[" && s.is(end-1, "auto & &&") {
		return end, nil // a structured binding
	}
	first = end - 1
	for s.at(first) == "]" { // as in int d[][]
		first -= 2
	}
	if first <= in.first || !s.isName(first) || s.is(first-1, ". ::") {
		return in.first, nil
	}
	return first, s.shapeOfType(span{in.first, first}, s.at(first))
}

func (s *source) shapeOfType(written span, name string) *shape {
	var own shape
	for i := written.first; i < written.end; i++ {
		switch {
		case s.is(i, "auto var"):
			return nil
		case s.is(i, "[ vector array *"):
			own.rank++
		case s.is(i, numberTypes):
		case s.isName(i) && !s.is(i, "std static final public private protected constexpr inline"):
			own.element += s.at(i)
		}
	}
	if mayBeAlias := own.element != "" && s.language == run.Cpp; mayBeAlias && s.rankByUse[name] > own.rank {
		return nil
	}
	return &own
}

// findParameters is for functions and lambdas in C's family.
func (s *source) findParameters() {
	for i := range s.tokens {
		next := s.after(i)
		isLambda := s.at(next) == "=>" || (s.at(next) == "->" && (s.language == run.Java || s.at(i) == "("))
		body := s.find(span{next, len(s.tokens)}, "{ ; , ) = }")
		isFunction := s.at(i) == "(" && s.at(body) == "{" && (body == next || s.is(next, "const throws mutable")) && !s.isControlHeader(i)
		if !isLambda && !isFunction {
			continue
		}
		scope := span{next, s.after(body)}
		switch {
		case s.at(i) == "(":
			for _, parameter := range s.split(s.inside(i), ",") {
				if !s.declare(parameter, scope) {
					s.addPattern(span{parameter.first, s.find(parameter, "=")}, scope)
				}
			}
		case s.isName(i):
			s.addVariable(i, scope, nil)
		}
	}
}

func (s *source) isControlHeader(open int) bool {
	return slices.ContainsFunc(s.statements, func(st *statement) bool { return st.isCompound && st.first == open-1 })
}

func (s *source) findPythonVariables() {
	for _, st := range s.statements {
		function := st.parent
		for function.owner != nil && s.at(function.owner.first) != "def" {
			function = function.owner.parent
		}
		own := st.span
		if len(st.blocks) > 0 {
			own.end = st.blocks[0].first
		}
		if s.at(st.first) == "def" && s.at(st.first+2) == "(" {
			for _, parameter := range s.split(s.inside(st.first+2), ",") {
				s.addPattern(span{parameter.first, s.find(parameter, ": =")}, st.span)
			}
		}
		scope := span{st.end, function.end}
		if function.owner == nil {
			scope = function.span
		}
		targets := s.split(own, "=")
		for i := 0; i < len(targets)-1 && !st.isCompound; i++ {
			s.addPattern(span{targets[i].first, s.find(targets[i], ":")}, scope)
		}
		s.findLoopVariables(own, st.span)
	}
}

// findLoopVariables is for Python's loops, comprehensions and lambdas, in the first line of a statement.
func (s *source) findLoopVariables(header, whole span) {
	for i := header.first; i < header.end; i++ {
		if !s.is(i, "for lambda") {
			continue
		}
		scope := whole
		if open := s.enclosing(i); open >= 0 {
			scope = s.inside(open)
		}
		s.addPattern(span{i + 1, s.find(span{i, header.end}, "in :")}, scope)
	}
}

// visibleAt returns the variables that a token could name, each name once.
func (s *source) visibleAt(i int) (visible []variable) {
	for _, v := range s.variables {
		if i < v.scope.first || v.scope.end <= i || v.name == "_" {
			continue
		}
		same := slices.IndexFunc(visible, func(other variable) bool { return other.name == v.name })
		if same < 0 {
			visible = append(visible, v)
		} else if v.scope.first > visible[same].scope.first {
			visible[same] = v
		}
	}
	return visible
}

// variableAt returns what a name stands for. A name that nothing declares, such as a misspelt name, has no scope.
func (s *source) variableAt(i int) variable {
	isNamed := func(v variable) bool { return v.name == s.at(i) }
	for _, candidates := range [][]variable{s.visibleAt(i), s.variables} {
		if found := slices.IndexFunc(candidates, isNamed); found >= 0 {
			return candidates[found]
		}
	}
	return variable{name: s.at(i), shape: shape{rank: s.rankByUse[s.at(i)]}}
}

// areAlike reports whether a variable of one shape can stand for a variable of another shape.
func (s *source) areAlike(a, b shape) bool {
	return a == b || (!s.isTyped() && a.rank > 0 && b.rank > 0)
}

func (s *source) isConstant(v variable) bool {
	declaration := span{s.statementAt(v.declaredAt).first, v.declaredAt}
	for i := declaration.first; i < declaration.end; i++ {
		if s.is(i, "final const constexpr") && s.enclosing(i) == s.enclosing(v.declaredAt) {
			return v.shape.rank == 0
		}
	}
	return false
}

// isAssigned reports whether a name is itself what an operator changes.
func (s *source) isAssigned(i int) bool { return s.is(i+1, "= += -= *= ++ --") || s.is(i-1, "++ --") }
