// Package problem reads "Undestroyed Buildings" in the forms that people hold it:
// JSON, the judge's panel, the statement's table, or source code.
//
// One rule covers them all. A problem is two matrices of numbers, named board…
// and skill… with the same ending, or else bare and in that order. Comments and
// strings hold no matrices, brackets must balance, and code is not evaluated.
//
// The cursor yields characters, the lexer tokens, and the parser keeps track of
// brackets and of the clause, which names the next matrix. Plain rows of a matrix
// are read by package scan, and all others token by token. A matrix then waits,
// as half of a problem, in the frame of some open bracket until its other half comes.
package problem

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// ErrNone is for an input with no problem in it.
var ErrNone = errors.New("found no problem: that is " + rule)

// A Sink takes the skills of one problem. On an error it says how many it took.
type Sink interface {
	Add(patches []geom.Patch) (added int, err error)
}

// A TypedSink also learns the type of each skill, which the patch of a skill of degree 0 does not show.
type TypedSink interface {
	Sink
	AddType(kind int64)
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
	Scale decimal.Scale
	// NewSink is called for each list of skills, with nil if the board comes later.
	NewSink func(b *board.Store) (Sink, error)
	// Each is called for each problem. Nothing is certain until Read returns nil.
	Each func(Problem) error
}

type reader struct {
	input     *source.Input
	parser    *parser
	options   Options
	ready     []Problem
	namesUsed map[string]bool // the suffixes of the problems with names

	firstFault error
	bareStray  error // about a bare matrix that stayed alone

	emptyRecord  error
	passedSkills []int // the lines of the skills that were passed over
}

// Read reads one or more problems.
func Read(in *source.Input, options Options) error {
	p := newParser(in)
	defer p.in.stream.Close()
	r := reader{input: in, parser: p, options: options, namesUsed: map[string]bool{}}
	for p.token.kind != end {
		if err := r.readNext(); err != nil {
			return cmp.Or(p.in.err, err)
		}
	}
	if err := cmp.Or(p.finish(), r.unpaired(), r.emptyRecord); err != nil {
		return err
	}
	if lines := r.passedSkills; lines != nil {
		in.Notef(slices.Min(lines), "passed over what looks like skills (%d in all); a problem is %s", len(lines), rule)
	}
	return r.deliver()
}

// Resembles reports whether a matrix starts in text, outside comments and strings.
func Resembles(text []byte) bool {
	in, _ := source.New("", bytes.NewReader(text), source.Config{Threads: 1}) // an error shows as the end
	p := newParser(in)
	defer p.in.stream.Close()
	for p.token.kind != end && !p.atMatrix() {
		p.step()
	}
	return p.token.kind != end
}
