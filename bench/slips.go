//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rectsum/rectsum/bench/planted"
	"github.com/rectsum/rectsum/internal/teach/solution"
)

// diagnosis is what check says in JSON.
type diagnosis struct {
	Changes *struct{ Skill, Got [][]int }
}

// plantSlips prints what check makes of each slip, and stops at a false picture.
func plantSlips(wanted *regexp.Regexp) {
	counts := map[string]int{}
	for _, s := range planted.Slips {
		if !wanted.MatchString("slips") && !wanted.MatchString("slips/"+s.File) {
			continue
		}
		file := path(s.File)
		check(os.WriteFile(file, []byte(s.Source()), 0o666))
		start := time.Now()
		report := checkQuickly(file)
		took := time.Since(start)
		help := helpIn(s, strings.Join(strings.Fields(string(report)), " "), file)
		counts[help]++
		fmt.Printf("%5.1f s  %-10s  %s: %.70q\n", took.Seconds(), help, s.File, cmp.Or(s.New, "no "+s.Old))
	}
	fmt.Println(counts)
}

func checkQuickly(args ...string) []byte {
	report, _ := exec.Command(path("rectsum"), append([]string{"check", "--quick"}, args...)...).Output() // it should not pass
	return report
}

// helpIn sorts a report by the best that it does for the learner, unless some of it is false.
func helpIn(s planted.Slip, report, file string) string {
	says := func(words string) bool { return strings.Contains(report, words) }
	isFalse := func(lead string) bool { return says(lead) && s.Cause != lead }
	switch {
	case !says("The smallest failing problem"):
		return "not caught"
	case says("The mistake: ") && s.Cause != "" && says("The mistake: "+s.Cause):
		return "named"
	case says("The mistake: ") || says("Mistake 1 of 2") || slices.ContainsFunc([]string{planted.NegativeIndex, planted.FarEdges, planted.NoCount}, isFalse):
		return "misled"
	case says("cell by cell"):
		var d diagnosis
		check(json.Unmarshal(checkQuickly("--json", file), &d))
		if d.Changes != nil { // one with uncounted cells is only in the text
			checkPicture(file, d.Changes.Skill, d.Changes.Got)
		}
		return "pictured"
	case says("The error is at line") || says("of your own lines"):
		return "located"
	case says("No known mistake"):
		return "dead end"
	}
	return "a lead"
}

// checkPicture runs the solution on boards whose cells should end near 0.
func checkPicture(file string, skills, changes [][]int) {
	s, err := solution.OfFile(context.Background(), file)
	check(err)
	defer s.Close()
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		problem := fmt.Sprintln(len(changes), len(changes[0]), len(skills))
		standing := 0
		for _, row := range changes {
			var starts []int
			for _, change := range row {
				end := random.IntN(4) - 1
				starts = append(starts, end-change)
				standing += min(max(end, 0), 1)
			}
			problem += numberLine(starts)
		}
		for _, skill := range skills {
			problem += numberLine(skill)
		}
		outcome, err := s.Run(context.Background(), []byte(problem), time.Minute)
		check(err)
		if outcome.Answer != int64(standing) {
			log.Fatalf("%s does not make the changes %v: %+v", file, changes, outcome)
		}
	}
}

func numberLine(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") + "\n" }
