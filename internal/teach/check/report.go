package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// JSON returns one line, with the keys that are promised to scripts.
func (r *Report) JSON() []byte {
	type smallProblem struct {
		Board textbook.Matrix `json:"board"`
		Skill textbook.Matrix `json:"skill"`
		Want  int64           `json:"want"`
		Got   *int64          `json:"got"`
	}
	keys := struct {
		Verdict Verdict `json:"verdict"`
		Mistake *string `json:"mistake"`
		*smallProblem
		Error    string    `json:"error,omitempty"`
		Changes  *Changes  `json:"changes,omitempty"`
		Seconds  []float64 `json:"seconds,omitempty"`
		Walks    *bool     `json:"walks_rectangles,omitempty"`
		CutShort bool      `json:"cut_short,omitempty"`
	}{Verdict: r.Verdict, CutShort: r.IsCutShort}
	if r.Changes != nil && !r.Changes.anyUncounted() { // no number stands for that
		keys.Changes = r.Changes
	}
	if r.Mistake != "" {
		keys.Mistake = &r.Mistake
	}
	if f := r.Failure; f != nil {
		keys.Error = strings.TrimPrefix(strings.Join(append([]string{f.Outcome.Text}, r.findings...), "\n"), "\n")
		if f.Problem.isSmall() {
			keys.smallProblem = &smallProblem{Board: f.Problem.Board, Skill: f.Problem.skillRows(), Want: f.Want}
		}
		if f.Problem.isSmall() && f.Outcome.Ending == run.Answered {
			keys.Got = &f.Outcome.Answer
		}
	}
	if r.large != nil {
		keys.Walks = &r.large.walks
		for _, result := range r.large.trials {
			keys.Seconds = append(keys.Seconds, float64(result.Outcome.Time.Milliseconds())/1000)
		}
	}
	text, _ := json.Marshal(keys) // these types cannot fail
	return append(text, '\n')
}

// Wording is how a report is put to a person.
type Wording struct {
	Name     string // of the solution
	Language *Language
	// SaveOption is how the user asks for the failing problem, and Saved the command
	// that explains it, if it has been saved.
	SaveOption, Saved string
	TimeOption        string // sets the time limit
}

// Page returns the report for a person.
func (r *Report) Page(w Wording) page.Page {
	p, words := new(page.Page), w.Language
	p.Heading(1, fmt.Sprintf(words.title(r.Verdict), phrase.Printable(w.Name)))
	r.sayAccuracy(p, words)
	r.sayEfficiency(p, words)
	if r.Failure == nil {
		return *p
	}
	r.sayFailure(p, words)
	r.sayCause(p, words)
	if r.IsCutShort {
		p.Sayf(words.cutShort, w.TimeOption)
	}
	if w.Saved == "" {
		p.Sayf(words.howToSave, w.SaveOption)
	} else {
		p.Say(words.saved)
		p.Quote(phrase.Printable(w.Saved))
	}
	return *p
}

func (r *Report) sayAccuracy(p *page.Page, words *Language) {
	right := slices.DeleteFunc(slices.Clone(r.small), Result.failed)
	p.Sayf(words.accuracy, len(right), len(r.small))
}

func (r *Report) sayEfficiency(p *page.Page, words *Language) {
	if r.large == nil {
		if r.Verdict == Passed {
			p.Say(words.notTimed)
		}
		return
	}
	p.Sayf(words.efficiency, decimal.Grouped(side), decimal.Grouped(skillCount), seconds(r.timeLimit))
	table := page.Table{page.Header(words.timeColumns[:]...)}
	for i, result := range r.large.trials {
		mark := page.Cell{Text: words.mark(result.verdict()), Tint: page.Good}
		if result.failed() {
			mark.Tint = page.Bad
		}
		time := fmt.Sprintf("%.2f", result.Outcome.Time.Seconds())
		table = append(table, append(page.Row(trials[i].name(words), time), mark))
	}
	p.Table(table)
	slowest, oneCell := r.large.slowest(), r.large.oneCell.Outcome.Time.Seconds()
	if slowest.timedOut() {
		p.Say(words.tooSlow)
	}
	switch {
	case r.large.walks && slowest.timedOut():
		p.Say(fmt.Sprintf(words.walksAndFails, oneCell) + " " + words.useMarks)
	case r.large.walks:
		p.Say(fmt.Sprintf(words.walksAndPasses, oneCell, slowest.Outcome.Time.Seconds()) + " " + words.useMarks)
	case slowest.timedOut() && r.large.oneCell.timedOut():
		p.Say(words.slowAnyway)
	}
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }

func (r *Report) sayFailure(p *page.Page, words *Language) {
	problem, outcome := r.Failure.Problem, r.Failure.Outcome
	if r.Verdict == Slow && !problem.isSmall() {
		return // the efficiency says it all
	}
	fits := page.Fits(problem.rows(), problem.cols(), len(problem.Skills))
	p.Heading(2, words.problem)
	p.Sayf(words.size, problem.rows(), problem.cols(), decimal.Grouped(int64(len(problem.Skills))))
	if fits {
		p.Quote("board = "+literal(problem.Board), "skill = "+literal(problem.skillRows()))
	}
	switch {
	case outcome.Ending == run.Answered:
		p.Sayf(words.gives, r.Failure.Want, outcome.Answer)
	case outcome.Ending == run.TimedOut:
		p.Sayf(words.neverEnds, r.Failure.Want, seconds(r.timeLimit))
	case outcome.Ending == run.Crashed:
		p.Sayf(words.crashes, r.Failure.Want)
	case outcome.Text == "":
		p.Sayf(words.givesNothing, r.Failure.Want)
	default:
		p.Sayf(words.givesNoNumber, r.Failure.Want)
	}
	if outcome.Text != "" {
		quote(p, outcome.Text)
	}
	if r.findings != nil {
		p.Say(words.findings)
		quote(p, strings.Join(r.findings, "\n"))
	}
	if fits {
		p.Say(words.finalBoard)
		p.Matrix(problem.final(), page.Fate)
	}
}

// quote shows another program's text, made harmless.
func quote(p *page.Page, text string) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = phrase.Printable(line)
	}
	p.Quote(lines...)
}
