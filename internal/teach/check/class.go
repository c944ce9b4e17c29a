package check

import (
	"fmt"
	"strings"
)

// OnClass returns the notes that follow the lines of several files. quickOption is how the user has left out the largest problems, or "".
func (l *Language) OnClass(totals map[Verdict]int, unjudged []string, quickOption string) []string {
	var counts []string
	files := 0
	for _, verdict := range verdicts {
		if totals[verdict] > 0 {
			counts = append(counts, fmt.Sprintf(l.countOfVerdict, totals[verdict], l.name(verdict)))
		}
		files += totals[verdict]
	}
	notes := []string{fmt.Sprintf(l.totals, files, strings.Join(counts, ", "))}
	if unjudged != nil {
		notes = append(notes, fmt.Sprintf(l.unjudged, strings.Join(unjudged, ", ")))
	}
	if quickOption != "" {
		notes = append(notes, fmt.Sprintf(l.speedUntested, quickOption))
	}
	return notes
}
