package tutor

import (
	"context"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// JavaScript has the same words for an array that has grown to its limit as for a length of NaN. Only time tells them apart.
const timeToFillAnArray = 200 * time.Millisecond

// solution is one that the browser runs.
type solution struct {
	source run.Source
	host   Host
}

func newSolution(s Submission, host Host) *solution {
	extension := ".js"
	if s.Language == run.Python {
		extension = ".py"
	}
	name := "solution" + extension
	names := strings.NewReplacer(run.CopyStem+extension, name)
	return &solution{run.Source{Path: name, Text: s.Source, Language: s.Language, Names: names}, host}
}

func (s *solution) Language() string { return s.source.Language }
func (s *solution) RunsAtOnce() int  { return 1 }

func (s *solution) Run(_ context.Context, problem []byte, limit time.Duration) (outcome run.Outcome, err error) {
	end, err := s.host.Run(s.source.Text, problem, limit)
	switch {
	case err != nil:
		return outcome, err
	case end.TimedOut:
		outcome.Ending = run.TimedOut
	default:
		outcome, err = s.source.ReadResult(end.Result, "")
		outcome.Printed = run.LastLine(end.Printed)
	}
	outcome.Time = time.Duration(end.Milliseconds * float64(time.Millisecond))
	filledAnArray := outcome.Time > timeToFillAnArray && strings.Contains(outcome.Text, "Invalid array length")
	if outcome.Ending == run.Crashed && (end.IsSpent || filledAnArray) {
		outcome.Cause = run.Exhaustion
	}
	return outcome, err
}
