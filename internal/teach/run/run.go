// Package run is what can be said of one run of a learner's solution, wherever it ran: how it
// ended, and at which line. It starts no process, so that a browser can be the runner too.
package run

import (
	"context"
	"slices"
	"time"
)

// Func gives a solution one problem, as lines of numbers, and stops it at the limit.
type Func func(ctx context.Context, problem []byte, limit time.Duration) (Outcome, error)

// Outcome is how one run ended.
type Outcome struct {
	Ending Ending
	Answer int64
	Text   string // what it gave that is no number, or its own error
	Cause  Cause  // of a crash
	Line   Line   // at which it crashed, if that is known
	// Printed is the last line that it printed, if that is not how it answers.
	Printed string
	Time    time.Duration
	CPU     time.Duration // that a run which timed out had, or 0 if that is not known
}

// ReturnedNothing reports whether it gave what some language has for no value.
func (o Outcome) ReturnedNothing() bool {
	return o.Ending == NoNumber && slices.Contains([]string{"None", "undefined", "null"}, o.Text)
}

// Ending is a way for a run to end.
type Ending int

const (
	Answered Ending = iota
	NoNumber
	Crashed
	TimedOut
)

// The names of the languages.
const (
	Python     = "Python"
	JavaScript = "JavaScript"
	Java       = "Java"
	Kotlin     = "Kotlin"
	Cpp        = "C++"
	Go         = "Go"
)

// Fill is what a build puts in the variables that the solution does not set.
type Fill string

const (
	Zeros   Fill = "zero"
	Pattern Fill = "pattern"
)
