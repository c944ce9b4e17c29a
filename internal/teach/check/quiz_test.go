package check

import (
	"slices"
	"strings"
	"testing"
)

// quizFaults returns the slips that the quiz misses, or takes for something else.
func quizFaults(t *testing.T) (faults []string) {
	// Within the judge's ranges these all leave every building standing.
	harmless := []string{"shares one row", "only heals", "ignores attacks", "counts zeros, shares one row"}
	for mistake, slips := range slipsOf {
		for _, slip := range slips {
			if mistake == "" || strings.Contains(slip, "C++") || slip == "M+10 rows" { // which only a wider board shows
				continue
			}
			var results []Result
			for _, p := range Quiz() {
				outcome, _ := learnerWho(slip).Run(t.Context(), p.lines(), 0)
				results = append(results, p.Answer(outcome))
			}
			var got []string
			for _, names := range Suspects(results) {
				got = append(got, strings.Join(names, " "))
			}
			isRight := slices.Equal(got, []string{mistake})
			if slices.Contains(harmless, slip) {
				isRight = slices.Equal(got, []string{"overflows", "skills-ignored", "types-alike", "type-ignored"})
			}
			if !isRight {
				faults = append(faults, slip+": "+strings.Join(got, ", "))
			}
		}
	}
	return faults
}

func TestTheQuizTellsTheMistakesApart(t *testing.T) {
	if faults := quizFaults(t); faults != nil {
		t.Error(strings.Join(faults, "\n"))
	}
	for i, p := range Quiz() {
		if i >= 10 || !p.isSmall() || !isWithinRanges(parse(p.lines())) {
			t.Errorf("problem %d is %s", i, p.JSON())
		}
	}
}

func TestTheQuizExposesEveryWayOfMarkingOrCountingWrongly(t *testing.T) {
	var right []Result
	for _, p := range Quiz() {
		outcome, _ := learnerWho("").Run(t.Context(), p.lines(), 0)
		right = append(right, p.Answer(outcome))
	}
	for _, m := range catalogue() {
		m.ways.others = nil
		for i, way := range m.ways.alone() {
			if way.accountsFor(right) {
				t.Errorf("way %d of %s gets every answer right", i, m.name)
			}
		}
	}
}
