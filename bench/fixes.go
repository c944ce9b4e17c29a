//go:build unix

package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rectsum/rectsum/bench/planted"
	judging "github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/solution"
)

// mendSlips prints the fix of each wrong solution and the time that its search adds, and stops at a false fix.
func mendSlips(wanted *regexp.Regexp) {
	counts, times := map[string]int{}, map[string][]time.Duration{}
	for i, wrong := range planted.ToMend {
		name := fmt.Sprintf("fixes/%s/%d", wrong.File, i)
		if !wanted.MatchString(name) {
			continue
		}
		fix, took := findFix(wrong.File, wrong.Source())
		outcome := "no fix"
		if fix != nil {
			checkFix(wrong.File, mend.Apply(wrong.Source(), fix))
			outcome = "other lines"
		}
		var lines []int
		for _, change := range fix {
			lines = append(lines, change.Line)
		}
		if slices.Equal(lines, wrong.TrueLines()) {
			outcome = "true lines"
		}
		counts[outcome]++
		times[filepath.Ext(wrong.File)] = append(times[filepath.Ext(wrong.File)], took)
		fmt.Printf("%5.1f s  %-11s  %s %v\n", took.Seconds(), outcome, name, wrong.TrueLines())
		for _, change := range fix {
			fmt.Printf("%25d  %s\n", change.Line, strings.TrimSpace(change.Now))
		}
	}
	fmt.Println(counts)
	for _, extension := range slices.Sorted(maps.Keys(times)) {
		sorted := slices.Sorted(slices.Values(times[extension]))
		fmt.Printf("%-5s  median %.1f s, most %.1f s\n", extension, sorted[len(sorted)/2].Seconds(), sorted[len(sorted)-1].Seconds())
	}
}

func builtFrom(name, source string) *solution.Solution {
	check(os.WriteFile(path(name), []byte(source), 0o666))
	s, err := solution.OfFile(context.Background(), path(name))
	check(err)
	return s
}

func findFix(name, source string) ([]mend.Change, time.Duration) {
	s := builtFrom(name, source)
	defer s.Close()
	options := judging.Options{Seed: 1, Quick: true, NamesOnly: true, TimeLimit: 10 * time.Second, Progress: func(string, float64) {}}
	report, err := judging.Judge(context.Background(), s, options)
	check(err)
	start := time.Now()
	check(judging.FindFix(context.Background(), s, report, options))
	return report.Fix, time.Since(start)
}

// checkFix gives a mended solution 2,000 more problems. They run in its lab, as a process for each would take minutes.
func checkFix(name, source string) {
	const problems, anySteps = 2000, 1 << 30
	s := builtFrom(name, source)
	defer s.Close()
	ctx := context.Background()
	lab, err := s.Lab(ctx)
	check(err)
	if lab.Build != nil {
		_, _, err = lab.Build(ctx, []string{source})
		check(err)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range problems / 200 { // a lab takes a longer job for a stall
		job, want := "0 200\n", ""
		for range 200 {
			lines, answer := randomProblem(random)
			job += fmt.Sprintln(answer, anySteps) + lines
			want += fmt.Sprint(" ", answer)
		}
		printed, err := lab.Run(ctx, []byte(job+"1\n0 0\n"), []string{source})
		check(err)
		if !strings.HasSuffix(printed, want+"\n") {
			log.Fatalf("the fix is false: %s\n%s", printed, source)
		}
	}
}

// randomProblem finds its answer cell by cell.
func randomProblem(random *rand.Rand) (lines string, standing int) {
	rows, cols, most := 1+random.IntN(12), 1+random.IntN(12), []int{3, 20, 500}[random.IntN(3)]
	skills := make([][]int, 1+random.IntN(12))
	for i := range skills {
		top, left := random.IntN(rows), random.IntN(cols)
		skills[i] = []int{1 + random.IntN(2), top, left, top + random.IntN(rows-top), left + random.IntN(cols-left), 1 + random.IntN(most)}
	}
	lines = fmt.Sprintln(rows, cols, len(skills))
	for r := range rows {
		row := make([]int, cols)
		for c := range row {
			row[c] = 1 + random.IntN(most)
			end := row[c]
			for _, s := range skills {
				if s[1] <= r && r <= s[3] && s[2] <= c && c <= s[4] {
					end += (2*s[0] - 3) * s[5]
				}
			}
			standing += min(max(end, 0), 1)
		}
		lines += numberLine(row)
	}
	for _, s := range skills {
		lines += numberLine(s)
	}
	return lines, standing
}
