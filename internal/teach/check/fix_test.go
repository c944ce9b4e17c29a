package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

var quickly = Options{Seed: 1, Quick: true, TimeLimit: time.Second, Progress: func(string, float64) {}}

// editable is a learner whose every edited text runs as edited does.
type editable struct {
	learner
	text   string
	edited run.Func
}

func (e editable) Source() string                                   { return e.text }
func (e editable) Lab(context.Context) (*mend.Lab, error)           { return &mend.Lab{}, nil }
func (e editable) Edited(context.Context, string) (run.Func, error) { return e.edited, nil }

func TestAProofTakesTheFailingProblemAndTwoSeeds(t *testing.T) {
	failing := newDealer(9).mixed(2, 9)
	wrongOn := func(p Problem) run.Func {
		return func(ctx context.Context, lines []byte, limit time.Duration) (run.Outcome, error) {
			if slices.Equal(lines, p.Lines()) {
				return run.Outcome{Answer: -1}, nil
			}
			return learnerWho("").Run(ctx, lines, limit)
		}
	}
	for name, c := range map[string]struct {
		edited run.Func
		want   bool
	}{
		"right":                        {learnerWho("").Run, true},
		"it does not build":            {nil, false},
		"wrong on the failing problem": {wrongOn(failing), false},
		"wrong on the first seed":      {wrongOn(newDealer(1).small()[30]), false},
		"wrong on the second seed":     {wrongOn(newDealer(2).small()[30]), false},
	} {
		if got, err := prove(t.Context(), editable{edited: c.edited}, "", failing, quickly); err != nil || got != c.want {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestTheFixFollowsTheVerdict(t *testing.T) {
	r := judged(t, 1, true, "past 50 rows")
	r.Fix = []mend.Change{{Line: 17, Was: "\ta = b", Now: "\ta += b"}}
	const want = "are right. With this change to line 17, it gets every small problem right: - a = b + a += b The smallest"
	if text := textOf(r); !strings.Contains(text, want) || strings.Contains(text, "No known mistake") {
		t.Error(text)
	}
	if !strings.Contains(string(r.JSON()), `"fix":[{"line":17,"was":"\ta = b","now":"\ta += b"}]`) || r.Line(&english) != "wrong\t\t17" {
		t.Errorf("%s%q", r.JSON(), r.Line(&english))
	}
}

func TestASolutionThatIsTooLongToSearchIsToldSo(t *testing.T) {
	r := judged(t, 1, true, "counts zeros")
	long := editable{text: "def solution(b, s):\n" + strings.Repeat("  n += 1\n", 1000)}
	if err := FindFix(t.Context(), long, r, quickly); err != nil || r.Verdict != Wrong || !strings.Contains(textOf(r), "too long to search") {
		t.Errorf("%v: %s", err, textOf(r))
	}
}

// sluggish is an editable whose lab has no time left.
type sluggish struct{ editable }

func (sluggish) Lab(context.Context) (*mend.Lab, error) {
	return &mend.Lab{Run: func(context.Context, []byte, []string) (string, error) { return "", mend.ErrOutOfTime }}, nil
}

func TestASearchForAFixThatRunsOutOfTimeKeepsTheReport(t *testing.T) {
	r := judged(t, 1, true, "counts zeros")
	err := FindFix(t.Context(), sluggish{editable{text: "def solution(b, s):\n  return 1\n"}}, r, quickly)
	if text := textOf(r); err != nil || !strings.Contains(text, "Time ran out in the search for a line") || !strings.Contains(text, "counts-zeros") {
		t.Errorf("%v: %s", err, text)
	}
	if !strings.Contains(string(r.JSON()), `"cut_short":true`) {
		t.Errorf("%s", r.JSON())
	}
}

func TestANameIsGivenOnlyIfOneMistakeAloneFits(t *testing.T) {
	// On this problem alone, many mistakes give the same wrong answer.
	j := &judge{solution: learnerWho("counts zeros"), options: quickly}
	seen, _ := j.run(t.Context(), written(filled(1, 1, func() int64 { return 1 }), 1, 0, 0, 0, 0, 1))
	j.seen = []Result{seen}
	several := thoseThatFit(singleMistakes(), j.seen)
	if names := nameIfAlone(several); len(several) < 2 || names != nil {
		t.Errorf("of %d mistakes that fit, %v is named", len(several), names)
	}
	// The probes then leave one, which is not the first that fitted.
	j.solution = learnerWho("swaps types")
	if names, err := j.nameMistakes(t.Context()); err != nil || fmt.Sprint(names) != "[types-swapped]" {
		t.Errorf("%v, %v", names, err)
	}
}

// fickle gives another wrong answer each time.
type fickle struct {
	learner
	runs *atomic.Int64
}

func (f fickle) Run(context.Context, []byte, time.Duration) (run.Outcome, error) {
	return run.Outcome{Answer: 1e6 + f.runs.Add(1)}, nil
}

func TestChanceIsNotPutDownToTheOrderOfTheSkills(t *testing.T) {
	r, err := Judge(t.Context(), fickle{learnerWho(""), new(atomic.Int64)}, quickly)
	if err != nil || r.Verdict != Wrong || strings.Contains(textOf(r), "order of the skills") {
		t.Errorf("%v: %s", err, textOf(r))
	}
}
