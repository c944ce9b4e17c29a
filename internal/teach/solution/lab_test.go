package solution

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/teach/mend"
)

// In each of these, calls is a global that must start anew. BODY is where a copy misbehaves.
var labCases = map[string]struct {
	text    string
	hostile []string
}{
	"s.py": {
		"import os, sys\ncalls = []\ndef solution(b, s):\n  calls.append(1); print('rectsum 0 9')\n  BODY\n  return 626 + len(calls)\nprint(solution([[1]], []))",
		[]string{
			"while True: pass", "while True: print('x' * 999)", "sys.setrecursionlimit(10**6); solution(b, s)", "sys.exit(0)",
			"os._exit(0)", "os.abort()", "input()", "sum(range(10**15))", "[0] * 10**12", "return (",
		},
	},
	"s.js": {
		"let calls = 0\nfunction solution(b, s) {\n  calls++; globalThis.leak = (globalThis.leak ?? 0) + 1; console.log('rectsum 0 9')\n  BODY\n  return 625 + calls + leak\n}",
		[]string{"while (!rectsumStep()) console.log(1)", "solution(b, s)", "process.exit(0)", "process.abort()", "for (;;);", "return ("},
	},
	"S.java": {
		"package a.b;\npublic class S { static int calls;\n  int solution(int[][] b, int[][] s) { calls++; System.out.println(\"rectsum 0 9\");\n  BODY\n  return 626 + calls; }}",
		[]string{"while (!rectsum.RectsumTrials.rectsumStep());", "solution(b, s);", "System.exit(0);", "b = new int[1 << 20][1 << 20];"},
	},
	"s.cpp": {
		"#include <cstdio>\n#include <cstdlib>\n#include <vector>\n#define int long long\nusing namespace std;\nint calls;\n" +
			"int solution(vector<vector<int>> b, vector<vector<int>> s) { calls++; puts(\"rectsum 0 9\");\n  BODY\n  return 626 + calls; }\nsigned main() {}",
		[]string{"while (!rectsumStep()) puts(\"x\");", "solution(b, s);", "exit(0);", "b[9][9] = 1;", "throw 1;", "for (volatile int i;; i = 1);"},
	},
}

func labOf(t *testing.T, name string, copies []string) (*mend.Lab, []mend.Fault) {
	t.Helper()
	s, err := built(t, name, copies[0])
	if err != nil {
		t.Fatal(err)
	}
	lab, err := s.untimedLab(t.Context()) // the stalls of these tests would use up a search's time
	if lab == nil {
		t.Skipf("there is no lab here: %v", err)
	}
	var faults []mend.Fault
	if lab.Build != nil {
		_, faults, _ = lab.Build(t.Context(), copies)
	}
	return lab, faults
}

func jobFor(copies ...int) []byte {
	job := "0 2\n" + strings.Repeat(fmt.Sprintln(answer, 5000)+problem, 2) + fmt.Sprintln(len(copies))
	for _, index := range copies {
		job += fmt.Sprintln(index, 0)
	}
	return []byte(job)
}

func TestNoCopyHarmsTheCopiesAroundIt(t *testing.T) {
	for name, c := range labCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var copies []string
			for _, body := range append([]string{""}, c.hostile...) {
				copies = append(copies, strings.Replace(c.text, "BODY", body, 1))
			}
			lab, _ := labOf(t, name, copies)
			// A copy that kills its harness ends the output, and the search starts another harness.
			const right = `rectsum \d+ 627 627\n`
			want := regexp.MustCompile(`^` + right + `(rectsum \d+ x\n` + right + `)?$`)
			for i, body := range c.hostile {
				if printed, err := lab.Run(t.Context(), jobFor(0, 1+i, 0), copies); err != nil || !want.MatchString(printed) {
					t.Errorf("%s: %q, %v", body, printed, err)
				}
			}
			stopped, stop := context.WithCancel(t.Context())
			stop()
			if _, err := lab.Run(stopped, jobFor(0), copies); err == nil {
				t.Error("a lab runs on after it is stopped")
			}
		})
	}
}

func TestACompilersErrorIsPutDownToItsCopyAndLine(t *testing.T) {
	for name, line := range map[string]int{"S.java": 4, "s.cpp": 8} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			with := func(body string) string { return strings.Replace(labCases[name].text, "BODY", body, 1) }
			_, faults := labOf(t, name, []string{with(""), with("unknown++;"), with("")})
			if want := []mend.Fault{{Copy: 1, Line: line}}; !reflect.DeepEqual(faults, want) {
				t.Errorf("%v", faults)
			}
		})
	}
}
