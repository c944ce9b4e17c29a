package tutor

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// noVerdict is for a solution that has met a limit of the page.
const noVerdict check.Verdict = "none"

// Judgement is the report on a submission, in the order in which it is shown.
type Judgement struct {
	Verdict check.Verdict `json:"verdict"`
	// Doing is "largest", "cause" or "line" while the check goes on.
	Doing    string   `json:"doing,omitempty"`
	Mistakes []string `json:"mistakes,omitempty"`

	Summary Pages `json:"summary"`
	Lines   []int `json:"lines,omitempty"` // of the fix, or else of an error
	// Change and Mended are there if a fix was proved. The learner may want to find it alone.
	Change  Pages  `json:"change,omitempty"`
	Mended  string `json:"mended,omitempty"`
	Details Pages  `json:"details,omitempty"`

	Failing *check.Case `json:"failing,omitempty"` // unless it is too long to copy
	Problem string      `json:"problem,omitempty"` // the same, if it can be drawn
}

func accuracyOf(report *check.Report) Judgement {
	summary := inEachLanguage(func(p *page.Page, code string) { p.Say(report.Accuracy(check.Languages[code])) })
	return Judgement{Verdict: noVerdict, Doing: "largest", Summary: summary}
}

func (s *solution) partOf(report *check.Report, choose func(parts check.Parts, code string) page.Page) Pages {
	return inEachLanguage(func(p *page.Page, code string) {
		parts := report.Parts(check.Wording{Name: s.source.Path, Language: check.Languages[code], OmitsNames: true})
		*p = append(*p, choose(parts, code)...)
	})
}

func (s *solution) verdictOf(report *check.Report) Judgement {
	summary := s.partOf(report, func(parts check.Parts, _ string) page.Page { return parts.Verdict })
	return Judgement{Verdict: report.Verdict, Doing: "cause", Summary: summary}
}

func (s *solution) judgementOf(report *check.Report, isTimed bool) Judgement {
	const mostCopiedBytes = 20 << 10
	j := Judgement{Verdict: report.Verdict, Mistakes: report.Mistakes}
	j.Summary = s.partOf(report, func(parts check.Parts, code string) page.Page {
		if isTimed {
			parts.Verdict.Say(wordsOf(ownLimit, code))
		}
		if report.Fix == nil { // the part then says if the solution was too long to search
			return append(parts.Verdict, parts.Fix...)
		}
		return parts.Verdict
	})
	if report.Failure == nil {
		return j
	}
	j.Details = s.partOf(report, func(parts check.Parts, _ string) page.Page {
		return slices.Concat(parts.Cause, parts.Problem, parts.Picture)
	})
	for _, change := range report.Fix {
		j.Lines = append(j.Lines, change.Line)
	}
	if crashed := report.Failure.Outcome.Line.Number; report.Fix == nil && crashed > 0 {
		j.Lines = []int{crashed}
	}
	if report.Fix != nil {
		j.Change = s.partOf(report, func(parts check.Parts, _ string) page.Page { return parts.Fix })
		j.Mended = mend.Apply(s.source.Text, report.Fix)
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

// unjudged is for a solution that cannot be built, or that has met a limit of the page.
func (s *solution) unjudged(why *run.BuildError, isLimit bool) Judgement {
	j, title := Judgement{Verdict: check.Unbuilt}, cannotRun
	if isLimit {
		j.Verdict, title = noVerdict, cannotJudge
	}
	var messages []string
	for _, line := range why.Messages {
		messages = append(messages, phrase.Printable(line))
	}
	j.Summary = inEachLanguage(func(p *page.Page, code string) {
		p.Heading(1, wordsOf(title, code, s.source.Path))
		p.Say(map[string]string{"en": why.Summary, "ko": why.Korean}[code])
		if messages != nil {
			p.Quote(messages...)
		}
		if isLimit {
			p.Say(wordsOf(useCommand, code))
		}
	})
	blamed := regexp.MustCompile(regexp.QuoteMeta(s.source.Path) + `(?::|", line )(\d+)(?::\d+: (warning|note))?`)
	for _, place := range blamed.FindAllStringSubmatch(strings.Join(messages, "\n"), -1) {
		if line, _ := strconv.Atoi(place[1]); place[2] == "" && j.Lines == nil {
			j.Lines = []int{line}
		}
	}
	return j
}
