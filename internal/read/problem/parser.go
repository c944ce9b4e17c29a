package problem

import (
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/scan"
)

const maxDepth = 64

// frame is an open bracket. The first frame is the input itself.
type frame struct {
	char       byte
	at         source.Position
	outer      clause // to go back to when it closes
	value      clause // what is known of the value that it opens
	wraps      bool   // it only wraps a value, see clause.inside
	isList     bool   // it can hold the rows of a matrix
	isFirstRow bool   // it can be the first of those
	isOther    bool   // it lies within the value of someone else's key
	mention    name   // the last of our names directly within it

	waiting       map[string]*half // by suffix
	stray         error            // about a keyed half that stayed alone further in
	startsWithKey bool             // as a record does, and no block of code
	hasOurKey     bool
	foundBefore   int // problems
}

// parser keeps brackets balanced and follows the clause.
type parser struct {
	in     *cursor
	lexer  lexer
	token  *token // the lexer's
	frames []frame
	clause clause
	found  int // problems
}

func newParser(in *source.Input) *parser {
	p := &parser{in: newCursor(in), frames: make([]frame, 1, maxDepth+1)}
	p.lexer.in, p.token = p.in, &p.lexer.token
	p.advance()
	return p
}

func (p *parser) top() *frame { return &p.frames[len(p.frames)-1] }

func (p *parser) advance() {
	p.lexer.next()
	if p.token.newLine {
		p.clause.startLine(p.token, p.top().char)
		p.frames[0].mention = name{}
	}
}

// step takes the current token into account and goes to the next. It returns the
// frame that the token closed, if any.
func (p *parser) step() (closed *frame) {
	switch f := p.top(); p.token.kind {
	case opening:
		p.push()
	case closing:
		closed = p.pop()
	default:
		f.startsWithKey = f.startsWithKey || (p.token.kind == quoted && p.clause.last == opening)
		p.clause.see(p.token, f.char)
		if p.clause.lastName.role != 0 {
			f.mention = p.clause.lastName
		}
	}
	p.advance()
	return closed
}

func (p *parser) push() {
	t, c := p.token, p.clause
	if len(p.frames) > maxDepth {
		p.in.fail(t.at, "brackets are nested deeper than the limit of %d", maxDepth)
		return
	}
	f := frame{char: t.char, at: t.at, outer: c, value: c.forValue(t), foundBefore: p.found}
	f.isList = t.char != '(' || c.lastLists
	f.isFirstRow = p.top().isList && !c.notType && c.opensRow(t)
	hasOtherKey := c.isKey && (c.foreign || c.name.suffix != "")
	f.isOther = p.top().isOther || hasOtherKey
	p.clause, f.wraps = c.inside(t)
	p.clause.last = opening
	p.frames = append(p.frames, f)
}

func (p *parser) pop() *frame {
	t, f := p.token, p.top()
	switch {
	case len(p.frames) == 1:
		p.in.fail(t.at, "%q closes nothing", t.char)
		return nil
	case t.char != scan.Closer(f.char):
		const mismatch = "found %q, but the %q at line %d, column %d needs %q"
		p.in.fail(t.at, mismatch, t.char, f.char, f.at.Line, f.at.Column, scan.Closer(f.char))
		return nil
	}
	p.frames, p.clause = p.frames[:len(p.frames)-1], f.outer
	if f.char == '{' && p.clause.binder == 0 {
		p.clause = clause{} // a block has ended
	}
	c := &p.clause
	c.last, c.lastName, c.lastWraps, c.lastLists, c.notType = closing, name{}, false, false, true
	return f
}

// finish returns the error, if any, with which the input ended.
func (p *parser) finish() error {
	if f := p.top(); len(p.frames) > 1 {
		const cut = "the input ends before the %q at line %d, column %d is closed; is it cut short?"
		p.in.fail(p.in.position, cut, f.char, f.at.Line, f.at.Column)
	}
	return p.in.err
}

// atMatrix reports whether the current token is the first thing in the first row of a
// matrix. That must be a number, except after [[, which only a type such as [[Int]] shares.
func (p *parser) atMatrix() bool {
	t, row := p.token, p.top()
	if !row.isFirstRow || p.clause.last != opening || t.kind == opening || t.kind == end {
		return false
	}
	isSquare := row.char == '[' && p.frames[len(p.frames)-2].char == '[' && row.outer.last == opening
	isType := t.kind == word && 'A' <= t.char && t.char <= 'Z'
	return t.kind == number || (isSquare && t.kind != quoted && !isType)
}

// atOperator reports whether the current token makes an operand of the value
// that has just ended.
func (p *parser) atOperator() bool {
	switch t := p.token; t.kind {
	case member:
		return true
	case operator, keyword:
		return !t.newLine || p.top().char == '(' || p.top().char == '['
	case opening:
		return t.char == '[' && !t.spaced
	case number:
		return !t.newLine && (t.char == '+' || t.char == '-')
	}
	return false
}
