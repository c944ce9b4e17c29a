package solution

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/rectsum/rectsum/internal/teach/harness"
	"github.com/rectsum/rectsum/internal/teach/run"
)

const (
	problem = "2 3 2\n1 2 3\n4 5 6\n1 0 0 0 0 1\n2 0 0 1 2 7\n"
	answer  = 627
	noLimit = time.Hour // so that a busy machine changes nothing
)

// built also checks that nothing is left beside the file.
func built(t *testing.T, name, source string) (*Solution, error) {
	t.Helper()
	language, _ := languageOf(name)
	if !slices.ContainsFunc(language.tools, func(tool string) bool { _, err := exec.LookPath(tool); return err == nil }) {
		t.Skipf("it needs %s", language.tools[0])
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := OfFile(t.Context(), filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() {
		closeErr := s.Close()
		if entries, _ := os.ReadDir(folder); closeErr != nil || len(entries) != 1 {
			t.Errorf("%v left %v", closeErr, entries)
		}
	})
	return s, nil
}

func runFile(t *testing.T, name string, source []byte) (run.Outcome, error) {
	t.Helper()
	s, err := built(t, name, string(source))
	if err != nil {
		return run.Outcome{}, err
	}
	outcome, err := s.Run(t.Context(), []byte(problem), noLimit)
	if outcome.Answer == answer {
		// Probes have cells below zero. The styles that only return a constant are told by their text.
		probed, _ := s.Run(t.Context(), []byte(strings.Replace(problem, "5 6", "5 -6", 1)), noLimit)
		if strings.Contains(string(source), "100") && probed.Answer != answer-1200 {
			t.Errorf("a negative cell gives %+v", probed)
		}
	}
	return outcome, err
}

func TestStyles(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/styles.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			outcome, err := runFile(t, file.Name, file.Data)
			_, want, _ := strings.Cut(string(file.Data), "want: ")
			want, _, _ = strings.Cut(want, "\n")
			unbuilt, isUnbuilt := errors.AsType[*run.BuildError](err)
			var ok bool
			switch {
			case want == "" || (err == nil && strings.Contains(file.Name, "unless by Clang")):
				ok = err == nil && outcome.Ending == run.Answered && outcome.Answer == answer
			case strings.Contains(file.Name, "raises"):
				ok = outcome.Ending == run.Crashed && says(outcome.Text, want)
			case isUnbuilt:
				ok = says(unbuilt.Summary+strings.Join(unbuilt.Messages, "\n"), want) && unbuilt.Korean != ""
			}
			if !ok {
				t.Errorf("%+v, %#v", outcome, err)
			}
		})
	}
}

func says(text, want string) bool {
	return strings.Contains(text, want) && !strings.Contains(text, "rectsum-check") && !strings.Contains(text, run.CopyStem)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const source = "# -*- coding: cp949 -*-\r\ndef solution(b, s):\r\n\tprint('누적합') # 똠\r\n\treturn 627\r\n"
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16":            unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"CP949":             korean.EUCKR,
	} {
		t.Run(name, func(t *testing.T) {
			data, _ := saved.NewEncoder().Bytes([]byte(source))
			if outcome, err := runFile(t, "s.PY", data); err != nil || outcome.Answer != answer {
				t.Errorf("%+v, %v", outcome, err)
			}
		})
	}
}

func TestGoIsBuiltForThisMachine(t *testing.T) {
	t.Setenv("GOOS", "js")
	t.Setenv("GOARCH", "wasm")
	const source = "package main\n\nfunc solution(board, skill [][]int) int { return 627 }\n"
	if outcome, err := runFile(t, "s.go", []byte(source)); err != nil || outcome.Answer != answer {
		t.Errorf("%+v, %v", outcome, err)
	}
}

func TestAMissingToolchainIsNamed(t *testing.T) {
	t.Setenv("PATH", "")
	for _, l := range languages {
		path := filepath.Join(t.TempDir(), "s"+l.extensions[0])
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		for _, name := range append([]string{l.harness}, l.moreFiles...) {
			if _, err := fs.ReadFile(harness.Files, name); err != nil {
				t.Error(err)
			}
		}
		if _, err := OfFile(t.Context(), path); err == nil || !strings.Contains(err.Error(), "needs "+l.tools[0]) {
			t.Errorf("%s: %v", l.name, err)
		}
	}
}

// standIn puts a shell script first on the PATH.
func standIn(t *testing.T, name, script string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("it needs a shell script")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestAnOldPythonIsNotTheLearnersFault(t *testing.T) {
	standIn(t, "python3", "echo 3.7.17; echo /old/python3")
	standIn(t, "python", "echo 2.7.18; echo /old/python")
	if _, err := built(t, "s.py", ""); err == nil || !strings.Contains(err.Error(), "is 3.7.17, and checking needs 3.8") {
		t.Error(err)
	}
}

func TestAPythonThatDoesNotRunHidesNoOther(t *testing.T) {
	real, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Skip("it needs python3")
	}
	standIn(t, "python3", "echo Python was not found >&2; exit 49")
	standIn(t, "python", "exit 1")
	if _, err := built(t, "s.py", ""); err == nil || !strings.Contains(err.Error(), "the python3 on the PATH does not run") {
		t.Error(err)
	}
	standIn(t, "python", "exec '"+string(real)+`' "$@"`)
	if outcome, err := runFile(t, "s.py", []byte("def solution(b, s): return 627")); err != nil || outcome.Answer != answer {
		t.Errorf("%+v, %v", outcome, err)
	}
}

func TestJavacSpeaksUTF8UnderAnotherCodePage(t *testing.T) {
	t.Setenv("JAVA_TOOL_OPTIONS", "-Dfile.encoding=MS949 -Dsun.stderr.encoding=MS949 -Dstderr.encoding=MS949")
	_, err := built(t, "S.java", "class S { int n = 건물; }")
	if unbuilt, ok := errors.AsType[*run.BuildError](err); !ok || !says(strings.Join(unbuilt.Messages, ""), "건물") {
		t.Errorf("%#v", err)
	}
}

func TestNewVariablesAreFilled(t *testing.T) {
	t.Parallel()
	const source = `#include <vector>
int solution(std::vector<std::vector<int>> board, std::vector<std::vector<int>> skill) {
  int count, onStack[board.size()], *onHeap = new int[board.size()];
  return (count != 0) + (onStack[1] != 0) + (onHeap[1] != 0);
}`
	skipUnlessItBuilds(t, "-ftrivial-auto-var-init=pattern")
	s, err := built(t, "s.cpp", source)
	if err != nil {
		t.Fatal(err)
	}
	for with, want := range map[run.Fill]int64{run.Zeros: 0, run.Pattern: 3} {
		if got, err := s.Filling(t.Context(), with)(t.Context(), []byte(problem), noLimit); err != nil || got.Ending != run.Answered || got.Answer != want {
			t.Errorf("%s: %+v, %v", with, got, err)
		}
	}
}

const pastTheEnd = `#include <vector>
int solution(std::vector<std::vector<int>> board, std::vector<std::vector<int>> skill) {
  int last = board.size();
  return board[last][0];
}`

func TestAnIndexPastAVectorIsACrashWithItsLine(t *testing.T) {
	for name, compiler := range map[string]string{"the default": "", "a Mac's": "clang++ -stdlib=libc++"} {
		t.Run(name, func(t *testing.T) {
			if compiler != "" {
				standIn(t, "g++", "exec "+compiler+` "$@"`)
			}
			skipUnlessItBuilds(t)
			s, err := built(t, "s.cpp", pastTheEnd)
			if err != nil {
				t.Fatalf("%#v", err)
			}
			outcome, err := s.Run(t.Context(), []byte(problem), noLimit)
			if err != nil || !outcome.IsIndexError() {
				t.Fatalf("%+v, %v", outcome, err)
			}
			skipUnlessItBuilds(t, "-fsanitize=address")
			trace, err := s.Trace(t.Context(), []byte(problem), noLimit)
			if err != nil || !says(trace.Text, "s.cpp:4\n    return board[last][0];") || trace.Line.Number != 4 {
				t.Errorf("%+v, %v", trace, err)
			}
		})
	}
}

func TestACrashHasItsLineAndCause(t *testing.T) {
	for _, c := range []struct {
		name, source string
		cause        run.Cause
	}{
		{"past.py", "def at(b, index):\n  return b[index - 0]\ndef solution(b, s):\n  return at(b, 9)", run.BadIndex},
		{"negative.js", "function solution(b, s) { let r = 0;\n  return b[r][0] += b[r - 1][0];\n}", run.NegativeIndex},
		{"past.js", "function solution(b, s) { let r = 0;\n  return (b[r][-1] ?? 0) + b[9][0];\n}", run.BadIndex},
		{"Negative.java", "class S { int solution(int[][] b, int[][] s) {\n  return b[0][b.length - 3];\n}}", run.NegativeIndex},
		{"Null.java", "class S { int[] d; int solution(int[][] b, int[][] s) {\n  return d[0];\n}}", run.OtherCause},
		{"negative.go", "func solution(b, s [][]int) int {\n  return b[0][len(b)-3]\n}", run.NegativeIndex},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got, err := runFile(t, c.name, []byte(c.source))
			if err != nil || got.Cause != c.cause || got.Line.Number != 2 || !strings.HasPrefix(got.Line.Code, "return") {
				t.Errorf("%+v, %v", got, err)
			}
		})
	}
}

func TestTheCompilerSpeaksOnlyOfTheLearnersLines(t *testing.T) {
	t.Parallel()
	const source = `#include <vector>
int helper(int& n) { n++; }
int solution(std::vector<std::vector<int>> board, std::vector<std::vector<int>> skill) {
  int count, calls = 0;
  for (auto& row : board) count += row[0];
  if (skill.size() == 2) helper(calls);
  return count;
}
int main() {}`
	s, err := built(t, "s.cpp", source)
	if err != nil {
		t.Fatal(err)
	}
	warnings, err := s.Warnings(t.Context())
	text := strings.Join(warnings, "\n")
	if err != nil || !says(text, "s.cpp:2: warning") || !says(text, "uninitialized") || strings.Contains(text, "main") {
		t.Errorf("%s, %v", text, err)
	}
	skipUnlessItBuilds(t, "-fsanitize=address")
	if trace, err := s.Trace(t.Context(), []byte(problem), noLimit); err != nil || trace.Cause != run.NoReturn {
		t.Errorf("%+v, %v", trace, err)
	}
}

func TestAnOldJavaIsNotTheLearnersFault(t *testing.T) {
	const source = "class S { int solution(int[][] b, int[][] s) { return 627; } }"
	javac, err := exec.LookPath("javac")
	if err != nil {
		t.Skip("it needs javac")
	}
	t.Setenv("JAVA_HOME", "")
	standIn(t, "java", "echo UnsupportedClassVersionError >&2; exit 1")
	javac, _ = filepath.EvalSymlinks(javac)
	if _, err := exec.LookPath(filepath.Join(filepath.Dir(javac), "java")); err == nil {
		if outcome, err := runFile(t, "S.java", []byte(source)); err != nil || outcome.Answer != answer {
			t.Errorf("the java beside javac gave %+v, %v", outcome, err)
		}
	}
	standIn(t, "javac", "exec '"+javac+`' "$@"`)
	_, err = built(t, "S.java", source)
	if unfit, ok := errors.AsType[*run.BuildError](err); !ok || !slices.Contains(unfit.Messages, "UnsupportedClassVersionError") {
		t.Errorf("%#v", err)
	}
}

func TestAnOldNodeIsNotTheLearnersFault(t *testing.T) {
	standIn(t, "nodejs", "exit 1")
	standIn(t, "node", "echo 12.22.9; echo /old/node")
	if _, err := built(t, "s.js", ""); err == nil || !strings.Contains(err.Error(), "is 12.22.9, and checking needs 15") {
		t.Error(err)
	}
}

func TestNoArgumentOfKotlincHasASignThatItsBatchFileSplitsAt(t *testing.T) {
	standIn(t, "kotlinc", `echo "arguments: $*" >&2; exit 1`)
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "a=b"))
	_ = os.Mkdir(os.Getenv("TMPDIR"), 0o777) // a failure shows below
	_, err := built(t, "s.kt", "")
	if unbuilt, ok := errors.AsType[*run.BuildError](err); !ok || strings.ContainsAny(unbuilt.Messages[0], "=,;") {
		t.Errorf("%#v", err)
	}
}

func skipUnlessItBuilds(t *testing.T, flags ...string) {
	t.Helper()
	compile := exec.CommandContext(t.Context(), "g++", append(flags, "-x", "c++", "-o", filepath.Join(t.TempDir(), "a"), "-")...)
	compile.Stdin = strings.NewReader("#include <vector>\nint main() {}")
	if err := compile.Run(); err != nil {
		t.Skipf("it needs another toolchain: %v", err)
	}
}

func TestARunThatWaitsHasLittleOfACPU(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells of a command's children")
	}
	s, err := OfCommand([]string{"sh", "-c", "sleep 600; true"})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if got, err := s.Run(t.Context(), []byte(problem), 200*time.Millisecond); err != nil || got.Ending != run.TimedOut || got.CPU == 0 || got.CPU > got.Time/2 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("it needs sh")
	}
	for script, want := range map[string]run.Outcome{
		`read n m k; echo debugging; printf ' %s \r\n\n' $n$m$k`: {Answer: 232},
		"yes | head -c 1000000; echo 7":                          {Answer: 7},
		"sleep 600 & echo 7":                                     {Answer: 7},
		"echo 7; echo oops >&2; exit 4":                          {Ending: run.Crashed, Text: "oops\nexit status 4"},
		"echo 7.5":                                               {Ending: run.NoNumber, Text: "7.5"},
		"true":                                                   {Ending: run.NoNumber},
		"yes":                                                    {Ending: run.TimedOut},
	} {
		s, err := OfCommand([]string{"sh", "-c", script})
		if err != nil {
			t.Fatal(err)
		}
		limit := noLimit
		if want.Ending == run.TimedOut {
			limit = 100 * time.Millisecond
		}
		got, err := s.Run(t.Context(), []byte(problem), limit)
		got.Time, got.CPU = 0, 0
		if err := errors.Join(err, s.Close()); err != nil || got != want {
			t.Errorf("%s: %+v, %v", script, got, err)
		}
	}
}

func TestAnInstalledPackageOfPythonIsFound(t *testing.T) {
	t.Setenv("PYTHONUSERBASE", t.TempDir())
	folder, err := exec.Command("python3", "-c", "import site; print(site.ENABLE_USER_SITE and site.getusersitepackages(), end='')").Output()
	if err != nil || !filepath.IsAbs(string(folder)) {
		t.Skip("it needs a python3 that takes the user's own packages")
	}
	if err := errors.Join(os.MkdirAll(string(folder), 0o777), os.WriteFile(filepath.Join(string(folder), "mine.py"), []byte("N = 627"), 0o666)); err != nil {
		t.Fatal(err)
	}
	if outcome, err := runFile(t, "s.py", []byte("def solution(b, s):\n  import mine\n  return mine.N")); err != nil || outcome.Answer != answer {
		t.Errorf("%+v, %v", outcome, err)
	}
}
