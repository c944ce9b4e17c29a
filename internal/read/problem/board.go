package problem

import (
	"cmp"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/read/source"
)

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
