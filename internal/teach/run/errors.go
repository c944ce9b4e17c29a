package run

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// BuildError is a solution that cannot be read, built or loaded.
type BuildError struct {
	Summary  string
	Korean   string   // the same
	Messages []string // the toolchain's own lines
}

func (e *BuildError) Error() string { return e.Summary }

// Phrase is a format for package fmt, in each language.
type Phrase struct{ English, Korean string }

func (p Phrase) With(args ...any) *BuildError {
	return &BuildError{Summary: fmt.Sprintf(p.English, args...), Korean: fmt.Sprintf(p.Korean, args...)}
}

// add says more after the error.
func (e *BuildError) add(p Phrase, args ...any) {
	more := p.With(args...)
	e.Summary += "; " + more.Summary
	e.Korean += ". " + more.Korean
}

var (
	unstartable = Phrase{
		"%s was built, but the compiler's own libraries are not found when it starts",
		"%s: 컴파일은 되었지만, 실행할 때 컴파일러의 라이브러리를 찾지 못했습니다",
	}
	unloadable   = Phrase{"%s cannot be loaded", "%s: 파일을 불러오다가 에러가 났습니다"}
	noFunction   = Phrase{"%s has no function solution(board, skill)", "%s: solution(board, skill) 함수가 없습니다"}
	otherProblem = Phrase{
		"%s: its solution cannot take (board, skill), two lists of rows of integers; " +
			`the only problem that is judged here is "Undestroyed Buildings" (Programmers 92344)`,
		"%s: solution 함수가 2차원 정수 배열 두 개(board, skill)를 받지 못합니다. " +
			"여기서는 프로그래머스 92344번 「파괴되지 않은 건물」만 채점합니다",
	}
	nearNames  = Phrase{"names that come near: %s", "비슷한 이름: %s"}
	pastedText = Phrase{
		"line %d has a no-break space, as code from a web page often does; replace each with an ordinary space",
		"%d번째 줄에 줄 바꿈 없는 공백(no-break space)이 있습니다. 웹 페이지에서 복사한 코드에 흔하니 모두 보통 공백으로 바꾸세요",
	}
)

// UnfitError is for a function solution that takes other arguments.
func (s *Source) UnfitError() *BuildError { return otherProblem.With(s.Path) }

// MissingError is for a source with no function solution.
func (s *Source) MissingError() error {
	const wanted, mostNames, mostSlips = "solution", 5, 2
	var near []string
	for _, match := range regexp.MustCompile(`\b(\w+)\s*[(=]`).FindAllStringSubmatch(CodeOf(s.Text), -1) {
		name, lower := match[1], strings.ToLower(match[1])
		isNear := strings.HasPrefix(lower, "sol") || strings.Contains(lower, wanted) || isWithin(mostSlips, lower, wanted)
		if isNear && name != wanted && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	err := noFunction.With(s.Path)
	if near != nil {
		err.add(nearNames, strings.Join(near[:min(len(near), mostNames)], ", "))
	}
	return err
}

// isWithin reports whether so many letters added, dropped or changed can turn a into b.
func isWithin(slips int, a, b string) bool {
	switch {
	case slips < 0:
		return false
	case a == "" || b == "":
		return len(a)+len(b) <= slips
	case a[0] == b[0]:
		return isWithin(slips, a[1:], b[1:])
	}
	return isWithin(slips-1, a[1:], b) || isWithin(slips-1, a, b[1:]) || isWithin(slips-1, a[1:], b[1:])
}

// WithMessages adds the toolchain's own, and says so if they are about a line with a no-break space in its code.
func (s *Source) WithMessages(err *BuildError, messages []string) error {
	err.Messages = messages
	if s.Language == JavaScript {
		return err
	}
	code, lines := CodeOf(s.Text), strings.Split(s.Text, "\n")
	blamed := regexp.MustCompile(regexp.QuoteMeta(s.Path) + `:(\d+)`).FindStringSubmatch(strings.Join(messages, "\n"))
	for i, start := 0, 0; blamed != nil && i < len(lines); i++ {
		beforeComment, _, _ := strings.Cut(code[start:start+len(lines[i])], "# ")
		if blamed[1] == fmt.Sprint(i+1) && strings.ContainsRune(beforeComment, '\u00a0') {
			err.add(pastedText, i+1)
		}
		start += len(lines[i]) + 1
	}
	return err
}
