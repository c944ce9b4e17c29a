// Package generate writes random problems within the judge's ranges of values.
//
// A seed gives the same bytes on every platform and in every release. So the
// order of draws here is fixed for good, and only PCG's specified output is used,
// not math/rand's ways of bounding it.
package generate

import (
	"bufio"
	"context"
	"io"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/engine"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/skill"
)

// The judge's bounds.
const (
	MaxSide   = 1000
	MaxSkills = 250_000
	maxCell   = 1000
	maxDegree = 500
)

// Shapes lists the values of Problem.Shape.
var Shapes = []string{"random", "full", "point", "edge"}

// Problem describes a problem. It is also its Board.
type Problem struct {
	Rows, Cols, Skills int
	Seed               uint64
	Shape              string
}

// dice is one of a problem's independent sequences of draws.
type dice struct{ *rand.PCG }

const (
	boardDice = iota
	skillDice
	levelDice
)

func (p Problem) dice(sequence uint64) dice { return dice{rand.NewPCG(p.Seed, sequence)} }

// roll returns a number from lo to hi, both included.
func (d dice) roll(lo, hi int) int {
	n, _ := bits.Mul64(d.Uint64(), uint64(hi-lo+1))
	return lo + int(n)
}

func (d dice) span(size int) (first, last int) {
	a, b := d.roll(0, size-1), d.roll(0, size-1)
	return min(a, b), max(a, b)
}

func (p Problem) Size() (rows, cols int) { return p.Rows, p.Cols }
func (p Problem) Seekable() bool         { return false }

func (p Problem) From(int) board.Reader {
	d, cells, row := p.dice(boardDice), make([]int32, p.Cols), 0
	lo, hi := 1, maxCell
	if p.Shape == "edge" {
		lo, hi = p.level(), p.level()+1
	}
	return func() (board.Cells, error) {
		for c := range cells {
			cells[c] = int32(d.roll(lo, hi))
		}
		if p.Shape == "edge" && row == 0 {
			cells[0] = int32(hi)
		}
		if row++; p.Shape == "edge" && row == p.Rows {
			cells[p.Cols-1] = int32(lo)
		}
		return board.Cells{Narrow: cells}, nil
	}
}

// EachSkill yields the skills.
func (p Problem) EachSkill() iter.Seq[[6]int] {
	if p.Shape == "edge" {
		return p.edgeSkills
	}
	return func(yield func([6]int) bool) {
		d := p.dice(skillDice)
		for range p.Skills {
			r1, c1, r2, c2 := 0, 0, p.Rows-1, p.Cols-1
			switch p.Shape {
			case "random":
				r1, r2 = d.span(p.Rows)
				c1, c2 = d.span(p.Cols)
			case "point":
				r1, c1 = d.roll(0, r2), d.roll(0, c2)
				r2, c2 = r1, c1
			}
			if !yield([6]int{d.roll(skill.Attack, skill.Heal), r1, c1, r2, c2, d.roll(1, maxDegree)}) {
				return
			}
		}
	}
}

// level is what an edge problem's cells start at, or one above.
func (p Problem) level() int { return p.dice(levelDice).roll(2, maxDegree) }

// edgeSkills first takes the whole board down to 0 and 1. The rest are pairs on
// the last row or column: an attack that kills and a heal that revives. A few
// heals fall short by 1, but none over the first or last cell, so those end at
// exactly 1 and 0. No pair gains, so one mistake cannot hide another's effect.
func (p Problem) edgeSkills(yield func([6]int) bool) {
	const shortHeals = 4
	d, lastRow, lastCol := p.dice(skillDice), p.Rows-1, p.Cols-1
	opening := []int{p.level()}
	if p.Skills%2 == 0 {
		opening = []int{p.level() - 1, 1}
	}
	for _, degree := range opening[:min(len(opening), p.Skills)] {
		if !yield([6]int{skill.Attack, 0, 0, lastRow, lastCol, degree}) {
			return
		}
	}
	for pair := range (p.Skills - 1) / 2 {
		r1, r2 := d.span(p.Rows)
		c1, c2 := d.span(p.Cols)
		switch {
		case pair == 0:
			r1, c1, r2, c2 = 0, 0, lastRow, lastCol
		case d.roll(0, 1) == 0:
			r2 = lastRow
		default:
			c2 = lastCol
		}
		attack := d.roll(2, maxDegree-1)
		heal := attack
		if overAnEnd := r1 == 0 && c1 == 0 || r2 == lastRow && c2 == lastCol; pair <= shortHeals && !overAnEnd {
			heal--
		}
		if !yield([6]int{skill.Attack, r1, c1, r2, c2, attack}) || !yield([6]int{skill.Heal, r1, c1, r2, c2, heal}) {
			return
		}
	}
}

// Answer returns the number of cells that end standing.
func (p Problem) Answer(ctx context.Context) (int64, error) {
	grid := engine.Grid{Pile: new(engine.Pile), Board: p}
	grid.SetBounds(board.Bounds(p))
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
	if w.WriteByte(']'); withAnswer {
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
