//go:build unix

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
)

const clampingJava = `class Solution {
  public int solution(int[][] board, int[][] skill) {
    for (int[] s : skill)
      for (int r = s[1]; r <= s[3]; r++)
        for (int c = s[2]; c <= s[4]; c++) board[r][c] = Math.max(0, board[r][c] + (2 * s[0] - 3) * s[5]);
    int standing = 0;
    for (int[] row : board) for (int cell : row) if (cell > 0) standing++;
    return standing;
  }
}`

func checks() []entrant {
	const right, notPassed = "examples/solution.py", 3
	source, err := os.ReadFile(right)
	check(err)
	slip := func(name, old, new string) string {
		return repeated(name, strings.Replace(string(source), old, new, 1), 1)
	}
	judging := func(name, tool string, status int, args ...string) entrant {
		e := ours(name, append([]string{"check"}, args...)...).on(name)
		e.status, e.isWorded = status, true
		if _, err := exec.LookPath(tool); err != nil {
			e.missing = "needs " + tool
		}
		return e
	}
	return []entrant{
		judging("right Python, quick", "python3", 0, "--quick", right),
		judging("a folder of three of those", "python3", 0, "--quick", classOf(string(source), 3)),
		judging("right Python", "python3", 0, right),
		judging("Python with no fourth mark", "python3", notPassed,
			slip("three.py", "change[r2 + 1][c2 + 1] += value", "")),
		judging("Python with M rows", "python3", notPassed, slip("square.py", "range(n + 1)", "range(m + 1)")),
		judging("Python that is pictured", "python3", notPassed, slip("late.py", "range(1, m)", "range(2, m)")),
		judging("Python that is neither", "python3", notPassed, slip("odd.py", "return ", "return sum(map(sum, board)) % 2 + ")),
		judging("Java that clamps", "javac", notPassed, repeated("Clamps.java", clampingJava, 1)),
	}
}

func classOf(source string, size int) string {
	return dataSet("class", ".py", size, func(w io.Writer, _ *rand.Rand) { fmt.Fprint(w, source) })
}
