// Package mend looks for a small change that makes a wrong solution right. It tries edits of the source, the
// most natural first, until one passes. If none does, it tries a second edit after each of the edits that have
// brought the answers nearest. The search is bounded by tries and by steps, so it ends alike on any machine, unless its Lab gives up.
//
// The package starts no process: a Lab runs what it writes.
package mend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

const (
	// mostTokens bounds the code that the solution uses. A usual solution has 300 to 600.
	mostTokens      = 2500
	mostSourceBytes = 256 << 10
	mostFirstEdits  = 4000
	mostSecondEdits = 6000 // after all the first edits together
	mostProofs      = 4
	// problemsToRank is how many of the problems tell how near an edit has brought the answers.
	problemsToRank = 16
)

var (
	// ErrTooLong is for a solution that is not searched.
	ErrTooLong = errors.New("the solution is too long to search")
	// ErrOutOfTime is for a Lab to end a search in which every try is slow.
	ErrOutOfTime = errors.New("time ran out in the search")
)

// Search is a wrong solution, and the means to try others.
type Search struct {
	Source, Language string
	Lab              Lab
	// Problems starts with a problem that the solution fails, and goes on with tiny problems.
	Problems []Problem
	// Prove has the last word on a source that has passed the Problems.
	Prove    func(ctx context.Context, source string) (passes bool, err error)
	Progress func(done float64)
}

// searcher is a Search under way.
type searcher struct {
	*Search
	experimenter

	tries, plannedTries, proofs int
	mended                      string // once it is proved
}

// Run returns the lines of a fix in their order, or nil if it finds none.
func (search *Search) Run(ctx context.Context) ([]Change, error) {
	if len(search.Source) > mostSourceBytes {
		return nil, ErrTooLong
	}
	original := parse(search.Source, search.Language)
	if original == nil || original.usedTokens() == 0 {
		return nil, nil
	}
	if original.usedTokens() > mostTokens {
		return nil, ErrTooLong
	}
	s := &searcher{Search: search, experimenter: experimenter{lab: search.Lab, original: original, hasFailedToBuild: map[string]bool{}}}
	s.hasTinyBoards = !slices.ContainsFunc(search.Problems, func(p Problem) bool { return max(p.Rows, p.Cols) > mostTinySide })
	if err := s.run(ctx); err != nil || s.mended == "" {
		return nil, err
	}
	return diff(search.Source, s.mended), nil
}

func (s *searcher) run(ctx context.Context) error {
	unedited := &candidate{base: s.original}
	firsts := candidatesOf(s.original, farFetched, mostFirstEdits)
	s.plannedTries = 2*len(firsts) + s.secondEdits()
	all := append([]*candidate{unedited}, firsts...)
	if err := s.build(ctx, all); err != nil {
		return err
	}
	if err := s.measureSteps(ctx, unedited); err != nil {
		return err
	}
	if err := s.screen(ctx, firsts); err != nil || s.isOver() {
		return err
	}
	nearest, err := s.rank(ctx, all)
	if err != nil {
		return err
	}
	// The nearest edit mostly is one of the two slips, so it is built and tried alone.
	left := s.secondEdits()
	for _, bases := range [][]*candidate{nearest[:min(1, len(nearest))], nearest[min(1, len(nearest)):]} {
		var seconds []*candidate
		for i := 0; i < len(bases) && len(seconds) < left; i++ {
			seconds = append(seconds, candidatesOf(parse(bases[i].text(), s.Language), otherPlace, left-len(seconds))...)
		}
		if len(seconds) == 0 || s.isOver() {
			break
		}
		left -= len(seconds)
		if err := s.build(ctx, seconds); err != nil {
			return err
		}
		if err := s.screen(ctx, seconds); err != nil {
			return err
		}
	}
	return nil
}

func (s *searcher) isOver() bool { return s.mended != "" || s.proofs == mostProofs || s.isSpent() }

// secondEdits is smaller where the edits are compiled.
func (s *searcher) secondEdits() int {
	if s.Lab.Build != nil {
		return mostSecondEdits / 2
	}
	return mostSecondEdits
}

func (s *source) usedTokens() (n int) {
	for _, isUsed := range s.isUsed {
		n += count(isUsed)
	}
	return n
}

// candidatesOf takes a nil base for one whose brackets do not balance.
func candidatesOf(base *source, dearest cost, most int) (candidates []*candidate) {
	if base == nil {
		return nil
	}
	for _, e := range base.allEdits() {
		if e.cost <= dearest && len(candidates) < most {
			candidates = append(candidates, &candidate{base: base, edit: e})
		}
	}
	return candidates
}

// measureSteps lets every candidate take a few times the steps that the solution itself takes, unless that never ends.
func (s *searcher) measureSteps(ctx context.Context, unedited *candidate) error {
	const shareOfBudget, room = 8, 3
	limit := mostSteps(s.Language) / shareOfBudget
	s.fixedSteps = limit
	err := s.try(ctx, []*candidate{unedited}, s.Problems[:1], false, func(trial) (bool, error) { return true, nil })
	s.fixedSteps = 0
	if s.steps < limit {
		s.fixedSteps = room * s.steps
	}
	return err
}

func (s *searcher) countTry() {
	s.tries++
	if s.tries%candidatesAJob == 1 {
		s.Progress(float64(s.tries) / float64(s.plannedTries))
	}
}

// screen stops at the first candidate that is proved.
func (s *searcher) screen(ctx context.Context, candidates []*candidate) error {
	return s.try(ctx, candidates, s.Problems, false, func(t trial) (isDone bool, err error) {
		s.countTry()
		if t.rightAnswers(s.Problems) < len(s.Problems) {
			return false, nil
		}
		s.proofs++
		passes, err := s.Prove(ctx, t.candidate.text())
		if passes && err == nil {
			s.mended = t.candidate.text()
		}
		return s.isOver(), err
	})
}

func (t trial) rightAnswers(problems []Problem) (n int) {
	for i, answer := range t.answers {
		n += count(answer == problems[i].Want)
	}
	return n
}

// distance is 0 if all the answers are right. A wrong answer counts by its error, as a share of the cells, and a crash counts most.
func (t trial) distance(problems []Problem) float64 {
	const ofAnyError, ofNoAnswer = 0.25, 1.5
	sum := ofNoAnswer * float64(len(problems)-len(t.answers))
	for i, answer := range t.answers {
		if wrongBy := float64(answer) - float64(problems[i].Want); wrongBy != 0 {
			sum += ofAnyError + min(1, max(wrongBy, -wrongBy)/float64(problems[i].Rows*problems[i].Cols))
		}
	}
	return sum
}

// rank returns the edits that bring the answers nearer than the first candidate does, the nearest first. Of edits with the same answers it keeps one.
func (s *searcher) rank(ctx context.Context, all []*candidate) (nearest []*candidate, err error) {
	problems := s.Problems[1:min(len(s.Problems), 1+problemsToRank)]
	distanceOf, isSeen := map[*candidate]float64{}, map[string]bool{}
	err = s.try(ctx, all, problems, true, func(t trial) (bool, error) {
		s.countTry()
		distanceOf[t.candidate] = t.distance(problems)
		answers := fmt.Sprint(t.answers)
		if !isSeen[answers] && distanceOf[t.candidate] < distanceOf[all[0]] {
			nearest = append(nearest, t.candidate)
		}
		isSeen[answers] = true
		return false, nil
	})
	slices.SortStableFunc(nearest, func(a, b *candidate) int { return cmp.Compare(distanceOf[a], distanceOf[b]) })
	return nearest, err
}
