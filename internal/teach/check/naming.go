package check

import (
	"cmp"
	"context"
	"slices"
)

// suspect is one mistake, or two together.
type suspect struct {
	names  []string
	models []model
}

func singleMistakes() (suspects []suspect) {
	for _, m := range catalogue() {
		suspects = append(suspects, suspect{[]string{m.name}, m.ways.alone()})
	}
	return suspects
}

// pairedMistakes returns each one in counting with each in marking or summing.
func pairedMistakes() (suspects []suspect) {
	all := catalogue()
	for _, counting := range all {
		for _, changing := range all {
			if models := combined(counting.ways.rules, changing.ways.effects); models != nil {
				suspects = append(suspects, suspect{[]string{counting.name, changing.name}, models})
			}
		}
	}
	return suspects
}

func thoseThatFit(suspects []suspect, results []Result) []suspect {
	accounts := func(m model) bool { return m.accountsFor(results) }
	return slices.DeleteFunc(suspects, func(s suspect) bool { return !slices.ContainsFunc(s.models, accounts) })
}

// nameMistakes returns the one that accounts for every result seen, or else the one pair that does, or nil.
func (j *judge) nameMistakes(ctx context.Context) ([]string, error) {
	singles := thoseThatFit(singleMistakes(), j.seen)
	if names := nameIfAlone(singles); names != nil {
		return names, nil
	}
	pairs := thoseThatFit(pairedMistakes(), j.seen)
	if len(singles) == 0 && len(pairs) == 0 {
		isSwapped, err := j.failsOnlyOnOblongs(ctx)
		if isSwapped {
			return []string{sidesSwapped}, err
		}
		return nil, err
	}
	probed, err := j.probe(ctx, fallenBoards()...)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(j.seen, probed)
	fitting := thoseThatFit(singles, all)
	if len(fitting) == 0 {
		fitting = thoseThatFit(pairs, all)
	}
	return nameIfAlone(fitting), nil
}

func nameIfAlone(fitting []suspect) []string {
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0].names
}

// fallenBoards are probes whose cells start at 0 or below. Within the judge's ranges, ignoring
// the skills and always healing give the same answers; here they do not.
func fallenBoards() (probes []Problem) {
	d := newDealer(0)
	for range 6 {
		const side, count, maxDegree = 5, 4, 5
		board := filled(side, side, func() int64 { return int64(d.roll(-maxDegree, 1)) })
		probes = append(probes, Problem{board, d.skills(count, side, side, maxDegree)})
	}
	return probes
}

// failsOnlyOnOblongs reports whether the solution passes every square board. To rule out chance, it must
// pass some of its failing problems once they are made square, or turned if they all lean one way.
func (j *judge) failsOnlyOnOblongs(ctx context.Context) (bool, error) {
	const fewestSizes, mostSizes = 2, 4
	failures := slices.DeleteFunc(slices.Clone(j.seen), func(r Result) bool { return !r.failed() })
	slices.SortStableFunc(failures, bySize)
	leans := map[int]bool{}
	sizes := map[[2]int]bool{}
	var oblongs []Problem
	for _, r := range failures {
		p := r.Problem
		leans[cmp.Compare(p.rows(), p.cols())] = true
		size := [2]int{p.rows(), p.cols()}
		if !sizes[size] && min(p.rows(), p.cols()) > 1 {
			sizes[size] = true
			oblongs = append(oblongs, p)
		}
	}
	if leans[0] || len(oblongs) < fewestSizes {
		return false, nil
	}
	var problems []Problem
	for _, p := range oblongs[:min(len(oblongs), mostSizes)] {
		problems = append(problems, p.squared(false), p.squared(true))
		if len(leans) == 1 {
			problems = append(problems, p.transposed())
		}
	}
	results, err := j.probe(ctx, problems...)
	return err == nil && !slices.ContainsFunc(results, Result.failed), err
}

// squared returns the problem at the first or the last corner of a square board, whose new cells are 1.
func (p Problem) squared(isAtEnd bool) Problem {
	side := max(p.rows(), p.cols())
	var down, across int
	if isAtEnd {
		down, across = side-p.rows(), side-p.cols()
	}
	square := Problem{Board: filled(side, side, func() int64 { return 1 })}
	for r, row := range p.Board {
		copy(square.Board[down+r][across:], row)
	}
	for _, s := range p.Skills {
		s.Top, s.Bottom = s.Top+int32(down), s.Bottom+int32(down)
		s.Left, s.Right = s.Left+int32(across), s.Right+int32(across)
		square.Skills = append(square.Skills, s)
	}
	return square
}
