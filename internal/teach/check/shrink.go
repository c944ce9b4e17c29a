package check

import (
	"context"
	"errors"
	"hash/fnv"
	"iter"
)

// Shrinking gets so many runs. A large problem counts as one more for each so much of its size.
const (
	shrinkRuns = 160
	sizePerRun = 200_000
)

// shrinker looks for ever simpler problems on which a solution fails in the same way.
type shrinker struct {
	judge *judge
	best  *Result
	tried map[uint64]bool
	runs  int
	err   error
}

// shrink replaces a failure by the simplest that it finds, and reports whether a costly run stopped it.
func (j *judge) shrink(ctx context.Context, failure *Result) (isStopped bool, err error) {
	s := &shrinker{judge: j, best: failure, tried: map[uint64]bool{failure.Problem.digest(): true}}
	for improved := true; improved && !s.isOver(); {
		improved = false
		for _, simpler := range simplifications {
			for !s.isOver() && s.adoptOneOf(ctx, simpler(s.best.Problem)) {
				improved = true
			}
		}
	}
	if errors.Is(s.err, errCostly) {
		return true, nil
	}
	return false, s.err
}

func (s *shrinker) isOver() bool { return s.runs >= shrinkRuns || s.err != nil }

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
		if adopted := s.adoptFirstOf(ctx, batch); adopted || s.isOver() {
			return adopted
		}
		batch = batch[:0]
	}
	return s.adoptFirstOf(ctx, batch)
}

// adoptFirstOf runs some candidates at once. It takes no notice of those after the one
// that it adopts, so that the outcome does not depend on how many they are.
func (s *shrinker) adoptFirstOf(ctx context.Context, batch []Problem) bool {
	s.judge.options.Progress("shrinking the problem", float64(s.runs)/shrinkRuns)
	var results []Result
	results, s.err = s.judge.probe(ctx, batch...)
	for _, result := range results {
		if s.isOver() || s.tried[result.Problem.digest()] {
			continue
		}
		s.runs += 1 + result.Problem.size()/sizePerRun
		s.tried[result.Problem.digest()] = true
		if result.Problem.isSmall() {
			s.judge.seen = append(s.judge.seen, result)
		}
		if result.failsLike(*s.best) {
			*s.best = result
			return true
		}
	}
	return false
}

// digest may collide, which only spares a candidate its run.
func (p Problem) digest() uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write(p.Lines()) // it cannot fail
	return hash.Sum64()
}
