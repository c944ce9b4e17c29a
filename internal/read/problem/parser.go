package problem

import (
	"github.com/rectsum/rectsum/internal/read/scan"
	"github.com/rectsum/rectsum/internal/read/source"
)

const maxDepth = 64

// frame is an open bracket. The first frame is the input itself.
type frame struct {
	token
	outer   clause // to go back to when it closes
	value   clause // what is known of the value that it opens
	wraps   bool   // it only wraps a value, see clause.inside
	isOther bool   // it lies within the value of someone else's key
	pair
}

// parser is a lexer that keeps brackets balanced and follows the clause.
type parser struct {
	lexer
	frames []frame
	clause clause
}

func newParser(in *source.Input, threads int) *parser {
	p := &parser{lexer: lexer{cursor: newCursor(in, threads)}, frames: make([]frame, 1, maxDepth+1)}
	p.advance()
	return p
}

func (p *parser) top() *frame { return &p.frames[len(p.frames)-1] }

func (p *parser) advance() {
	if p.next(); p.newLine {
		p.clause.startLine(p.token, p.top().char)
	}
}

// step takes the current token into account and goes to the next. It returns the
// frame that the token closed, if any.
func (p *parser) step() (closed *frame) {
	switch p.kind {
	case opening:
		p.push()
	case closing:
		closed = p.pop()
	default:
		p.clause.see(p.token, p.text, p.top().char)
	}
	p.advance()
	return closed
}

func (p *parser) push() {
	if len(p.frames) > maxDepth {
		p.fail(p.at, "brackets are nested deeper than the limit of %d", maxDepth)
		return
	}
	f := frame{token: p.token, outer: p.clause, value: p.clause.forValue(p.token)}
	f.isOther = p.top().isOther || p.clause.isKey && p.clause.foreign
	p.clause, f.wraps = p.clause.inside(p.token)
	p.clause.last = opening
	p.frames = append(p.frames, f)
}

func (p *parser) pop() *frame {
	f := p.top()
	switch {
	case len(p.frames) == 1:
		p.fail(p.at, "%q closes nothing", p.char)
		return nil
	case p.char != scan.Closer(f.char):
		p.fail(p.at, "found %q, but the %q at line %d, column %d needs %q", p.char, f.char, f.at.Line, f.at.Column, scan.Closer(f.char))
		return nil
	}
	p.frames, p.clause = p.frames[:len(p.frames)-1], f.outer
	p.clause.last, p.clause.lastName, p.clause.lastWraps = closing, 0, false
	if f.char == '{' && p.clause.binder == 0 {
		p.clause = clause{last: closing} // a block has ended
	}
	return f
}

// finish returns the error, if any, with which the input ended.
func (p *parser) finish() error {
	if f := p.top(); len(p.frames) > 1 {
		p.fail(p.position, "the input ends before the %q at line %d, column %d is closed; is it cut short?", f.char, f.at.Line, f.at.Column)
	}
	return p.err
}

// atMatrix reports whether the current token is the first thing in the first row
// of a matrix. After braces it must be a number, as they also open blocks.
func (p *parser) atMatrix() bool {
	n := len(p.frames)
	if n < 3 || p.clause.last != opening || p.frames[n-1].outer.last != opening || p.kind == opening || p.kind == end {
		return false
	}
	outer, inner := p.frames[n-2].char, p.frames[n-1].char
	return outer != '(' && p.kind == number || outer == '[' && inner == '[' && p.kind != quoted
}

// atOperator reports whether the current token makes an operand of the value
// that has just ended.
func (p *parser) atOperator() bool {
	sameLine := !p.newLine
	switch p.kind {
	case member:
		return true
	case operator, keyword:
		return sameLine || p.top().char == '(' || p.top().char == '['
	case opening:
		return p.char == '[' && !p.spaced
	case number:
		return sameLine && (p.char == '+' || p.char == '-')
	}
	return false
}
