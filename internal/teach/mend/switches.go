// Compiling a thousand copies of a solution would take a minute. So most edits share one
// copy, in which each is behind a switch that is set when the copy runs:
//
//	switch (edit) {                       for (int r = (edit == 3 ? (1) :
//	case 1: d[r][c] -= v; break;                        edit == 4 ? (-1) :
//	case 2: d[c][r] += v; break;                        (0)); …
//	default: d[r][c] += v; }
//
// Each edit has a line of its own, so that the compiler's errors tell which edits to drop.

package mend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// editsPerCopy keeps a method of Java within its limit of 64 KiB.
const editsPerCopy = 500

// slot is a piece of code that can be one of several.
type slot struct {
	span
	kind slotKind
}

type slotKind int

const (
	wholeStatement slotKind = iota
	value
	effect // an expression whose value is not used
)

// slots returns them in order. None lies within another.
func (s *source) slots() (slots []slot) {
	add := func(kind slotKind, in span) {
		hasBraces := slices.ContainsFunc(s.tokens[in.first:max(in.first, in.end)], func(t token) bool { return t.text == "{" || t.isInMacro })
		if in.first < in.end && !hasBraces {
			slots = append(slots, slot{in, kind})
		}
	}
	for _, st := range s.statements {
		if s.isUsed[st.first] && s.isInFunction(st.parent) {
			s.slotsOf(st, add)
		}
	}
	slices.SortFunc(slots, func(a, b slot) int { return a.first - b.first })
	return slots
}

func (s *source) slotsOf(st *statement, add func(slotKind, span)) {
	switch header := st.first + 1; {
	case s.is(st.first, "if while"):
		add(value, s.inside(header))
	case s.at(st.first) == "for":
		parts := s.split(s.inside(header), ";")
		for i := 0; i < len(parts) && len(parts) == 3; i++ {
			switch {
			case i == 1:
				add(value, parts[i])
			case s.isType[parts[i].first]:
				s.slotsOfDeclaration(parts[i], add)
			default:
				for _, step := range s.split(parts[i], ",") {
					add(effect, step)
				}
			}
		}
	case st.isCompound && s.isName(st.first): // a macro, whose first argument names its variable
		for _, argument := range s.split(s.inside(header), ",")[1:] {
			add(value, argument)
		}
	case st.isCompound || s.at(st.end-1) != ";" || s.is(st.first, "break continue throw goto super this using typedef"):
	case s.at(st.first) == "return":
		add(value, span{header, st.end - 1})
	case s.hasDeclaration(st):
		s.slotsOfDeclaration(span{st.first, st.end - 1}, add)
	default:
		add(wholeStatement, st.span)
	}
}

func (s *source) slotsOfDeclaration(in span, add func(slotKind, span)) {
	for _, declarator := range s.split(in, ",") {
		switch start := s.find(declarator, "= ("); {
		case start == declarator.end:
		case s.at(start) == "=":
			add(value, span{start + 1, declarator.end})
		default:
			for _, argument := range s.split(s.inside(start), ",") {
				add(value, argument)
			}
		}
	}
}

// slotFor returns the index of the slot that holds all of an edit, or -1.
func (s *source) slotFor(e edit, slots []slot) int {
	start, end := e.splices[0].start, e.splices[len(e.splices)-1].end
	return slices.IndexFunc(slots, func(own slot) bool {
		slotStart, slotEnd := s.tokens[own.first].start, s.tokens[own.end-1].end
		if start < slotStart || slotEnd < end {
			return false
		}
		isRemoval := own.kind == wholeStatement && end == slotEnd
		return !isRemoval && !(start == slotStart && own.kind != value && s.mayBreakOtherLines(own.first))
	})
}

// mayBreakOtherLines reports whether Java could refuse other lines if a statement assigned
// another variable: a variable may then be unassigned, or a lambda's variable no longer final.
func (s *source) mayBreakOtherLines(target int) bool {
	changesVariable := s.is(target+1, "+= -= *= ++ --") && strings.Contains(s.text, "->")
	return s.language == run.Java && (s.at(target+1) == "=" || changesVariable)
}

// switched is a copy of a source that holds several edits.
type switched struct {
	text   string
	onLine map[int][]int // the edits, by their index, that an error on a line counts against; lines count from 1
}

// withSwitches puts each edit behind the switch whose number is its index plus 1. Each edit must have a slot.
func (s *source) withSwitches(edits []edit, slots []slot) switched {
	inSlot := map[int][]int{}
	for i, e := range edits {
		own := s.slotFor(e, slots)
		inSlot[own] = append(inSlot[own], i)
	}
	var text strings.Builder
	onLine, line, done := map[int][]int{}, 1, 0
	write := func(format string, args ...any) {
		piece := fmt.Sprintf(format, args...)
		text.WriteString(piece)
		line += strings.Count(piece, "\n")
	}
	for index, own := range slots {
		if inSlot[index] == nil {
			continue
		}
		start, original := s.tokens[own.first].start, s.textOf(own.span)
		form := s.formOf(own.kind)
		write("%s%s\n", s.text[done:start], form.opening)
		for _, i := range inSlot[index] {
			onLine[line] = []int{i}
			write(form.choice+"\n", i+1, s.onOneLine(edits[i].applyTo(original, start)))
		}
		onLine[line] = inSlot[index]
		write(form.otherwise+"\n", s.onOneLine(original))
		done = start + len(original)
	}
	return switched{text.String() + s.text[done:], onLine}
}

// form is how a slot is written, as formats for package fmt.
type form struct{ opening, choice, otherwise string }

func (s *source) formOf(kind slotKind) form {
	prefix := harnessPrefix(s.language)
	if kind == wholeStatement {
		return form{"switch (" + prefix + "rectsumEdit) {", "case %d: { %s } break;", "default: { %s } }"}
	}
	chain := form{"(", prefix + "rectsumEdit == %d ? (%s) :", "(%s))"}
	if kind == effect && s.language == run.Java {
		chain.opening = prefix + "rectsumUse(" // as a choice is no statement
	}
	return chain
}

// harnessPrefix comes before the names that a harness gives a copy.
func harnessPrefix(language string) string {
	if language == run.Java {
		return "rectsum.RectsumTrials."
	}
	return ""
}

// onOneLine also drops comments.
func (s *source) onOneLine(code string) string {
	tokens, _ := tokensOf(code, s.language)
	var line strings.Builder
	for i, t := range tokens {
		if i > 0 && t.start > tokens[i-1].end {
			line.WriteByte(' ')
		}
		line.WriteString(t.text)
	}
	return line.String()
}

// withStepLimit makes each turn of a loop call rectsumStep, which returns false or ends the run. No line moves.
func withStepLimit(text, language string) string {
	s := &source{text: text}
	s.tokens, _ = tokensOf(text, language)
	step := harnessPrefix(language) + "rectsumStep()"
	var guards edit
	for i := range s.tokens {
		if !s.is(i, "for while") || s.at(i+1) != "(" || s.tokens[i+1].partner == 0 {
			continue
		}
		open, end := s.tokens[i+1].end, s.tokens[s.tokens[i+1].partner].end
		mayEndDo := s.at(i) == "while" && (s.at(s.after(i+1)) == ";" || language == run.JavaScript)
		if mayEndDo {
			guards.splices = append(guards.splices, splice{open, open, step + " || "})
		} else {
			guards.splices = append(guards.splices, splice{end, end, " if (" + step + ") {} else "})
		}
	}
	slices.SortFunc(guards.splices, func(a, b splice) int { return a.start - b.start })
	return guards.applyTo(text, 0)
}
