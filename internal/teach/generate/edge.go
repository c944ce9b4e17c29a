package generate

import (
	"github.com/rectsum/rectsum/internal/grid/skill"
)

// level is what an edge problem's cells start at, or one above.
func (p Problem) level() int { return p.dice(levelDice).roll(2, MaxDegree) }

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
		attack := d.roll(2, MaxDegree-1)
		heal := attack
		isOverAnEnd := (r1 == 0 && c1 == 0) || (r2 == lastRow && c2 == lastCol)
		if pair <= shortHeals && !isOverAnEnd {
			heal--
		}
		if !yield([6]int{skill.Attack, r1, c1, r2, c2, attack}) || !yield([6]int{skill.Heal, r1, c1, r2, c2, heal}) {
			return
		}
	}
}
