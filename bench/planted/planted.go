// Package planted makes wrong solutions, each from a right one and a slip.
package planted

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed slips.txtar
var solutions []byte

// The leads that check gives in words, by some of those words.
const (
	NegativeIndex = "is below 0"
	FarEdges      = "others get past"
	NoCount       = "a count of buildings lies"
)

// Slip is a change to one of the solutions in slips.txtar, and the only name or lead that is right for it.
type Slip struct{ File, Old, New, Cause string }

// Source returns the wrong solution.
func (s Slip) Source() string { return plant(fileIn(solutions, s.File), s.Old, s.New) }

func fileIn(archive []byte, name string) string {
	files := txtar.Parse(archive).Files
	return string(files[slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == name })].Data)
}

func plant(source, old, new string) string {
	if !strings.Contains(source, old) {
		panic("the solution has no " + old)
	}
	return strings.Replace(source, old, new, 1)
}

var Slips = []Slip{
	{"loops.py", "[[0] * (m + 1) for _ in range(n + 1)]", "[[0] * (m + 1)] * (n + 1)", "skills-ignored"},
	{"loops.py", "t == 2", "t == '2'", "types-alike"},
	{"loops.py", "t, r1, c1, r2, c2", "t, c1, r1, c2, r2", "sides-swapped"},
	{"loops.py", "d[r1][c1] += v", "d[r1][c1] = v", "overwrites"},
	{"loops.py", "d[r2 + 1][c1] -= v", "d[r2][c1] -= v", ""},
	{"loops.py", "d[i + 1][j] += d[i][j]", "d[i][j] += d[i - 1][j]", "index-wraps"},
	{"loops.py", "d[i][j + 1] += d[i][j]", "d[i][j + 1] = d[i][j]", ""},
	{"loops.py", "    return answer", "    print(answer)", "no-return"},
	{"loops.py", "    return answer", "        return answer", ""},
	{"loops.py", "d[i][j] > 0", "d[i][j] != 0", "counts-negatives"},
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
	{"fill.js", "-degree : degree", "-degree : 0", "type-ignored"},
	{"fill.js", "d[r2 + 1][c2 + 1] += v", "d[r2 + 1][c2] += v", ""},
	{"OnePass.java", " - d[i - 1][j - 1]", "", "no-diagonal"},
	{"OnePass.java", "- d[i - 1][j - 1]", "+ d[i - 1][j - 1]", ""},
	{"OnePass.java", "[n + 2][m + 2]", "[n + 1][m + 1]", "no-spare-row"},
	{"OnePass.java", "> 0) count", "<= 0) count", "counts-destroyed"},
	{"OnePass.java", "board[i - 1][j - 1]", "board[i][j]", ""},
	{"OnePass.java", "j <= m", "j < m", ""},
	{"vectors.cpp", "(n + 1, vector<int>(m + 1))", "(m + 1, vector<int>(n + 1))", "sides-swapped"},
	{"vectors.cpp", "int i = 1", "int i = 0", NegativeIndex},
	{"vectors.cpp", "d[s[3] + 1][s[4] + 1] += v", "d[s[3] + 1][s[4] + 1] -= v", "fourth-mark"},
	{"vectors.cpp", "-s[5] : s[5]", "-s[4] : s[4]", ""},
	{"vectors.cpp", "(run += d[i][j])", "(run = d[i][j])", "one-direction"},
	{"flat.go", "len(board[0]) + 1", "len(board[0])", FarEdges},
	{"flat.go", "cell+above[c] > 0", "cell+above[c] >= 0", "counts-zeros"},
	{"flat.go", "range skill", "range skill[1:]", ""},
	{"flat.go", "(2*s[0] - 3)", "(s[0] - 2)", "type-ignored"},
	{"cells.kt", "s[1]..s[3]", "s[1] until s[3]", "ends-excluded"},
	{"cells.kt", "+= (2 * s[0] - 3) * s[5]", "= (2 * s[0] - 3) * s[5]", "overwrites"},

	{"helpers.py", "running += diff[r][c]", "running = diff[r][c] + diff[r][c - 1]", "index-wraps"},
	{"helpers.py", "degree = -degree", "-degree", "types-alike"},
	{"helpers.py", "alive += 1", "alive += board[r][c]", NoCount},
	{"helpers.py", "alive += 1", "alive =+ 1", ""},
	{"helpers.py", "board[r][c] += diff[r][c]", "board[r][c] += diff[r + 1][c + 1]", ""},
	{"helpers.py", "for r in range(rows):\n        for c", "for r in range(rows + 1):\n        for c", ""},
	{"helpers.py", "mark(diff, s)", "mark(diff, skill)", ""},
	{"cells.py", "                else:", "                elif board[r][c] > 0:", ""},
	{"cells.py", "    return len(", "        return len(", ""},
	{"cells.py", "len([cell for row in board for cell in row if cell > 0])", "len([row for row in board if max(row) > 0])", ""},

	{"loops.js", "new Array(M + 1).fill(0)", "new Array(M + 1)", "always-zero"},
	{"loops.js", ".fill().map(", ".map(", ""},
	{"loops.js", "] of skill", "] in skill", ""},
	{"loops.js", "let r = 1;", "let r = 0;", NegativeIndex},
	{"loops.js", "let c = 1;", "let c = 0;", "always-zero"},
	{"loops.js", "let answer = 0", "let answer", ""},
	{"loops.js", "new Array(M + 1).fill(0)", "new Int16Array(M + 1)", "overflows"},
	{"loops.js", "const M = board[0].length", "const M = board[0].size", ""},
	{"loops.js", "answer += 1", "return answer + 1", "always-zero"},
	{"loops.js", "sum[r2 + 1][c1] -= power", "sum[r2 + 1][c1 + 1] -= power", ""},

	{"Fields.java", "    sum = new int", "    int[][] sum = new int", ""},
	{"Fields.java", "    n = board.length", "    int n = board.length", "no-sums"},
	{"Fields.java", "    accumulate();\n", "", "no-sums"},
	{"Fields.java", "      sum[y2 + 1][x2 + 1] += degree;\n", "      sum[y2 + 1][x2 + 1] += degree;\n      accumulate();\n", ""},
	{"Fields.java", "k < skill.length", "k < skill[0].length", ""},
	{"Fields.java", "k < skill.length", "k <= skill.length", ""},
	{"Fields.java", "int x = 1; x < m", "int x = 0; x < m", NegativeIndex},
	{"Fields.java", "y = 0; y < n; y++) sum[y][x] += sum[y][x - 1]", "y = 0; y < n; x++) sum[y][x] += sum[y][x - 1]", ""},
	{"Fields.java", "> 0) answer++;", "> 0); answer++;", ""},
	{"Fields.java", "y1 = skill[k][1], x1 = skill[k][2]", "y1 = skill[k][1] - 1, x1 = skill[k][2] - 1", NegativeIndex},

	{"global.cpp", "void mark", "int mark", "no-return"},
	{"global.cpp", "int answer = 0", "int answer", "unset-variable"},
	{"global.cpp", "board[y][x] += imos[y][x]", "board[y][x] += board[y - 1][x]", NegativeIndex},
	{"global.cpp", "int imos[1001][1001]", "short imos[1001][1001]", "overflows"},
	{"global.cpp", "int imos[1001][1001]", "int imos[100][100]", FarEdges},
	{"global.cpp", "? -s[5] : s[5]", "? ~s[5] : s[5]", ""},
	{"global.cpp", "if (board[y][x] > 0)", "if (board[y][x])", "counts-negatives"},
	{"global.cpp", "board[y][x] += imos[y][x]", "board[y][x] += imos[x][y]", "sides-swapped"},
	{"global.cpp", "    for (int x = 0; x < m; x++) {", "    for (int x = 0; x <= m; x++) {", ""},
	{"global.cpp", "k < skill.size()", "k < board.size()", ""},
}

// WriteForPage saves one in every so many of the slips in the languages that the page for learners runs.
func WriteForPage(folder string, every int) (paths []string, err error) {
	for i, s := range Slips {
		if i%every == 0 && slices.Contains([]string{".py", ".js", ".java", ".cpp"}, filepath.Ext(s.File)) {
			paths = append(paths, filepath.Join(folder, fmt.Sprintf("%03d-%s", i, s.File)))
			err = errors.Join(err, os.WriteFile(paths[len(paths)-1], []byte(s.Source()), 0o666))
		}
	}
	return paths, err
}
