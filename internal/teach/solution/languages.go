package solution

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/teach/harness"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// language is how to run one kind of source file. Its harness reads a problem from standard
// input, calls the solution, and writes the result to the file that its last argument names.
type language struct {
	name       string
	extensions []string
	tools      []string // TOOL is the first of these that is on the PATH, and can be located
	harness    string
	moreFiles  []string // of the harness

	// adapt makes the copy fit the harness without moving a line.
	adapt func(source string) (adapted string, hasSolution bool)

	// These are commands, in which capitalised words stand for paths.
	locate string   // prints a version, and a path that replaces TOOL
	builds []string // the first that succeeds counts
	flags  string   // that follow it
	wanted string   // one more flag, if the compiler knows it
	run    string
	// These take the place of flags, for a solution that has failed. Again the first that succeeds counts.
	sanitize, warn []string
	fill           func(with run.Fill, program string) []string

	// callFile is where a compiler puts its first error if the solution takes other arguments.
	callFile string

	trials *trials // nil if no fix is looked for

	oldest [2]int // version that locate may print
	env    []string
}

const (
	cppCommon  = " -pthread -fno-access-control -fpermissive -include rectsum_checks.h -iquote FOLDER -idirafter SCRATCH "
	cppProgram = cppCommon + "-w -Dmain=rectsum_own_main COPY HARNESS -o "
	// GCC's debug mode tells which index it was.
	cppSanitize = "-O0 -g -fsanitize=address,bounds,null,return,integer-divide-by-zero,signed-integer-overflow " +
		"-fno-sanitize-recover=all" + cppProgram + "SANITIZED"
	// GCC sees a value that was never set only if it optimises.
	cppWarn = "-O1 -Wuninitialized -Wreturn-type" + cppCommon + "-S -o warned.s COPY"
)

func cppFill(with run.Fill, program string) []string {
	const forOlderClang = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang "
	onHeap := map[run.Fill]string{run.Zeros: "0", run.Pattern: "0xAA"}[with]
	flags := "-O1 -ftrivial-auto-var-init=" + string(with) + " -DRECTSUM_FILL=" + onHeap + cppProgram + program
	return []string{flags, forOlderClang + flags}
}

// javaInUTF8 keeps messages out of the code page of Windows. Before Java 19 the properties for its streams start with sun.
const javaInUTF8 = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 " +
	"-Dsun.stdout.encoding=UTF-8 -Dsun.stderr.encoding=UTF-8 "

var javac = "TOOL -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData " + strings.ReplaceAll(javaInUTF8, "-D", "-J-D") +
	"-encoding UTF-8 -proc:none -nowarn -cp SCRATCH -d SCRATCH"

var languages = []language{
	{
		name: run.Python, extensions: []string{".py"}, tools: pythons(), harness: "rectsum_harness.py",
		// A version manager's python is a script that takes longer than a small problem does.
		locate: `TOOL -S -c s=__import__('sys');print(s.version.split()[0]+'\n'+s.executable)`,
		run:    "TOOL -S -B -X utf8 HARNESS COPY FOLDER",
		trials: &trials{harness: "rectsum_trials.py", run: "TOOL -S -B -X utf8 HARNESS COPIES FOLDER"},
		oldest: [2]int{3, 8},
		env:    []string{"PYTHONIOENCODING=utf-8"},
	},
	{
		name: run.JavaScript, extensions: []string{".js", ".mjs", ".cjs"}, tools: []string{"node", "nodejs"},
		harness: "rectsum_harness.cjs", moreFiles: []string{"rectsum_call.cjs", "rectsum_errors.cjs"},
		locate: `TOOL -p process.versions.node+'\n'+process.execPath`,
		run:    "TOOL HARNESS COPY ORIGINAL",
		trials: &trials{harness: "rectsum_trials.cjs", moreFiles: []string{"rectsum_copy.cjs", "rectsum_job.cjs"}, run: "TOOL HARNESS COPIES ORIGINAL"},
		oldest: [2]int{15, 0},
		env:    []string{"NODE_EXTRA_CA_CERTS="}, // reading certificates would make each start four times as long
	},
	{
		name: run.Java, extensions: []string{".java"}, tools: []string{"javac"}, harness: "RectsumHarness.java",
		adapt:  harness.AdaptJava,
		builds: []string{javac},
		flags:  "COPY HARNESS",
		run:    "java " + javaInUTF8 + "-XX:+UseSerialGC -XX:-UsePerfData -cp SCRATCH rectsum.RectsumHarness",
		trials: &trials{
			harness: "RectsumTrials.java", filesOf: harness.JavaTrials,
			// Errors of flow would else show only once all other errors are gone.
			flags: "-J-Duser.language=en -Xmaxerrs 100000 -XDshould-stop.ifError=FLOW -XDstringConcat=inline RectsumHarness.java HARNESS",
			run: "java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xss8m -Xmx512m " +
				"-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -cp SCRATCH rectsum.RectsumTrials",
		},
		env: []string{"LC_ALL=C.UTF-8"}, // a class with a Korean name needs a file with one
	},
	{
		name: run.Kotlin, extensions: []string{".kt"}, tools: []string{"kotlinc"}, harness: "RectsumHarness.kt",
		// kotlinc.bat splits an argument at "=", so no option with one, and no path of the user's, is among these.
		builds: []string{"TOOL -nowarn -include-runtime -d solution.jar " + run.CopyStem + ".kt RectsumHarness.kt"},
		run:    "java " + javaInUTF8 + "-XX:+UseSerialGC -XX:-UsePerfData -cp solution.jar rectsum.RectsumHarness",
		env:    []string{"LC_ALL=C.UTF-8", "JAVA_OPTS=" + javaInUTF8 + "-Xmx512M -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"},
	},
	{
		name: run.Cpp, extensions: []string{".cpp", ".cc", ".cxx"}, tools: []string{"g++", "clang++", "c++"},
		harness: "rectsum_harness.cpp", moreFiles: harness.CppHeaders,
		adapt: harness.AdaptCpp, callFile: harness.CppCall,
		// C++20 took some names, such as lerp, that older code has for its own.
		builds:   []string{"TOOL -std=gnu++2a", "TOOL -std=gnu++17"},
		flags:    "-O2" + cppProgram + "PROGRAM",
		wanted:   "-ftrivial-auto-var-init=pattern", // or a counter that is never set may be 0 by luck
		run:      "PROGRAM",
		sanitize: []string{"-D_GLIBCXX_DEBUG " + cppSanitize, cppSanitize},
		warn:     []string{"-Wconditional-uninitialized " + cppWarn, cppWarn}, // as Clang, and else as GCC
		fill:     cppFill,
		trials: &trials{
			harness: "rectsum_trials.cpp", filesOf: harness.CppTrials, needsFork: true, wanted: "-ferror-limit=0",
			// A function that runs off its end often does no harm at -O0, and does at -O2.
			flags: "-O0 -pipe -fsanitize=return -fsanitize-undefined-trap-on-error" + cppCommon + "-w -Dmain=rectsum_own_main HARNESS -o PROGRAM",
			run:   "PROGRAM",
		},
		env: []string{"ASAN_OPTIONS=handle_abort=1:handle_sigill=1:handle_sigtrap=1:detect_leaks=0:allow_addr2line=1"},
	},
	{
		name: run.Go, extensions: []string{".go"}, tools: []string{"go"}, harness: "rectsum_harness.go",
		adapt: harness.AdaptGo, callFile: "rectsum_harness.go",
		builds: []string{"TOOL build -o PROGRAM COPY HARNESS"},
		run:    "PROGRAM",
		env:    []string{"GOWORK=off", "GOOS=", "GOARCH="}, // the program must run here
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
	return nil, remedy.GiveCommand.For(unknownLanguage.With(path, strings.Join(known, ", ")))
}

// IsSource reports whether a file has the extension of a language.
func IsSource(path string) bool {
	_, err := languageOf(path)
	return err == nil
}
