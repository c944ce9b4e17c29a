package tutor

import (
	"context"
	_ "embed"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/harness"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

//go:embed page.h
var pageHeader string

const (
	// The time of a download counts only from its latest progress.
	clangLimit = 5 * time.Minute
	cppCopy    = run.CopyStem + ".cpp"

	// Without -fno-finite-loops, an endless loop that does nothing is optimised away.
	everyBuild = "-fno-exceptions -fno-finite-loops -fno-access-control -fno-color-diagnostics -ferror-limit=0 -idirafter . " +
		"-include rectsum_checks.h -include page.h -Dmain=rectsum_own_main -Wno-everything -mexec-model=reactor " +
		// With the stack first, its overflow is a trap and not a change of the globals.
		"-Wl,--stack-first,-z,stack-size=16777216,--max-memory=2147483648,--export=__stack_pointer "
	patterned  = "-ftrivial-auto-var-init=pattern "
	plainBuild = "-O1 -Wuninitialized -Wconditional-uninitialized -Wreturn-type " + patterned
	// A build takes seconds, so the build with sanitizers is also the build whose new variables are 0.
	tracedBuild = "-O0 -gline-tables-only -fsanitize=array-bounds,return -fno-sanitize-recover=all -fno-sanitize-link-runtime " +
		"-ftrivial-auto-var-init=zero -DRECTSUM_FILL=0 "
	filledBuild = "-O0 -DRECTSUM_FILL=0xAA " + patterned
	trialsBuild = "-O0 -DRECTSUM_TRIALS " + patterned
)

// cppSolution is a solution that Clang has built.
type cppSolution struct {
	*solution
	standard string
	warnings string
	traced   func() (*solution, error) // builds it once
}

func buildCpp(s *solution) (_ *cppSolution, firstErr error) {
	// C++20 took some names, such as lerp, that older code has for its own.
	for _, standard := range []string{"-std=gnu++20 ", "-std=gnu++17 "} {
		c := &cppSolution{solution: s, standard: standard}
		built, messages, err := c.build(s.source.Text, plainBuild)
		if built != nil || err != nil {
			c.solution, c.warnings = built, messages
			c.traced = sync.OnceValues(func() (*solution, error) {
				traced, _, err := c.build(s.source.Text, tracedBuild)
				return traced, err
			})
			return c, err
		}
		if firstErr == nil {
			firstErr = c.errorIn(messages)
		}
		if !strings.Contains(messages, "ambiguous") {
			break
		}
	}
	return nil, firstErr
}

func (c *cppSolution) errorIn(messages string) error {
	if err := c.limitOfClang(messages); err != nil {
		return err
	}
	shown := run.FirstLines(c.source.Names.Replace(messages))
	if harness.FailsOnlyInCall(shown, harness.CppCall) {
		return c.source.UnfitError()
	}
	return c.source.WithMessages(cppError.With(), shown)
}

// build returns nil, and no error, if the text does not compile.
func (c *cppSolution) build(text, flags string) (built *solution, messages string, err error) {
	adapted, hasSolution := harness.AdaptCpp(text)
	if !hasSolution {
		return nil, "", c.source.MissingError()
	}
	built = newSolution(Submission{run.Cpp, text}, c.host)
	built.program, messages, err = c.compile(map[string]string{cppCopy: adapted}, flags)
	if built.program == 0 {
		return nil, messages, err
	}
	return built, messages, nil
}

func (c *cppSolution) compile(sources map[string]string, flags string) (program int, messages string, err error) {
	files := maps.Clone(sources)
	files["page.h"] = pageHeader
	for _, name := range harness.CppHeaders {
		text, _ := fs.ReadFile(harness.Files, name) // every test of C++ needs them
		files[name] = string(text)
	}
	args := slices.AppendSeq(strings.Fields(c.standard+everyBuild+flags), maps.Keys(sources))
	reply, err := c.host.Ask(Request{Kind: "compile", Files: files, Args: args, Milliseconds: clangLimit.Milliseconds()})
	if err == nil && (reply.IsSpent || reply.TimedOut) {
		return 0, "", c.pastLimit(clangFailed, reply.Result)
	}
	return reply.Program, reply.Result, err
}

// runnerOf returns nil if the text does not compile.
func (c *cppSolution) runnerOf(text, flags string) (run.Func, error) {
	built, _, err := c.build(text, flags)
	if built == nil {
		return nil, err
	}
	return built.Run, nil
}

func (c *cppSolution) Edited(_ context.Context, text string) (run.Func, error) {
	return c.runnerOf(text, plainBuild)
}

func (c *cppSolution) Lab(context.Context) (*mend.Lab, error) {
	trials := &solution{source: c.source, host: c.host}
	build := func(_ context.Context, copies []string) (isBuilt bool, faults []mend.Fault, err error) {
		var messages string
		trials.program, messages, err = c.compile(harness.CppTrials(copies), trialsBuild)
		return trials.program != 0, harness.FaultsIn(messages, len(copies)), err
	}
	return &mend.Lab{Build: build, Run: trials.try}, nil
}

func (c *cppSolution) CanInspect() bool { return true }

func (c *cppSolution) Warnings(context.Context) ([]string, error) {
	return c.source.WarningsIn(c.warnings), nil
}

func (c *cppSolution) Filling(_ context.Context, with run.Fill) run.Func {
	if with == run.Pattern {
		filled, _ := c.runnerOf(c.source.Text, filledBuild) // after an error it is nil
		return filled
	}
	if traced, _ := c.traced(); traced != nil {
		return traced.Run
	}
	return nil
}

func (c *cppSolution) Trace(_ context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	traced, err := c.traced()
	if traced == nil {
		return run.Outcome{}, err
	}
	crash, err := traced.ask(problem, limit)
	if err != nil || !strings.HasPrefix(crash.Result, "raised") {
		return run.Outcome{}, err
	}
	calls, err := c.host.Ask(Request{Kind: "locate", Program: traced.program, Offsets: crash.Offsets, Milliseconds: clangLimit.Milliseconds()})
	return c.source.SanitizerCrash(crash.Result + "\n" + calls.Result), err
}

// checkLong returns a limit of the page if the failure goes away once long has 64 bits, as it has at the judge.
func (c *cppSolution) checkLong(ctx context.Context, failure *check.Result) error {
	longs := regexp.MustCompile(`\blong\b(\s+(long|double)\b)?`)
	if !slices.Contains(longs.FindAllString(run.CodeOf(c.source.Text), -1), "long") {
		return nil
	}
	widen := func(words string) string {
		if words == "long" {
			return "long long"
		}
		return words
	}
	widened, err := c.runnerOf(longs.ReplaceAllStringFunc(c.source.Text, widen), plainBuild)
	if widened == nil {
		return err
	}
	outcome, err := widened(ctx, failure.Problem.Lines(), check.LeastTimeLimit)
	if err == nil && outcome.Ending == run.Answered && outcome.Answer == failure.Want {
		return c.pastLimit(narrowLong, "")
	}
	return err
}
