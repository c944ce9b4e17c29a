package explain

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Language is every sentence of a lesson, as a format for package fmt. Code is
// between backquotes.
type Language struct {
	title, size                                     string
	bruteName, twoPassName, onePassName             string
	board, boardText                                string
	marks, marksText                                string
	skill, attack, heal, idle, skillMark            string
	oneCell, area, oneRow, rows, oneColumn, columns string
	noSkills                                        string
	rowSums, rowSumsText                            string
	columnSums, columnSumsText                      string
	bothSums, bothSumsText, bothSumsStep            string
	before, after, ofSkill, ofMarks                 string // captions
	brute, bruteText                                string
	final, addBoard, finalText                      string
	answer, answerText                              string
	cost, costText, costMoral                       string
	costColumns                                     [3]string
	tooLarge                                        string

	cell, cellText, cellStart   string
	cellColumns                 [5]string
	cellStands, cellIsDestroyed string
}

func (l *Language) method(name string) string {
	return map[string]string{"brute": l.bruteName, "two-pass": l.twoPassName, "one-pass": l.onePassName}[name]
}

func (l *Language) effect(value int64) string {
	switch {
	case value < 0:
		return fmt.Sprintf(l.attack, value)
	case value > 0:
		return fmt.Sprintf(l.heal, value)
	}
	return l.idle
}

func (l *Language) place(p geom.Patch) string {
	if p.Rect().Cells() == 1 {
		return fmt.Sprintf(l.oneCell, p.Top, p.Left)
	}
	span := func(one, many string, first, last int32) string {
		if first == last {
			return fmt.Sprintf(one, first)
		}
		return fmt.Sprintf(many, first, last)
	}
	rows := span(l.oneRow, l.rows, p.Top, p.Bottom-1)
	cols := span(l.oneColumn, l.columns, p.Left, p.Right-1)
	return fmt.Sprintf(l.area, rows, cols)
}

// Languages has the languages by their codes.
var Languages = map[string]*Language{"en": &english, "ko": &korean}

var english = Language{
	title: "Undestroyed Buildings, by the %s method",
	size:  "Board: %d × %d. Skills: %d. Rows and columns count from 0, and a skill includes both of its ends.",

	bruteName:   "brute-force",
	twoPassName: "two-pass",
	onePassName: "one-pass",

	board:     "The board",
	boardText: "Each cell is the durability of one building.",

	marks: "Four marks for each skill",
	marksText: "No skill touches the board yet. Each leaves four marks in a %d × %d array of zeros, " +
		"which has a spare row and column. A mark means: add this to every cell from here to the bottom right corner.",
	skill:     "`skill[%d]` %s on %s:",
	oneCell:   "cell (%d,%d)",
	area:      "%s of %s",
	oneRow:    "row %d",
	rows:      "rows %d to %d",
	oneColumn: "column %d",
	columns:   "columns %d to %d",
	attack:    "is an attack: %+d",
	heal:      "is a heal: %+d",
	idle:      "has degree 0: no change",
	skillMark: "Its marks are %+d at (%d,%d), %+d at (%d,%d), %+d at (%d,%d) and %+d at (%d,%d). " +
		"Added to those before, they are in angle brackets:",
	noSkills: "There are no skills, so nothing changes.",

	rowSums: "Sums along the rows",
	rowSumsText: "From left to right, each entry adds the one before it. " +
		"Every skill is now a stripe on its first row, and the opposite stripe just below its last.",
	columnSums: "Sums down the columns",
	columnSumsText: "From top to bottom, each entry adds the one above it. The stripes fill their rectangles, " +
		"so each entry is the total change to its cell, and the spare row and column are 0.",
	bothSums: "Both sums in one pass",
	bothSumsText: "In reading order, `d[i][j] += d[i-1][j] + d[i][j-1] - d[i-1][j-1]`. " +
		"The sum above and the sum to the left both include the sum above left, " +
		"so inclusion–exclusion takes that off once. Each entry becomes the total change to its cell.",
	bothSumsStep: "At (%d,%d), in angle brackets: mark %d, plus %d above, plus %d to the left, " +
		"minus %d above left, makes %d.",

	before:  "before",
	after:   "after",
	ofSkill: "the skill",
	ofMarks: "the marks so far",

	brute: "Each skill in turn",
	bruteText: "Every skill visits every one of its cells, which are in angle brackets. " +
		"A cell may fall below zero and come back.",

	final:     "The final board",
	addBoard:  "Add the changes to the board.",
	finalText: "A building stands at 1 or more. The destroyed ones are in square brackets.",

	answer:     "The answer",
	answerText: "Buildings that stand: %d of %d.",

	cost: "The cost",
	costText: "Brute force updates every cell of every skill. A difference array takes four updates a skill, " +
		"whatever its size, and then a fixed number of passes over the board.",
	costColumns: [3]string{"method", "updates here", "at the judge's largest"},
	costMoral: "On a small problem brute force may well take fewer. " +
		"But the judge's largest has a board of %[1]s × %[1]s and %[2]s skills. If each covers the board, " +
		"brute force takes over %[3]s times as many.",

	tooLarge: "That is too large to show: the most is %d × %d, with %d skills. To follow one cell at any size, " +
		"use `%s`.",

	cell:            "Cell (%d,%d)",
	cellText:        "Skills that touch this cell: %d of %d.",
	cellStart:       "start",
	cellColumns:     [5]string{"skill", "rows", "columns", "change", "value"},
	cellStands:      "It ends at %d, so it stands.",
	cellIsDestroyed: "It ends at %d, so it is destroyed.",
}

var korean = Language{
	title: "파괴되지 않은 건물: %s 풀이",
	size:  "보드는 %d × %d이고 스킬은 %d개입니다. 행과 열은 0부터 세며, 스킬의 범위는 양 끝을 모두 포함합니다.",

	bruteName:   "완전 탐색",
	twoPassName: "가로·세로 누적합",
	onePassName: "2차원 누적합",

	board:     "처음 보드",
	boardText: "각 칸의 수는 그 자리에 있는 건물의 내구도입니다.",

	marks: "스킬마다 네 곳에 표시하기",
	marksText: "아직 보드는 건드리지 않습니다. 행과 열을 하나씩 늘린 %d × %d 차분 배열을 0으로 채우고, 스킬마다 네 곳에만 값을 적습니다. " +
		"표시 하나는 '여기서부터 오른쪽 아래 끝까지 이 값을 더한다'는 뜻입니다.",
	skill:     "`skill[%[1]d]`: %[3]s %[2]s",
	oneCell:   "(%d,%d) 칸을",
	area:      "%s, %s을",
	oneRow:    "%d행",
	rows:      "%d–%d행",
	oneColumn: "%d열",
	columns:   "%d–%d열",
	attack:    "공격합니다(%+d).",
	heal:      "회복합니다(%+d).",
	idle:      "대상으로 하지만 degree 값이 0이라 변화가 없습니다.",
	skillMark: "표시는 (%[2]d,%[3]d)에 %+[1]d, (%[5]d,%[6]d)에 %+[4]d, (%[8]d,%[9]d)에 %+[7]d, " +
		"(%[11]d,%[12]d)에 %+[10]d입니다. 앞선 표시에 더한 결과를 < >로 표시했습니다.",
	noSkills: "스킬이 없으므로 아무것도 바뀌지 않습니다.",

	rowSums:        "가로 누적합",
	rowSumsText:    "왼쪽에서 오른쪽으로 가면서 바로 앞 칸의 값을 더합니다. 이제 각 스킬은 첫 행에 놓인 띠 하나와, 마지막 행 바로 아래에 놓인 반대 부호의 띠 하나가 됩니다.",
	columnSums:     "세로 누적합",
	columnSumsText: "위에서 아래로 가면서 바로 위 칸의 값을 더합니다. 띠가 직사각형을 채우므로 각 칸에는 그 칸의 총 변화량이 남고, 여분의 행과 열은 0이 됩니다.",
	bothSums:       "한 번에 구하는 2차원 누적합",
	bothSumsText: "왼쪽 위부터 차례로 `d[i][j] += d[i-1][j] + d[i][j-1] - d[i-1][j-1]`을 계산합니다. " +
		"위쪽 합과 왼쪽 합에는 왼쪽 위의 합이 겹쳐 들어 있으므로, 포함-배제 원리에 따라 한 번 뺍니다. 그러면 각 칸에 그 칸의 총 변화량이 남습니다.",
	bothSumsStep: "< >로 표시한 (%d,%d) 칸을 보면, 표시(%d)에 위쪽 값(%d)과 왼쪽 값(%d)을 더하고 왼쪽 위 값(%d)을 뺀 결과가 %d입니다.",

	before:  "계산 전",
	after:   "계산 후",
	ofSkill: "스킬의 변화량",
	ofMarks: "지금까지의 표시",

	brute:     "스킬을 하나씩 적용하기",
	bruteText: "스킬마다 범위 안의 모든 칸을 직접 고칩니다. 고친 칸은 < >로 표시했습니다. 내구도는 0 아래로 내려갔다가 다시 올라올 수 있습니다.",

	final:     "최종 보드",
	addBoard:  "처음 보드에 변화량을 더합니다.",
	finalText: "내구도가 1 이상이면 파괴되지 않은 건물입니다. 파괴된 건물은 [ ]로 표시했습니다.",

	answer:     "정답",
	answerText: "건물 %[2]d개 가운데 파괴되지 않은 건물은 %[1]d개입니다.",

	cost:        "연산량 비교",
	costText:    "완전 탐색(brute)은 스킬마다 범위 안의 모든 칸을 갱신합니다. 누적합 풀이는 범위의 크기와 상관없이 스킬마다 네 칸만 갱신한 뒤, 보드를 정해진 횟수만큼만 훑습니다.",
	costColumns: [3]string{"방법", "이 문제의 갱신 횟수", "최대 크기의 갱신 횟수"},
	costMoral: "작은 문제에서는 완전 탐색의 갱신 횟수가 더 적을 수도 있습니다. 하지만 채점의 최대 크기는 %[1]s × %[1]s 보드에 스킬 %[2]s개이고, " +
		"스킬마다 보드 전체를 덮으면 완전 탐색은 %[3]s배 넘게 갱신해야 합니다.",

	tooLarge: "과정을 모두 보여 주기에는 너무 큽니다(최대 %d × %d, 스킬 %d개). `%s` 옵션을 쓰면 크기와 상관없이 한 칸의 변화를 따라가 볼 수 있습니다.",

	cell:            "(%d,%d) 칸",
	cellText:        "스킬 %[2]d개 가운데 %[1]d개가 이 칸에 적용됩니다.",
	cellStart:       "처음",
	cellColumns:     [5]string{"스킬", "행", "열", "변화량", "내구도"},
	cellStands:      "최종 내구도는 %d입니다. 이 건물은 파괴되지 않았습니다.",
	cellIsDestroyed: "최종 내구도는 %d입니다. 이 건물은 파괴되었습니다.",
}
