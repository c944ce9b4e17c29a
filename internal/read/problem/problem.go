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

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/read/source"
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
