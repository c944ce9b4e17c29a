package mend

import (
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// statement is a simple statement, a definition, or a header with its body.
type statement struct {
	span
	isCompound bool     // it is a loop or a branch
	blocks     []*block // its bodies, or the bodies of the functions in it
	parent     *block
}

// block is the body of a statement. Without braces, its span is that of its statements.
type block struct {
	span
	hasBraces  bool
	statements []*statement
	owner      *statement // nil for the whole file
}

func (s *source) begin(parent *block, first int) *statement {
	st := &statement{span: span{first, first}, parent: parent}
	s.statements, parent.statements = append(s.statements, st), append(parent.statements, st)
	return st
}

// outlineByIndents is for Python.
func (s *source) outlineByIndents() {
	s.top = &block{span: span{0, len(s.tokens)}}
	var open []*statement // each is the header of the next
	for first := 0; first < len(s.tokens); {
		end := s.after(first)
		for end < len(s.tokens) && !s.tokens[end].startsLine {
			end = s.after(end)
		}
		for len(open) > 0 && len(s.indentOf(open[len(open)-1].first)) >= len(s.indentOf(first)) {
			open = open[:len(open)-1]
		}
		parent := s.top
		if len(open) > 0 {
			parent = open[len(open)-1].blocks[0]
		}
		st := s.begin(parent, first)
		st.end, st.isCompound = end, s.is(first, "if elif else for while with try except")
		for _, header := range open {
			header.end, header.blocks[0].end = end, end
		}
		if s.at(end-1) == ":" {
			st.blocks, open = []*block{{span: span{end, end}, owner: st}}, append(open, st)
		}
		first = end
	}
}

// indentOf returns the white space that starts the line of a token.
func (s *source) indentOf(i int) string {
	line := s.lines[s.tokens[i].line]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// readBlock reads the statements between two braces, or of the whole file.
func (s *source) readBlock(owner *statement, open, end int) *block {
	b := &block{span: span{open + 1, end}, hasBraces: owner != nil, owner: owner}
	for i := b.first; i < end; {
		switch {
		case s.is(i, "public private protected default") && s.at(i+1) == ":":
			i += 2
		case s.at(i) == "case":
			i = s.find(span{i, end}, ": ->") + 1
		default:
			i = s.readStatement(b, i, end).end
		}
	}
	return b
}

func (s *source) readStatement(parent *block, first, limit int) *statement {
	st := s.begin(parent, first)
	hasHeader := s.at(first+1) == "(" && !s.tokens[first].isInMacro
	isMacroLoop := hasHeader && s.language == run.Cpp && s.isInFunction(parent) && s.isName(first) &&
		(s.isKind(s.after(first+1), word) || s.at(s.after(first+1)) == "{")
	switch {
	case s.tokens[first].isInMacro:
		for st.end++; st.end < limit && !s.tokens[st.end].startsLine; {
			st.end++
		}
	case s.at(first) == "{":
		s.readBody(st, first, limit)
	case s.is(first, "do try finally"):
		s.readBody(st, first+1, limit)
		if s.at(first) == "do" && s.at(st.end) == "while" {
			st.end = min(s.after(st.end+1)+count(s.at(s.after(st.end+1)) == ";"), limit)
		}
	case isMacroLoop || (hasHeader && s.is(first, "if for while switch catch")):
		s.readBody(st, s.after(first+1), limit)
		if s.at(first) == "if" && s.at(st.end) == "else" {
			s.readBody(st, st.end+1, limit)
		}
	default:
		s.readSimple(st, limit)
	}
	return st
}

func (s *source) readBody(st *statement, first, limit int) {
	body := &block{span: span{first, first}, owner: st}
	st.isCompound, st.end = true, min(first, limit)
	switch {
	case s.at(first) == "{":
		body, st.end = s.readBlock(st, first, s.tokens[first].partner), s.after(first)
	case first < limit:
		body.end = s.readStatement(body, first, limit).end
		st.end = body.end
	}
	st.blocks = append(st.blocks, body)
}

// readSimple also reads a definition, which ends with its body.
func (s *source) readSimple(st *statement, limit int) {
	isDefinition := true
	for i := st.first; ; i = st.end {
		st.end = s.after(i)
		isDefinition = isDefinition && !s.is(i, "= return new")
		s.readBodiesIn(st, span{i, st.end})
		endsWithBody := isDefinition && s.at(i) == "{" && s.opensCode(i)
		if st.end >= limit || s.at(i) == ";" || endsWithBody || s.lacksSemicolonAt(st.end) {
			return
		}
	}
}

func (s *source) readBodiesIn(st *statement, in span) {
	for i := in.first; i < in.end; i++ {
		if s.at(i) == "{" && s.opensCode(i) {
			st.blocks = append(st.blocks, s.readBlock(st, i, s.tokens[i].partner))
			i = s.tokens[i].partner
		}
	}
}

// opensCode tells the brace of a body from the brace of an array or an object.
func (s *source) opensCode(brace int) bool {
	before := brace - 1
	for s.isKind(before, word) || (s.at(before) != "" && s.isType[before]) || s.is(before, ", :: .") {
		if s.is(before, "class struct namespace interface enum static throws mutable") || (s.at(before) == "const" && s.isTyped()) {
			return true
		}
		before--
	}
	return s.is(before, "=> ->") || (before == brace-1 && s.at(before) == ")")
}

// lacksSemicolonAt reports whether a statement of JavaScript ends before a token that starts a line.
func (s *source) lacksSemicolonAt(next int) bool {
	mayEnd := s.endsOperand(next-1) || s.is(next-1, "} break continue return true false null")
	return s.language == run.JavaScript && s.tokens[next].startsLine && mayEnd && s.isKind(next, word)
}

// isContainer reports whether a statement is a class or a namespace.
func (s *source) isContainer(st *statement) bool {
	if len(st.blocks) == 0 {
		return false
	}
	header := span{st.first, st.blocks[0].first - 1}
	return s.find(header, "class struct namespace interface enum") < header.end
}

func (s *source) isInFunction(b *block) bool {
	if b.owner == nil {
		return false
	}
	// The owner's first block may be the block at hand, which is not yet listed.
	header := span{b.owner.first, b.first - 1}
	isOfClass := s.find(header, "class struct namespace interface enum") < header.end
	return !isOfClass && (!b.owner.isCompound || s.isInFunction(b.owner.parent))
}

// markUsed marks the definition of solution, and the definitions of all that it names, and so on.
func (s *source) markUsed() {
	definitionsOf := map[string][]*statement{}
	for _, st := range s.statements {
		if !s.isInFunction(st.parent) && !s.isContainer(st) {
			for _, name := range s.namesDefinedBy(st) {
				definitionsOf[name] = append(definitionsOf[name], st)
			}
		}
	}
	for wanted := []string{"solution"}; len(wanted) > 0; wanted = wanted[1:] {
		for _, st := range definitionsOf[wanted[0]] {
			for i := st.first; i < st.end; i++ {
				s.isUsed[i] = true
				if s.isName(i) {
					wanted = append(wanted, s.at(i))
				}
			}
		}
		delete(definitionsOf, wanted[0])
	}
}

func (s *source) namesDefinedBy(st *statement) (names []string) {
	parameters := s.find(st.span, "( =")
	switch {
	case s.tokens[st.first].isInMacro:
		return []string{s.at(st.first + 2)}
	case s.at(st.first) == "typedef":
		return []string{s.at(st.end - 2)}
	case s.is(parameters-1, "__init__ constructor") && st.parent.owner != nil:
		return []string{s.at(s.find(st.parent.owner.span, "class") + 1)}
	case !st.isCompound && parameters < st.end && (len(st.blocks) > 0 || s.at(st.first) == "def"):
		return []string{s.at(parameters - 1)}
	}
	for i := range s.outermost(st.span) {
		if s.isDeclared[i] && !st.isCompound {
			names = append(names, s.at(i))
		}
	}
	return slices.Compact(names)
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
