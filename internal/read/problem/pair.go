// Matrices assigned to names pair up across the whole input; keyed and bare ones
// only within their own brackets.

package problem

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
)

// half is a matrix in one of the two roles, or something that stands where one
// should and has a fault. That counts too, or the matrices around it would be
// paired wrongly.
type half struct {
	name       name
	at         source.Position
	named      bool
	isKey      bool
	likeSkills bool
	fault      error

	board  *boardRows
	skills *skillRows
}

func (h *half) sound() bool { return h != nil && h.fault == nil }

// givesWayTo reports whether a later half of the same name takes the place of h, as when code assigns again.
func (h *half) givesWayTo(later *half) bool {
	isFaultyCode := !h.sound() && !h.isKey
	return h.name == later.name && (h.name.suffix != "" || isFaultyCode)
}

// homeFor returns the frame in which a value with this clause pairs up, and the name
// that it has there. depth is the index of the frame that holds the value.
func (r *reader) homeFor(c clause, depth int) (*frame, name) {
	frames := r.parser.frames
	for frames[depth].wraps {
		depth--
	}
	own, root := &frames[depth], &frames[0]
	switch {
	case c.name.role != 0 && c.binder == ':':
		return own, c.name
	case c.name.role != 0:
		return root, c.name
	}
	for _, suffix := range []string{own.mention.suffix, ""} {
		if h := own.waiting[suffix]; h != nil {
			return own, name{bothRoles &^ h.name.role, suffix}
		}
		if h := root.waiting[suffix]; h.sound() && h.named && own.char == '(' { // solution(board, [[…]])
			return root, name{bothRoles &^ h.name.role, suffix}
		}
	}
	return own, name{role: boardRole}
}

// offer lets h wait in its home, or completes a problem with it.
func (r *reader) offer(home *frame, h *half) error {
	suffix := h.name.suffix
	r.firstFault = cmp.Or(r.firstFault, h.fault)
	home.hasOurKey = home.hasOurKey || (h.isKey && suffix == "")
	first := home.waiting[suffix]
	isCode := errors.Is(h.fault, errCode) || errors.Is(h.fault, errOperand)
	isUnlikeSkills := h.fault != nil && h.skills != nil && !h.likeSkills
	switch {
	case suffix != "" && (isCode || isUnlikeSkills):
		r.passOver(h) // it holds no matrix of ours
		return nil
	case first == nil || first.givesWayTo(h):
		r.passOver(first)
		if home.waiting == nil {
			home.waiting = map[string]*half{}
		}
		home.waiting[suffix] = h
		return nil
	case first.fault != nil || h.fault != nil:
		return cmp.Or(first.fault, h.fault)
	case first.name == h.name:
		const second = "a second %v, but the one at line %d has no %v yet"
		return r.input.ErrorAt(h.at, second, h.name.role, first.at.Line, bothRoles&^h.name.role)
	}
	delete(home.waiting, suffix)
	r.namesUsed[suffix] = r.namesUsed[suffix] || first.named || h.named
	b, s := &cmp.Or(first.board, h.board).store, cmp.Or(first.skills, h.skills)
	r.parser.found++
	r.ready = append(r.ready, Problem{b, s.sink, s.count, first.at})
	return cmp.Or(s.checkBounds(r.input, b), r.deliver())
}

// deliver hands over the problems in order of their first matrices, once none can come before them.
func (r *reader) deliver() error {
	if slices.ContainsFunc(r.parser.frames, func(f frame) bool { return len(f.waiting) > 0 }) {
		return nil
	}
	slices.SortFunc(r.ready, func(a, b Problem) int { return a.At.Compare(b.At) })
	for _, problem := range r.ready {
		if err := r.options.Each(problem); err != nil {
			return err
		}
	}
	r.ready = nil
	return nil
}

func (r *reader) passOver(h *half) {
	if h != nil && h.likeSkills {
		r.passedSkills = append(r.passedSkills, h.at.Line)
	}
}

// leave accounts for what a closed frame leaves unpaired, and returns the error that
// it may be. A lone key matters unless it is within the other keys of a problem.
func (r *reader) leave(closed *frame) (stray error) {
	plain := closed.waiting[""]
	for h := range maps.Values(closed.waiting) {
		r.passOver(h)
	}
	closed.waiting = nil
	switch {
	case plain != nil && plain.named && (plain.isKey || plain.sound()):
		return r.alone(plain)
	case plain.sound():
		r.bareStray = cmp.Or(r.bareStray, r.alone(plain))
	case !closed.hasOurKey:
		return closed.stray
	}
	return nil
}

const rule = "two matrices of numbers, named board and skill or bare and in that order"

func (r *reader) alone(h *half) error {
	const alone = "this %v has no %v to go with it; a problem is " + rule
	return cmp.Or(h.fault, r.input.ErrorAt(h.at, alone, h.name.role, bothRoles&^h.name.role))
}

// unpaired returns, at the end of the input, why its problems cannot be trusted.
func (r *reader) unpaired() error {
	root := &r.parser.frames[0]
	var alone, bare error
	if h := root.waiting[""]; h != nil && !errors.Is(h.fault, errCode) {
		alone = r.alone(h)
	}
	r.leave(root)
	if !slices.Contains(slices.Collect(maps.Values(r.namesUsed)), true) {
		bare = r.bareStray
	}
	if r.parser.found > 0 {
		return cmp.Or(root.stray, alone, bare)
	}
	return cmp.Or(r.firstFault, root.stray, alone, bare, r.input.ErrorAt(source.Start, "%w", ErrNone))
}
