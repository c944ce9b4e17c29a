package tutor

import (
	"regexp"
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
	answer := func(request Request) (Reply, error) {
		took := timeOf(request.Source, len(request.Problem)).Milliseconds()
		if took > request.Milliseconds {
			return Reply{TimedOut: true, Milliseconds: float64(request.Milliseconds)}, nil
		}
		return Reply{Result: "returned\n" + solve(t, request.Problem), Milliseconds: float64(took)}, nil
	}
	return hostOf(answer)
}

func hostOf(ask func(Request) (Reply, error)) Host {
	return Host{Ask: ask, Progress: func(float64) {}, Show: func(Judgement) {}}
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
			t.Errorf("%s: %v, %s", source, err, english(got.Summary))
		}
	}
}

func TestALimitOfThePageGetsNoVerdict(t *testing.T) {
	for _, c := range []struct {
		name, language string
		reply          Reply
		verdict        check.Verdict
		says           string
	}{
		{"a module of Python", run.Python, Reply{Result: "raised\nModuleNotFoundError: No module named 'numpy'"}, noVerdict, "uses numpy"},
		{"a module of Node", run.JavaScript, Reply{Result: "unloadable\nError: Cannot find module 'fs'"}, noVerdict, "uses fs"},
		{"the browser's stack", run.Java, Reply{Result: "raised\nInternalError: too much recursion"}, noVerdict, "smaller than the judge's"},
		{"Python's own limit", run.Python, Reply{Result: "raised\nRecursionError: maximum recursion depth exceeded"}, check.Crashed, "crashes"},
		{"an answer that only reads so", run.Python, Reply{Result: "returned\n'too much recursion'"}, check.Wrong, "wrong answer"},
		{"Java outside the subset", run.Java, Reply{Fault: &Fault{1, [2]string{"a lambda"}, true}}, noVerdict, "Line 1 has a lambda"},
		{"Java that is wrong", run.Java, Reply{Fault: &Fault{1, [2]string{"odd"}, false}}, check.Unbuilt, "Line 1 does not compile: odd"},
		{"Clang with too little memory", run.Cpp, Reply{IsSpent: true}, noVerdict, "a phone may lack"},
		{"a header of GCC", run.Cpp, Reply{Result: "a.cpp:1:1: fatal error: 'ext/rope' file not found"}, noVerdict, "uses ext/rope"},
	} {
		got, err := Check(t.Context(), Submission{c.language, "solution()"}, hostOf(func(Request) (Reply, error) { return c.reply, nil }))
		if err != nil || got.Verdict != c.verdict || !strings.Contains(english(got.Summary), c.says) {
			t.Errorf("%s: %v, %s: %s", c.name, err, got.Verdict, english(got.Summary))
		}
	}
}

func TestMemoryThatRunsOutOnlyOnTheLargestProblemsGetsNoVerdict(t *testing.T) {
	phone := hostOf(func(request Request) (Reply, error) {
		if len(request.Problem) > mostSmallBytes {
			return Reply{Result: "raised\nout of memory", IsSpent: true}, nil
		}
		return Reply{Result: "returned\n" + solve(t, request.Problem)}, nil
	})
	if got, err := Check(t.Context(), Submission{run.Java, "right"}, phone); err != nil || got.Verdict != noVerdict {
		t.Errorf("%v: %s", err, english(got.Summary))
	}
}

func TestAPastedProblemsFaultIsPlacedAndToldInKorean(t *testing.T) {
	const skill = ", [[1,0,0,0,0,1]]"
	for text, want := range map[string]string{
		"[[1,2],\n[3]]" + skill:                      "2번째 줄 1번째 글자: board[1]: 칸이 1개인데, board[0]은 2개",
		"[[]]" + skill:                               "비어 있습니다",
		"[[1]], [[1,0,0,0,0]]":                       "수가 5개",
		"[[1]], [[3,0,0,0,0,1]]":                     "type 값이 3",
		"[[1]], [[1,0,0,0,0,-1]]":                    "degree 값이 -1",
		"[[1]], [[1,-1,0,0,0,1]]":                    "r1 값이 -1",
		"[[1,2]], [[1,0,1,0,0,1]]":                   "c2(0) 값이 c1(1)보다",
		"[[1]], [[1,0,0,0,5,1]]":                     "c2 값이 5인데, 보드에는 0까지만",
		"[[2.5]]" + skill:                            `정수가 아닙니다: "2.5"`,
		"[[01]]" + skill:                             "8진수",
		"[[99999999999999999999]]" + skill:           "64비트",
		"[[1,x]]" + skill:                            "숫자가 올 자리",
		"[[1 2]]" + skill:                            "쉼표나 괄호가 올 자리",
		"[[1]], [[1,0,0,0,0,1]":                      "1번째 줄 8번째 글자에서 연 괄호",
		"[[1]]]" + skill:                             "짝이 없는",
		"[[1)]" + skill:                              "짝이 맞지 않습니다",
		"[[1]]" + skill + ",[1,0,0,0,0,1]":           "너무 일찍",
		"[[1]]":                                      "짝이 되는 skill",
		"[[1]]" + skill + " /*":                      "주석이나 문자열",
		"board = [[1]] * 2; skill = [[1,0,0,0,0,1]]": "직접 적어",
		"hello": "찾지 못했습니다",
	} {
		remark := Explain(t.Context(), Question{Problem: text}).Remark
		if got := remark["ko"].As(page.Text); !strings.Contains(got, want) || !strings.Contains(english(remark), "At line") {
			t.Errorf("%s: %s%s", text, got, english(remark))
		}
	}
}

func TestNoLessonSpeaksOfBrackets(t *testing.T) {
	for _, method := range []string{"brute", "one-pass", "two-pass"} {
		for _, step := range Explain(t.Context(), Question{Problem: "[[1,2]], [[1,0,0,0,0,1]]", Method: method}).Steps {
			if text := step.Pages["en"].As(page.Text) + step.Pages["ko"].As(page.Text); regexp.MustCompile(`bracket|<|\[ \]| \[0\]`).MatchString(text) {
				t.Error(text)
			}
		}
	}
}

func TestAProblemIsChangedWithinWhatCanBeDrawn(t *testing.T) {
	stroke := &Stroke{Type: 1, Degree: 2}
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
