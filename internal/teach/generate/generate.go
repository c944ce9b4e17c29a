// Package generate writes random problems within the judge's ranges of values.
//
// A seed gives the same bytes on every platform and in every release. So the
// order of draws here is fixed for good, and only PCG's specified output is used,
// not math/rand's ways of bounding it.
package generate

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/skill"
)

// The judge's bounds.
const (
	MaxSide   = 1000
	MaxSkills = 250_000
	MaxCell   = 1000
	MaxDegree = 500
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
	lo, hi := 1, MaxCell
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
		row++
		if p.Shape == "edge" && row == p.Rows {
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
			if !yield([6]int{d.roll(skill.Attack, skill.Heal), r1, c1, r2, c2, d.roll(1, MaxDegree)}) {
				return
			}
		}
	}
}
