// An edit knows nothing of the problem, or of its right solution. It is a slip of the hand, undone.

package mend

import (
	"cmp"
	"slices"
	"strings"
)

// edit is a small change that keeps the number of lines.
type edit struct {
	splices []splice // in order
	cost    cost
}

// splice replaces some bytes.
type splice struct {
	start, end int
	text       string
}

// cost orders edits by how readily a person would write them. Of several fixes, the cheapest is shown.
type cost int

const (
	usualOperator cost = iota
	offByOne
	otherOperand
	otherOrder
	otherPlace
	unusual
	farFetched
)

// applyTo changes the text that starts at an offset of the source.
func (e edit) applyTo(text string, offset int) string {
	var changed strings.Builder
	done := 0
	for _, s := range e.splices {
		changed.WriteString(text[done : s.start-offset])
		changed.WriteString(s.text)
		done = s.end - offset
	}
	return changed.String() + text[done:]
}

// editor gathers the edits of one source.
type editor struct {
	*source
	edits []edit
}

// allEdits returns the different edits of what the solution uses, the cheapest first.
func (s *source) allEdits() []edit {
	e := &editor{source: s}
	for i := range s.tokens {
		if s.isUsed[i] && !s.isMacrosParameter(i) {
			e.changeOperator(i)
			e.changeNumber(i)
			e.moveByOne(i)
			e.changeName(i)
			e.changeType(i)
			e.unshadow(i)
			e.swapWithLater(i)
			e.swapBranches(i)
		}
	}
	for _, st := range s.statements {
		if s.isUsed[st.first] && s.isInFunction(st.parent) {
			e.rearrange(st)
		}
		if s.isUsed[st.first] {
			e.makeVoid(st)
		}
	}
	slices.SortStableFunc(e.edits, func(a, b edit) int { return cmp.Compare(a.cost, b.cost) })
	isSeen := map[string]bool{s.text: true}
	return slices.DeleteFunc(e.edits, func(next edit) bool {
		text := next.applyTo(s.text, 0)
		isRepeat := isSeen[text]
		isSeen[text] = true
		return isRepeat || strings.Count(text, "\n") != len(s.lines)-1
	})
}

func (e *editor) add(c cost, splices ...splice) { e.edits = append(e.edits, edit{splices, c}) }

func (s *source) replacing(in span, text string) splice {
	return splice{s.tokens[in.first].start, s.tokens[in.end-1].end, text}
}

// replace adds an edit for each of some texts, which have a space between them.
func (e *editor) replace(c cost, i int, texts string) {
	for text := range strings.FieldsSeq(texts) {
		e.add(c, e.replacing(span{i, i + 1}, text))
	}
}

func (e *editor) insertAfter(c cost, i int, text string) {
	e.add(c, splice{e.tokens[i].end, e.tokens[i].end, text})
}

// remove takes the space before the tokens too.
func (e *editor) remove(c cost, in span) {
	if e.tokens[in.first-1].line == e.tokens[in.end-1].line {
		e.add(c, splice{e.tokens[in.first-1].end, e.tokens[in.end-1].end, ""})
	}
}
