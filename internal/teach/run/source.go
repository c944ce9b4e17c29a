package run

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
)

// CopyStem starts the name under which a solution runs. No user's text holds it by chance.
const CopyStem = "rectsum_solution"

// Source is the text of a solution.
type Source struct {
	Path     string // what the user calls it
	Text     string
	Language string
	Names    *strings.Replacer // puts that name in place of the copy's
}

// ReadResult reads what a harness left: a word on a line of its own, and then a text. If it left nothing, the run
// has crashed with its last words.
func (s *Source) ReadResult(result, lastWords string) (Outcome, error) {
	word, text, _ := strings.Cut(strings.ReplaceAll(result, "\r\n", "\n"), "\n")
	switch word {
	case "returned":
		firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		return AnswerIn(LastLine(s.Names.Replace(firstLine))), nil
	case "raised":
		return s.crashIn(text), nil
	case "unloadable":
		return Outcome{}, s.WithMessages(unloadable.With(s.Path), LastLines(s.Names.Replace(text)))
	case "missing":
		return Outcome{}, s.MissingError()
	case "unfit":
		return Outcome{}, s.UnfitError()
	}
	if strings.Contains(lastWords, "error while loading shared libraries") || strings.Contains(lastWords, "Library not loaded") {
		return Outcome{}, s.WithMessages(unstartable.With(s.Path), LastLines(s.Names.Replace(lastWords)))
	}
	return s.crashIn(lastWords), nil
}

// AnswerIn returns the outcome of a run that gave this line.
func AnswerIn(line string) Outcome {
	text := strings.TrimSpace(line)
	answer, err := decimal.Parse([]byte(text), 0, decimal.Exact)
	if err != nil {
		return Outcome{Ending: NoNumber, Text: text}
	}
	return Outcome{Ending: Answered, Answer: answer}
}

// crashIn is Crash for words that may name lines of the solution's copy.
func (s *Source) crashIn(text string) Outcome {
	crash := Crash(s.Names.Replace(text))
	crash.Line = s.InnermostLine(text)
	return crash
}

// InnermostLine returns that of the solution's latest call in a stack trace, which Python lists last and the others first.
func (s *Source) InnermostLine(trace string) Line {
	frames := regexp.MustCompile(CopyStem+`\.\w+(:|", line )(\d+)`).FindAllStringSubmatch(trace, -1)
	if len(frames) == 0 {
		return Line{}
	}
	frame := frames[0]
	if frame[1] != ":" {
		frame = frames[len(frames)-1]
	}
	number, _ := strconv.Atoi(frame[2]) // at worst it is no line
	return s.Line(number)
}

// Line is one of the solution's source. The zero Line is none.
type Line struct {
	Number int
	Code   string
}

// Line counts from 1.
func (s *Source) Line(number int) Line {
	lines := strings.Split(s.Text, "\n")
	if number < 1 || number > len(lines) {
		return Line{}
	}
	return Line{number, LastLine(strings.TrimSpace(lines[number-1]))}
}

// CodeOf returns source of C's family with spaces for its comments and quoted text.
func CodeOf(source string) string {
	notCode := regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`")
	return notCode.ReplaceAllStringFunc(source, func(text string) string { return strings.Repeat(" ", len(text)) })
}
