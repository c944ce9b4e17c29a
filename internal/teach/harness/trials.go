// To try many copies of a solution in one program, copy N gets a package or a namespace called tN.

package harness

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// JavaTrials returns a file for each copy, by its name. No line moves.
func JavaTrials(copies []string) map[string]string {
	ownPackage := regexp.MustCompile(`^\s*(package\s[^;\n]*;)`)
	files := map[string]string{}
	for i, source := range copies {
		if clause := ownPackage.FindStringSubmatchIndex(run.CodeOf(source)); clause != nil {
			source = overwrite(source, clause[2], clause[3], "")
		}
		source, _ = AdaptJava(source)
		files[fmt.Sprintf("t%d.java", i)] = fmt.Sprintf("package t%d; %s", i, source)
	}
	return files
}

// CppTrials returns one file, which defines rectsum_copies: the function that calls each copy.
func CppTrials(copies []string) map[string]string {
	var text strings.Builder
	// A header that has been included adds nothing to a namespace that includes it again.
	for _, header := range regexp.MustCompile(`(?m)^\s*#\s*include\s*(<[^>\n]+>|"[^"\n]+")`).FindAllStringSubmatch(copies[0], -1) {
		fmt.Fprintf(&text, "#if __has_include(%s)\n#include %[1]s\n#endif\n", header[1])
	}
	text.WriteString("extern int rectsumEdit;\nbool rectsumStep();\n" + cppTemplates())
	macros := regexp.MustCompile(`#\s*define\s+(\w+)`).FindAllStringSubmatch(copies[0], -1)
	name, _ := cppName(run.CodeOf(copies[0]))
	calls := ""
	for i, source := range copies {
		fmt.Fprintf(&text, "namespace t%d {\n#line 1 \"t%[1]d\"\n%s\n", i, source)
		for _, macro := range macros {
			fmt.Fprintf(&text, "#undef %s\n", macro[1])
		}
		text.WriteString(cppCall(name) + "}\n")
		calls += fmt.Sprintf("t%d::rectsum_call, ", i)
	}
	text.WriteString("long long (*rectsum_copies[])(const int*) = {" + calls + "};\n")
	return map[string]string{"rectsum_copies.cpp": text.String()}
}

// FaultsIn reads the errors of javac, GCC or Clang. An error in a template counts against the line that uses the template.
func FaultsIn(printed string, copies int) (faults []mend.Fault) {
	place := regexp.MustCompile(`(?m)^t(\d+)(?:\.java)?:(\d+):(?:\d+:)? +(?:error|required from here|note: in (?:instantiation|expansion))`)
	for _, match := range place.FindAllStringSubmatch(printed, -1) {
		index, _ := strconv.Atoi(match[1])
		line, _ := strconv.Atoi(match[2])
		if index < copies {
			faults = append(faults, mend.Fault{Copy: index, Line: line})
		}
	}
	return faults
}
