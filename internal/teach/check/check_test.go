package check

import (
	"context"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/solution"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// learner is a solution with some of the slips below. It shares no code with the models.
type learner struct {
	t     *testing.T
	slips []string
}

func (l learner) RunsAtOnce() int { return 2 }

func (l learner) Run(_ context.Context, problem []byte, _ time.Duration) (outcome solution.Outcome, _ error) {
	var rows [][]int
	for line := range strings.Lines(string(problem)) {
		var row []int
		for field := range strings.FieldsSeq(line) {
			number, _ := strconv.Atoi(field)
			row = append(row, number)
		}
		rows = append(rows, row)
	}
	board, skills := rows[1:1+rows[0][0]], rows[1+rows[0][0]:]
	l.checkRanges(rows[0], board, skills)
	if l.has("hangs on one row") && len(board) == 1 || l.has("slow") && len(skills) > 1000 {
		return solution.Outcome{Ending: solution.TimedOut, Time: 10 * time.Second}, nil
	}
	if l.has("returns None") {
		return solution.Outcome{Ending: solution.NoNumber, Text: "None"}, nil
	}
	defer func() {
		if failure := recover(); failure != nil {
			outcome = solution.Outcome{Ending: solution.Crashed, Text: fmt.Sprint(failure)}
		}
	}()
	return solution.Outcome{Answer: int64(l.solve(board, skills)), Time: 20 * time.Millisecond}, nil
}

func (l learner) checkRanges(sizes []int, board, skills [][]int) {
	n, m := len(board), len(board[0])
	ok := sizes[1] == m && sizes[2] == len(skills) && max(n, m) <= 1000 && 1 <= len(skills) && len(skills) <= 250_000
	for _, row := range board {
		ok = ok && len(row) == m && slices.Min(row) >= 1 && slices.Max(row) <= 1000
	}
	for _, s := range skills {
		ok = ok && (s[0] == 1 || s[0] == 2) && 1 <= s[5] && s[5] <= 500
		ok = ok && 0 <= s[1] && s[1] <= s[3] && s[3] < n && 0 <= s[2] && s[2] <= s[4] && s[4] < m
	}
	if !ok {
		l.t.Errorf("a problem of %v is outside the judge's ranges", sizes)
	}
}

func (l learner) has(slip string) bool { return slices.Contains(l.slips, slip) }

func (l learner) either(slip string, wrong, right int) int {
	if l.has(slip) {
		return wrong
	}
	return right
}

func (l learner) solve(board, skills [][]int) (count int) {
	n, m := len(board), len(board[0])
	d := make([][]int, l.either("no spare row", n, l.either("M rows", m+1, l.either("M+10 rows", m+10, n+1))))
	for r := range d {
		d[r] = make([]int, l.either("no spare column", m, l.either("N columns", n+1, m+1)))
	}
	mark := func(name string, r, c, v int) { d[r][c] = v + l.either("assigns the "+name, 0, d[r][c]) }
	for _, s := range skills[l.either("skips the first skill", 1, 0) : len(skills)-l.either("skips the last skill", 1, 0)] {
		r1, c1 := s[1], s[2]
		r2, c2 := s[3]+l.either("excludes r2", 0, 1), s[4]+l.either("excludes c2", 0, 1)
		v := s[5] * l.either("swaps types", 3-2*s[0], l.either("only attacks", -1, 2*s[0]-3))
		v *= l.either("ignores heals", 2-s[0], 1)
		if l.has("clamps") || l.has("stays destroyed") {
			for r := r1; r < r2; r++ {
				for c := c1; c < c2; c++ {
					if l.has("clamps") || board[r][c] > 0 {
						board[r][c] = max(0, board[r][c]+v)
					}
				}
			}
			continue
		}
		r2, c2 = l.either("stops short of the edge", min(r2, n-1), r2), l.either("swaps corners", min(r2, m), c2)
		mark("first", r1, c1, v)
		mark("second", r1, c2, -v)
		mark("third", r2, c1, l.either("no third mark", 0, -v))
		mark("fourth", r2, c2, l.either("no fourth mark", 0, l.either("negates the fourth mark", -v, v)))
	}
	for r := range n {
		for c := 1; c < m-l.either("sums too few columns", 1, 0); c++ {
			d[r][c] += d[r][c-1]
		}
	}
	for r := range n {
		for c := range m {
			if r > l.either("sums from row 2", 1, 0) && !l.has("no column sums") {
				d[r][c] += d[r-1][c]
			}
			cell := board[r][c] + l.either("16 bits", int(int16(d[r][c])), d[r][c])
			if cell >= l.either("counts zeros", 0, l.either("needs two", 2, 1)) || l.has("counts nonzeros") && cell < 0 {
				count++
			}
		}
	}
	if l.has("three rows") && n == 3 || l.has("one column") && m == 1 && n > 1 || l.has("past 50 rows") && n > 50 {
		count++
	}
	return l.either("counts the destroyed", n*m-count, count)
}

func judged(t *testing.T, seed uint64, quick bool, slips string) *Report {
	t.Helper()
	options := Options{Seed: seed, Quick: quick, TimeLimit: 10 * time.Second, Progress: func(string, float64) {}}
	report, err := Judge(t.Context(), learner{t, strings.Split(slips, ", ")}, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const seeds = 10

func TestEverySlipIsCaughtAndNoneIsMisnamed(t *testing.T) {
	for mistake, slips := range map[string][]string{
		countsZeros:  {"counts zeros"},
		endsExcluded: {"excludes r2", "excludes c2", "excludes r2, excludes c2"},
		clamps:       {"clamps"},
		typesSwapped: {"swaps types"},
		fourthMark:   {"no fourth mark", "negates the fourth mark"},
		overwrites: {
			"assigns the first", "assigns the second", "assigns the third", "assigns the fourth",
			"assigns the first, assigns the second, assigns the third, assigns the fourth",
		},
		noSpareRow:   {"no spare row", "no spare column", "no spare row, no spare column"},
		sidesSwapped: {"M rows", "M+10 rows", "N columns"},
		"": {
			"skips the first skill", "skips the last skill", "only attacks", "ignores heals", "stays destroyed",
			"stops short of the edge", "swaps corners", "no third mark", "sums too few columns", "sums from row 2",
			"no column sums", "needs two", "counts nonzeros", "counts the destroyed", "three rows", "one column",
			"past 50 rows", "returns None", "counts zeros, no fourth mark", "swaps types, M rows",
		},
	} {
		for _, slip := range slips {
			t.Run(slip, func(t *testing.T) {
				t.Parallel()
				for seed := range uint64(seeds) {
					r := judged(t, seed, true, slip)
					if r.Verdict == Passed || r.Mistake != mistake {
						t.Fatalf("seed %d: %s", seed, r.JSON())
					}
					if r.Failure.Problem.size() > 60 {
						t.Errorf("seed %d is not shrunk: %s", seed, r.JSON())
					}
				}
			})
		}
	}
}

func TestARightSolutionPasses(t *testing.T) {
	for seed := range uint64(seeds) {
		if r := judged(t, seed, seed > 0, ""); r.Verdict != Passed || r.Failure != nil {
			t.Errorf("seed %d: %s", seed, r.JSON())
		}
	}
}

func TestWhatOnlyTheLargestShow(t *testing.T) {
	t.Parallel()
	if r := judged(t, 1, true, "16 bits"); r.Verdict != Passed {
		t.Errorf("quick: %s", r.JSON())
	}
	if r := judged(t, 1, false, "16 bits"); r.Verdict != Wrong || r.Mistake != "" {
		t.Errorf("whole: %s", r.JSON())
	}
}

func TestZerosShrinkToOneCell(t *testing.T) {
	const want = `{"board":[[1]],"skill":[[1,0,0,0,0,1]]}` + "\n"
	for seed := range uint64(seeds) {
		j := &judge{solution: learner{t, []string{"counts zeros"}}, options: Options{Progress: func(string, float64) {}}}
		start, _ := j.run(t.Context(), newDealer(seed).mixed(30, 12), time.Second)
		shrunk, err := j.shrink(t.Context(), start)
		if got := string(shrunk.Problem.JSON()); err != nil || got != want {
			t.Errorf("seed %d: %v %s", seed, err, got)
		}
	}
}

func TestReportsAreGolden(t *testing.T) {
	t.Parallel()
	texts := map[string]string{}
	for _, slip := range []string{
		"", "slow", "hangs on one row", "returns None", "three rows", "counts zeros", "excludes r2", "clamps",
		"swaps types", "no fourth mark", "assigns the first", "no spare row", "M rows",
	} {
		report := judged(t, 1, false, slip)
		if slip == "hangs on one row" {
			report.small = report.small[:3] // how many more had begun is chance
		}
		texts["json"] += string(report.JSON())
		for code, language := range Languages {
			wording := Wording{Name: "s.py", Language: language, Format: page.Text, SaveOption: "-o FILE"}
			if slip == "three rows" {
				wording.Saved = "rectsum explain p.json"
			}
			texts[code] += report.Text(wording) + "\n\n"
		}
	}
	for name, text := range texts {
		path := "testdata/reports." + name + ".txt"
		if *update {
			_ = os.WriteFile(path, []byte(text), 0o666) // a failure shows below
		}
		if want, err := os.ReadFile(path); err != nil || string(want) != text {
			t.Errorf("%s differs (%v); now:\n%s", path, err, text)
		}
	}
}

func TestNoPhraseIsMissing(t *testing.T) {
	for code, language := range Languages {
		for field, phrase := range reflect.ValueOf(*language).Fields() {
			if phrase.IsZero() {
				t.Errorf("%s has no %s", code, field.Name)
			}
		}
	}
}
