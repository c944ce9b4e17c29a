package check

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// Wording is how a report is put to a person.
type Wording struct {
	Name     string // of the solution
	Language *Language
	// SaveOption is how the user asks for the failing problem, or "" if there is no such thing.
	SaveOption string
	Explain    string // the command that explains the problem, if it has been saved
	TimeOption string // sets the time limit
	OmitsNames bool   // of mistakes, which only a script needs
}

// Parts is a report for a person, in pieces that can be put in any order. All but the Verdict may be empty.
type Parts struct{ Verdict, Fix, Problem, Cause, Picture page.Page }

// Parts may be called as soon as the report has a verdict.
func (r *Report) Parts(w Wording) (parts Parts) {
	words := w.Language
	parts.Verdict.Heading(1, fmt.Sprintf(words.title(r.Verdict), phrase.Printable(w.Name)))
	parts.Verdict.Say(r.Accuracy(words))
	r.sayEfficiency(&parts.Verdict, words)
	if r.Failure == nil {
		return parts
	}
	r.sayFix(&parts.Fix, words)
	r.sayFailure(&parts.Problem, words)
	r.sayCause(&parts.Cause, w)
	if r.Changes != nil {
		r.Changes.say(&parts.Picture, words)
	}
	return parts
}

// Page returns the report as the command prints it.
func (r *Report) Page(w Wording) page.Page {
	parts, words := r.Parts(w), w.Language
	p := slices.Concat(parts.Verdict, parts.Fix, parts.Problem, parts.Cause, parts.Picture)
	switch {
	case r.Failure == nil:
	case w.Explain != "" && r.Failure.Problem.FitsAPage():
		p.Say(words.saved + " " + words.toExplain)
		p.Quote(phrase.Printable(w.Explain))
	case w.Explain != "":
		p.Say(words.saved)
	case w.SaveOption != "":
		p.Sayf(words.howToSave, w.SaveOption)
	}
	return p
}

// Line returns the verdict, the mistakes and the lines of the fix, with a tab between them.
func (r *Report) Line(words *Language) string {
	return words.name(r.Verdict) + "\t" + strings.Join(r.Mistakes, ",") + "\t" + strings.Join(r.linesToChange(), ",")
}

func (r *Report) linesToChange() (numbers []string) {
	for _, change := range r.Fix {
		numbers = append(numbers, strconv.Itoa(change.Line))
	}
	return numbers
}

func (r *Report) sayFix(p *page.Page, words *Language) {
	switch {
	case errors.Is(r.whyUnsearched, mend.ErrTooLong):
		p.Say(words.tooLongToSearch)
	case errors.Is(r.whyUnsearched, mend.ErrOutOfTime):
		p.Say(words.tooSlowToSearch)
	case len(r.Fix) == 1:
		p.Sayf(words.withChange, r.linesToChange()[0])
	case len(r.Fix) > 1:
		p.Sayf(words.withChanges, strings.Join(r.linesToChange(), ", "))
	}
	for _, lines := range mend.Hunks(r.Fix) {
		quote(p, strings.Join(lines, "\n"))
	}
}

// Accuracy returns the sentence on the small problems.
func (r *Report) Accuracy(words *Language) string {
	right := slices.DeleteFunc(slices.Clone(r.small), Result.failed)
	return fmt.Sprintf(words.accuracy, len(right), len(r.small))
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
	switch drag := r.large.drag; {
	case drag == growing:
		p.Say(words.growing)
	case drag == onBoard && r.large.oneCell.timedOut():
		p.Say(words.onBoard)
	case drag == inEachSkill && r.large.oneCell.timedOut():
		p.Say(words.inEachSkill)
	}
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }

func (r *Report) sayFailure(p *page.Page, words *Language) {
	problem, outcome := r.Failure.Problem, r.Failure.Outcome
	if r.Verdict == Slow && !problem.isSmall() {
		return // the efficiency says it all
	}
	fits := problem.FitsAPage()
	p.Heading(2, words.problem)
	p.Sayf(words.size, problem.rows(), problem.cols(), decimal.Grouped(int64(len(problem.Skills))))
	if fits {
		p.Quote("board = "+literal(problem.Board), "skill = "+literal(problem.SkillRows()))
	} else if len(problem.Skills) == 1 {
		p.Quote("skill = " + literal(problem.SkillRows()))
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
