package tutor

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rectsum/rectsum"
	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

func english(pages Pages) string { return strings.Join(strings.Fields(pages["en"].As(page.Text)), " ") }

// browser answers rightly, in a made-up time for each byte of a problem.
func browser(t *testing.T, timeOf func(source string, bytes int) time.Duration) Host {
	answer := func(source string, problem []byte, limit time.Duration) (Ending, error) {
		took := timeOf(source, len(problem))
		if took > limit {
			return Ending{TimedOut: true, Milliseconds: float64(limit.Milliseconds())}, nil
		}
		return Ending{Result: "returned\n" + solve(t, problem), Milliseconds: float64(took.Milliseconds())}, nil
	}
	return Host{Run: answer, Progress: func(float64) {}, ShowAccuracy: func(Pages) {}}
}

func solve(t *testing.T, problem []byte) string {
	var rows [][]int
	for line := range strings.Lines(string(problem)) {
		var row []int
		for field := range strings.FieldsSeq(line) {
			number, _ := strconv.Atoi(field)
			row = append(row, number)
		}
		rows = append(rows, row)
	}
	standing, err := rectsum.Solve(rows[1:1+rows[0][0]], rows[1+rows[0][0]:])
	if err != nil {
		t.Error(err)
	}
	return strconv.Itoa(standing)
}

func TestASlowBrowserFailsOnlyASlowSolution(t *testing.T) {
	const perByte = 4 * time.Microsecond // so that one of the largest takes over half a minute
	for source, want := range map[string]check.Verdict{"right": check.Passed, "twenty times as slow": check.Slow} {
		host := browser(t, func(ran string, bytes int) time.Duration {
			if ran == "twenty times as slow" && bytes > 1e6 {
				return 20 * perByte * time.Duration(bytes)
			}
			return perByte * time.Duration(bytes)
		})
		if got, err := Check(t.Context(), Submission{run.Python, source}, host); err != nil || got.Verdict != want {
			t.Errorf("%s: %v, %s", source, err, english(got.Report))
		}
	}
}

func TestWhatTypedAnswersShow(t *testing.T) {
	for _, c := range []struct {
		name    string
		answers []Answer
		says    string
	}{
		{"none", []Answer{{}, {Text: " "}}, "at least one result"},
		{"a word", []Answer{{}, {Text: "many"}}, "problem 2 is no whole number"},
		{"right so far", []Answer{{Text: " 0 "}}, "Those answers are right"},
		{"too few to tell", []Answer{{Text: "1"}}, "Several causes fit"},
		{"nothing returned", []Answer{{Text: "null"}}, "Fits all your answers: no-return"},
		{"garbage", []Answer{{Text: "32767"}}, "no count of buildings"},
	} {
		if got := english(Diagnose(c.answers)); !strings.Contains(got, c.says) {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}

func TestAProblemIsChangedWithinWhatCanBeDrawn(t *testing.T) {
	stroke := &Stroke{IsAttack: true, Degree: 2}
	stroke.From.Col = 1
	question := Question{Problem: "[[1,2]], [[2,0,0,0,0,1]]\n[[1]], [[1,0,0,0,0,1]]", Method: "brute", Add: stroke}
	lesson := Explain(t.Context(), question)
	if !slices.Equal(lesson.Skills, []string{"[2,0,0,0,0,1]", "[1,0,0,0,1,2]"}) || !strings.Contains(english(lesson.Remark), "this is the first") {
		t.Fatalf("%+v", lesson)
	}
	for range page.MaxSkills {
		question.Problem = lesson.Problem
		lesson = Explain(t.Context(), question)
	}
	if len(lesson.Skills) != page.MaxSkills || !strings.Contains(english(lesson.Remark), "Remove one first") {
		t.Errorf("%d skills: %s", len(lesson.Skills), english(lesson.Remark))
	}
	overflowing := Question{Problem: "[[9223372036854775807]], [[2,0,0,0,0,1]]", Method: "brute"}
	if lesson := Explain(t.Context(), overflowing); lesson.Steps != nil || !strings.Contains(english(lesson.Remark), "overflow") {
		t.Errorf("%+v", lesson)
	}
}
