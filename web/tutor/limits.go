// The page can do less than the judge. A solution that meets one of its limits gets a sentence that says so, and no verdict.

package tutor

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// mostSmallBytes tells the small problems from the largest. Only the largest may need more memory than a browser gives.
const mostSmallBytes = 1 << 20

// limitError is a limit of the page that a solution has met.
type limitError struct{ why *run.BuildError }

func (e limitError) Error() string { return e.why.Error() }
func (e limitError) Unwrap() error { return e.why }

// pastLimit also quotes the words that have shown the limit.
func (s *solution) pastLimit(why run.Phrase, words string, args ...any) error {
	err := why.With(args...)
	err.Messages = run.LastLines(s.source.Names.Replace(words))
	return limitError{err}
}

var (
	lackedModule = regexp.MustCompile(`ModuleNotFoundError: (?:No module named|The module) '(.*?)'|Cannot find module '(.*?)'`)
	// Python's own limit on calls has other words, and is the same at the judge.
	fullStack     = regexp.MustCompile(`Maximum call stack|too much recursion|call stack exhausted|Stack overflow \(used|^raised\nstack overflow`)
	lackedHeader  = regexp.MustCompile(`fatal error: '(.*?)' file not found`)
	usedException = regexp.MustCompile(`error: cannot use '(try|throw)' with exceptions disabled`)
	hugeGlobals   = regexp.MustCompile(`memory too small|memory too large|is too large`)
)

// limitIn looks at what a harness has left.
func (s *solution) limitIn(result string) error {
	word, text, _ := strings.Cut(result, "\n")
	module := lackedModule.FindStringSubmatch(text)
	switch {
	case word == "returned":
		return nil
	case module != nil:
		return s.pastLimit(noModule, text, module[1]+module[2])
	case fullStack.MatchString(result):
		return s.pastLimit(smallStack, text)
	}
	return nil
}

// limitOfClang looks at the messages of a build that has failed.
func (s *solution) limitOfClang(messages string) error {
	shown := strings.Join(run.FirstLines(messages), "\n")
	header := lackedHeader.FindStringSubmatch(messages)
	switch {
	case header != nil:
		return s.pastLimit(noModule, shown, header[1])
	case usedException.MatchString(messages):
		return s.pastLimit(noExceptions, shown)
	case hugeGlobals.MatchString(messages):
		return s.pastLimit(hugeArray, shown)
	}
	return nil
}

func (s *solution) errorOf(fault Fault) error {
	line := s.source.Line(fault.Line)
	words := javaError
	if fault.IsRefusal {
		words = outsideSubset
	}
	err := &run.BuildError{
		Summary:  fmt.Sprintf(words.English, fault.Line, fault.Words[0]),
		Korean:   fmt.Sprintf(words.Korean, fault.Line, fault.Words[1]),
		Messages: []string{fmt.Sprintf("%s:%d: %s", s.source.Path, fault.Line, line.Code)},
	}
	if fault.IsRefusal {
		return limitError{err}
	}
	return err
}
