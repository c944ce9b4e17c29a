// C++ says little when it goes wrong, and may go on with a wrong value. So a solution that
// has failed is built again: with sanitizers, for the compiler's warnings, and with its new variables filled.

package solution

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// CanInspect reports whether Trace and Warnings can tell more than a run does.
func (s *Solution) CanInspect() bool { return s.language != nil && s.language.sanitize != nil }

// Trace runs a problem under the sanitizers, and returns the crash that they find at a line of the
// solution. Otherwise its Ending is not Crashed, also if the toolchain has none. Calls must not overlap.
func (s *Solution) Trace(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	if !s.triedSanitizers {
		s.triedSanitizers = true
		_, s.hasSanitizers = s.firstBuilt(ctx, s.language.sanitize)
	}
	if !s.hasSanitizers {
		return run.Outcome{}, ctx.Err()
	}
	var stderr head
	end, _, err := s.runOn(ctx, []string{s.words["SANITIZED"]}, problem, limit, nil, &stderr)
	if end.breach == pastTime {
		return run.Outcome{Ending: run.TimedOut}, err
	}
	if err != nil {
		return run.Outcome{}, err
	}
	return s.source.SanitizerCrash(stderr.String()), nil
}

// Warnings returns what the compiler says of values that were never set, and of missing returns, in the solution's own lines.
func (s *Solution) Warnings(ctx context.Context) ([]string, error) {
	printed, _ := s.firstBuilt(ctx, s.language.warn)
	return s.source.WarningsIn(printed), ctx.Err()
}

// Filling builds the solution so that what it does not set holds zeros, or a pattern. It returns nil if the toolchain cannot.
func (s *Solution) Filling(ctx context.Context, with run.Fill) run.Func {
	program := string(with) + ".exe"
	if _, ok := s.firstBuilt(ctx, s.language.fill(with, program)); !ok {
		return nil
	}
	return func(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
		return s.runAs(ctx, []string{filepath.Join(s.scratch, program)}, problem, limit)
	}
}

// firstBuilt returns what the first of some builds to succeed has printed. They differ from the usual one only in flags.
func (s *Solution) firstBuilt(ctx context.Context, flags []string) (printed string, ok bool) {
	for _, more := range flags {
		var stderr head
		command := expand(s.compiler+" "+more, s.words)
		p := process{command: command, folder: s.scratch, env: append(slices.Clip(s.env), "LC_ALL=C"), stderr: &stderr}
		end, err := p.run(ctx, ofTools)
		if err == nil && end.succeeded() {
			return stderr.String(), true
		}
	}
	return "", false
}
