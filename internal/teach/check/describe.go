package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// inWords says which cells of a picture are wrong, and how.
func (c *Changes) inWords(words *pictureWords) string {
	var sentences []string
	if uncounted := c.cellsWhere(c.isUncounted); uncounted != nil {
		sentences = append(sentences, fmt.Sprintf(words.uncounted, c.nameOrCount(uncounted, words)))
	}
	isCounted := func(row, col int) bool { return !c.isUncounted(row, col) }
	d := description{Changes: c, words: words, counted: c.cellsWhere(isCounted)}
	if first := d.counted[0]; len(d.wrong()) == len(d.counted) && geom.Magnitude(d.errorAt(first)) == 1 {
		d.bias = d.errorAt(first)
		sentences = append(sentences, fmt.Sprintf(words.biased, d.bias))
	}
	if d.wrong() != nil && d.bias != 0 {
		sentences = append(sentences, words.besides)
	}
	if d.wrong() != nil {
		sentences = append(sentences, d.whatIsWrong())
	}
	return strings.Join(sentences, " ")
}

func (c *Changes) cellsWhere(holds func(row, col int) bool) (cells []cell) {
	for row := range c.Want {
		for col := range c.Want[row] {
			if holds(row, col) {
				cells = append(cells, cell{row, col})
			}
		}
	}
	return cells
}

// description is that of the cells which are counted, apart from an error that all have.
type description struct {
	*Changes
	words   *pictureWords
	counted []cell
	bias    int64
}

func (d *description) want(at cell) int64    { return d.Want[at.row][at.col] }
func (d *description) got(at cell) int64     { return d.Got[at.row][at.col] - d.bias }
func (d *description) errorAt(at cell) int64 { return d.got(at) - d.want(at) }

func (d *description) wrong() []cell {
	return those(d.counted, func(at cell) bool { return d.errorAt(at) != 0 })
}

func those(cells []cell, holds func(cell) bool) (kept []cell) {
	for _, at := range cells {
		if holds(at) {
			kept = append(kept, at)
		}
	}
	return kept
}

// whatIsWrong takes the shortest account that is true.
func (d *description) whatIsWrong() string {
	for _, account := range []func() string{d.idleSkill, d.misplacedSkill, d.byGroups} {
		if sentence := account(); sentence != "" {
			return sentence
		}
	}
	wrong := d.wrong()
	first := wrong[0]
	return fmt.Sprintf(d.words.variously, d.nameOrCount(wrong, d.words), first.row, first.col, d.got(first), d.want(first))
}

func (d *description) idleSkill() string {
	for i, s := range d.problem.Skills {
		without := Problem{d.problem.Board, slices.Delete(slices.Clone(d.problem.Skills), i, i+1)}.changes()
		if slices.ContainsFunc(d.counted, func(at cell) bool { return d.got(at) != without[at.row][at.col] }) {
			continue
		}
		if s.Value < 0 {
			return fmt.Sprintf(d.words.idleAttack, i)
		}
		return fmt.Sprintf(d.words.idleHeal, i)
	}
	return ""
}

// misplacedSkill is for a lone skill that changes a rectangle by the right amount, but misses some of its own cells.
func (d *description) misplacedSkill() string {
	s := d.problem.Skills[0]
	changed := those(d.counted, func(at cell) bool { return d.got(at) != 0 })
	hasOtherAmount := slices.ContainsFunc(changed, func(at cell) bool { return d.got(at) != s.Value })
	missesSome := slices.ContainsFunc(d.counted, func(at cell) bool { return d.want(at) != 0 && d.got(at) == 0 })
	if len(d.problem.Skills) > 1 || hasOtherAmount || !missesSome || changed == nil || boundsOf(changed).Cells() != len(changed) {
		return ""
	}
	if slices.ContainsFunc(changed, func(at cell) bool { return d.want(at) == 0 }) {
		return fmt.Sprintf(d.words.misplaced, d.words.rectangle(boundsOf(changed)))
	}
	return fmt.Sprintf(d.words.only, d.name(changed, d.words))
}

// byGroups has a sentence for the cells that are wrong in each way, if those are few and have names.
func (d *description) byGroups() string {
	const mostGroups = 3
	type way struct{ want, got int64 }
	groups := map[way][]cell{}
	for _, at := range d.wrong() {
		key := way{d.want(at), d.got(at)}
		groups[key] = append(groups[key], at)
	}
	inReadingOrder := func(a, b []cell) int { return slices.Index(d.counted, a[0]) - slices.Index(d.counted, b[0]) }
	var sentences []string
	for _, cells := range slices.SortedFunc(maps.Values(groups), inReadingOrder) {
		name, want, got := d.name(cells, d.words), d.want(cells[0]), d.got(cells[0])
		switch {
		case name == "" || len(groups) > mostGroups:
			return ""
		case got == 0:
			sentences = append(sentences, fmt.Sprintf(d.words.unchanged, name))
		case want == 0:
			sentences = append(sentences, fmt.Sprintf(d.words.needlessly, name, got))
		default:
			sentences = append(sentences, fmt.Sprintf(d.words.byOtherAmount, name, got, want))
		}
	}
	return strings.Join(sentences, " ")
}
