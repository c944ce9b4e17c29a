package solution

import (
	"embed"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/remedy"
)

//go:embed harness
var harnesses embed.FS

// language is how to run one kind of source file. Its harness reads a problem from standard
// input, calls the solution, and writes the result to the file that its last argument names.
type language struct {
	name       string
	extensions []string
	tools      []string // TOOL is the first of these that is on the PATH
	harness    string

	// adapt makes the copy fit the harness without moving a line.
	adapt func(source string) (adapted string, hasSolution bool)

	// Commands, in which capitalised words stand for paths. What locate prints replaces TOOL.
	locate, compile, run string
	env                  []string
}

var languages = []language{
	{
		name: "Python", extensions: []string{".py"}, tools: pythons(), harness: "rectsum_harness.py",
		// A version manager's python is a script that takes longer than a small problem does.
		locate: "TOOL -I -X utf8 -c print(__import__('sys').executable)",
		run:    "TOOL -B -X utf8 HARNESS COPY FOLDER",
	},
	{
		name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, tools: []string{"node", "nodejs"},
		harness: "rectsum_harness.cjs",
		run:     "TOOL HARNESS COPY ORIGINAL",
	},
	{
		name: "Java", extensions: []string{".java"}, tools: []string{"javac"}, harness: "RectsumHarness.java",
		adapt: adaptJava,
		compile: "TOOL -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData " +
			"-encoding UTF-8 -proc:none -nowarn -cp SCRATCH -d SCRATCH COPY HARNESS",
		run: "java -XX:+UseSerialGC -XX:-UsePerfData -cp SCRATCH rectsum.RectsumHarness",
		env: []string{"LC_ALL=C.UTF-8"}, // a class with a Korean name needs a file with one
	},
	{
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx"}, tools: []string{"g++", "clang++", "c++"},
		harness: "rectsum_harness.cpp",
		adapt:   adaptCpp,
		// With the library's own checks, an index past a vector's end fails every time, and not by luck.
		compile: "TOOL -std=gnu++2a -O2 -w -pthread -fno-access-control -fpermissive -Dmain=rectsum_own_main " +
			"-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST " +
			"-iquote FOLDER -o PROGRAM COPY HARNESS",
		run: "PROGRAM",
	},
	{
		name: "Go", extensions: []string{".go"}, tools: []string{"go"}, harness: "rectsum_harness.go",
		adapt:   adaptGo,
		compile: "TOOL build -o PROGRAM COPY HARNESS",
		run:     "PROGRAM",
		env:     []string{"GOWORK=off", "GOOS=", "GOARCH="}, // the program must run here
	},
}

func pythons() []string {
	if runtime.GOOS == "windows" { // where python3 is often only a link to the shop
		return []string{"py", "python", "python3"}
	}
	return []string{"python3", "python"}
}

func languageOf(path string) (*language, error) {
	extension := strings.ToLower(filepath.Ext(path))
	var known []string
	for i, l := range languages {
		if slices.Contains(l.extensions, extension) {
			return &languages[i], nil
		}
		known = append(known, l.extensions[0])
	}
	return nil, remedy.GiveCommand.For(fmt.Errorf("%s does not end in one of %s", path, strings.Join(known, ", ")))
}
