// A mistake in counting is a rule, and one in marking or summing is an effect. Any rule goes with any
// effect, which is how two mistakes at once are named. What is neither has a model of its own.

package check

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// A model is one way of going wrong. It reports whether such a solution could end like this.
type model func(Result) bool

// A rule tells whether a building is counted, from its start and its change.
type rule func(start, change int64) bool

// ways is those of making one mistake.
type ways struct {
	rules   []rule
	effects []effect
	others  []model
}

func inCounting(rules ...rule) ways     { return ways{rules: rules} }
func inChanging(effects ...effect) ways { return ways{effects: effects} }
func otherwise(models ...model) ways    { return ways{others: models} }

// alone returns the models of a solution that makes no other mistake.
func (w ways) alone() []model {
	return slices.Concat(w.others, combined(w.rules, []effect{rightEffect}), combined([]rule{stands}, w.effects))
}

func combined(rules []rule, effects []effect) (models []model) {
	for _, isCounted := range rules {
		for _, e := range effects {
			models = append(models, func(r Result) bool { return e(r.Problem).allows(r, isCounted) })
		}
	}
	return models
}

func (m model) accountsFor(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return !m(r) })
}

func (r Result) gave(answer int64) bool {
	return r.Outcome.Ending == run.Answered && r.Outcome.Answer == answer
}

func stands(start, change int64) bool        { return start+change > 0 }
func isAtLeastZero(start, change int64) bool { return start+change >= 0 }
func isAboveOne(start, change int64) bool    { return start+change > 1 }
func isDestroyed(start, change int64) bool   { return start+change <= 0 }
func isNegative(start, change int64) bool    { return start+change < 0 }
func isNotZero(start, change int64) bool     { return start+change != 0 }
func hasGained(_, change int64) bool         { return change > 0 }

func givingZero(r Result) bool { return r.gave(0) }

// returningNothing may do so on only some paths.
func returningNothing(r Result) bool { return r.Outcome.ReturnedNothing() || r.gave(r.Want) }

func (r Result) printedAnswer() bool {
	numbers := strings.FieldsFunc(r.Outcome.Printed, func(c rune) bool { return !unicode.IsDigit(c) })
	return slices.Contains(numbers, strconv.FormatInt(r.Want, 10))
}

// sixteenBits has a model for each number that may be too narrow: the changes, the cells, or the count.
func sixteenBits() []model {
	narrow := []rule{
		func(start, change int64) bool { return start+int64(int16(change)) > 0 },
		func(start, change int64) bool { return start+int64(uint16(change)) > 0 },
		func(start, change int64) bool { return int16(start+change) > 0 },
	}
	narrowCount := func(r Result) bool { return r.gave(int64(int16(r.Want))) }
	return append(combined(narrow, []effect{rightEffect}), narrowCount)
}
