package check

import (
	"fmt"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// sayCause tells only what the runs have shown.
func (r *Report) sayCause(p *page.Page, w Wording) {
	words := w.Language
	outcome := r.Failure.Outcome
	switch {
	case r.Mistakes != nil:
		r.sayMistakes(p, w)
	case r.Failure.wasStarved():
		p.Sayf(words.busy, 100*outcome.CPU.Seconds()/outcome.Time.Seconds())
	case outcome.Ending == run.Crashed || outcome.Line.Number > 0:
		r.sayCrash(p, words)
	case outcome.Ending == run.NoNumber && outcome.Text == "NaN":
		p.Say(words.notANumber)
	case outcome.Ending == run.NoNumber:
		p.Say(words.noNumber)
	case r.findings != nil || r.Verdict == Slow || r.Changes != nil:
		// What is said above is the lead, or the picture is. A guess might contradict them.
	case r.noCount != nil:
		r.noCount.sayIsNoCount(p, words)
	case r.pattern != nil:
		p.Say(r.pattern.lead(words))
	case r.miscount != nil:
		p.Sayf(words.miscount, literal(r.miscount.Problem.Board), r.miscount.Outcome.Answer, r.miscount.Want)
	case !r.IsCutShort && !r.dependsOnOrder && r.Fix == nil:
		p.Say(words.noMistake)
	}
	if r.dependsOnOrder && r.findings == nil {
		p.Say(words.dependsOnOrder)
	}
	if r.IsCutShort {
		p.Say(words.cutShort)
	}
	if r.IsCutShort && w.TimeOption != "" {
		p.Sayf(words.allowLonger, w.TimeOption)
	}
}

func (r *Result) sayIsNoCount(p *page.Page, words *Language) {
	rows, cols := r.Problem.rows(), r.Problem.cols()
	p.Sayf(words.noCount, rows, cols, r.Outcome.Answer, rows*cols)
}

func (r *Report) sayMistakes(p *page.Page, w Wording) {
	words := w.Language
	for i, name := range r.Mistakes {
		title := words.advise(mistakeCalled(name).title)
		if !w.OmitsNames {
			title = fmt.Sprintf(words.named, title, name)
		}
		heading := fmt.Sprintf(words.mistake, title)
		if len(r.Mistakes) > 1 {
			heading = fmt.Sprintf(words.oneOfTwo, i+1, title)
		}
		p.Heading(2, heading)
		printsOnly := name == noReturn && r.Failure.Outcome.ReturnedNothing() && r.Failure.printedAnswer()
		if printsOnly {
			p.Say(words.printsOnly)
		} else {
			p.Say(words.adviseOn(name, r.language))
		}
	}
}

func (l *Language) adviseOn(mistake, language string) string {
	return strings.TrimSpace(l.advise(mistakeCalled(mistake).advice) + " " + l.advise(usualCause(mistake, language)))
}

func (r *Report) sayCrash(p *page.Page, words *Language) {
	outcome := r.Failure.Outcome
	if outcome.Line.Number > 0 && r.findings == nil { // which have shown it
		p.Sayf(words.crashLine, outcome.Line.Number)
		quote(p, outcome.Line.Code)
	}
	switch {
	case outcome.Cause == run.Exhaustion:
		p.Say(words.exhausted)
	case outcome.Cause == run.NegativeIndex:
		p.Say(words.negativeIndex)
	case r.crashesAtFarEdges:
		p.Say(words.farEdges)
	}
}

func (c *Changes) say(p *page.Page, words *Language) {
	p.Heading(2, words.changes)
	p.Say(words.changesLead)
	p.Quote("skill = " + literal(c.Skill))
	marked := page.Highlight(func(row, col int) bool { return c.Got[row][col] != c.Want[row][col] })
	style := func(row, col int, value int64) page.Cell {
		if c.isUncounted(row, col) {
			return page.Cell{Text: "<x>", Tint: page.Marked}
		}
		return marked(row, col, value)
	}
	p.Beside(
		page.Captioned{Caption: words.shouldChange, Table: page.MatrixTable(c.Want, page.Plain)},
		page.Captioned{Caption: words.actsAsIf, Table: page.MatrixTable(c.Got, style)},
	)
	p.Say(c.inWords(&words.picture))
}
