package check

import (
	"context"
	"crypto/sha256"
	"iter"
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
	tried    map[[sha256.Size]byte]bool
	budget   time.Duration
	deadline time.Time
	err      error
	isOver   bool
}

func (j *judge) shrink(ctx context.Context, failure Result) (Result, error) {
	s := &shrinker{judge: j, best: failure, tried: map[[sha256.Size]byte]bool{}}
	s.budget = min(max(shrinkRuns*failure.Outcome.Time, shortestShrink), longestShrink)
	s.deadline = time.Now().Add(s.budget)
	s.tried[sha256.Sum256(failure.Problem.lines())] = true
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
	for p := range candidates {
		left := time.Until(s.deadline)
		s.isOver = s.isOver || left <= 0
		if s.isOver {
			return false
		}
		key := sha256.Sum256(p.lines())
		if s.tried[key] {
			continue
		}
		s.tried[key] = true
		s.judge.options.Progress("shrinking the problem", 1-float64(left)/float64(s.budget))
		result, err := s.judge.run(ctx, p, min(left, s.judge.options.TimeLimit))
		if err != nil || result.verdict() == Slow {
			s.err, s.isOver = err, true
			return false
		}
		if p.isSmall() {
			s.judge.seen = append(s.judge.seen, result)
		}
		if result.verdict() == s.best.verdict() {
			s.best = result
			return true
		}
	}
	return false
}
