// Package solution builds a learner's solution and runs it, one process a problem.
// It is the user's own code, so there is no sandbox; but what it starts is stopped,
// and what it writes beside itself is removed.
package solution

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/decimal"
)

// Solution is ready to run, and safe for concurrent use. Close it when done.
type Solution struct {
	command []string
	scratch string // our folder, which is also its temporary one
	env     []string

	// These are for a source file, which runs in a harness. A command has no language.
	language *language
	names    *strings.Replacer // puts the user's name for the file in place of the copy's
	path     string
	source   string
	words    map[string]string // what the capitalised ones in the language's commands stand for
	compiler string            // the start of the command that built it

	triedSanitizers, hasSanitizers bool
}

// Outcome is how one run ended.
type Outcome struct {
	Ending Ending
	Answer int64
	Text   string // what it gave that is no number, or its own error
	Cause  Cause  // of a crash
	Line   Line   // at which it crashed, if that is known
	// Printed is the last line that it printed, if that is not how it answers.
	Printed string
	Time    time.Duration
	CPU     time.Duration // that a run which timed out had, or 0 if that is not known
}

// ReturnedNothing reports whether it gave what some language has for no value.
func (o Outcome) ReturnedNothing() bool {
	return o.Ending == NoNumber && slices.Contains([]string{"None", "undefined", "null"}, o.Text)
}

// Ending is a way for a run to end.
type Ending int

const (
	Answered Ending = iota
	NoNumber
	Crashed
	TimedOut
)

// OfCommand returns the solution that reads a problem from standard input and
// prints its answer last.
func OfCommand(command []string) (*Solution, error) {
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, unrunnable.with(command[0], errors.Unwrap(err))
	}
	s := &Solution{command: command}
	return s, s.makeScratch()
}

func (s *Solution) makeScratch() error {
	made, err := os.MkdirTemp("", "rectsum-check-")
	if err != nil {
		return err
	}
	// Toolchains print the real path, and one that is relative would not outlive a change of folder.
	absolute, absoluteErr := filepath.Abs(made)
	s.scratch, err = filepath.EvalSymlinks(absolute)
	if absoluteErr != nil || err != nil {
		return errors.Join(absoluteErr, err, os.Remove(made))
	}
	s.env = append(os.Environ(), "TMPDIR="+s.scratch, "TMP="+s.scratch, "TEMP="+s.scratch)
	return nil
}

// Close removes the solution's files. No run may be under way.
func (s *Solution) Close() error { return os.RemoveAll(s.scratch) }

// Language returns its name, or for a command "".
func (s *Solution) Language() string {
	if s.language == nil {
		return ""
	}
	return s.language.name
}

// RunsAtOnce returns how many runs may overlap. A command may keep files of its own, so its runs do not.
func (s *Solution) RunsAtOnce() int {
	if s.language == nil {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), 4)
}

// Run gives the solution one problem, as lines of numbers, and stops it at the limit.
func (s *Solution) Run(ctx context.Context, problem []byte, limit time.Duration) (Outcome, error) {
	var stdout, stderr tail
	end, result, err := s.runOn(ctx, s.command, problem, limit, &stdout, &stderr)
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	printed := lastLines(stdout.String(), 1)
	switch {
	case end.timedOut:
		outcome.Ending = TimedOut
	case s.language != nil:
		outcome, err = s.readResult(result, stderr.String()+"\n"+end.state.String())
		outcome.Printed = strings.Join(printed, "")
	case end.state.Success():
		outcome = answerIn(printed)
	default:
		outcome = Crash(stderr.String() + "\n" + end.state.String())
	}
	outcome.Time, outcome.CPU = end.took, end.cpu
	if end.timedOut && end.cpu == 0 && s.language != nil && end.state != nil {
		outcome.CPU = end.state.UserTime() + end.state.SystemTime() // a harness is one process
	}
	return outcome, err
}

// runOn also returns what a harness left. That goes to a file because the solution may print anything, at any time.
func (s *Solution) runOn(
	ctx context.Context, command []string, problem []byte, limit time.Duration, stdout, stderr io.Writer,
) (end processEnd, result string, err error) {
	input, err := s.inputFile(problem)
	if err != nil {
		return end, "", err
	}
	defer os.Remove(input.Name())
	defer input.Close()

	p := process{command: command, env: s.env, stdin: input, stdout: stdout, stderr: stderr}
	resultPath := input.Name() + ".result"
	if s.language != nil {
		p.command = append(slices.Clone(command), resultPath)
		p.folder = s.scratch
		defer os.Remove(resultPath)
	}
	end, err = p.run(ctx, limit)
	left, _ := os.ReadFile(resultPath) // there is none if the process died
	return end, string(left), err
}

// inputFile is a file and not a pipe, so that the solution need not read it all.
func (s *Solution) inputFile(problem []byte) (*os.File, error) {
	file, err := os.CreateTemp(s.scratch, "problem-")
	if err != nil {
		return nil, err
	}
	_, writeErr := file.Write(problem)
	_, seekErr := file.Seek(0, io.SeekStart)
	if writeErr != nil || seekErr != nil {
		return nil, errors.Join(writeErr, seekErr, file.Close())
	}
	return file, nil
}

// readResult reads what a harness left: a word on a line of its own, and then a text.
func (s *Solution) readResult(result, lastWords string) (Outcome, error) {
	word, text, _ := strings.Cut(strings.ReplaceAll(result, "\r\n", "\n"), "\n")
	switch word {
	case "returned":
		return answerIn(firstLines(s.names.Replace(text), 1)), nil
	case "raised":
		return s.crashIn(text), nil
	case "unloadable":
		return Outcome{}, s.withMessages(unloadable.with(s.path), lastLines(s.names.Replace(text), shownLines))
	case "missing":
		return Outcome{}, s.missingError()
	}
	if strings.Contains(lastWords, "error while loading shared libraries") || strings.Contains(lastWords, "Library not loaded") {
		return Outcome{}, s.withMessages(unstartable.with(s.path), lastLines(s.names.Replace(lastWords), shownLines))
	}
	return s.crashIn(lastWords), nil
}

func answerIn(lines []string) Outcome {
	text := strings.TrimSpace(strings.Join(lines, ""))
	answer, err := decimal.Parse([]byte(text), 0, decimal.Exact)
	if err != nil {
		return Outcome{Ending: NoNumber, Text: text}
	}
	return Outcome{Ending: Answered, Answer: answer}
}
