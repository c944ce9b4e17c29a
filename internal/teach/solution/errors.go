package solution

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

// phrase is a format for package fmt, in each language.
type phrase struct{ english, korean string }

func (p phrase) with(args ...any) *BuildError {
	return &BuildError{Summary: fmt.Sprintf(p.english, args...), Korean: fmt.Sprintf(p.korean, args...)}
}

// add says more after the error.
func (e *BuildError) add(p phrase, args ...any) {
	more := p.with(args...)
	e.Summary += "; " + more.Summary
	e.Korean += ". " + more.Korean
}

var (
	unreadable      = phrase{"cannot read %s: %v", "%s: 파일을 읽을 수 없습니다(%v)"}
	unrunnable      = phrase{"cannot run %s: %v", "%s: 명령을 실행할 수 없습니다(%v)"}
	tooLong         = phrase{"%s is past the limit of %d MiB for a solution", "%s: 풀이 파일은 %d MiB를 넘을 수 없습니다"}
	unknownLanguage = phrase{"%s does not end in one of %s", "%s: 확장자가 %s 가운데 하나가 아닙니다"}
	noToolchain     = phrase{"%s: %s needs %s on the PATH", "%s: %s 풀이를 채점하려면 PATH에 %s 명령이 있어야 합니다"}
	oldToolchain    = phrase{
		"%s: the %s on the PATH is %s, and checking needs %d.%d or later",
		"%s: PATH에 있는 %s 버전은 %s인데, 채점하려면 %d.%d 이상이 필요합니다",
	}
	unfitJava = phrase{
		"%s: java cannot run what %s builds; it may be older, so put both of one JDK on the PATH",
		"%s: %s 명령으로 컴파일한 코드를 java가 실행하지 못합니다. java가 더 오래된 버전일 수 있으니 같은 JDK의 것을 PATH에 두세요",
	}
	unstartable = phrase{
		"%s was built, but the compiler's own libraries are not found when it starts",
		"%s: 컴파일은 되었지만, 실행할 때 컴파일러의 라이브러리를 찾지 못했습니다",
	}
	slowBuild  = phrase{"%s was not built after %v", "%s: 컴파일이 제한 시간(%v) 안에 끝나지 않았습니다"}
	unbuilt    = phrase{"%s cannot be built by %s", "%s: 컴파일 에러가 났습니다(%s)"}
	unloadable = phrase{"%s cannot be loaded", "%s: 파일을 불러오다가 에러가 났습니다"}
	noFunction = phrase{"%s has no function solution(board, skill)", "%s: solution(board, skill) 함수가 없습니다"}
	nearNames  = phrase{"names that come near: %s", "비슷한 이름: %s"}
	pastedText = phrase{
		"line %d has a no-break space, as code from a web page often does; replace each with an ordinary space",
		"%d번째 줄에 줄 바꿈 없는 공백(no-break space)이 있습니다. 웹 페이지에서 복사한 코드에 흔하니 모두 보통 공백으로 바꾸세요",
	}
)

func (s *Solution) missingError() error {
	const wanted, mostNames, mostSlips = "solution", 5, 2
	var near []string
	for _, match := range regexp.MustCompile(`\b(\w+)\s*[(=]`).FindAllStringSubmatch(codeOf(s.source), -1) {
		name, lower := match[1], strings.ToLower(match[1])
		isNear := strings.HasPrefix(lower, "sol") || strings.Contains(lower, wanted) || isWithin(mostSlips, lower, wanted)
		if isNear && name != wanted && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	err := noFunction.with(s.path)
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

// withMessages adds the toolchain's own, and says so if they are about a line with a no-break space in its code.
func (s *Solution) withMessages(err *BuildError, messages []string) error {
	err.Messages = messages
	if s.language.allowsNoBreakSpace {
		return err
	}
	code, lines := codeOf(s.source), strings.Split(s.source, "\n")
	blamed := regexp.MustCompile(regexp.QuoteMeta(s.path) + `:(\d+)`).FindStringSubmatch(strings.Join(messages, "\n"))
	for i, start := 0, 0; blamed != nil && i < len(lines); i++ {
		beforeComment, _, _ := strings.Cut(code[start:start+len(lines[i])], "# ")
		if blamed[1] == fmt.Sprint(i+1) && strings.ContainsRune(beforeComment, '\u00a0') {
			err.add(pastedText, i+1)
		}
		start += len(lines[i]) + 1
	}
	return err
}
