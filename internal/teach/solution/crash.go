package solution

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Cause is the kind of a crash, as far as its own words tell.
type Cause int

const (
	OtherCause Cause = iota
	BadIndex         // outside an array, and not known to be before its start
	NegativeIndex
	NoReturn // a function ran off its end
)

// causeWords is how the languages say each, in lower case. The first that fits counts.
var causeWords = []struct {
	cause Cause
	words []string
}{
	{NoReturn, []string{"end of a value-returning function"}},
	{NegativeIndex, []string{"index -", "out of range [-", "out of range [:-"}},
	{BadIndex, []string{
		"indexerror", "outofbounds", "out of bounds", "out-of-bounds", "out of range", "out_of_range",
		"properties of undefined", "< this->size()", "buffer-overflow",
	}},
}

// Crash returns the outcome of a run that ended with some words. They are judged before they are cut.
func Crash(text string) Outcome {
	crash := Outcome{Ending: Crashed, Text: strings.Join(lastLines(text, shownLines), "\n")}
	// Indented lines are the solution's own code, or a trace of its calls.
	message := regexp.MustCompile(`(?m)^[ \t].*`).ReplaceAllString(strings.ToLower(text), "")
	says := func(words string) bool { return strings.Contains(message, words) }
	for _, known := range causeWords {
		if slices.ContainsFunc(known.words, says) {
			crash.Cause = known.cause
			break
		}
	}
	return crash
}

// IsIndexError reports whether a run crashed on an index outside an array.
func (o Outcome) IsIndexError() bool { return o.Cause == BadIndex || o.Cause == NegativeIndex }

// crashIn is Crash for words that may name lines of the solution's copy.
func (s *Solution) crashIn(text string) Outcome {
	crash := Crash(s.names.Replace(text))
	crash.Line = s.innermostLine(text)
	return crash
}

// innermostLine returns that of the solution's latest call in a stack trace, which Python lists last and the others first.
func (s *Solution) innermostLine(trace string) Line {
	frames := regexp.MustCompile(copyStem+`\.\w+(:|", line )(\d+)`).FindAllStringSubmatch(trace, -1)
	if len(frames) == 0 {
		return Line{}
	}
	frame := frames[0]
	if frame[1] != ":" {
		frame = frames[len(frames)-1]
	}
	number, _ := strconv.Atoi(frame[2]) // at worst it is no line
	return s.line(number)
}

// Line is one of the solution's source. The zero Line is none.
type Line struct {
	Number int
	Code   string
}

func (s *Solution) line(number int) Line {
	lines := strings.Split(s.source, "\n")
	if number < 1 || number > len(lines) {
		return Line{}
	}
	return Line{number, strings.Join(linesToShow(strings.TrimSpace(lines[number-1])), "")}
}
