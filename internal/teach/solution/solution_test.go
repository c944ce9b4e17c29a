package solution

import (
	"errors"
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
)

const (
	problem = "2 3 2\n1 2 3\n4 5 6\n1 0 0 0 0 1\n2 0 0 1 2 7\n"
	answer  = 627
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

func runFile(t *testing.T, name string, source []byte) (Outcome, error) {
	t.Helper()
	s, err := built(t, name, string(source))
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := s.Run(t.Context(), []byte(problem), time.Minute)
	if outcome.Answer == answer {
		// Probes have cells below zero. The styles that only return a constant are told by their text.
		probed, _ := s.Run(t.Context(), []byte(strings.Replace(problem, "5 6", "5 -6", 1)), time.Minute)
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
			unbuilt, isUnbuilt := errors.AsType[*BuildError](err)
			var ok bool
			switch {
			case want == "":
				ok = err == nil && outcome.Ending == Answered && outcome.Answer == answer
			case strings.Contains(file.Name, "raises"):
				ok = outcome.Ending == Crashed && says(outcome.Text, want)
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
	return strings.Contains(text, want) && !strings.Contains(text, "rectsum-check") && !strings.Contains(text, copyStem)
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
		for _, name := range append([]string{l.harness}, l.headers...) {
			if _, err := harnesses.ReadFile("harness/" + name); err != nil {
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
	if _, err := built(t, "s.py", ""); err == nil || !strings.Contains(err.Error(), "is 3.7.17, and checking needs 3.8") {
		t.Error(err)
	}
}

const pastTheEnd = `#include <bits/stdc++.h>
int solution(std::vector<std::vector<int>> board, std::vector<std::vector<int>> skill) {
  int last = board[0].size();
  return board[0][last];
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
			outcome, err := s.Run(t.Context(), []byte(problem), time.Minute)
			if err != nil || outcome.Ending != Crashed {
				t.Fatalf("%+v, %v", outcome, err)
			}
			skipUnlessItBuilds(t, "-fsanitize=address")
			trace, err := s.Trace(t.Context(), []byte(problem), time.Minute)
			if text := strings.Join(trace, "\n"); err != nil || !says(text, "s.cpp:4\n    return board[0][last];") {
				t.Errorf("%q, %v", trace, err)
			}
		})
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
	if got, err := s.Run(t.Context(), []byte(problem), time.Second); err != nil || got.CPU == 0 || got.CPU > got.Time/2 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("it needs sh")
	}
	for script, want := range map[string]Outcome{
		`read n m k; echo debugging; printf ' %s \r\n\n' $n$m$k`: {Answer: 232},
		"yes | head -c 1000000; echo 7":                          {Answer: 7},
		"sleep 600 & echo 7":                                     {Answer: 7},
		"echo 7; echo oops >&2; exit 4":                          {Ending: Crashed, Text: "oops\nexit status 4"},
		"echo 7.5":                                               {Ending: NoNumber, Text: "7.5"},
		"true":                                                   {Ending: NoNumber},
		"yes":                                                    {Ending: TimedOut},
	} {
		s, err := OfCommand([]string{"sh", "-c", script})
		if err != nil {
			t.Fatal(err)
		}
		limit := time.Minute
		if want.Ending == TimedOut {
			limit = 100 * time.Millisecond
		}
		got, err := s.Run(t.Context(), []byte(problem), limit)
		got.Time, got.CPU = 0, 0
		if err := errors.Join(err, s.Close()); err != nil || got != want {
			t.Errorf("%s: %+v, %v", script, got, err)
		}
	}
}
