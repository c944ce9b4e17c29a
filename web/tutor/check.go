package tutor

import (
	"context"
	_ "embed"
	"errors"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// smallLimit is short so that an endless loop shows soon. Brute force needs a fiftieth of it on a desktop.
const smallLimit = 5 * time.Second

// These right solutions tell how fast the browser is.
var (
	//go:embed right/solution.py
	rightPython string
	//go:embed right/solution.js
	rightJavaScript string
)

// Submission is a learner's solution.
type Submission struct {
	Language string // run.Python, run.JavaScript, run.Java or run.Cpp
	Source   string
}

// Check judges a submission as the command does. An error is the host's.
func Check(ctx context.Context, s Submission, host Host) (Judgement, error) {
	switch {
	case strings.TrimSpace(s.Source) == "":
		return Judgement{Verdict: check.Unbuilt, Summary: saying(noCode)}, nil
	case len(s.Source) > maxTextBytes:
		return Judgement{Verdict: check.Unbuilt, Summary: saying(tooLong)}, nil
	}
	learners := newSolution(s, host.inTurn())
	judgement, err := judge(ctx, learners)
	if unbuilt, ok := errors.AsType[*run.BuildError](err); ok {
		_, isLimit := errors.AsType[limitError](err)
		return learners.unjudged(unbuilt, isLimit), nil
	}
	return judgement, err
}

func judge(ctx context.Context, s *solution) (_ Judgement, err error) {
	var judged check.Editable = s
	var cpp *cppSolution
	if s.Language() == run.Cpp {
		if cpp, err = buildCpp(s); err != nil {
			return Judgement{}, err
		}
		judged = cpp
	}
	options := check.Options{Seed: 1, Quick: true, TimeLimit: smallLimit}
	options.Progress = func(_ string, done float64) { s.host.Progress(done) }
	var limitErr error
	options.OnFailure = func(report *check.Report) {
		if cpp != nil {
			limitErr = cpp.checkLong(ctx, report.Failure)
		}
		if limitErr == nil {
			s.host.Show(s.verdictOf(report))
		}
	}
	report, err := check.Judge(ctx, judged, options)
	if err == nil && report.Verdict == check.Passed {
		s.host.Show(accuracyOf(report))
		options.Quick = false
		if options.TimeLimit, err = s.largestLimit(ctx); err == nil {
			report, err = check.Judge(ctx, judged, options)
		}
	}
	if err != nil || limitErr != nil {
		return Judgement{}, errors.Join(limitErr, err)
	}
	if report.MayHaveFix() {
		searching := s.judgementOf(report, !options.Quick)
		searching.Doing = "line"
		s.host.Show(searching)
	}
	// A limit that only the search meets takes nothing from the verdict.
	if err := check.FindFix(ctx, judged, report, options); err != nil && !errors.As(err, new(limitError)) {
		return Judgement{}, err
	}
	return s.judgementOf(report, !options.Quick), nil
}

func (s *solution) largestLimit(ctx context.Context) (time.Duration, error) {
	right := map[string]string{run.Python: rightPython, run.JavaScript: rightJavaScript}[s.Language()]
	if right == "" {
		return check.LeastTimeLimit, nil
	}
	return check.TimeLimitFor(ctx, newSolution(Submission{s.Language(), right}, s.host).Run)
}
