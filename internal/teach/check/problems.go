package check

import (
	"math/rand/v2"
	"slices"

	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
	"github.com/rectsum/rectsum/internal/teach/generate"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// dealer makes problems from a seed. Unlike those of package generate, they may change between releases.
type dealer struct{ random *rand.Rand }

func newDealer(seed uint64) dealer { return dealer{rand.New(rand.NewPCG(seed, 0))} }

func (d dealer) roll(lo, hi int) int { return lo + d.random.IntN(hi-lo+1) }

// small returns the problems that test accuracy. The first two are the judge's examples.
func (d dealer) small() []Problem {
	problems := []Problem{
		written(filled(4, 5, func() int64 { return 5 }),
			1, 0, 0, 3, 4, 4, 1, 2, 0, 2, 3, 2, 2, 1, 0, 3, 1, 2, 1, 0, 1, 3, 3, 1),
		written(textbook.Matrix{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}},
			1, 1, 1, 2, 2, 4, 1, 0, 0, 1, 1, 2, 2, 2, 0, 2, 0, 100),
		// One cell, which ends at 0, at 1, below 0 after a heal, and revived.
		written(textbook.Matrix{{1}}, 1, 0, 0, 0, 0, 1),
		written(textbook.Matrix{{2}}, 1, 0, 0, 0, 0, 1),
		written(textbook.Matrix{{1}}, 1, 0, 0, 0, 0, 3, 2, 0, 0, 0, 0, 1),
		written(textbook.Matrix{{1}}, 1, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0, 2),
		// The ends of the ranges.
		written(textbook.Matrix{{1000, 999}, {501, 500}}, 1, 0, 0, 1, 1, 500, 1, 0, 0, 0, 1, 499),
	}
	// Each size comes wide and tall, so that a solution that swaps its sides shows it.
	for _, size := range [][2]int{{1, 2}, {1, 7}, {2, 3}, {3, 5}, {4, 9}, {3, 20}, {12, 30}} {
		short, long := size[0], size[1]
		problems = append(problems, d.onEdges(short, long), d.onEdges(long, short))
		problems = append(problems, d.mixed(short, long), d.mixed(long, short))
	}
	for _, size := range [][2]int{{3, 3}, {6, 6}, {4, 7}, {7, 4}} {
		problems = append(problems, d.inner(size[0], size[1]))
	}
	return append(problems,
		d.onEdges(2, 2), d.mixed(4, 4), d.mixed(8, 8), d.onEdges(10, 10),
		d.close(40, 100, d.skills(60, 40, 100, 100)), d.close(100, 40, d.skills(60, 100, 40, 100)),
		d.close(100, 100, d.skills(100, 100, 100, generate.MaxDegree)),
		pastSixteenBits(),
	)
}

// pastSixteenBits has just enough attacks to take its first cell there, and none on the far edges.
func pastSixteenBits() Problem {
	const attacks = 1 + (1<<15+1)/generate.MaxDegree
	attack := geom.Patch{Bottom: 1, Right: 1, Value: -generate.MaxDegree}
	return Problem{filled(2, 2, func() int64 { return 1 }), slices.Repeat([]geom.Patch{attack}, attacks)}
}

func written(board textbook.Matrix, numbers ...int) Problem {
	p := Problem{board, make([]geom.Patch, len(numbers)/len(skill.Fields))}
	skill.Convert(p.Skills, numbers, p.rows(), p.cols())
	return p
}

// skills returns random skills within the first rows and columns. Attacks are the more common.
func (d dealer) skills(count, rows, cols, maxDegree int) []geom.Patch {
	span := func(size int) (start, end int32) {
		a, b := d.random.IntN(size), d.random.IntN(size)
		return int32(min(a, b)), int32(max(a, b) + 1)
	}
	skills := make([]geom.Patch, count)
	for i := range skills {
		s := &skills[i]
		s.Top, s.Bottom = span(rows)
		s.Left, s.Right = span(cols)
		s.Value = int64(d.roll(1, maxDegree))
		if i%3 != 1 {
			s.Value = -s.Value
		}
	}
	return skills
}

// close returns a problem in which most cells that lose end at 0 or 1, so that the least slip shows.
// It leans one way, or slips in both directions would cancel in the count.
func (d dealer) close(rows, cols int, skills []geom.Patch) Problem {
	p := Problem{textbook.NewMatrix(rows, cols), skills}
	ends := [][]int64{{0, 0, 0, 1}, {1, 1, 1, 0}, {1, 1, 0, -1}}[d.random.IntN(3)]
	for r, changes := range p.final() {
		for c, change := range changes {
			p.Board[r][c] = inCellRange(ends[d.random.IntN(len(ends))] - change)
		}
	}
	return p
}

func inCellRange(cell int64) int64 { return min(max(cell, 1), generate.MaxCell) }

// mixed has skills anywhere, of which some share corners.
func (d dealer) mixed(rows, cols int) Problem {
	skills := d.skills(d.roll(3, 9), rows, cols, 9)
	again := skills[0]
	again.Value = int64(-d.roll(1, 9))
	return d.close(rows, cols, append(skills, again))
}

// inner leaves the last row and column alone.
func (d dealer) inner(rows, cols int) Problem {
	return d.close(rows, cols, d.skills(d.roll(2, 6), rows-1, cols-1, 9))
}

// onEdges has skills that reach the last row, the last column, or both.
func (d dealer) onEdges(rows, cols int) Problem {
	skills := d.skills(d.roll(2, 6), rows, cols, 9)
	skills[0].Bottom = int32(rows)
	skills[len(skills)-1].Right = int32(cols)
	if d.random.IntN(2) == 0 {
		skills[0].Right = int32(cols)
	}
	return d.close(rows, cols, skills)
}

// A trial is one of the problems that test efficiency, made when its turn comes.
type trial struct {
	name func(*Language) string
	deal func(dealer) Problem
}

const side, skillCount = generate.MaxSide, generate.MaxSkills

var trials = []trial{
	{func(l *Language) string { return l.randomSkills }, dealer.largestRandom},
	{func(l *Language) string { return l.wideSkills }, dealer.largestWide},
	{func(l *Language) string { return l.strongSkills }, dealer.largestStrong},
}

func (d dealer) largestBoard() textbook.Matrix {
	return filled(side, side, func() int64 { return int64(d.roll(1, generate.MaxCell)) })
}

// largestPoints costs the same whether a solution marks corners or visits cells.
func (d dealer) largestPoints() Problem {
	p := d.largestRandom()
	for i := range p.Skills {
		s := &p.Skills[i]
		s.Top, s.Left = int32(d.random.IntN(side)), int32(d.random.IntN(side))
		s.Bottom, s.Right = s.Top+1, s.Left+1
	}
	return p
}

func (d dealer) largestRandom() Problem {
	skills := d.skills(skillCount, side, side, generate.MaxDegree)
	for i := range skills {
		skills[i].Value *= int64(1 - 2*d.random.IntN(2))
	}
	return Problem{d.largestBoard(), skills}
}

// largestWide is the worst case for visiting cells. Its skills differ, so that merging equal ones
// is no way out, and nearly cancel in pairs, so that the board still matters.
func (d dealer) largestWide() Problem {
	const margin = 40
	skills := make([]geom.Patch, 0, skillCount)
	for len(skills) < skillCount-2 {
		s := geom.Patch{
			Top: int32(d.roll(0, margin)), Bottom: int32(d.roll(side-margin, side)),
			Left: int32(d.roll(0, margin)), Right: int32(d.roll(side-margin, side)),
			Value: int64(d.roll(2, generate.MaxDegree-1)),
		}
		undo := s
		undo.Value = int64(d.roll(-1, 1)) - s.Value
		skills = append(skills, s, undo)
	}
	whole := geom.Patch{Bottom: side, Right: side, Value: -generate.MaxDegree / 2}
	return Problem{d.largestBoard(), append(skills, whole, whole)}
}

// largestStrong goes far below zero and comes back, which too narrow a type does not survive.
func (d dealer) largestStrong() Problem {
	skills := d.skills(skillCount, side, side, 1)
	for i := range skills {
		skills[i].Value = int64(d.roll(generate.MaxDegree-1, generate.MaxDegree))
		if i < skillCount/2 {
			skills[i].Value *= -1
		}
	}
	return Problem{d.largestBoard(), skills}
}
