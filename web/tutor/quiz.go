package tutor

import (
	"strings"

	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// Quiz returns the problems for a learner to run at the judge.
func Quiz() (cases []check.Case) {
	for _, p := range check.Quiz() {
		cases = append(cases, p.Case())
	}
	return cases
}

// Answer is what the judge showed for one of those. It is blank if that was not tried.
type Answer struct {
	Text    string
	Crashed bool
}

// Diagnose names the mistakes that fit the answers.
func Diagnose(answers []Answer) Pages {
	var results []check.Result
	problems := check.Quiz()
	for i, answer := range answers[:min(len(answers), len(problems))] {
		outcome := run.AnswerIn(answer.Text)
		switch {
		case answer.Crashed:
			outcome = run.Outcome{Ending: run.Crashed}
		case strings.TrimSpace(answer.Text) == "":
			continue
		case outcome.Ending == run.NoNumber && !outcome.ReturnedNothing():
			return saying(noNumber, i+1)
		}
		results = append(results, problems[i].Answer(outcome))
	}
	if results == nil {
		return saying(noAnswers)
	}
	return inEachLanguage(func(p *page.Page, code string) { check.SayOfQuiz(p, check.Languages[code], results) })
}
