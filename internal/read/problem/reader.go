package problem

import (
	"cmp"
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// readNext reads a matrix if one starts here, and otherwise a token.
func (r *reader) readNext() error {
	p, t, c := r.parser, r.parser.token, r.parser.clause
	switch {
	case p.atMatrix():
		p.top().isFirstRow = false // so that it is not read again after a fault
		return r.readHalf(&p.frames[len(p.frames)-2], len(p.frames)-3, false)
	case t.kind == member && c.lastName.role != 0:
		return r.refuseGrowth()
	case c.isKey && c.name.role != 0 && c.name.suffix == "" && (t.kind == separator || t.kind == closing):
		fault := r.input.ErrorAt(t.at, "%v is not a matrix of numbers, such as [[1,2],[3,4]]", c.name.role)
		if err := r.offer(p.top(), &half{name: c.name, named: true, isKey: true, fault: fault}); err != nil {
			return err
		}
	}
	closed := p.step()
	if closed == nil {
		return nil
	}
	p.top().stray = cmp.Or(p.top().stray, r.leave(closed))
	isBare := func(f *frame) bool { return f.outer.binder == 0 && !f.outer.foreign }
	isInTopList := len(p.frames) == 2 && p.top().char == '[' && isBare(p.top())
	isObject := isBare(closed) && closed.startsWithKey && closed.char == '{'
	isRecord := isObject && (len(p.frames) == 1 || isInTopList)
	if isRecord && closed.foundBefore == p.found && r.emptyRecord == nil {
		r.emptyRecord = r.input.ErrorAt(closed.at, "this record holds no problem, so the answers would not line up with the records; remove it")
	}
	if c.last == opening && r.isEmptyMatrix(closed) {
		return r.readHalf(closed, len(p.frames)-1, true)
	}
	return nil
}

func (f *frame) mayBeOurs() bool { return !f.value.foreign && (f.value.name.role != 0 || !f.isOther) }

// isEmptyMatrix tells a list with no skills from the brackets of a type or block.
func (r *reader) isEmptyMatrix(closed *frame) bool {
	t, named := r.parser.token, closed.value.name
	touchesBracket := t.kind == opening && !t.spaced
	isType := !t.newLine && (t.kind == word || t.kind == binder || touchesBracket)
	isOtherBoard := named.role == boardRole && named.suffix != ""
	if !closed.isList || !closed.mayBeOurs() || isType || isOtherBoard {
		return false
	}
	board := r.parser.top().waiting[""]
	followsBareBoard := board != nil && !board.named
	return named.role != 0 || followsBareBoard
}

// refuseGrowth stops at skill.append(…) and the like, once that list was read.
func (r *reader) refuseGrowth() error {
	p := r.parser
	grown, at := p.clause.lastName, p.token.at
	p.step()
	method, waiting := string(p.token.text), p.frames[0].waiting[grown.suffix]
	if !slices.Contains([]string{"append", "extend", "insert", "push", "push_back", "emplace_back", "add"}, method) {
		return nil
	}
	isWaiting := waiting.sound() && waiting.name == grown
	switch {
	case isWaiting && grown.suffix != "":
		r.passOver(waiting)
		delete(p.frames[0].waiting, grown.suffix)
	case isWaiting || r.namesUsed[grown.suffix]:
		return r.input.ErrorAt(at, "%v is changed by %q, and %w; write the matrix out", grown.role, method, errCode)
	}
	return nil
}

// readHalf reads the matrix that f opened, inside the frame at depth.
func (r *reader) readHalf(f *frame, depth int, isEmpty bool) (err error) {
	p, c := r.parser, f.value
	m := matrix{parser: p, scale: r.options.Scale, take: func(rows) (int, error) { return 0, errCode }}
	h := &half{at: f.at, named: c.name.role != 0, isKey: c.isKey}
	if !f.mayBeOurs() {
		_ = m.read() // only its first row, to see what it looks like
		h.likeSkills = m.likeSkills
		r.passOver(h)
		return nil
	}
	f.outer, f.value = clause{}, clause{foreign: true}
	bracket := f.char
	var home *frame
	home, h.name = r.homeFor(c, depth)
	if h.name.role == boardRole {
		h.board = new(boardRows)
		m.take = h.board.take
	} else {
		h.skills, err = r.newSkillRows(home.waiting[h.name.suffix])
		m.take = h.skills.take
	}
	if err != nil {
		return r.input.ErrorAt(h.at, "%w", err)
	}
	m.name = h.name
	if isEmpty {
		p.clause = clause{last: closing, notType: true}
	} else {
		h.fault = m.read()
	}
	h.likeSkills = m.likeSkills && (!h.named || h.name.role == skillRole)
	if h.fault != nil {
		return r.offer(home, h)
	}
	isOperand := c.computed || p.atOperator()
	if !isOperand {
		if err := r.refuseStrayRow(h, bracket, len(m.row)); err != nil {
			return err
		}
	}
	switch {
	case isEmpty && h.board != nil:
		h.fault = r.input.ErrorAt(h.at, "board is empty; it needs at least one cell")
	case isOperand || (p.top().wraps && r.endsInOperator()):
		h.fault = r.input.ErrorAt(h.at, "%v %w", h.name.role, errOperand)
	case h.board != nil:
		h.fault = source.Locate(h.board.store.Finish(h.board.cols), r.input.Name, h.at)
	}
	return r.offer(home, h)
}

// refuseStrayRow stops at a row of numbers straight after a matrix, as in [[1,2]],[3,4].
func (r *reader) refuseStrayRow(h *half, bracket byte, width int) error {
	p, t := r.parser, r.parser.token
	isComma := func() bool { return t.kind == separator && t.char == ',' }
	if isComma() {
		p.step()
	}
	at := t.at
	if t.kind != opening || (t.char != bracket && t.char != '[') {
		return nil
	}
	p.step()
	if t.kind != number {
		return nil
	}
	p.step()
	if isAnswer := !isComma() && width != 1; isAnswer { // as in a test's {board, skill, {10}}
		return nil
	}
	const stray = "this row stands after the bracket that closes the %v at line %d, column %d; does that bracket come too early?"
	return r.input.ErrorAt(at, stray, h.name.role, h.at.Line, h.at.Column)
}

// endsInOperator looks past the brackets that only wrap the value just read.
func (r *reader) endsInOperator() bool {
	p := r.parser
	for !p.atOperator() {
		if !p.top().wraps || p.token.kind == end {
			return false
		}
		for depth := len(p.frames); len(p.frames) >= depth && p.token.kind != end; {
			p.step()
		}
		p.clause = clause{last: closing, notType: true}
	}
	return true
}

func (r *reader) newSkillRows(waiting *half) (s *skillRows, err error) {
	s = &skillRows{scale: r.options.Scale, rows: geom.MaxEdge, cols: geom.MaxEdge}
	var b *board.Store
	if waiting.sound() && waiting.board != nil {
		b = &waiting.board.store
		s.rows, s.cols = b.Size()
	}
	s.sink, err = r.options.NewSink(b)
	return s, err
}
