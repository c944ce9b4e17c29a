package problem

import (
	"cmp"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
)

// ReadBoard reads an input that is one matrix and nothing else.
func ReadBoard(in *source.Input, scale decimal.Scale) (*board.Store, error) {
	p, b := newParser(in), new(boardRows)
	defer p.in.stream.Close()
	for p.token.kind == opening {
		p.step()
	}
	m := matrix{parser: p, name: name{role: boardRole}, scale: scale, take: b.take}
	var err error
	if len(p.frames) == 3 && p.atMatrix() {
		err = m.read()
	} else {
		err = in.ErrorAt(p.token.at, "a JSON board is one matrix of numbers, such as [[1,2],[3,4]]")
	}
	if err == nil && p.token.kind != end {
		err = in.ErrorAt(p.token.at, "found %s after the board's end", phrase.Quote(p.token.text))
	}
	if err := cmp.Or(p.in.err, err); err != nil {
		return nil, err
	}
	return &b.store, source.Locate(b.store.Finish(b.cols), in.Name, source.Start)
}
