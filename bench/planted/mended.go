package planted

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed mended.txtar
var solutionsToMend []byte

// Wrong is one of the solutions in mended.txtar with one slip, or two.
type Wrong struct {
	File  string
	Slips []string // each old text, and then its new text
}

// Right returns the solution without its slips.
func (w Wrong) Right() string { return fileIn(solutionsToMend, w.File) }

// Source returns the wrong solution.
func (w Wrong) Source() string {
	source := w.Right()
	for slip := range slices.Chunk(w.Slips, 2) {
		source = plant(source, slip[0], slip[1])
	}
	return source
}

// TrueLines returns the numbers of the lines that the slips have changed. No slip adds a line.
func (w Wrong) TrueLines() (numbers []int) {
	right := strings.Split(w.Right(), "\n")
	for i, line := range strings.Split(w.Source(), "\n") {
		if line != right[i] {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// ToMend measures the search for a fix.
var ToMend = []Wrong{
	{"blog.py", []string{"range(M + 1)]", "range(M)]"}},
	{"blog.py", []string{"tmp[r2 + 1][c1] += -degree if type == 2", "tmp[r2 + 1][c1] += -degree if type == 1"}},
	{"blog.py", []string{"for j in range(len(tmp[0]) - 1):\n            tmp[i][j + 1]", "for j in range(len(tmp) - 1):\n            tmp[i][j + 1]"}},
	{"blog.py", []string{"    return answer", "        return answer"}},
	{"blog.py", []string{"tmp[i + 1][j] += tmp[i][j]", "tmp[i + 1][j] += tmp[j][i]", "board[i][j] > 0", "board[i][j] >= 0"}},
	{"globals.py", []string{"s[3] + 1, s[4] + 1", "s[3] + 1, s[4]"}},
	{"globals.py", []string{"x > 0 and y > 0", "x > 0 or y > 0"}},
	{"globals.py", []string{"power *= -1", "power -= 1"}},
	{"globals.py", []string{"acc[x2][y1] -= power", "acc[y1][x2] -= power", "left - both", "left + both"}},
	{"running.py", []string{"\t\ttotal = 0\n\t\tfor c, cell in enumerate(cells):\n", "\t\tfor c, cell in enumerate(cells):\n\t\t\ttotal = 0\n"}},
	{"running.py", []string{"continue", "break"}},
	{"running.py", []string{"top, left, bottom, right", "top, bottom, left, right", "live[c] += total", "live[c] = total"}},
	{"arrows.js", []string{"board[0].length]", "board.length]"}},
	{"arrows.js", []string{"(v, c) => v + imos[r - 1][c]", "(c, v) => v + imos[r - 1][c]"}},
	{"arrows.js", []string{"type === 1", "type === '1'"}},
	{"arrows.js", []string{"imos[r1][c2 + 1] -= d", "imos[r1][c2] + 1 - d"}},
	{"arrows.js", []string{"let c = 1; c <= C", "let c = 0; c <= C", "imos[r2 + 1][c1] -= d", "imos[r2 + 1][c1] += d"}},
	{"plain.js", []string{"s[0] == 1", "s[0] = 1"}},
	{"plain.js", []string{"i <= n; i++", "i < n; i++"}},
	{"plain.js", []string{"sum[s[3] + 1][s[2]]", "sum[s[3] + 1][s[1]]"}},
	{"plain.js", []string{"var k = 0", "var k = 1", "board[i][j] + sum[i][j]", "board[i][j] - sum[i][j]"}},
	{"Packaged.java", []string{"int y2 = s[3], x2 = s[4]", "int y2 = s[4], x2 = s[3]"}},
	{"Packaged.java", []string{"for (int x = 1; x < M; x++)", "for (int x = 1; x < N; x++)"}},
	{"Packaged.java", []string{"\t\t}\n\t\toperate();\n", "\t\t\toperate();\n\t\t}\n"}},
	{"Packaged.java", []string{"for (int j = 0; j < M; j++)", "for (int j = 0; j < M; i++)"}},
	{"Packaged.java", []string{"? -1 : 1", "? 1 : -1"}},
	{"Packaged.java", []string{"prefix[y2 + 1][x2 + 1] += degree", "prefix[y2][x2 + 1] += degree", "int y = 1; y < N", "int y = 1; y < N - 1"}},
	{"Streams.java", []string{"HEAL = 2", "HEAL = 1"}},
	{"Streams.java", []string{"change[k.bottom + 1][k.left]", "change[k.bottom + 1][k.right]"}},
	{"Streams.java", []string{"run >= 1", "run > 1", "run += change", "run = change"}},
	{"macros.cpp", []string{"i < b; i++", "i <= b; i++"}},
	{"macros.cpp", []string{"put(s[3] + 1, s[2], -v)", "put(s[3] + 1, s[2], v)"}},
	{"macros.cpp", []string{"psum[i][j] += psum[i - 1][j]", "psum[i][j] = psum[i - 1][j]"}},
	{"macros.cpp", []string{"rep(j, 1, m + 1)", "rep(j, 1, m)", "-s[5] : s[5]", "-s[5] : s[4]"}},
	{"helpers.cpp", []string{"vector<vector<int>>& diff", "vector<vector<int>> diff"}},
	{"helpers.cpp", []string{"skill[i][2], skill[i][3]", "skill[i][3], skill[i][2]"}},
	{"helpers.cpp", []string{"if (skill[i][0] == 1)\n", "if (skill[i][0] == 1);\n"}},
	{"helpers.cpp", []string{"diff[i][j] += diff[i - 1][j]", "diff[i][j] += diff[i - 1][j - 1]"}},
	{"helpers.cpp", []string{"col + 1, 0", "col, 0", "diff[i][j] > 0", "diff[i][j] != 0"}},
	{"helpers.cpp", []string{"int col = board[0].size()", "int col = board.size()", "diff[r1][c1] += degree", "diff[r1][c1] = degree"}},
}
