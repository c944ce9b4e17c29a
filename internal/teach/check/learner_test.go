package check

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// learner is a solution with some of the slips below. It shares no code with the models.
type learner struct {
	slips []string
	line  *run.Line // that a run is at
}

func learnerWho(slips string) learner { return learner{strings.Split(slips, ", "), new(run.Line)} }

func (l learner) RunsAtOnce() int { return l.either("runs alone", 1, 3) }

func (l learner) CanInspect() bool { return l.Language() == run.Cpp }

func (l learner) Language() string {
	for _, language := range []string{run.JavaScript, run.Java, run.Cpp} {
		if l.has(language) {
			return language
		}
	}
	return run.Python
}

func (l learner) Trace(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	if l.has("runs off its end") {
		return run.Crash("execution reached the end of a value-returning function at s.cpp:3"), nil
	}
	return l.Run(ctx, problem, limit)
}

func (l learner) Warnings(context.Context) ([]string, error) {
	if l.has("never sets its count") {
		return []string{"s.cpp:9: warning: 'count' is used uninitialized"}, nil
	}
	return nil, nil
}

func (l learner) Filling(_ context.Context, with run.Fill) run.Func {
	isMended := func(slip string) bool {
		return slip == "is lucky in other builds" || (slip == "never sets its count" && with == run.Zeros)
	}
	l.slips = slices.DeleteFunc(slices.Clone(l.slips), isMended)
	return l.Run
}

func (l learner) Run(_ context.Context, problem []byte, _ time.Duration) (outcome run.Outcome, _ error) {
	l.line = new(run.Line)
	board, skills := parse(problem)
	took := l.time(board, skills)
	isProbe := !isWithinRanges(board, skills)
	switch {
	case took > 10*time.Second, l.has("hangs on one row") && len(board) == 1, l.has("hangs on probes") && isProbe:
		cpu := time.Duration(l.either("starved", 1, 10)) * time.Second
		return run.Outcome{Ending: run.TimedOut, Time: 10 * time.Second, CPU: cpu}, nil
	case l.has("recurses for ever"):
		return run.Crash("RecursionError: maximum recursion depth exceeded"), nil
	case l.has("returns a list"):
		return run.Outcome{Ending: run.NoNumber, Text: "[1]"}, nil
	case l.has("returns None"):
		return run.Outcome{Ending: run.NoNumber, Text: "None"}, nil
	case l.has("prints"):
		return run.Outcome{Ending: run.NoNumber, Text: "None", Printed: fmt.Sprint("answer: ", l.solve(board, skills))}, nil
	case l.has("refuses probes") && isProbe, l.has("crashes on one cell") && len(board)*len(board[0]) == 1:
		return run.Outcome{Ending: run.Crashed, Text: "AssertionError"}, nil
	case l.has("crashes on many points") && len(skills) > 1000 && skills[0][1] == skills[0][3]:
		return run.Outcome{Ending: run.Crashed, Text: "MemoryError"}, nil
	}
	defer func() {
		if failure := recover(); failure != nil {
			outcome = run.Crash(fmt.Sprint(failure))
			outcome.Line = *l.line
		}
	}()
	return run.Outcome{Answer: int64(l.solve(board, skills)), Time: took}, nil
}

// time is made up, so that no test depends on the machine.
func (l learner) time(board, skills [][]int) (took time.Duration) {
	for _, s := range skills {
		rows, cols := s[3]-s[1]+1, s[4]-s[2]+1
		took += time.Duration(l.either("walks cells", rows*cols, l.either("walks rows", 10*rows, 0)) + l.either("slow", 1e5, 0))
		took += time.Duration(l.either("sweeps the board", len(board)*len(board[0]), 0))
		took += time.Duration(l.either("pops", len(skills), l.either("pops quickly", len(skills)/10, 0)))
	}
	return 20*time.Millisecond + took.Truncate(10*time.Millisecond)
}

func parse(problem []byte) (board, skills [][]int) {
	rows := make([][]int, 0, bytes.Count(problem, []byte("\n")))
	row := make([]int, 0, len(problem)/2) // with room for the later rows
	number, sign := 0, 1
	for _, c := range problem {
		switch c {
		case '-':
			sign = -1
		case ' ', '\n':
			row = append(row, sign*number)
			number, sign = 0, 1
		default:
			number = 10*number + int(c-'0')
		}
		if c == '\n' {
			rows, row = append(rows, slices.Clip(row)), row[len(row):]
		}
	}
	n, m, k := rows[0][0], rows[0][1], rows[0][2]
	if len(rows) != 1+n+k || len(rows[1]) != m {
		panic("the sizes are not those of the problem")
	}
	return rows[1 : 1+n], rows[1+n:]
}

func isWithinRanges(board, skills [][]int) bool {
	n, m := len(board), len(board[0])
	ok := max(n, m) <= 1000 && 1 <= len(skills) && len(skills) <= 250_000
	for _, row := range board {
		ok = ok && len(row) == m && slices.Min(row) >= 1 && slices.Max(row) <= 1000
	}
	for _, s := range skills {
		ok = ok && (s[0] == 1 || s[0] == 2) && 1 <= s[5] && s[5] <= 500
		ok = ok && 0 <= s[1] && s[1] <= s[3] && s[3] < n && 0 <= s[2] && s[2] <= s[4] && s[4] < m
	}
	return ok
}

func (l learner) has(slip string) bool { return slices.Contains(l.slips, slip) }

func (l learner) either(slip string, wrong, right int) int {
	if l.has(slip) {
		return wrong
	}
	return right
}

// changes may also change the board.
func (l learner) changes(board, skills [][]int) [][]int {
	n, m := len(board), len(board[0])
	d := make([][]int, l.either("no spare row", n, l.either("M rows", m+1, l.either("M+10 rows", m+10, l.either("1000 rows", min(n+1, 1000), n+1)))))
	for r := range d {
		d[r] = make([]int, l.either("no spare column", m, l.either("N columns", n+1, l.either("1000 columns", min(m+1, 1000), m+1))))
		if l.has("marks the board") && r < n {
			copy(d[r], board[r])
			clear(board[r])
		}
		if l.has("shares one row") {
			d[r] = d[0]
		}
	}
	*l.line = run.Line{Number: 5, Code: "d[r][c] += v"}
	mark := func(name string, r, c, v int) { d[r][c] = v + l.either("assigns the "+name, 0, d[r][c]) }
	for _, s := range skills[l.either("skips the first skill", 1, 0) : len(skills)-l.either("skips the last skill", 1, 0)] {
		r1, c1 := s[1], s[2]
		r2, c2 := s[3]+l.either("excludes r2", 0, 1), s[4]+l.either("excludes c2", 0, 1)
		v := s[5] * l.either("swaps types", 3-2*s[0], l.either("only attacks", -1, l.either("only heals", 1, 2*s[0]-3)))
		v *= l.either("ignores heals", 2-s[0], 1) * l.either("ignores attacks", s[0]-1, 1)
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
		mark("second", r1, c2, l.either("negates the second mark", v, -v))
		mark("third", r2, c1, l.either("no third mark", 0, -v))
		mark("fourth", r2, c2, l.either("no fourth mark", 0, l.either("negates the fourth mark", -v, v)))
	}
	*l.line = run.Line{Number: 9, Code: "d[r][c] += d[r][c - 1]"}
	for r := range n {
		d[r][0] += l.either("wraps to the last column", d[r][len(d[r])-1], 0)
		for c := l.either("sums from column 2", 2, l.either("sums from column 0", 0, 1)); c < m-l.either("sums too few columns", 1, 0); c++ {
			d[r][c] += l.either("no row sums", 0, l.either("no diagonal", 0, d[r][c-1]))
		}
	}
	*l.line = run.Line{Number: 12, Code: "d[r][c] += d[r - 1][c]"}
	for r := range l.either("sums too many rows", n+2, n) {
		for c := range m {
			if r > l.either("sums from row 2", 1, 0) && !l.has("no column sums") {
				d[r][c] += d[r-1][c]
			}
			if r == 0 && l.has("wraps to the last row") {
				d[r][c] += d[n][c]
			}
			if c > 0 && l.has("no diagonal") {
				d[r][c] += d[r][c-1]
			}
		}
	}
	return d
}

func (l learner) solve(board, skills [][]int) (count int) {
	n, m := len(board), len(board[0])
	d := l.changes(board, skills)
	for r := range l.either("leaves the last row uncounted", n-1, l.either("counts only the first row", 1, n)) {
		for c := range m {
			cell := l.either("ignores the board", 0, board[r][c]) + l.either("16 bits", int(int16(d[r][c])), d[r][c])
			if cell >= l.either("counts zeros", 0, l.either("needs two", 2, 1)) || l.has("counts nonzeros") && cell < 0 {
				count += l.either("adds durability", cell, 1)
			} else if l.has("breaks off at a ruin") {
				break
			}
		}
	}
	count = l.either("counts every cell", n*m, min(count, l.either("stops at one", 1, l.either("counts rows", n, count))))
	count = l.either("returns 0", 0, count) + l.either("never sets its count", 32767, 0) + l.either("runs off its end", 1, 0)
	count = l.either("counts downwards", -count, count) + l.either("is lucky in other builds", n*m+1, 0)
	if l.has("three rows") && n == 3 || l.has("one column") && m == 1 && n > 1 || l.has("past 50 rows") && n > 50 || l.has("past 500 rows") && n > 500 {
		count++
	}
	return l.either("counts the destroyed", n*m-count, count)
}
