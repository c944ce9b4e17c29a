package check

import (
	"context"
	"slices"

	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// crashesAtFarEdges reports whether skills on the last row or column crash where the failure did,
// while on the same board skills away from them get past that line.
func (j *judge) crashesAtFarEdges(ctx context.Context, failure run.Outcome) (bool, error) {
	const side, inner, last = 6, 2, 5
	crashesThere := func(bottom, right int) (bool, error) {
		board := filled(side, side, func() int64 { return 5 })
		outcome, err := j.whereItEnds(ctx, written(board, 1, 1, 1, bottom, right, 2, 2, 1, 1, bottom, right, 1))
		return outcome.Ending == run.Crashed && outcome.Line == failure.Line, err
	}
	if crashes, err := crashesThere(inner, inner); crashes || err != nil {
		return false, err
	}
	for _, corner := range [][2]int{{last, last}, {last, inner}, {inner, last}} {
		if crashes, err := crashesThere(corner[0], corner[1]); crashes || err != nil {
			return crashes, err
		}
	}
	return false, nil
}

// whereItEnds runs a problem in the way that tells the line of a crash.
func (j *judge) whereItEnds(ctx context.Context, p Problem) (run.Outcome, error) {
	if j.inspector != nil {
		trace, err := j.inspector.Trace(ctx, p.Lines(), j.options.TimeLimit)
		if trace.Ending == run.Crashed || err != nil {
			return trace, err
		}
	}
	results, err := j.probe(ctx, p)
	if err != nil {
		return run.Outcome{}, err
	}
	return results[0].Outcome, nil
}

// dependsOnOrder reports whether some failing problem gets another answer with its skills reversed.
func (j *judge) dependsOnOrder(ctx context.Context, failure Result) (bool, error) {
	const mostProblems = 4
	isOfNoUse := func(r Result) bool { return !r.isWrongNumber() || len(r.Problem.Skills) < 2 || !r.Problem.isSmall() }
	before := slices.DeleteFunc(append([]Result{failure}, j.seen...), isOfNoUse)
	before = before[:min(len(before), mostProblems)]
	var problems []Problem
	for _, r := range before {
		reversed := r.Problem.clone()
		slices.Reverse(reversed.Skills)
		problems = append(problems, r.Problem, reversed) // the first again, to rule out chance
	}
	after, err := j.probe(ctx, problems...)
	differs := false
	for i := 0; i < len(before) && err == nil; i++ {
		answer, again, reversed := before[i].Outcome.Answer, after[2*i], after[2*i+1]
		if !again.gave(answer) {
			return false, nil
		}
		differs = differs || (reversed.Outcome.Ending == run.Answered && !reversed.gave(answer))
	}
	return differs, err
}

// miscount returns a wrong answer for a board that its skill does not change, or nil.
func (j *judge) miscount(ctx context.Context) (*Result, error) {
	var probes []Problem
	for _, board := range []textbook.Matrix{{{0, 1}}, {{0}, {1}}, {{0, 1, 1}, {1, 0, 1}, {1, 1, -1}}} {
		probes = append(probes, Problem{board, []geom.Patch{{Bottom: 1, Right: 1}}})
	}
	results, err := j.probe(ctx, probes...)
	if i := slices.IndexFunc(results, Result.isWrongNumber); i >= 0 {
		return &results[i], nil
	}
	return nil, err
}

// noCountAmong returns the smallest result whose answer no count of buildings could be, or nil.
func noCountAmong(results []Result) (smallest *Result) {
	for i, r := range results {
		cells := int64(r.Problem.rows() * r.Problem.cols())
		isNoCount := r.Outcome.Ending == run.Answered && (r.Outcome.Answer < 0 || r.Outcome.Answer > cells)
		if isNoCount && (smallest == nil || bySize(r, *smallest) < 0) {
			smallest = &results[i]
		}
	}
	return smallest
}

// A pattern is something that every answer of a solution has in common, and that right answers do not.
type pattern struct {
	holds func(answer int64, p Problem) bool
	lead  func(*Language) string
}

var patterns = []pattern{
	{
		func(answer int64, p Problem) bool { return answer == int64(p.rows()*p.cols()) },
		func(l *Language) string { return l.everyCell },
	},
	{
		func(answer int64, _ Problem) bool { return answer <= 1 },
		func(l *Language) string { return l.atMostOne },
	},
	{
		func(answer int64, p Problem) bool { return answer <= int64(max(p.rows(), p.cols())) },
		func(l *Language) string { return l.atMostOneSide },
	},
}

// patternOf returns the first that all the results have, or nil.
func patternOf(results []Result) *pattern {
	for i, p := range patterns {
		breaks := func(r Result) bool {
			return r.Outcome.Ending != run.Answered || !p.holds(r.Outcome.Answer, r.Problem)
		}
		if !slices.ContainsFunc(results, breaks) {
			return &patterns[i]
		}
	}
	return nil
}
