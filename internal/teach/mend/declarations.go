package mend

import (
	"slices"

	"github.com/rectsum/rectsum/internal/teach/run"
)

func (e *editor) changeType(i int) {
	wider := map[string]string{
		"short": "int", "byte": "int", "char": "int", "unsigned": "signed", "size_t": "int", "int16_t": "int32_t", "int8": "int32", "int16": "int32",
		"Int8Array": "Int32Array", "Int16Array": "Int32Array", "Uint8Array": "Int32Array", "Uint16Array": "Int32Array", "Uint32Array": "Int32Array",
	}[e.at(i)]
	var all []splice
	for j := i; wider != "" && j < len(e.tokens) && e.tokens[j].line == e.tokens[i].line; j++ {
		if e.at(j) == e.at(i) {
			all = append(all, e.replacing(span{j, j + 1}, wider))
		}
	}
	if all != nil {
		e.add(offByOne, all...)
	}
	if !e.isDeclared[i] || e.isPython() {
		return
	}
	indices, next := e.indicesAfter(i)
	isCopied := e.language == run.Cpp && e.is(i-1, "> auto") && e.is(i+1, ", ) :")
	isUnset := e.is(next, "; ,") && e.language != run.Java && e.statementAt(i).first > e.enclosing(i) && e.isInFunction(e.statementAt(i).parent)
	switch {
	case isCopied:
		e.insertAfter(otherPlace, i-1, "&")
	case isUnset && indices == 0:
		e.insertAfter(offByOne, i, " = 0")
	case isUnset:
		e.insertAfter(offByOne, next-1, " = {}")
	}
}

// unshadow turns a declaration into an assignment to the field or the global that it hides.
func (e *editor) unshadow(name int) {
	st := e.statementAt(name)
	if !e.isDeclared[name] || e.at(name+1) != "=" || !e.hasDeclaration(st) || !e.isInFunction(st.parent) {
		return
	}
	isHidden := func(v variable) bool { return v.name == e.at(name) && v.declaredAt != name }
	if e.isType[name-1] && slices.ContainsFunc(e.visibleAt(st.first), isHidden) {
		e.add(otherPlace, splice{e.tokens[st.first].start, e.tokens[name].start, ""})
	}
}

// makeVoid is for a function of C++ that has a result and no return, which compiles.
func (e *editor) makeVoid(st *statement) {
	isFunction := e.language == run.Cpp && !st.isCompound && len(st.blocks) == 1 && e.is(st.first, numberTypes) && e.at(st.first+2) == "("
	if isFunction && !slices.ContainsFunc(e.tokens[st.first:st.end], func(t token) bool { return t.text == "return" }) {
		e.replace(offByOne, st.first, "void")
	}
}
