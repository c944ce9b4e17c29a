package harness

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// The patterns here are compiled where they are used, to keep them out of every other command's start.

// AdaptJava frees the classes from the file's name, which only a public one must match.
func AdaptJava(source string) (string, bool) {
	code := run.CodeOf(source)
	public := regexp.MustCompile(`\b(public)\s+((final|abstract|sealed|strictfp)\s+)*(class|interface|enum|record)\b`)
	for _, match := range public.FindAllStringSubmatchIndex(code, -1) {
		source = overwrite(source, match[2], match[3], "")
	}
	return source, true // the harness looks for the method
}

// AdaptGo puts the file in package main, beside the harness's main.
func AdaptGo(source string) (string, bool) {
	code := run.CodeOf(source)
	if main := regexp.MustCompile(`\bfunc\s+(main)\s*\(`).FindStringSubmatchIndex(code); main != nil {
		source = overwrite(source, main[2], main[3], "_")
	}
	if clause := regexp.MustCompile(`^\s*package\s+([^\s;]+)`).FindStringSubmatchIndex(code); clause != nil {
		source = source[:clause[2]] + "main" + source[clause[3]:]
	} else {
		source = "package main;" + source
	}
	for _, name := range []string{"solution", "Solution"} {
		if regexp.MustCompile(`\bfunc\s+` + name + `\s*\(|(?m)^var\s+` + name + `\b`).MatchString(code) {
			return source + "\nvar rectsumSolution = " + name + "\n", true
		}
	}
	return "", false
}

// AdaptCpp adds a function that the harness can link to, whatever the solution's types.
func AdaptCpp(source string) (string, bool) {
	name, found := cppName(run.CodeOf(source))
	return source + "\n" + cppTemplates() + cppCall(name), found
}

func cppTemplates() string {
	text, _ := fs.ReadFile(Files, "rectsum_call.h") // every test of C++ needs it
	return string(text)
}

func cppCall(name string) string {
	return "long long rectsum_call(const int* rectsum_n) { return rectsum_invoke(rectsum_n, &" + name + "); }\n"
}

// cppName returns the solution's name with the namespaces and classes around it.
func cppName(code string) (name string, found bool) {
	tokens := regexp.MustCompile(`\b(?:namespace|class|struct)\s+([^\s:;{}()<>,=]+)\s*(?:final\s*)?(?::[^;{}()]*)?\{` +
		`|[{}]|\bsolution\s*\(`)
	var scopes []string // "" for a block that has no name
	for _, token := range tokens.FindAllStringSubmatch(code, -1) {
		switch {
		case strings.HasSuffix(token[0], "{"):
			scopes = append(scopes, token[1])
		case token[0] == "}":
			scopes = scopes[:max(0, len(scopes)-1)]
		default:
			named := slices.DeleteFunc(scopes, func(scope string) bool { return scope == "" })
			return strings.Join(append(named, "solution"), "::"), true
		}
	}
	return "", false
}

// overwrite replaces source[start:end] by a shorter text and spaces, so that no column moves.
func overwrite(source string, start, end int, text string) string {
	return source[:start] + text + strings.Repeat(" ", end-start-len(text)) + source[end:]
}

// CppHeaders are the Files that every build of C++ needs.
var CppHeaders = []string{"rectsum_checks.h", "bits/stdc++.h"}

// CppCall is what a compiler names as the file of our call of a solution in C++.
const CppCall = "the call of solution"

// FailsOnlyInCall reports whether a compiler's first error is in our call of the solution, which lies in callFile.
// Go does not write "error". A bracket that is left open shows in the call too.
func FailsOnlyInCall(messages []string, callFile string) bool {
	first := slices.IndexFunc(messages, regexp.MustCompile(`\.go:\d+:\d+: |: error: `).MatchString)
	isLeftOpen := slices.ContainsFunc(messages, regexp.MustCompile(`error: (expected|a template declaration|templates can only)`).MatchString)
	return first >= 0 && !isLeftOpen && callFile != "" && strings.Contains(messages[first], callFile)
}
