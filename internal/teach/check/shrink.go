package check

import (
	"context"
	"hash/fnv"
	"iter"
	"slices"
	"time"
)

// Shrinking gets the time of some dozens of runs, within these bounds.
const (
	shrinkRuns     = 80
	shortestShrink = 2500 * time.Millisecond
	longestShrink  = 10 * time.Second
)

// shrinker looks for ever simpler problems on which a solution fails in the same way.
type shrinker struct {
	judge    *judge
	best     Result
	tried    map[uint64]bool
	budget   time.Duration
	deadline time.Time
	err      error
	isOver   bool
}

func (j *judge) shrink(ctx context.Context, failure Result) (Result, error) {
	s := &shrinker{judge: j, best: failure, tried: map[uint64]bool{}}
	s.budget = min(max(shrinkRuns*failure.Outcome.Time, shortestShrink), longestShrink)
	s.deadline = time.Now().Add(s.budget)
	s.tried[failure.Problem.digest()] = true
	for improved := true; improved && !s.isOver; {
		improved = false
		for _, simpler := range simplifications {
			for s.adoptOneOf(ctx, simpler(s.best.Problem)) {
				improved = true
			}
		}
	}
	return s.best, s.err
}

// adoptOneOf reports whether one of the candidates has become the best.
func (s *shrinker) adoptOneOf(ctx context.Context, candidates iter.Seq[Problem]) bool {
	var batch []Problem
	for p := range candidates {
		if !s.tried[p.digest()] {
			batch = append(batch, p)
		}
		if len(batch) < s.judge.solution.RunsAtOnce() {
			continue
		}
		if adopted := s.adoptFirstOf(ctx, batch); adopted || s.isOver {
			return adopted
		}
		batch = batch[:0]
	}
	return s.adoptFirstOf(ctx, batch)
}

// adoptFirstOf runs some candidates at once. It takes no notice of those after the one
// that it adopts, so that the outcome does not depend on how many they are.
func (s *shrinker) adoptFirstOf(ctx context.Context, batch []Problem) bool {
	left := time.Until(s.deadline)
	s.isOver = s.isOver || left <= 0
	if s.isOver {
		return false
	}
	s.judge.options.Progress("shrinking the problem", 1-float64(left)/float64(s.budget))
	results, err := s.judge.runAll(ctx, batch, min(left, s.judge.options.TimeLimit), func(int) {})
	if err != nil || slices.ContainsFunc(results, Result.timedOut) {
		s.err, s.isOver = err, true
		return false
	}
	for _, result := range results {
		s.tried[result.Problem.digest()] = true
		if result.Problem.isSmall() {
			s.judge.seen = append(s.judge.seen, result)
		}
		if result.failsLike(s.best) {
			s.best = result
			return true
		}
	}
	return false
}

// digest may collide, which only spares a candidate its run.
func (p Problem) digest() uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write(p.lines()) // it cannot fail
	return hash.Sum64()
}
