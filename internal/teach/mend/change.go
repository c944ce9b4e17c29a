package mend

import (
	"math"
	"strings"
)

// Change is one line of a fix. The texts are whole lines, but for their ends.
type Change struct {
	Line int    `json:"line"` // from 1
	Was  string `json:"was"`
	Now  string `json:"now"`
}

// diff takes two texts with as many lines.
func diff(before, after string) (changes []Change) {
	was := strings.Split(before, "\n")
	for i, now := range strings.Split(after, "\n") {
		if now != was[i] {
			changes = append(changes, Change{i + 1, strings.TrimSuffix(was[i], "\r"), strings.TrimSuffix(now, "\r")})
		}
	}
	return changes
}

// Apply returns the source with a fix.
func Apply(source string, fix []Change) string {
	lines := strings.Split(source, "\n")
	for _, change := range fix {
		lines[change.Line-1] = change.Now + lineEnd(lines[change.Line-1])
	}
	return strings.Join(lines, "\n")
}

// Hunks shows each run of neighbouring lines as it was, after a -, and then as it is now, after a +.
func Hunks(fix []Change) (hunks [][]string) {
	for len(fix) > 0 {
		length := 1
		for length < len(fix) && fix[length].Line == fix[0].Line+length {
			length++
		}
		hunks, fix = append(hunks, hunk(fix[:length])), fix[length:]
	}
	return hunks
}

// hunk leaves out the indent that all its lines share.
func hunk(changes []Change) []string {
	lines := make([]string, 2*len(changes))
	for i, change := range changes {
		lines[i], lines[len(changes)+i] = change.Was, change.Now
	}
	shared := math.MaxInt
	for i := range lines {
		lines[i] = strings.ReplaceAll(lines[i], "\t", "    ")
		if code := strings.TrimLeft(lines[i], " "); code != "" {
			shared = min(shared, len(lines[i])-len(code))
		}
	}
	for i, line := range lines {
		lines[i] = []string{"-  ", "+  "}[i/len(changes)] + line[min(shared, len(line)):]
	}
	return lines
}
