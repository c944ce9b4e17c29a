package tutor

import (
	"context"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

const (
	// JavaScript has the same words for an array that has grown to its limit as for a length of NaN. Only time tells them apart.
	timeToFillAnArray = 200 * time.Millisecond
	// stallLimit is for an edit that hangs where no steps are counted.
	stallLimit = 4 * time.Second
)

// solution is one that the browser runs. In C++ it is part of a cppSolution.
type solution struct {
	source  run.Source
	host    Host
	program int // if it is compiled
}

func newSolution(s Submission, host Host) *solution {
	extension := map[string]string{run.Python: ".py", run.JavaScript: ".js", run.Java: ".java", run.Cpp: ".cpp"}[s.Language]
	name := "solution" + extension
	if s.Language == run.Java {
		name = "Solution.java"
	}
	names := strings.NewReplacer(run.CopyStem+extension, name)
	return &solution{source: run.Source{Path: name, Text: s.Source, Language: s.Language, Names: names}, host: host}
}

func (s *solution) Language() string { return s.source.Language }
func (s *solution) Source() string   { return s.source.Text }
func (s *solution) RunsAtOnce() int  { return 1 }

func (s *solution) ask(problem []byte, limit time.Duration) (Reply, error) {
	request := Request{Kind: "run", Program: s.program, Problem: problem, Milliseconds: limit.Milliseconds()}
	if s.program == 0 {
		request.Source = s.source.Text
	}
	return s.host.Ask(request)
}

func (s *solution) Run(_ context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	reply, err := s.ask(problem, limit)
	switch {
	case err != nil:
		return run.Outcome{}, err
	case reply.TimedOut:
		return run.Outcome{Ending: run.TimedOut, Time: reply.time()}, nil
	case reply.Fault != nil:
		return run.Outcome{}, s.errorOf(*reply.Fault)
	}
	if err := s.limitIn(reply.Result); err != nil {
		return run.Outcome{}, err
	}
	outcome, err := s.source.ReadResult(reply.Result, "")
	outcome.Printed, outcome.Time = run.LastLine(reply.Printed), reply.time()
	filledAnArray := outcome.Time > timeToFillAnArray && strings.Contains(outcome.Text, "Invalid array length")
	if outcome.Ending == run.Crashed && (reply.IsSpent || filledAnArray) {
		outcome.Cause = run.Exhaustion
	}
	if outcome.Cause == run.Exhaustion && len(problem) > mostSmallBytes && !strings.Contains(outcome.Text, "RecursionError") {
		return run.Outcome{}, s.pastLimit(littleMemory, outcome.Text)
	}
	return outcome, err
}

func (s *solution) Edited(_ context.Context, text string) (run.Func, error) {
	return newSolution(Submission{s.Language(), text}, s.host).Run, nil
}

func (s *solution) Lab(context.Context) (*mend.Lab, error) { return &mend.Lab{Run: s.try}, nil }

func (s *solution) try(_ context.Context, job []byte, copies []string) (printed string, err error) {
	reply, err := s.host.Ask(Request{Kind: "try", Program: s.program, Job: string(job), Copies: copies, Milliseconds: stallLimit.Milliseconds()})
	return reply.Printed, err
}
