// A solution that cannot be run here can still be run at the judge, on a few problems that the learner
// copies there. Its answers are then all the evidence, as no probe can follow.

package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// quizSeed gives problems that tell the mistakes apart. A test holds it to that.
const quizSeed = 176

// Quiz returns ten small problems within the judge's ranges, the simplest first.
func Quiz() []Problem {
	d := newDealer(quizSeed)
	return []Problem{
		written(textbook.Matrix{{1}}, 1, 0, 0, 0, 0, 3, 2, 0, 0, 0, 0, 1),
		written(textbook.Matrix{{5, 9}, {1, 7}}, 1, 0, 0, 0, 1, 5, 2, 0, 1, 1, 1, 2),
		d.inner(3, 3), d.onEdges(2, 4), d.onEdges(4, 2), d.mixed(4, 4), d.inner(4, 5), d.mixed(3, 5), d.mixed(5, 3),
		pastSixteenBits(),
	}
}

// Answer returns the result of a run elsewhere.
func (p Problem) Answer(outcome run.Outcome) Result { return Result{p, p.answer(), outcome} }

// Suspects returns the mistakes that fit some results, or if there is none the pairs that do.
func Suspects(results []Result) (names [][]string) {
	if !slices.ContainsFunc(results, Result.failed) {
		return nil
	}
	fitting := thoseThatFit(singleMistakes(), results)
	isSquare := func(r Result) bool { return r.Problem.rows() == r.Problem.cols() }
	failsASquare := func(r Result) bool { return isSquare(r) && r.failed() }
	if len(fitting) == 0 && slices.ContainsFunc(results, isSquare) && !slices.ContainsFunc(results, failsASquare) {
		return [][]string{{sidesSwapped}}
	}
	if len(fitting) == 0 {
		fitting = thoseThatFit(pairedMistakes(), results)
	}
	for _, s := range fitting {
		names = append(names, s.names)
	}
	return names
}

// SayOfQuiz tells what some results show.
func SayOfQuiz(p *page.Page, words *Language, results []Result) {
	suspects, noCount := Suspects(results), noCountAmong(results)
	switch {
	case !slices.ContainsFunc(results, Result.failed):
		p.Say(words.allRight)
	case len(suspects) > 1:
		p.Say(words.oneOfSeveral)
	case suspects == nil:
		p.Say(words.noneFits)
	}
	if suspects == nil && noCount != nil {
		noCount.sayIsNoCount(p, words)
	}
	const mostAdvised = 4
	for _, names := range suspects {
		if len(suspects) > mostAdvised {
			p.Say("`" + strings.Join(names, " + ") + "`")
			continue
		}
		p.Heading(1, fmt.Sprintf(words.fitting, strings.Join(names, " + ")))
		for _, name := range names {
			p.Say(words.adviseOn(name, ""))
		}
	}
}
