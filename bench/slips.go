//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rectsum/rectsum/internal/teach/solution"
)

// slip is a change to one of the solutions in slips.txtar, and the only name that is right for it.
type slip struct{ file, old, new, mistake string }

var slips = []slip{
	{"loops.py", "[[0] * (m + 1) for _ in range(n + 1)]", "[[0] * (m + 1)] * (n + 1)", "skills-ignored"},
	{"loops.py", "t == 2", "t == '2'", "types-alike"},
	{"loops.py", "t, r1, c1, r2, c2", "t, c1, r1, c2, r2", "sides-swapped"},
	{"loops.py", "d[r1][c1] += v", "d[r1][c1] = v", "overwrites"},
	{"loops.py", "d[r2 + 1][c1] -= v", "d[r2][c1] -= v", ""},
	{"loops.py", "d[i + 1][j] += d[i][j]", "d[i][j] += d[i - 1][j]", ""},
	{"loops.py", "d[i][j + 1] += d[i][j]", "d[i][j + 1] = d[i][j]", ""},
	{"loops.py", "    return answer", "    print(answer)", "no-return"},
	{"loops.py", "    return answer", "        return answer", ""},
	{"loops.py", "d[i][j] > 0", "d[i][j] != 0", ""},
	{"loops.py", "board[i][j] + d", "board[i][j] - d", "types-swapped"},
	{"accumulate.py", "(right + 1, -1)", "(right, -1)", "ends-excluded"},
	{"accumulate.py", "(-1) ** kind", "-1 ** kind", "types-alike"},
	{"accumulate.py", "rs * cs *", "rs *", ""},
	{"accumulate.py", "list(accumulate(row))", "row", "one-direction"},
	{"accumulate.py", ">= 1", "> 1", "misses-ones"},
	{"accumulate.py", "len(board[0]) + 1", "len(board) + 1", "sides-swapped"},
	{"fill.js", "Array.from({ length: n + 1 }, () => Array(m + 1).fill(0))", "Array(n + 1).fill(Array(m + 1).fill(0))",
		"skills-ignored"},
	{"fill.js", "length: n + 1", "length: n", "no-spare-row"},
	{"fill.js", "cell + d[i][j] > 0", "d[i][j] > 0", "board-ignored"},
	{"fill.js", "let j = 1", "let j = 2", ""},
	{"fill.js", "-degree : degree", "-degree : 0", ""},
	{"fill.js", "d[r2 + 1][c2 + 1] += v", "d[r2 + 1][c2] += v", ""},
	{"OnePass.java", " - d[i - 1][j - 1]", "", "no-diagonal"},
	{"OnePass.java", "- d[i - 1][j - 1]", "+ d[i - 1][j - 1]", ""},
	{"OnePass.java", "[n + 2][m + 2]", "[n + 1][m + 1]", "no-spare-row"},
	{"OnePass.java", "> 0) count", "<= 0) count", "counts-destroyed"},
	{"OnePass.java", "board[i - 1][j - 1]", "board[i][j]", ""},
	{"OnePass.java", "j <= m", "j < m", ""},
	{"vectors.cpp", "(n + 1, vector<int>(m + 1))", "(m + 1, vector<int>(n + 1))", "sides-swapped"},
	{"vectors.cpp", "int i = 1", "int i = 0", ""},
	{"vectors.cpp", "d[s[3] + 1][s[4] + 1] += v", "d[s[3] + 1][s[4] + 1] -= v", "fourth-mark"},
	{"vectors.cpp", "-s[5] : s[5]", "-s[4] : s[4]", ""},
	{"vectors.cpp", "(run += d[i][j])", "(run = d[i][j])", "one-direction"},
	{"flat.go", "len(board[0]) + 1", "len(board[0])", ""},
	{"flat.go", "cell+above[c] > 0", "cell+above[c] >= 0", "counts-zeros"},
	{"flat.go", "range skill", "range skill[1:]", ""},
	{"flat.go", "(2*s[0] - 3)", "(s[0] - 2)", ""},
	{"cells.kt", "s[1]..s[3]", "s[1] until s[3]", "ends-excluded"},
	{"cells.kt", "+= (2 * s[0] - 3) * s[5]", "= (2 * s[0] - 3) * s[5]", ""},
}

// diagnosis is what check says in JSON.
type diagnosis struct {
	Mistake, Error string
	Changes        *struct{ Skill, Got [][]int }
}

// plantSlips prints what check makes of each slip, and stops at a wrong name or a false picture.
func plantSlips() {
	archive, err := txtar.ParseFile("bench/slips.txtar")
	check(err)
	explained := 0
	for _, s := range slips {
		right := archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == s.file })]
		file := path(s.file)
		check(os.WriteFile(file, []byte(strings.Replace(string(right.Data), s.old, s.new, 1)), 0o666))
		start := time.Now()
		text, _ := exec.Command(path("rectsum"), "check", "--quick", "--json", file).Output() // it should not pass
		took := time.Since(start)
		var d diagnosis
		help := "not judged"
		if json.Unmarshal(text, &d) == nil {
			help = d.help(s, file)
		}
		if help != "nothing" && help != "not judged" {
			explained++
		}
		fmt.Printf("%5.1f s  %-16s  %s: %s\n", took.Seconds(), help, s.file, strings.TrimSpace(s.new))
	}
	fmt.Printf("%d of %d got a name, a picture or a line\n", explained, len(slips))
}

func (d diagnosis) help(s slip, file string) string {
	switch {
	case d.Mistake != "" && d.Mistake != s.mistake:
		log.Fatalf("%v is called %s", s, d.Mistake)
	case d.Mistake != "":
		return d.Mistake
	case d.Changes != nil:
		checkPicture(file, d.Changes.Skill, d.Changes.Got)
		return "a picture"
	case strings.Contains(d.Error, s.file):
		return "its line"
	}
	return "nothing"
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
