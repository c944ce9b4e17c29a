package run

import (
	"regexp"
	"slices"
	"strings"
)

// Cause is the kind of a crash, as far as its own words tell.
type Cause int

const (
	OtherCause Cause = iota
	BadIndex         // outside an array, and not known to be before its start
	NegativeIndex
	NoReturn   // a function ran off its end
	Exhaustion // of memory, or of the stack
)

// causeWords is how the languages say each, in lower case. The first that fits counts.
var causeWords = []struct {
	cause Cause
	words []string
}{
	{NoReturn, []string{"end of a value-returning function"}},
	{Exhaustion, []string{
		"memoryerror", "out of memory", "bad_alloc", "allocation failed",
		"recursionerror", "maximum call stack", "too much recursion", "stackoverflowerror", "stack overflow",
	}},
	{NegativeIndex, []string{"index -", "out of range [-", "out of range [:-"}},
	{BadIndex, []string{
		"indexerror", "outofbounds", "out of bounds", "out-of-bounds", "out of range", "out_of_range",
		"properties of undefined", "< this->size()", "buffer-overflow",
		" is undefined", "undefined is not an object", // as Firefox and Safari say it
	}},
}

// Crash returns the outcome of a run that ended with some words. They are judged before they are cut.
func Crash(text string) Outcome {
	crash := Outcome{Ending: Crashed, Text: strings.Join(LastLines(text), "\n")}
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
