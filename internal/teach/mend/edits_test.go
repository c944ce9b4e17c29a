package mend

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// inSolution wraps some lines in a function of a language.
func inSolution(language, body string) string {
	indented := "  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n"
	return map[string]string{
		run.Python:     "def solution(b, s):\n" + indented,
		run.JavaScript: "function solution(b, s) {\n" + indented + "}\n",
		run.Java:       "class S { int solution(int[][] b, int[][] s) {\n" + indented + "}}\n",
		run.Cpp:        "int solution(vector<vector<int>> b, vector<vector<int>> s) {\n" + indented + "}\n",
	}[language]
}

func editedTexts(language, text string) (texts []string) {
	for _, c := range candidatesOf(parse(text, language), farFetched, mostFirstEdits) {
		texts = append(texts, c.text())
	}
	return texts
}

type slipCase struct{ name, language, was, now string }

func (c slipCase) place() int {
	return slices.Index(editedTexts(c.language, inSolution(c.language, c.was)), inSolution(c.language, c.now))
}

func TestEachKindOfSlipIsUndone(t *testing.T) {
	for _, c := range []slipCase{
		{"an operator", run.Python, "b[0][0] = 1", "b[0][0] += 1"},
		{"=- for -=", run.Java, "b[0][0] =- 1;", "b[0][0] -= 1;"},
		{"= in a condition", run.Cpp, "if (b[0][0] = 1) return 1;", "if (b[0][0] == 1) return 1;"},
		{"== as a statement", run.Python, "b[0][0] == 1", "b[0][0] = 1"},
		{"in for of", run.JavaScript, "for (const k in s) f(k)", "for (const k of s) f(k)"},
		{"if for elif", run.Python, "if b: f()\nif s: g()", "if b: f()\nelif s: g()"},
		{"else if for if", run.JavaScript, "if (b) f();\nelse if (s) g();", "if (b) f();\nif (s) g();"},
		{"a number", run.Python, "f(range(2, 9))", "f(range(1, 9))"},
		{"a missing + 1", run.Cpp, "int n = 3;\nb[n][0]++;", "int n = 3;\nb[n + 1][0]++;"},
		{"a needless - 1", run.Java, "return b.length - 1;", "return b.length;"},
		{"another constant index", run.JavaScript, "return s[0][1]", "return s[0][4]"},
		{"a number in quotes", run.JavaScript, "return s[0][0] === '1'", "return s[0][0] === 1"},
		{"x for x[0]", run.Python, "return len(b)", "return len(b[0])"},
		{"x[0] for x", run.Cpp, "return s[0].size();", "return s.size();"},
		{"a narrow type", run.Java, "short[] d = new short[9];", "int[] d = new int[9];"},
		{"another variable", run.Java, "int r = 0, c = 0;\nreturn b[r][r];", "int r = 0, c = 0;\nreturn b[r][c];"},
		{"the list for its item", run.Python, "for k in s:\n  f(s)", "for k in s:\n  f(k)"},
		{"two names", run.Python, "k, r, c = s[0]", "k, c, r = s[0]"},
		{"two indices", run.Python, "return b[r + 1][c]", "return b[c][r + 1]"},
		{"two branches", run.Cpp, "return b[0][0] ? 1 : -1;", "return b[0][0] ? -1 : 1;"},
		{"a counter that is not set", run.Cpp, "int n;", "int n = 0;"},
		{"a stray semicolon", run.Java, "if (b == s);\nf();", "if (b == s)\nf();"},
		{"a line outside its loop", run.Python, "for r in b:\n  f()\ng()", "for r in b:\n  f()\n  g()"},
		{"a line inside a loop", run.Python, "for r in b:\n  f()\n  return 1", "for r in b:\n  f()\nreturn 1"},
		{"a brace too early", run.Java, "while (f()) {\n  g();\n}\nh();", "while (f()) {\n  g();\n  h();\n}"},
		{"a brace too late", run.JavaScript, "while (f()) {\n  g()\n  h()\n}", "while (f()) {\n  g()\n}\nh()"},
		{"a reset inside its loop", run.Python, "for r in b:\n  n = 0\n  f()", "n = 0\nfor r in b:\n  f()"},
	} {
		if c.place() < 0 {
			t.Errorf("%s: no edit gives %q", c.name, c.now)
		}
	}
}

func TestASlipInADeclarationIsUndone(t *testing.T) {
	for _, c := range []slipCase{
		{"a local that hides a field", run.Java, "class S { int n; int solution() { int n = 1; return f(); } }", "class S { int n; int solution() { n = 1; return f(); } }"},
		{"a helper with no return", run.Cpp, "int f() { g(); }\nint solution() { return f(); }", "void f() { g(); }\nint solution() { return f(); }"},
	} {
		if !slices.Contains(editedTexts(c.language, c.was), c.now) {
			t.Errorf("%s: no edit gives %q", c.name, c.now)
		}
	}
}

func TestNoEditIsMadeThatCannotHelp(t *testing.T) {
	for _, c := range []slipCase{
		{"in a comment", run.Python, "f() # 1 + 2", "f() # 1 - 2"},
		{"in a string", run.JavaScript, "f(`1 + 2`)", "f(`1 - 2`)"},
		{"in a template's brackets", run.Cpp, "vector<int> d;", "vector<=int> d;"},
		{"the = of a declaration", run.Java, "int n = 1;", "int n += 1;"},
		{"the = of a pointer's declaration", run.Cpp, "int **d = f();", "int **d += f();"},
		{"an array for a number", run.Java, "int n = 1;\nreturn n;", "int n = 1;\nreturn b;"},
		{"a constant that is assigned", run.Java, "final int K = 1;\nint n;\nn++;", "final int K = 1;\nint n;\nK++;"},
		{"out of its variable's scope", run.Cpp, "for (int i = 0;;) {\n  f();\n  g(i);\n}", "for (int i = 0;;) {\n  f();\n}\ng(i);"},
	} {
		if c.place() >= 0 {
			t.Errorf("%s: an edit gives %q", c.name, c.now)
		}
	}
}

func TestTheFixThatAPersonWouldWriteComesFirst(t *testing.T) {
	for _, c := range []struct{ was, natural, odd string }{
		{"b[0][0] -= s[0][0];", "b[0][0] += s[0][0];", "b[0][0] -= -s[0][0];"},
		{"b[0][0] += -s[0][0];", "b[0][0] += s[0][0];", "b[0][0] -= -s[0][0];"},
		{"if (s[0][0] == 2) b[0][0] += 7;", "if (s[0][0] == 1) b[0][0] += 7;", "if (s[0][0] == 2) b[0][0] -= 7;"},
		{"while (f() < b.length - 1) g();", "while (f() < b.length) g();", "while (f() <= b.length - 1) g();"},
		{"return s[0][0] == 1 ? 1 : -1;", "return s[0][0] == 1 ? -1 : 1;", "return s[0][0] != 1 ? 1 : -1;"},
		{"return s[0][0] == 2 ? 7 : 8;", "return s[0][0] == 1 ? 7 : 8;", "return s[0][0] != 2 ? 7 : 8;"},
	} {
		natural, odd := slipCase{"", run.Java, c.was, c.natural}.place(), slipCase{"", run.Java, c.was, c.odd}.place()
		if natural < 0 || odd < natural {
			t.Errorf("%q is edit %d, and %q is edit %d", c.natural, natural, c.odd, odd)
		}
	}
}

func TestOnlyWhatTheSolutionUsesIsEdited(t *testing.T) {
	const text = "#define TWICE(x) x + x\nint size = 7, spare = 70;\nint helper() { return size; }\n" +
		"int solution(B b, S s) { return TWICE(helper()); }\nint main() { return 700; }\n"
	edited := strings.Join(editedTexts(run.Cpp, text), "")
	for piece, want := range map[string]bool{"x - x": true, "size = 8": true, "701": false, "TWICE(x + 1)": false} {
		if strings.Contains(edited, piece) != want {
			t.Errorf("is %q among the edits? want %v", piece, want)
		}
	}
}

// The outline is rough, so it must bear any text. A harness and a fix count on the number of lines, and on their ends.
func TestEditsOfAnyTextKeepItsLines(t *testing.T) {
	const body = "int n = b.length, d[] = {1, 2};\nfor (int r = 0; r < n; r++) {\n  if (r > 0) x = a ? d[r] : -d[r - 1];\n  else if (!f(k -> k.y)) continue;\n" +
		"  do n--; while (n);\n}\nfor k in range(1, n):\n  switch (k) { case 1: n += [i for i in s][0]; }\nreturn n"
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 400 {
		language := []string{run.Python, run.JavaScript, run.Java, run.Cpp}[i%4]
		words := strings.SplitAfter(strings.ReplaceAll(inSolution(language, body), "\n", "\r\n"), " ")
		for range i % 7 {
			a, b := random.IntN(len(words)), random.IntN(len(words))
			words[a], words[b] = words[b], words[a]
		}
		text := strings.Join(words, "")
		all := candidatesOf(parse(text, language), farFetched, mostFirstEdits)
		for _, c := range all {
			if got := c.text(); strings.Count(got, "\n") != strings.Count(text, "\n") || Apply(text, diff(text, got)) != got {
				t.Fatalf("%q became %q", text, got)
			}
		}
		if copies, _ := arrange(all); len(copies) > 0 {
			withStepLimit(copies[0].text, language)
		}
	}
}
