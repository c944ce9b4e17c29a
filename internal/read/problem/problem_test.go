package problem_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/testkit"
)

type matrices struct {
	Board [][]int64 `json:"board"`
	Skill [][]int64 `json:"skill"`
}

// read returns the problems in text as they would be written, or the error.
func read(text string, threads int) string {
	var found []string
	var notes string
	in := testkit.Input(text)
	in.Config = source.Config{Threads: threads, Note: func(note error) { notes += "; " + note.Error() }}
	err := problem.Read(in, problem.Options{
		NewSink: func(*board.Store) (problem.Sink, error) { return new(testkit.Patches), nil },
		Each: func(p problem.Problem) (err error) {
			var m matrices
			m.Board, err = board.Load(p.Board)
			for _, s := range *p.Sink.(*testkit.Patches) {
				kind := int64(2)
				if s.Value < 0 {
					kind = 1
				}
				m.Skill = append(m.Skill, []int64{kind, int64(s.Top), int64(s.Left), int64(s.Bottom - 1), int64(s.Right - 1), max(s.Value, -s.Value)})
			}
			found = append(found, fmt.Sprint(m))
			return err
		},
	})
	if err != nil {
		return testkit.Describe(err)
	}
	return strings.Join(found, "\n") + notes
}

// everyWay reads text with every kernel and chunk size, which must all agree.
func everyWay(t *testing.T, text string, upTo int) string {
	t.Helper()
	want := read(text, 1)
	for kernel := range testkit.Kernels() {
		for size := range testkit.ChunkSizes(upTo) {
			if got := read(text, 1+size%3); got != want {
				t.Fatalf("%q\nwith the %s kernel and chunks of %d: %s\notherwise: %s", text, kernel, size, got, want)
			}
		}
	}
	return want
}

// In the cases, B and S stand for the matrices, and b and s for them in braces.
var spell = strings.NewReplacer(
	"$B", "[[1,-2],[3,40]]", "$S", "[[1,0,0,1,1,2],[2,1,0,1,0,7]]",
	"$b", "{{1, -2}, {3, 40}}", "$s", "{{1, 0, 0, 1, 1, 2}, {2, 1, 0, 1, 0, 7}}",
).Replace

const sample = "{[[1 -2] [3 40]] [[1 0 0 1 1 2] [2 1 0 1 0 7]]}"

func TestForms(t *testing.T) {
	for _, text := range []string{
		`{"board":$B,"skill":$S}`,
		`{"Skills": $S, "note": "[[9]] \" {", "other": [[9]], "deep": [[[9]], [[9]]], "BOARD": $B, "result": 3}`,
		`{"meta":{"board":[[9]],"skill name":1},"board":$B,"skill":$S,"more":{"skill":"none"}}`,
		`{"input": {"board": $B, "skill": $S}}`,
		"{\r\n\t\"board\"\r\n:\r\n[\n[\n1.0 ,\n-2e0\n] ,\n[+3,4.0E1]],\"skill\":$S}",
		`$B, $S`, `[$B, $S]`, "$B\n$S\n", "Input: $B, $S -> 3", "skill\n$S\nboard\n$B", "skill: $S\nboard: $B",
		"테스트 1\n입력값 〉\u00a0$B,\u200b $S\n기댓값 〉\t3\n실행 결과 〉\t테스트를 통과하였습니다.",
		"board\tskill\tresult\n$B\t$S\t3", "board\tskill\n$B\t$S",
		"| board | skill | result |\n|---|---|---|\n| $B | $S | 3 |",
		"Here's my test:\n```python\nboard = $B\nskill = $S\n```",
		"skill = $S  # [[9]]\nboard = $B\nassert solution(board, skill) == 3",
		"board: list[list[int]] = $B\nskills: List[List[int]] = \\\n  $S",
		"board, skill = $B, $S", "skill, board = $S, $B", "solution(skill=$S, board=$B)",
		"board = $B\nprint(solution(board, $S))", "skill = $S\nprint(solution($B, skill))",
		"skill = np.array($S, dtype=int)\nboard = numpy.asarray(\n  $B\n)", "solution(np.array($B), np.array($S))",
		"board = [[1, -2,], [3, 40,],]\nskill = [(1,0,0,1,1,2), (2,1,0,1,0,7)]",
		`def solution(board, skill):
    """Takes [[1]], [[1]] and isn't slow."""
    dirs = [[0, 1], [1, 0]]
    d = [[0] * (len(board[0]) + 1) for _ in range(len(board) // 2 * 2)]
    for type, r1, c1, r2, c2, degree in skill:
        moves = [[0, 1]]
        for dr, dc in [[0, 0], [1, 1]]:
            print(f'{dr} ]', d[r1][c1])
    return [[0] * 3]
answer = solution($B, $S)`,
		"int[][] board = new int[][] $b;\nint skills[][] = new int[][]\n$s; /* {{9}} */",
		"class Main { public static void main(String[] a) { char c = '['; System.out.println(new Solution().solution(new int[][]$b, new int[][]$s)); } }",
		"#include <vector>\nint main() {\n  std::vector<std::vector<int>> skill$s;\n  vector<vector<int>> board($b);\n}",
		"int board[2][2] = $b;\nconst vector<vector<int>> skill = $s;", "cout << solution($b, $s) << endl;",
		"func main() {\n\tskill := [][]int$s\n\tvar board [][]int = [][]int$b\n\t_ = `[[9]]`\n}",
		"cases := []struct{ board, skill [][]int }{\n\t{skill: [][]int$s, board: [][]int$b},\n}",
		"const skill: number[][] = $S;\nlet board = $B // it\nconsole.log(solution(board, skill))",
		"test({skill: $S, board: $B})",
		"board1 = $B\nskills_1 = $S\nboard_copy = [[0, 0]]\nboard3 = [[0]] * 4\nskill3 = []", `{"boardA":$B,"board_size":[2,2],"skillA":$S}`,
		"board2, skill2 = $B, $S", "board1 = $B\nprint(solution(board1, $S))", "BoardType board = $b; SkillList skill = $s;",
		"boardTest($B, $S)", "board_log = []\nskill_log = []\nskill_log.append(1)\nboard_w = [[0.5]]\nskill_w = [[0.5]]\nsolution($B, $S)",
		`{"board_history":[[[1]],[[2]]],"board":$B,"skill":$S}`, "vector<vector<int>> board1$b, skill1$s;",
		"int[][] board = {new int[]{1,-2}, new int[] {3,40}};\nint[][] skill = new int[][]{new int[]{1,0,0,1,1,2},\n new int[]{2,1,0,1,0,7}};",
		"val board: Array<IntArray> = arrayOf(\n intArrayOf(1, -2),\n intArrayOf(3, 40),\n)\nsolution(board, arrayOf(intArrayOf(1,0,0,1,1,2), intArrayOf(2,1,0,1,0,7)))",
		"solution(List.of(List.of(1,-2), List.of(3,40)), Arrays.asList(Arrays.asList(1,0,0,1,1,2), Arrays.asList(2,1,0,1,0,7)))",
		"let board = vec![vec![1,-2], vec![3,40]];\nlet skill = vec!$S;",
		"board := [][]int{[]int{1,-2}, []int{3,40}}\nskill := [][]int$s", "solution(new int[,] $b, new int[2, 6] $s)",
		"f({std::vector<int>{1,-2}, std::vector<int>{3,40}}, $s)",
		"func solution(_ board: [[Int]], _ skill:[[Int]]) -> Int { var d = [[Int]](repeating: [0], count: 2) }\nlet board: [[Int]] = $B\nsolution(board, $S)",
		"[The statement](https://example.com/it's#a) http://example.com/*\n\n$B, $S", "board = $B\rskill = $S # [[9]]\r",
	} {
		if got := everyWay(t, spell(text), 40); got != sample {
			t.Errorf("%s\ngave %s", text, got)
		}
		if !problem.Resembles([]byte(spell(text))) {
			t.Errorf("%s\nis not recognised", text)
		}
	}
}

func TestSeveralProblemsAndNoSkills(t *testing.T) {
	const bare = "{[[1 -2] [3 40]] []}"
	for text, want := range map[string]string{
		`{"board":$B,"skill":$S}` + "\n" + `{"skill":[],"board":$B}`:       sample + "\n" + bare,
		`[{"board":$B,"skill":[ ]}, {"board":$B,"skill":$S}]`:              bare + "\n" + sample,
		"board\tskill\tresult\n$B\t[]\t3\n$B\t$S\t3\n":                     bare + "\n" + sample,
		"solution($B, $S)\nsolution($B, [])":                               sample + "\n" + bare,
		"tests = [($B, $S, 3), ($B, $S, 3)]":                               sample + "\n" + sample,
		"board = $B; skill = $S\nskill = []; board = $B":                   sample + "\n" + bare,
		"int[][] board = $b; int[][] skill = new int[][] {};":              bare,
		"solution([][]int$b, [][]int{})":                                   bare,
		"board = $B\nfunction nothing() {}\nskill = $S\nplot([[1, 2, 3]])": sample,
	} {
		if got := everyWay(t, spell(text), 40); got != want {
			t.Errorf("%s\ngave %s", text, got)
		}
	}
}

func TestNumberingAndNotes(t *testing.T) {
	const other = "{[[7]] []}"
	for text, want := range map[string]string{
		"board1 = $B\nboard2 = [[7]]\nskill2 = []\nskill1 = $S":            sample + "\n" + other,
		"board = $B\ncase = [[[7]], []]\nskill = $S":                       sample + "\n" + other,
		"board = $B\nskill = $S\nops = $S":                                 sample + "; in:3: passed over what looks like skills (1 in all)",
		"board = $B\nskill = $S\nskill2 = $S\nf(board, $S)":                sample + "; in:3: passed over what looks like skills (2 in all)",
		"board = $B\nskill = $S\nboard2 = [[0]] * 2\nskill2 = $S":          sample + "; in:4: passed over what looks like skills",
		`{"board":$B,"skill":$S}` + "\n" + `{"note":"lost"}`:               "in:2:1: this record holds no problem",
		`[{"note":"lost"}, {"board":$B,"skill":$S}]`:                       "in:1:2: this record holds no problem",
		"board = $B\nskill = $S\nString f() { return x ? \"a\" : \"b\"; }": sample,
		"$B, $S,\n[1,0,0,0,0,1]":                                           "in:2:1: this row stands after the bracket that closes the skill",
		"board = $B\n[5, 5]\nskill = $S":                                   "in:2:1: this row stands after the bracket that closes the board",
		"{$b,\n{5,5}, $s}":                                                 "in:2:1: this row stands after",
		"[[5]],\n[7], [[1,0,0,0,0,1]]":                                     "in:2:1: this row stands after",
		"{$b, $s, {3}}":                                                    sample,
	} {
		if got := everyWay(t, spell(text), 20); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngave %s\nwant %s", text, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		`{"board":[[1,1],[1,1],[1],[1,1]],"skill":[]}`:  "in:1:23: board[2]: has 1 cell, but board[0] has 2",
		`{"board":[[1],[1.5]],"skill":[]}`:              `in:1:16: board[1]: "1.5" is not a whole number {decimals}`,
		`{"board":[[1],[010],[1]],"skill":[]}`:          "octal",
		`{"board":[[0x10]],"skill":[]}`:                 `"0x10" is not a number`,
		`{"board":[[9223372036854775808]],"skill":[]}`:  "overflow",
		`{"board":[[1 2]],"skill":[]}`:                  "a comma",
		`{"board":[[1,,2]],"skill":[]}`:                 "should be a number",
		`{"board":[[1][2]],"skill":[]}`:                 "a comma",
		`{"board":[[1],2],"skill":[]}`:                  "should be a row",
		`{"board":[[]],"skill":[]}`:                     "board[0]: is empty",
		`{"board":[],"skill":[]}`:                       "board is empty",
		`{"board":[1,2],"skill":[]}`:                    "board is not a matrix",
		`{"board":[[[1]]],"skill":[]}`:                  "board",
		`{"board":$B,"skill":null}`:                     "skill is not a matrix",
		`{"board":$B}`:                                  "in:1:10: this board has no skill",
		`{"board":$B,"board":$B,"skill":[]}`:            "a second board",
		`{"board":$B} {"skill":$S}`:                     "has no skill",
		`{"board":$B,"skill":$S} {"board":5,"skill":7}`: "not a matrix",
		`{"board":$B,"skill":$S}}`:                      "closes nothing",
		`{"board":[[1},"skill":[]}`:                     "needs ']'",
		`{"cells":$B}`:                                  "found no problem",
		"가나다 $B, [[1,0,0,0,0,1],\n [1,0,0,0,0,1], [3,0,0,0,0,1],[1,0,0,0,0,1]]":       "in:2:17: skill[2]: type is 3",
		"가나다 $B, [[1,0,0,0,0,1],[1,0,0,2,0,1],[1,0,0,0,0,1]]":                         "in:1:37: skill[1]: r2 is 2, off the grid, whose last row is 1",
		"skill=[[1,0,0,0,0,1],[1,0,0,1,1,1],\n[1,0,0,0,2,1],[1,0,0,5,0,1]]\nboard=$B": "in:2:1: skill[2]: c2 is 2",
		"$B, [[1,0,0,0,0,-1]]":                                       "degree is -1",
		"$B, [[1,-1,0,0,0,1]]":                                       "r1 is -1",
		"$B, [[1,0,1,0,0,1]]":                                        "reversed",
		"$B, [[1,0,0,0,0]]":                                          "has 5 numbers",
		"$B, [[1,0,0,0.5,0,1]]":                                      "not a whole number",
		"board = [[5,5]] * 4\nskill = $S":                            "in:1:9: board is part of an expression",
		"board = 4 * [[5,5]]\nskill = $S":                            "expression",
		"board = np.array([[5,5]]) * 4\nskill = $S":                  "expression",
		"board = transpose($B)\nskill = $S":                          "expression",
		"board = $B\nskill = $S[:1]":                                 "expression",
		"board = $B\nskill = $S\n  .slice(1)":                        "expression",
		"board = $B\nskill = $S\nskill += $S":                        "expression",
		"board = $B\nskill = $S\nboard = board + $B":                 "expression",
		"board = $B\nskill = []\nskill.append([1,0,0,0,0,1])":        "append",
		"board = [[5] * 2, [5] * 2]\nskill = $S":                     "code is not evaluated",
		"board = [[5, 5] for _ in range(2)]\nskill = $S":             "code is not evaluated",
		"solution([[5]] * 2, $S)\nsolution([[5]] * 2, $S)":           "expression",
		"solution($B, $S)\nsolution($B, more())":                     "has no skill",
		"$B, $S\n$B":                                                 "in:2:1: this board has no skill",
		"board = [[,2]]\nskill = $S":                                 "should be a number",
		"board = [[5]] \\\r\n * 4\nskill = []":                       "expression",
		"board = [range(1, 3), range(1, 3)]\nskill = $S":             "has no board",
		"board = [[1, 2], list(3, 4)]\nskill = $S":                   "code is not evaluated",
		"board = {vector<int>(2, 5), vector<int>(2, 5)}; skill = $s": "has no board",
		"board2 = $B\nskill2 = [[1,0,0,0,0,1],[1,0,0,5,0,1]]":        "skill[1]: r2 is 5",
		"board2 = $B\nskill2 = $S\nskill2.append(x)":                 "append",
		"board = $B\rskill = [[1,0,0,0,0,1],\r[1,0,0,0,0,1],\r\n[1,0,0,0,0,1],\r[3,0,0,0,0,1]]": "in:5:1: skill[3]",
		"$B, $S /* cut":         "comment",
		strings.Repeat("(", 65): "limit of 64",
	} {
		t.Run(want, func(t *testing.T) {
			if got := everyWay(t, spell(text), 40); !strings.Contains(got, want) || !strings.HasPrefix(got, "in:") {
				t.Errorf("%s\ngave %s\nwant %s", text, got, want)
			}
		})
	}
	if got := read(`"`+strings.Repeat("x", 1<<20+1)+`"`, 1); !strings.Contains(got, "1 MiB") {
		t.Errorf("a long string gave %.80s", got)
	}
}

func TestACutProblemIsAnError(t *testing.T) {
	whole := spell(`{"board":$B,"title":"x","skill":$S,"result":10}`)
	for n := range len(whole) {
		if got := read(whole[:n], 1); !strings.HasPrefix(got, "in:1:") {
			t.Errorf("%s gave %s", whole[:n], got)
		}
	}
}

func TestAgreesWithEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var m matrices
	for range 9 {
		row := make([]int64, 7)
		for c := range row {
			row[c] = random.Int64N([]int64{10, 2000, 1e7, 2000, 2000, 2000, 1e15}[random.IntN(7)]) - 5
		}
		m.Board = append(m.Board, row)
	}
	for range 40 {
		m.Skill = append(m.Skill, []int64{1 + random.Int64N(2), random.Int64N(4), random.Int64N(4), 4 + random.Int64N(5), 4 + random.Int64N(3), 1 + random.Int64N(500)})
	}
	compact, _ := json.Marshal(m)
	indented, _ := json.MarshalIndent(m, "", "  ")
	for _, text := range []string{string(compact), strings.ReplaceAll(string(compact), ",", ", "), string(indented)} {
		if got := everyWay(t, text, 200); got != fmt.Sprint(m) {
			t.Errorf("%s\ngave %s", text, got)
		}
	}
}

func TestReadBoard(t *testing.T) {
	for text, want := range map[string]string{
		"[\n [1, 2.25],\n [3, 4]\n]\n": "[[10 23] [30 40]]", "[[1],[2]": "cut short", "[[1]] [[2]]": "after the board",
		"[1,2]": "one matrix", `{"a":[[1]]}`: "one matrix", "[[1],[2,3]]": "board[1]",
	} {
		store, err := problem.ReadBoard(testkit.Input(text), decimal.ToPlaces(1))
		got := fmt.Sprint(err)
		if err == nil {
			cells, _ := board.Load(store)
			got = fmt.Sprint(cells)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

// isValid is the problem's rules, written apart from package skill.
func (m matrices) isValid() bool {
	if len(m.Board) == 0 || len(m.Board[0]) == 0 || m.Skill == nil {
		return false
	}
	return !slices.ContainsFunc(m.Board, func(row []int64) bool { return len(row) != len(m.Board[0]) }) &&
		!slices.ContainsFunc(m.Skill, func(s []int64) bool {
			return len(s) != 6 || s[0] < 1 || s[0] > 2 || slices.Min(s) < 0 || s[1] > s[3] || s[2] > s[4] ||
				s[3] >= int64(len(m.Board)) || s[4] >= int64(len(m.Board[0]))
		})
}

func FuzzJSON(f *testing.F) {
	f.Add(spell("$B"), spell("$S"))
	f.Add("[\n[ 1 ],[0], [-0],[12345678]]", "[[2,0,0,3,0,0],[1,0,0,0,0,9], [1,0,0,0,0,1]]")
	f.Fuzz(func(t *testing.T, boardText, skillText string) {
		var m matrices
		if json.Unmarshal([]byte(boardText), &m.Board) != nil || json.Unmarshal([]byte(skillText), &m.Skill) != nil || strings.Contains(boardText+skillText, "null") {
			return
		}
		got := everyWay(t, `{"board":`+boardText+`,"skill":`+skillText+`}`, 12)
		valid := m.isValid()
		for _, s := range m.Skill {
			if valid && s[5] == 0 {
				s[0] = 2 // a patch of 0 has no sign
			}
		}
		if valid && got != fmt.Sprint(m) || !valid && !strings.HasPrefix(got, "in:") {
			t.Errorf("got %s, want %v (valid: %v)", got, m, valid)
		}
	})
}

func FuzzAnyText(f *testing.F) {
	f.Add(spell("board = $B # c\nf($S, '''x''')"))
	f.Add(spell(`{"skill":$S,"board":$b} /* 가 */ np.array([[1]]).T`))
	f.Fuzz(func(t *testing.T, text string) {
		if got := everyWay(t, text, 9); got == "" {
			t.Error("neither a problem nor an error")
		}
		problem.Resembles([]byte(text))
		if store, err := problem.ReadBoard(testkit.Input(text), decimal.Scale{}); (store == nil) == (err == nil) {
			t.Errorf("ReadBoard gave %v and %v", store, err)
		}
	})
}
