package solution

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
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

// runFile also checks that nothing is left beside the file.
func runFile(t *testing.T, name string, source []byte) (Outcome, error) {
	t.Helper()
	language, _ := languageOf(name)
	if !slices.ContainsFunc(language.tools, func(tool string) bool { _, err := exec.LookPath(tool); return err == nil }) {
		t.Skipf("it needs %s", language.tools[0])
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), source, 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := OfFile(t.Context(), filepath.Join(folder, name))
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := s.Run(t.Context(), []byte(problem), time.Minute)
	closeErr := s.Close()
	if entries, _ := os.ReadDir(folder); closeErr != nil || len(entries) != 1 {
		t.Errorf("%v left %v", closeErr, entries)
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
				ok = says(unbuilt.Summary+strings.Join(unbuilt.Messages, "\n"), want)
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
		_, harnessErr := harnesses.ReadFile("harness/" + l.harness)
		if err := errors.Join(harnessErr, os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
		if _, err := OfFile(t.Context(), path); err == nil || !strings.Contains(err.Error(), "needs "+l.tools[0]) {
			t.Errorf("%s: %v", l.name, err)
		}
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
		got.Time = 0
		if err := errors.Join(err, s.Close()); err != nil || got != want {
			t.Errorf("%s: %+v, %v", script, got, err)
		}
	}
}
