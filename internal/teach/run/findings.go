package run

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// SanitizerCrash reads a sanitizer's report. If that names no line of the solution, the Ending is not Crashed.
func (s *Source) SanitizerCrash(report string) Outcome {
	line := s.InnermostLine(report)
	if line.Number == 0 {
		return Outcome{}
	}
	crash := Crash(strings.TrimSpace(fmt.Sprintf("%s at %s:%d", sanitizerCause(report), s.Path, line.Number)))
	crash.Text += "\n    " + line.Code
	crash.Line = line
	return crash
}

func sanitizerCause(report string) string {
	causes := `runtime error: (.*)|Error: (attempt to (?s:.*?))\.\s|AddressSanitizer: (\w+-[\w-]+)|(\w+\[\] index out of bounds)`
	cause := regexp.MustCompile(causes).FindStringSubmatch(report)
	if cause == nil {
		return ""
	}
	return strings.Join(strings.Fields(strings.Join(cause[1:], "")), " ")
}

// WarningsIn returns what a compiler has said of values that were never set, and of missing returns, in the solution's own lines.
func (s *Source) WarningsIn(printed string) (warnings []string) {
	const mostWarnings = 3
	// GCC may warn where the solution is inlined into its caller, and then notes where the variable is declared.
	diagnostic := regexp.MustCompile(`(?m)^(.*?):(\d+):\d+: (warning|note): (.*?)(?: \[-W([\w-]+)\])?\r?$`)
	pending := ""
	for _, match := range diagnostic.FindAllStringSubmatch(printed, -1) {
		file, kind, message, flag := match[1], match[3], match[4], match[5]
		if kind == "warning" {
			pending = ""
			if strings.HasSuffix(flag, "uninitialized") || flag == "return-type" {
				pending = message
			}
		}
		number, _ := strconv.Atoi(match[2]) // at worst it is no line
		if line := s.Line(number); pending != "" && strings.Contains(file, CopyStem) && line.Number > 0 {
			warning := fmt.Sprintf("%s:%d: warning: %s\n    %s", s.Path, number, pending, line.Code)
			warnings = append(warnings, strings.Join(FirstLines(warning), "\n"))
			pending = ""
		}
	}
	warnings = slices.Compact(warnings)
	return warnings[:min(len(warnings), mostWarnings)]
}
