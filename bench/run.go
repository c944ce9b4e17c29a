//go:build unix

package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/read/npy"
)

// entrant is one command in a race.
type entrant struct {
	name    string
	command []string
	stdin   string // a file, if it reads one there
	piped   bool   // through a pipe
	missing string // why it cannot run

	// Entrants on the same work must agree. Each is compared with the first.
	work        string
	result      string // an NPY file that is the answer, in place of what is printed
	timesItself bool   // it prints nanoseconds after its answer
	isWorded    bool   // what it prints is a report, which releases word differently
	status      int    // that it must end with
}

func (e entrant) on(work string) entrant      { e.work = work; return e }
func (e entrant) reading(path string) entrant { e.stdin = path; return e }

type outcome struct {
	answer string
	time   time.Duration
	peak   int64 // bytes
	status int
}

// run takes the entrants in turn, round after round, so that noise falls on all
// alike. The first round warms the caches and checks the answers.
func run(rounds int, entrants []entrant) {
	for _, e := range entrants {
		if e.missing != "" {
			fmt.Printf("  %s is left out: it %s\n", e.name, e.missing)
		}
	}
	entrants = slices.DeleteFunc(entrants, func(e entrant) bool { return e.missing != "" })
	first := map[string]entrant{}
	answers := map[string]string{}
	for _, e := range entrants {
		answer := e.runOnce().answer
		if other, found := first[e.work]; !found {
			first[e.work], answers[e.work] = e, answer
		} else if answer != answers[e.work] && !e.isWorded {
			log.Fatalf("%s says %s, but %s says %s", e.name, answer, other.name, answers[e.work])
		} else if e.result != "" {
			compareGrids(other.result, e.result)
		}
	}

	times, ratios := make([][]float64, len(entrants)), make([][]float64, len(entrants))
	peaks := make([]int64, len(entrants))
	for round := range rounds {
		for i, e := range entrants {
			o := e.runOnce()
			times[i], peaks[i] = append(times[i], o.time.Seconds()), max(peaks[i], o.peak)
			ratios[i] = append(ratios[i], times[i][round]/times[0][round])
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	for i, e := range entrants {
		fmt.Fprintf(table, "%s\t%.4g ms\t%.2f×\t%d MB\t\n",
			e.name, 1000*median(times[i]), median(ratios[i]), peaks[i]/1e6)
	}
	check(table.Flush())
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// runOnce ends the benchmark if the entrant fails.
func (e entrant) runOnce() outcome {
	o, complaint := e.try()
	if o.status != e.status {
		log.Fatalf("%s: %s", e.name, complaint)
	}
	if answer, reported, _ := strings.Cut(o.answer, " "); e.timesItself {
		nanoseconds, err := strconv.ParseInt(reported, 10, 64)
		check(err)
		o.answer, o.time = answer, time.Duration(nanoseconds)
	}
	return o
}

func (e entrant) try() (o outcome, complaint string) {
	var stdout digest
	var stderr bytes.Buffer
	command := exec.Command(e.command[0], e.command[1:]...)
	command.Stdout, command.Stderr = &stdout, &stderr
	command.Env = append(os.Environ(), "NUMBA_CACHE_DIR="+path("numba"))
	if e.stdin != "" {
		file, err := os.Open(e.stdin)
		check(err)
		defer file.Close()
		command.Stdin = file
		if e.piped {
			command.Stdin = struct{ io.Reader }{file} // not a file, so exec makes a pipe
		}
	}
	start := time.Now()
	check(command.Start())
	err := command.Wait()
	o.time, o.answer, o.status = time.Since(start), stdout.answer(), command.ProcessState.ExitCode()
	o.peak = command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		o.peak *= 1024
	}
	return o, fmt.Sprintf("%v\n%s", err, &stderr)
}

// digest takes output of any size in little memory.
type digest struct {
	start    []byte
	checksum uint32
}

const digestBytes = 2000

func (d *digest) Write(p []byte) (int, error) {
	d.start = append(d.start, p[:min(len(p), digestBytes-len(d.start))]...)
	d.checksum = crc32.Update(d.checksum, crc32.IEEETable, p)
	return len(p), nil
}

var statsSum = regexp.MustCompile(`(?m)^sum +(-?\d+)$`)

var outcomeCount = regexp.MustCompile(`"name":"(?:found|confused|missed|extra)"[^}]*"added":(\d+)`)

// answer returns the sum that stats prints, or its outcomes, or a short output, or the checksum of a long one.
func (d *digest) answer() string {
	if counts := outcomeCount.FindAllSubmatch(d.start, -1); len(counts) == 4 {
		var n [4]int
		for i := range n {
			n[i], _ = strconv.Atoi(string(counts[i][1]))
		}
		found, confused, missed, extra := n[0], n[1], n[2], n[3]
		return fmt.Sprint(found, missed+confused, extra+confused) // as COCOeval counts
	}
	if sum := statsSum.FindSubmatch(d.start); sum != nil {
		return string(sum[1])
	}
	if len(d.start) == digestBytes {
		return fmt.Sprintf("CRC %08x", d.checksum)
	}
	return strings.TrimSpace(string(d.start))
}

// compareGrids streams, because a child's peak memory starts from this process's.
func compareGrids(ours, theirs string) {
	a, b := openGrid(ours), openGrid(theirs)
	differing, widest := 0, int64(0)
	for range heatSide {
		rowA, rowB := a(), b()
		for c := range rowA {
			if gap := max(rowA[c]-rowB[c], rowB[c]-rowA[c]); gap > 0 {
				differing, widest = differing+1, max(widest, gap)
			}
		}
	}
	if differing > 0 {
		log.Fatalf("%s and %s differ in %d cells, by up to %d", ours, theirs, differing, widest)
	}
}

func openGrid(path string) func() []int64 {
	in, err := source.Open(path, source.Config{})
	check(err)
	grid, err := npy.Open(in, decimal.Scale{})
	check(err)
	next := grid.From(0)
	return func() []int64 {
		cells, err := next()
		check(err)
		return board.As(cells, new([]int64))
	}
}
