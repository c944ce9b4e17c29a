package solution

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rectsum/rectsum/internal/teach/harness"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// stallLimit is for an edit that hangs where no steps are counted, as in a call of the library.
const stallLimit = 2 * time.Second

// trials is how one language tries many copies of a solution in one process.
type trials struct {
	harness   string
	moreFiles []string
	run       string
	// filesOf is nil if the copies need no compiler. They are then in the file COPIES, as JSON.
	filesOf       func(copies []string) map[string]string
	flags, wanted string // as for a language
	needsFork     bool
}

// Source returns the solution's text.
func (s *Solution) Source() string { return s.source.Text }

// relative returns a solution with the same toolchain, which has no folder yet.
func (s *Solution) relative(text string) *Solution {
	r := &Solution{language: s.language, source: s.source, words: s.words, compiler: s.compiler}
	r.source.Text = text
	s.relatives = append(s.relatives, r)
	return r
}

// Edited builds another text of the solution in the ordinary way. It returns nil if the text does not build.
func (s *Solution) Edited(ctx context.Context, text string) (run.Func, error) {
	edited := s.relative(text)
	err := edited.build(ctx)
	if _, isUnbuilt := errors.AsType[*run.BuildError](err); isUnbuilt {
		return nil, nil
	}
	return edited.Run, err
}

// Lab returns nil for a solution of which no copies can be tried.
func (s *Solution) Lab(ctx context.Context) (*mend.Lab, error) {
	lab, err := s.untimedLab(ctx)
	if lab != nil {
		paced := &pacer{runJob: lab.Run}
		lab.Run = paced.run
	}
	return lab, err
}

func (s *Solution) untimedLab(ctx context.Context) (*mend.Lab, error) {
	if s.language == nil || s.language.trials == nil || (s.language.trials.needsFork && runtime.GOOS == "windows") {
		return nil, nil
	}
	l, own := s.language, s.relative(s.source.Text)
	if err := errors.Join(own.makeScratch(), own.setPlaceholders()); err != nil {
		return nil, err
	}
	own.words["HARNESS"] = filepath.Join(own.scratch, l.trials.harness)
	own.words["COPIES"] = filepath.Join(own.scratch, "copies.json")
	if err := own.writeHarness(slices.Concat([]string{l.harness, l.trials.harness}, l.moreFiles, l.trials.moreFiles)...); err != nil {
		return nil, err
	}
	if l.trials.filesOf == nil {
		return &mend.Lab{Run: own.runTrials}, nil
	}
	own.compiler += " " + own.ifKnown(ctx, l.wanted) + own.ifKnown(ctx, l.trials.wanted)
	return &mend.Lab{Build: own.buildTrials, Run: own.runTrials}, nil
}

func (s *Solution) buildTrials(ctx context.Context, copies []string) (isBuilt bool, faults []mend.Fault, err error) {
	files := s.language.trials.filesOf(copies)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(s.scratch, name), []byte(text), 0o600); err != nil {
			return false, nil, err
		}
	}
	var messages bytes.Buffer
	command := append(expand(s.compiler+" "+s.language.trials.flags, s.words), slices.Sorted(maps.Keys(files))...)
	compiler := process{command: command, folder: s.scratch, env: append(slices.Clip(s.env), "LANGUAGE=C"), stderr: &messages}
	end, err := compiler.run(ctx, ofTools)
	return end.succeeded(), harness.FaultsIn(messages.String(), len(copies)), err
}

func (s *Solution) runTrials(ctx context.Context, job []byte, copies []string) (printed string, err error) {
	asJSON, _ := json.Marshal(copies) // texts cannot fail
	if err := os.WriteFile(s.words["COPIES"], asJSON, 0o600); err != nil {
		return "", err
	}
	var output trialOutput
	p := process{command: expand(s.language.trials.run, s.words), folder: s.scratch, env: s.env, stdin: bytes.NewReader(job), stdout: &output}
	_, err = p.run(ctx, limits{time: stallLimit, bytes: mostMemory, progress: &output.length})
	return string(output.kept), err
}

// trialOutput stops growing if an edit prints without end, which then counts as a stall.
type trialOutput struct {
	kept   []byte
	length atomic.Int64
}

func (o *trialOutput) Write(p []byte) (int, error) {
	const mostBytes = 4 << 20
	o.kept = append(o.kept, p[:min(len(p), mostBytes-len(o.kept))]...)
	o.length.Store(int64(len(o.kept)))
	return len(p), nil
}
