package solution

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// IsIndexError reports whether a run crashed, in any language's words, on an index past an array's end.
func (o Outcome) IsIndexError() bool {
	says := func(words string) bool { return strings.Contains(strings.ToLower(o.Text), words) }
	return o.Ending == Crashed && slices.ContainsFunc([]string{
		"indexerror", "outofbounds", "out of bounds", "out of range", "out_of_range", "properties of undefined",
		"< this->size()", "buffer-overflow",
	}, says)
}

// Trace returns lines that say where the solution crashes on a problem, if its own error could
// not and the toolchain has sanitizers. It may replace the program, so it must be the last run.
func (s *Solution) Trace(ctx context.Context, problem []byte, limit time.Duration) ([]string, error) {
	if s.language == nil || s.language.sanitize == "" {
		return nil, nil
	}
	if _, err := s.runTool(ctx, s.scratch, slices.Concat(s.built, strings.Fields(s.language.sanitize))); err != nil {
		return nil, ctx.Err()
	}
	var stderr head
	if _, _, err := s.runOn(ctx, problem, limit, nil, &stderr); err != nil {
		return nil, err
	}
	frame := regexp.MustCompile(copyStem + `\.\w+:(\d+)`).FindStringSubmatch(stderr.String())
	if frame == nil {
		return nil, nil
	}
	line, _ := strconv.Atoi(frame[1]) // at worst it is no line
	lines := strings.Split(s.source, "\n")
	if line < 1 || line > len(lines) {
		return nil, nil
	}
	trace := []string{"at " + s.path + ":" + frame[1], "    " + strings.TrimSpace(lines[line-1])}
	cause := regexp.MustCompile(`runtime error: (.*)|AddressSanitizer: (\w+-[\w-]+)`).FindStringSubmatch(stderr.String())
	if cause != nil {
		trace[0] = cause[1] + cause[2] + " " + trace[0]
	}
	return linesToShow(strings.Join(trace, "\n")), nil
}
