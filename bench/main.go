//go:build unix

// Command bench makes the inputs, builds rectsum and its peers, checks that their
// answers agree, and prints the medians of interleaved runs with peak memory.
// Run it from the repository's root. The peers need g++, and a Python with NumPy,
// Numba, Polars and orjson; one that is missing is named and left out.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

var (
	only   = flag.String("only", "", "run only the races that match this `regexp`")
	python = flag.String("python", "python3", "the Python for the peers")
	folder = flag.String("dir", filepath.Join(os.TempDir(), "rectsum-bench"), "where the inputs are kept (1.4 GB)")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	check(err)
	check(os.MkdirAll(*folder, 0o777))
	goBuild("rectsum", "./cmd/rectsum")
	goBuild("rectsum-purego", "-tags=purego", "./cmd/rectsum")
	goBuild("port", "./bench/peers/port")
	for _, r := range races {
		if wanted.MatchString(r.name) {
			fmt.Printf("\n%s: %s\n", r.name, r.about)
			run(r.rounds, r.entrants())
		}
	}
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

func cppPeer(name string, args ...string) entrant {
	e := entrant{name: name + ".cpp", command: append([]string{path(name)}, args...)}
	if _, err := exec.LookPath("g++"); err != nil {
		e.missing = "needs g++"
	} else {
		build(exec.Command("g++", "-O3", "-march=native", "-o", path(name), filepath.Join("bench", "peers", e.name)))
	}
	return e
}

func pythonPeer(name string, args ...string) entrant {
	e := entrant{name: name + ".py", command: append([]string{*python, filepath.Join("bench", "peers", name+".py")}, args...)}
	if exec.Command(*python, "-c", "import numpy, numba, polars, orjson").Run() != nil {
		e.missing = "needs a -python with NumPy, Numba, Polars and orjson"
	}
	return e
}
