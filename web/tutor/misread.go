package tutor

import (
	"errors"
	"regexp"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/teach/page"
)

// koreanFaults has patterns of the reader's errors, which are in English, each with its Korean.
var koreanFaults = [][2]string{
	{`has (\d+) cells?, but board\[0\] has (\d+)`, "칸이 ${1}개인데, board[0]은 ${2}개입니다."},
	{`is empty;`, "비어 있습니다. 보드에는 칸이 하나 이상 있어야 합니다."},
	{`has (\d+) numbers?; a skill has`, "수가 ${1}개입니다. 스킬은 type, r1, c1, r2, c2, degree의 6개여야 합니다."},
	{`type is (\S+);`, "type 값이 ${1}입니다. 1(공격)이나 2(회복)여야 합니다."},
	{`degree is (\S+);`, "degree 값이 ${1}입니다. 0 이상이어야 합니다."},
	{`(\w+) is (\S+); the first`, "${1} 값이 ${2}입니다. 행과 열은 0부터 셉니다."},
	{`(\w+) is (\S+), before (\w+), which is (\S+);`, "${1}(${2}) 값이 ${3}(${4})보다 작습니다."},
	{`(\w+) is (\S+), off the grid, whose last \w+ is (\S+)`, "${1} 값이 ${2}인데, 보드에는 ${3}까지만 있습니다."},
	{`(".*") is not a whole number`, "정수가 아닙니다: ${1}"},
	{`(".*") starts with a zero`, "0으로 시작하는 수는 8진수일 수도 있어서 읽지 않습니다: ${1}"},
	{`overflow`, "값이 너무 커서 64비트 정수의 범위를 넘습니다."},
	{`found (".*") where there should be a number`, "숫자가 올 자리에 다른 것이 있습니다: ${1}"},
	{`found (".*") where there should be`, "쉼표나 괄호가 올 자리에 다른 것이 있습니다: ${1}"},
	{`code is not evaluated`, "코드는 실행하지 않으니 값을 직접 적어 주세요."},
	{`the input ends before the (\S+) at line (\d+), column (\d+)`, "${2}번째 줄 ${3}번째 글자에서 연 괄호가 닫히지 않았습니다."},
	{`the input ends inside|is never closed`, "주석이나 문자열이 닫히지 않았습니다."},
	{`closes nothing`, "짝이 없는 닫는 괄호입니다."},
	{`found (\S+), but the .* needs (\S+)`, "괄호의 짝이 맞지 않습니다. ${1} 대신 ${2} 괄호가 와야 합니다."},
	{`stands after the bracket`, "이 행이 배열 밖에 있습니다. 괄호를 너무 일찍 닫지 않았나요?"},
	{`has no (\w+) to go with it`, "짝이 되는 ${1} 배열이 없습니다."},
	{`found no problem`, "board와 skill 배열을 찾지 못했습니다."},
}

// misread says why a pasted problem cannot be read, and where.
func misread(err error) Pages {
	var at source.Position
	if placed, ok := errors.AsType[*source.Error](err); ok {
		at, err = placed.At, placed.Err
	}
	english := phrase.Printable(err.Error())
	return inEachLanguage(func(p *page.Page, code string) {
		fault := map[string]string{"en": english, "ko": inKorean(english)}[code]
		if at.Column > 0 {
			fault = wordsOf(atPlace, code, at.Line, at.Column, fault)
		}
		p.Say(wordsOf(unreadProblem, code))
		p.Quote(fault)
	})
}

func inKorean(english string) string {
	row := regexp.MustCompile(`^\w+\[\d+\]: `).FindString(english)
	for _, fault := range koreanFaults {
		pattern := regexp.MustCompile(fault[0])
		if found := pattern.FindStringSubmatchIndex(english); found != nil {
			return string(pattern.ExpandString([]byte(row), fault[1], english, found))
		}
	}
	return row + "이 부분을 읽을 수 없습니다."
}
