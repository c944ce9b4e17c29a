package problem

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/read/source"
)

// half is a matrix in one of the two roles, or something that stands where one
// should and has a fault. That counts too, or the matrices around it would be
// paired wrongly.
type half struct {
	role  role
	at    source.Position
	named bool
	isKey bool
	fault error

	board  *boardTaker
	skills *skillTaker
}

func (h *half) sound() bool { return h != nil && h.fault == nil }

// pair gathers the halves of a problem. Matrices assigned to names pair up across
// the whole input; keyed and bare ones only within their own brackets.
type pair struct {
	waiting *half
	hasKeys bool  // one of our names was a key here
	stray   error // about a keyed half that stayed alone further in
}

// pairFor returns where a value with this clause belongs and the role it has
// there. depth is the index of the frame that holds the value.
func (r *reader) pairFor(c clause, depth int) (*pair, role) {
	for r.frames[depth].wraps {
		depth--
	}
	own, root := &r.frames[depth].pair, &r.frames[0].pair
	switch {
	case c.name != 0 && c.binder == ':':
		return own, c.name
	case c.name != 0:
		return root, c.name
	case own.waiting != nil:
		return own, bothRoles &^ own.waiting.role
	case root.waiting.sound() && root.waiting.named && r.frames[depth].char == '(': // solution(board, [[…]])
		return root, bothRoles &^ root.waiting.role
	}
	return own, boardRole
}

// offer adds h to p, and delivers the problem if that completes one.
func (r *reader) offer(p *pair, h *half) error {
	r.firstFault, p.hasKeys = cmp.Or(r.firstFault, h.fault), p.hasKeys || h.isKey
	first := p.waiting
	switch {
	case first == nil, first.role == h.role && !first.sound() && !first.isKey:
		p.waiting = h
		return nil
	case first.fault != nil || h.fault != nil:
		return cmp.Or(first.fault, h.fault)
	case first.role == h.role:
		return r.input.ErrorAt(h.at, "a second %v, but the one at line %d has no %v yet", h.role, first.at.Line, bothRoles&^h.role)
	}
	p.waiting, r.foundNamed = nil, r.foundNamed || first.named || h.named
	return r.deliver(first.at, cmp.Or(first.board, h.board), cmp.Or(first.skills, h.skills))
}

// leave accounts for what a closed frame leaves unpaired. A lone key matters
// unless it is within the other keys of a problem.
func (r *reader) leave(closed *frame) {
	var stray error
	switch h := closed.waiting; {
	case h != nil && h.named && (h.isKey || h.sound()):
		stray = r.alone(h)
	case h.sound():
		r.bareStray = cmp.Or(r.bareStray, r.alone(h))
	case !closed.hasKeys:
		stray = closed.stray
	}
	r.top().stray = cmp.Or(r.top().stray, stray)
}

func (r *reader) alone(h *half) error {
	return cmp.Or(h.fault, r.input.ErrorAt(h.at,
		"this %v has no %v to go with it; a problem is two matrices, named board and skill or bare and in that order",
		h.role, bothRoles&^h.role))
}

// unpaired returns, at the end of the input, why its problems cannot be trusted.
func (r *reader) unpaired() error {
	root := r.frames[0].pair
	var alone, bare error
	if root.waiting != nil && !errors.Is(root.waiting.fault, errCode) {
		alone = r.alone(root.waiting)
	}
	if !r.foundNamed {
		bare = r.bareStray
	}
	if r.found > 0 {
		return cmp.Or(root.stray, alone, bare)
	}
	return cmp.Or(r.firstFault, root.stray, alone, bare, r.input.ErrorAt(source.Start,
		"found no problem: that is two matrices of numbers, named board and skill or bare and in that order"))
}
