// Package problem reads "Undestroyed Buildings" in the forms that people hold it:
// JSON, the judge's panel, the statement's table, or source code.
//
// One rule covers them all. A problem is two matrices of numbers, named board
// and skill, or else bare and in that order. Comments and strings hold no
// matrices, brackets must balance, and code is not evaluated.
//
// The cursor yields characters, the lexer tokens, and the parser keeps track of
// brackets and of the clause, which names the next matrix. A matrix is read by
// the scanner for as long as that is sure, and token by token otherwise.
package problem

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/source"
)

// A Sink takes the skills of one problem. On an error it says how many it took.
type Sink interface {
	Add(patches []geom.Patch) (added int, err error)
}

// Problem is a board, which the receiver closes, and the sink that has its skills.
type Problem struct {
	Board  *board.Store
	Sink   Sink
	Skills int
	At     source.Position // of its first matrix
}

// Options says how to read and where the problems go.
type Options struct {
	Scale   decimal.Scale
	Threads int
	// NewSink is called for each list of skills, with nil if the board comes later.
	NewSink func(b *board.Store) Sink
	// Each is called for each problem. Nothing is certain until Read returns nil.
	Each func(Problem) error
}

type reader struct {
	*parser
	Options
	found      int
	foundNamed bool
	firstFault error
	bareStray  error // about a bare matrix that stayed alone
}

// Read reads one or more problems.
func Read(in *source.Input, options Options) error {
	r := reader{parser: newParser(in, options.Threads), Options: options}
	defer r.stream.Close()
	for r.kind != end {
		if err := r.readNext(); err != nil {
			return cmp.Or(r.err, err)
		}
	}
	return cmp.Or(r.finish(), r.unpaired())
}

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

// ReadBoard reads an input that is one matrix and nothing else.
func ReadBoard(in *source.Input, scale decimal.Scale, threads int) (*board.Store, error) {
	p, taker := newParser(in, threads), &boardTaker{scale: scale}
	defer p.stream.Close()
	for p.kind == opening {
		p.step()
	}
	if len(p.frames) != 3 || !p.atMatrix() {
		return nil, cmp.Or(p.err, in.ErrorAt(p.at, "a JSON board is one matrix of numbers, such as [[1,2],[3,4]]"))
	}
	if err := p.readMatrix(boardRole, taker, scale); err != nil || p.err != nil {
		return nil, cmp.Or(p.err, err)
	}
	if p.kind != end {
		return nil, in.ErrorAt(p.at, "found %s after the board's end", source.Quote(p.text))
	}
	return taker.store, taker.store.Flush()
}

// Resembles reports whether a matrix starts in text, outside comments and strings.
func Resembles(text []byte) bool {
	if !bytes.ContainsAny(text, "[{") {
		return false
	}
	in, err := source.New("", bytes.NewReader(text))
	if err != nil {
		return false
	}
	p := newParser(in, 1)
	defer p.stream.Close()
	for p.kind != end && !p.atMatrix() {
		p.step()
	}
	return p.kind != end
}
