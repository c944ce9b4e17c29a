package generate

import (
	"bufio"
	"context"
	"io"
	"math"
	"strconv"

	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
)

// Answer returns the number of cells that end standing.
func (p Problem) Answer(ctx context.Context) (int64, error) {
	grid, err := engine.New(engine.OnBoard(p), engine.Options{})
	if err != nil {
		return 0, err
	}
	var patch [1]geom.Patch
	for numbers := range p.EachSkill() {
		skill.Convert(patch[:], numbers[:], p.Rows, p.Cols)
		if _, err := grid.Add(patch[:]); err != nil {
			return 0, err
		}
	}
	return grid.Count(ctx, 1, math.MaxInt64)
}

// Write writes the problem as compact JSON, with the key "result" last if asked.
func (p Problem) Write(ctx context.Context, out io.Writer, withAnswer bool) error {
	// A bufio.Writer keeps its first error, so checking each row is enough.
	w := bufio.NewWriterSize(out, 1<<16)
	w.WriteString(`{"board":[`)
	next := p.From(0)
	for r := range p.Rows {
		cells, _ := next()
		if err := writeRow(w, r, cells.Narrow); err != nil {
			return err
		}
	}
	w.WriteString(`],"skill":[`)
	index := 0
	for numbers := range p.EachSkill() {
		if err := writeRow(w, index, numbers[:]); err != nil {
			return err
		}
		index++
	}
	w.WriteByte(']')
	if withAnswer {
		answer, err := p.Answer(ctx)
		if err != nil {
			return err
		}
		w.WriteString(`,"result":` + strconv.FormatInt(answer, 10))
	}
	w.WriteString("}\n")
	return w.Flush()
}

func writeRow[T int | int32](w *bufio.Writer, index int, numbers []T) error {
	if index > 0 {
		w.WriteByte(',')
	}
	before := byte('[')
	for _, n := range numbers {
		w.Write(strconv.AppendInt(append(w.AvailableBuffer(), before), int64(n), 10))
		before = ','
	}
	return w.WriteByte(']')
}
