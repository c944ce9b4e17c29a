package tutor

import (
	"context"
	_ "embed"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// smallLimit is short so that an endless loop shows soon. Brute force needs a fiftieth of it on a desktop.
const smallLimit = 5 * time.Second

// These right solutions tell how fast the browser is.
var (
	//go:embed right/solution.py
	rightPython string
	//go:embed right/solution.js
	rightJavaScript string
)

// Submission is a learner's solution.
type Submission struct {
	Language string // run.Python or run.JavaScript
	Source   string
}

// Host is what the browser does for a check.
type Host struct {
	// Run gives a source one problem, in the harness of the submission's language.
	Run      func(source string, problem []byte, limit time.Duration) (Ending, error)
	Progress func(done float64)
	// ShowAccuracy is called once the small problems are right, before the largest are made.
	ShowAccuracy func(Pages)
}

// Ending is how a run in the browser ended.
type Ending struct {
	Result       string // what the harness left
	Printed      string // the end of that
	TimedOut     bool
	IsSpent      bool // the worker has died or is full, and a new one takes seconds
	Milliseconds float64
}

// Judgement is the report on a submission.
type Judgement struct {
	Verdict check.Verdict `json:"verdict"`
	Report  Pages         `json:"report"`
	Failing *check.Case   `json:"failing,omitempty"` // unless it is too long to copy
	Problem string        `json:"problem,omitempty"` // the same, if it can be drawn
}

// Check judges a submission as the command does. An error is the host's.
func Check(ctx context.Context, s Submission, host Host) (Judgement, error) {
	switch {
	case strings.TrimSpace(s.Source) == "":
		return Judgement{Verdict: check.Unbuilt, Report: saying(noCode)}, nil
	case len(s.Source) > maxTextBytes:
		return Judgement{Verdict: check.Unbuilt, Report: saying(tooLong)}, nil
	}
	learners := newSolution(s, host)
	options := check.Options{Seed: 1, Quick: true, TimeLimit: smallLimit}
	options.Progress = func(_ string, done float64) { host.Progress(done) }
	report, err := check.Judge(ctx, learners, options)
	if err == nil && report.Verdict == check.Passed {
		host.ShowAccuracy(inEachLanguage(func(p *page.Page, code string) { p.Say(report.Accuracy(check.Languages[code])) }))
		options.Quick = false
		report, err = judgeLargest(ctx, learners, options)
	}
	if unbuilt, ok := errors.AsType[*run.BuildError](err); ok {
		return Judgement{Verdict: check.Unbuilt, Report: s.whyUnbuilt(unbuilt)}, nil
	}
	if err != nil {
		return Judgement{}, err
	}
	return judgementOf(report, learners.source.Path, !options.Quick), nil
}

func judgeLargest(ctx context.Context, learners *solution, options check.Options) (report *check.Report, err error) {
	right := Submission{run.JavaScript, rightJavaScript}
	if learners.Language() == run.Python {
		right = Submission{run.Python, rightPython}
	}
	if options.TimeLimit, err = check.TimeLimitFor(ctx, newSolution(right, learners.host).Run); err != nil {
		return nil, err
	}
	return check.Judge(ctx, learners, options)
}

func judgementOf(report *check.Report, name string, isTimed bool) Judgement {
	const mostCopiedBytes = 20 << 10
	j := Judgement{Verdict: report.Verdict}
	j.Report = inEachLanguage(func(p *page.Page, code string) {
		*p = report.Page(check.Wording{Name: name, Language: check.Languages[code]})
		if isTimed {
			say(p, code, ownLimit)
		}
	})
	if report.Failure == nil {
		return j
	}
	problem := report.Failure.Problem
	if failing := problem.Case(); len(failing.Board)+len(failing.Skill) <= mostCopiedBytes {
		j.Failing = &failing
	}
	if problem.FitsAPage() {
		j.Problem = string(problem.JSON())
	}
	return j
}

func (s Submission) whyUnbuilt(err *run.BuildError) Pages {
	looksLike := languageOf(s.Source)
	lacksModule := func(line string) bool { return strings.Contains(line, "ModuleNotFoundError") }
	var messages []string
	for _, line := range err.Messages {
		messages = append(messages, phrase.Printable(line))
	}
	return inEachLanguage(func(p *page.Page, code string) {
		p.Heading(1, map[string]string{"en": err.Summary, "ko": err.Korean}[code])
		switch {
		case looksLike != s.Language && (looksLike == run.Python || looksLike == run.JavaScript):
			say(p, code, otherChoice, looksLike)
		case looksLike != s.Language && looksLike != "":
			say(p, code, otherLanguage, looksLike)
		case slices.ContainsFunc(messages, lacksModule):
			say(p, code, noPackages)
		}
		if messages != nil {
			p.Quote(messages...)
		}
	})
}

// languageOf goes by how the judge's templates declare the function. It returns "" if none does so.
func languageOf(source string) string {
	for _, template := range []struct{ language, declaration string }{
		{run.Python, `\bdef\s+solution\b`},
		{run.JavaScript, `\bfunction\s+solution\b|\b(const|let)\s+solution\b`},
		{run.Kotlin, `\bfun\s+solution\b`},
		{run.Go, `\bfunc\s+solution\([^)]*\[\]int`},
		{run.Cpp, `\bsolution\s*\([^)]*vector`},
		{run.Java, `\bsolution\s*\(\s*int\s*\[\]`},
	} {
		if regexp.MustCompile(template.declaration).MatchString(source) {
			return template.language
		}
	}
	return ""
}
