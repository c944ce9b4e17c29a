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
	"time"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// Solution is ready to run, and safe for concurrent use. Close it when done.
type Solution struct {
	command []string
	scratch string // our folder, which is also its temporary one
	env     []string

	// These are for a source file, which runs in a harness. A command has no language.
	language *language
	source   run.Source
	words    map[string]string // what the capitalised ones in the language's commands stand for
	compiler string            // the start of the command that built it

	triedSanitizers, hasSanitizers bool

	relatives []*Solution // its lab and its edited copies, which are closed with it
}

// OfCommand returns the solution that reads a problem from standard input and
// prints its answer last.
func OfCommand(command []string) (*Solution, error) {
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, unrunnable.With(command[0], errors.Unwrap(err))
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
func (s *Solution) Close() error {
	err := os.RemoveAll(s.scratch)
	for _, relative := range s.relatives {
		err = errors.Join(err, relative.Close())
	}
	return err
}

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
func (s *Solution) Run(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	return s.runAs(ctx, s.command, problem, limit)
}

func (s *Solution) runAs(ctx context.Context, command []string, problem []byte, limit time.Duration) (run.Outcome, error) {
	var stdout, stderr tail
	end, result, err := s.runOn(ctx, command, problem, limit, &stdout, &stderr)
	if err != nil {
		return run.Outcome{}, err
	}
	var outcome run.Outcome
	printed := run.LastLine(stdout.String())
	switch {
	case end.breach == pastTime:
		outcome.Ending = run.TimedOut
	case end.breach == pastMemory:
		outcome = run.Crash(outOfMemory)
	case s.language != nil:
		outcome, err = s.source.ReadResult(result, stderr.String()+"\n"+end.state.String())
		outcome.Printed = printed
	case end.succeeded():
		outcome = run.AnswerIn(printed)
	default:
		outcome = run.Crash(stderr.String() + "\n" + end.state.String())
	}
	outcome.Time, outcome.CPU = end.took, end.cpu
	if end.breach == pastTime && end.cpu == 0 && s.language != nil {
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
	end, err = p.run(ctx, limits{time: limit, bytes: mostMemory})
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
