// Package solution builds a learner's solution and runs it, one process a problem.
// It is the user's own code, so there is no sandbox; but what it starts is stopped,
// and what it writes beside itself is removed.
package solution

import (
	"context"
	"errors"
	"fmt"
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

	// For a source file, which runs in a harness. Both are nil for a command.
	language *language
	names    *strings.Replacer // puts the user's name for the file in place of the copy's
	path     string
}

// Outcome is how one run ended.
type Outcome struct {
	Ending Ending
	Answer int64
	Text   string // what it gave that is no number, or its own error
	Time   time.Duration
}

// Ending is a way for a run to end.
type Ending int

const (
	Answered Ending = iota
	NoNumber
	Crashed
	TimedOut
)

// BuildError is a solution that cannot be built or loaded.
type BuildError struct {
	Summary  string
	Messages []string // the toolchain's own lines
}

func (e *BuildError) Error() string { return e.Summary }

// OfCommand returns the solution that reads a problem from standard input and
// prints its answer last.
func OfCommand(command []string) (*Solution, error) {
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", command[0], errors.Unwrap(err))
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

// RunsAtOnce returns how many runs may overlap. A command may keep files of its own, so its runs do not.
func (s *Solution) RunsAtOnce() int {
	if s.language == nil {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), 4)
}

// Run gives the solution one problem, as lines of numbers, and stops it at the limit.
func (s *Solution) Run(ctx context.Context, problem []byte, limit time.Duration) (Outcome, error) {
	input, err := s.inputFile(problem)
	if err != nil {
		return Outcome{}, err
	}
	defer os.Remove(input.Name())
	defer input.Close()

	var stdout, stderr tail
	p := process{command: s.command, env: s.env, stdin: input, stdout: &stdout, stderr: &stderr}
	resultPath := input.Name() + ".result"
	if s.language != nil {
		p.command = append(slices.Clone(s.command), resultPath)
		p.folder = s.scratch
		p.stdout = nil
		defer os.Remove(resultPath)
	}
	end, err := p.run(ctx, limit)
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	switch {
	case end.timedOut:
		outcome.Ending = TimedOut
	case s.language != nil:
		outcome, err = s.readResult(resultPath, stderr.String()+"\n"+end.state.String())
	case end.state.Success():
		outcome = answerIn(lastLines(stdout.String(), 1))
	default:
		outcome = crash(stderr.String() + "\n" + end.state.String())
	}
	outcome.Time = end.took
	return outcome, err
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
// The result goes to a file because the solution may print anything, at any time.
func (s *Solution) readResult(path, lastWords string) (Outcome, error) {
	result, _ := os.ReadFile(path) // there is none if the process died
	word, text, _ := strings.Cut(strings.ReplaceAll(string(result), "\r\n", "\n"), "\n")
	text = s.names.Replace(text)
	switch word {
	case "returned":
		return answerIn(firstLines(text, 1)), nil
	case "raised":
		return crash(text), nil
	case "unloadable":
		return Outcome{}, &BuildError{s.path + " cannot be loaded", lastLines(text, shownLines)}
	case "missing":
		return Outcome{}, missingError(s.path)
	}
	return crash(s.names.Replace(lastWords)), nil
}

func missingError(path string) error {
	return &BuildError{Summary: path + " has no function solution(board, skill)"}
}

func answerIn(lines []string) Outcome {
	text := strings.TrimSpace(strings.Join(lines, ""))
	answer, err := decimal.Parse([]byte(text), 0, decimal.Exact)
	if err != nil {
		return Outcome{Ending: NoNumber, Text: text}
	}
	return Outcome{Ending: Answered, Answer: answer}
}

func crash(text string) Outcome {
	return Outcome{Ending: Crashed, Text: strings.Join(lastLines(text, shownLines), "\n")}
}
