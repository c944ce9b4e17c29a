//go:build unix

// Command bench makes the inputs, builds rectsum and its peers, checks that their
// answers agree, and prints the medians of interleaved runs with peak memory.
// Run it from the repository's root. The peers need g++, simdjson, pugixml, and a Python
// with NumPy, Numba, Polars, orjson and pycocotools; one that is missing is named and left out.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	only    = flag.String("only", "", "run only the races that match this `regexp`")
	python  = flag.String("python", "python3", "the Python for the peers")
	prefix  = flag.String("prefix", "/usr", "the `folder` whose include and lib have simdjson and pugixml")
	folder  = flag.String("dir", filepath.Join(os.TempDir(), "rectsum-bench"), "where the inputs are kept (2.6 GB)")
	before  = flag.String("before", "", "also race this older `binary` of rectsum, on each race's first work")
	prepare = flag.Bool("prepare", false, "only make the inputs and build the C++ peers")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	check(err)
	check(os.MkdirAll(*folder, 0o777))
	if *prepare {
		for _, r := range races {
			if wanted.MatchString(r.name) {
				r.entrants()
			}
		}
		return
	}
	goBuild("rectsum", "./cmd/rectsum")
	goBuild("rectsum-purego", "-tags=purego", "./cmd/rectsum")
	goBuild("decode", "./bench/peers/decode")
	goBuild("loops", "./bench/peers/loops")
	goBuild("port", "./bench/peers/port")
	// A child's peak memory starts from this process's, so another makes the inputs.
	build(exec.Command(os.Args[0], append(os.Args[1:], "-prepare")...))
	for _, r := range races {
		if wanted.MatchString(r.name) {
			fmt.Printf("\n%s: %s\n", r.name, r.about)
			run(r.rounds, withOlder(r.entrants()))
		}
	}
	if wanted.MatchString("page") {
		fmt.Println("\npage: the page for learners, in Chromium")
		timePage()
	}
	if wanted.MatchString("fixes") || strings.HasPrefix(*only, "fixes/") {
		fmt.Println("\nfixes: the line that check changes in wrong solutions, and the time that its search adds")
		mendSlips(wanted)
	}
	if wanted.MatchString("slips") || strings.HasPrefix(*only, "slips/") { // no race, as each runs once
		fmt.Println("\nslips: what check makes of wrong solutions")
		plantSlips(wanted)
	}
}

func withOlder(entrants []entrant) []entrant {
	older := entrants[0]
	if *before == "" || older.command[0] != path("rectsum") {
		return entrants
	}
	older.name, older.command = "the older binary", append([]string{*before}, older.command[1:]...)
	if trial, _ := older.try(); trial.status != older.status {
		older.missing = "cannot do this work"
	}
	return append(entrants, older)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func path(name string) string { return filepath.Join(*folder, name) }

func build(command *exec.Cmd) {
	command.Stderr = os.Stderr
	check(command.Run())
}

func goBuild(name string, args ...string) {
	command := exec.Command("go", append([]string{"build", "-o", path(name)}, args...)...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	build(command)
}

func ours(name string, args ...string) entrant {
	return entrant{name: name, command: append([]string{path("rectsum")}, args...)}
}

// plainGo is an entrant of ours, built without assembly.
func (e entrant) plainGo() entrant {
	e.name, e.command = e.name+", purego", append([]string{path("rectsum-purego")}, e.command[1:]...)
	return e
}

var cppLibraries = map[string]struct{ name, header string }{
	"coco": {"simdjson", "simdjson.h"},
	"voc":  {"pugixml", "pugixml.hpp"},
}

func cppPeer(name string, args ...string) entrant {
	e := entrant{name: name + ".cpp", command: append([]string{path(name)}, args...)}
	if _, err := exec.LookPath("g++"); err != nil {
		e.missing = "needs g++"
		return e
	}
	compile := []string{"-O3", "-march=native", "-pthread", "-o", path(name), filepath.Join("bench", "peers", e.name)}
	if library := cppLibraries[name]; library.header != "" {
		include, lib := filepath.Join(*prefix, "include"), filepath.Join(*prefix, "lib")
		compile = append(compile, "-idirafter", include, "-L", lib, "-Wl,-rpath,"+lib, "-l"+library.name)
		if _, err := os.Stat(filepath.Join(include, library.header)); err != nil {
			e.missing = "needs a -prefix with " + library.name
			return e
		}
	}
	if *prepare {
		build(exec.Command("g++", compile...))
	}
	return e
}

func pythonPeer(name string, args ...string) entrant {
	script := filepath.Join("bench", "peers", name+".py")
	e := entrant{name: name + ".py", command: append([]string{*python, script}, args...)}
	modules := "numpy, numba, polars, orjson"
	if name == "outcomes" {
		modules = "pycocotools"
	}
	if exec.Command(*python, "-c", "import "+modules).Run() != nil {
		e.missing = "needs a -python with " + modules
	}
	return e
}
