package check

import (
	"fmt"
	"strings"
)

// OnClass returns the notes that follow the lines of several files.
func (l *Language) OnClass(totals map[Verdict]int, unjudged []string, isQuick bool) []string {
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
	if isQuick {
		notes = append(notes, l.speedUntested)
	}
	return notes
}
