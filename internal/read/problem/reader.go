package problem

import (
	"cmp"
	"slices"

	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/read/source"
)

// readNext reads a matrix if one starts here, and otherwise a token.
func (r *reader) readNext() error {
	if r.atMatrix() {
		if outer := &r.frames[len(r.frames)-2]; outer.mayBeOurs() {
			return r.readHalf(outer, len(r.frames)-3, false)
		}
	}
	if c := r.clause; c.isKey && c.name != 0 && (r.kind == separator || r.kind == closing) {
		fault := r.input.ErrorAt(r.at, "%v is not a matrix of numbers, such as [[1,2],[3,4]]", c.name)
		if err := r.offer(&r.top().pair, &half{role: c.name, named: true, isKey: true, fault: fault}); err != nil {
			return err
		}
	}
	if r.kind == member && r.clause.lastName != 0 {
		return r.refuseGrowth()
	}
	empty := r.clause.last == opening
	closed := r.step()
	if closed == nil {
		return nil
	}
	if r.leave(closed); empty && r.isEmptyMatrix(closed) {
		return r.readHalf(closed, len(r.frames)-1, true)
	}
	return nil
}

func (f *frame) mayBeOurs() bool { return !f.value.foreign && (f.value.name != 0 || !f.isOther) }

// isEmptyMatrix tells a list with no skills from the brackets of a type or block.
func (r *reader) isEmptyMatrix(closed *frame) bool {
	if closed.char == '(' || !closed.mayBeOurs() || !r.newLine && (r.kind == word || r.kind == binder || r.kind == opening && !r.spaced) {
		return false
	}
	board := r.top().waiting
	return closed.value.name != 0 || board != nil && !board.named
}

// refuseGrowth stops at skill.append(…) and the like, once that list was read.
func (r *reader) refuseGrowth() error {
	name, at := r.clause.lastName, r.at
	r.step()
	grows := slices.Contains([]string{"append", "extend", "insert", "push", "push_back", "emplace_back", "add"}, string(r.text))
	if waiting := r.frames[0].waiting; grows && (r.foundNamed || waiting.sound() && waiting.role == name) {
		return r.input.ErrorAt(at, "%v is changed by %s, and code is not evaluated; write the matrix out", name, source.Quote(r.text))
	}
	return nil
}

// readHalf reads the matrix that f opened, inside the frame at depth.
func (r *reader) readHalf(f *frame, depth int, empty bool) error {
	c := f.value
	f.outer, f.value = clause{}, clause{foreign: true} // so that it is not read again after a fault
	pair, role := r.pairFor(c, depth)
	h := &half{role: role, at: f.at, named: c.name != 0, isKey: c.isKey}
	var taker rowTaker
	if role == boardRole {
		h.board = &boardTaker{scale: r.Scale}
		taker = h.board
	} else {
		h.skills = r.newSkillTaker(pair.waiting)
		taker = h.skills
	}
	if r.reading.Store(h.skills); !empty {
		h.fault = r.readMatrix(role, taker, r.Scale)
	} else if r.clause = (clause{last: closing}); role == boardRole {
		h.fault = r.input.ErrorAt(h.at, "board is empty; it needs at least one cell")
	}
	if h.fault == nil && (c.computed || r.endsInOperator()) {
		h.fault = r.input.ErrorAt(h.at, "%v is part of an expression, and code is not evaluated; write the matrix out", role)
	}
	return r.offer(pair, h)
}

// endsInOperator looks past the brackets that only wrap the value just read.
func (r *reader) endsInOperator() bool {
	for !r.atOperator() {
		if !r.top().wraps || r.kind == end {
			return false
		}
		for depth := len(r.frames); len(r.frames) >= depth && r.kind != end; {
			r.step()
		}
		r.clause = clause{last: closing}
	}
	return true
}

func (r *reader) newSkillTaker(waiting *half) *skillTaker {
	s := &skillTaker{scale: r.Scale, rows: geom.MaxEdge, cols: geom.MaxEdge, boardLater: true}
	var b *board.Store
	if waiting.sound() && waiting.role == boardRole {
		b, s.boardLater = waiting.board.store, false
		s.rows, s.cols = b.Size()
	}
	s.sink = r.NewSink(b)
	return s
}

func (r *reader) deliver(at source.Position, b *boardTaker, s *skillTaker) error {
	if err := cmp.Or(s.checkBounds(r.input, b.store), b.store.Flush()); err != nil {
		return err
	}
	r.found++
	return r.Each(Problem{b.store, s.sink, s.count, at})
}
