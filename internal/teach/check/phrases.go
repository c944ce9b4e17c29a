package check

import "slices"

// Language is every sentence of a report, as a format for package fmt. Code is between backquotes.
type Language struct {
	titles, marks [4]string // in the order of verdicts

	accuracy, efficiency, notTimed, tooSlow string
	timeColumns                             [3]string
	randomSkills, wideSkills, strongSkills  string

	problem, size, finalBoard                              string
	gives, givesNothing, givesNoNumber, crashes, neverEnds string
	howToSave, saved                                       string

	mistake, noMistake                               string
	countsZeros, endsExcluded, clamps, typesSwapped  string
	fourthMark, overwrites, noSpareRow, sidesSwapped string
}

var verdicts = []Verdict{Passed, Wrong, Crashed, Slow}

func (l *Language) title(v Verdict) string { return l.titles[slices.Index(verdicts, v)] }
func (l *Language) mark(v Verdict) string  { return l.marks[slices.Index(verdicts, v)] }

func (l *Language) advice(mistake string) string {
	return map[string]string{
		countsZeros: l.countsZeros, endsExcluded: l.endsExcluded, clamps: l.clamps, typesSwapped: l.typesSwapped,
		fourthMark: l.fourthMark, overwrites: l.overwrites, noSpareRow: l.noSpareRow, sidesSwapped: l.sidesSwapped,
	}[mistake]
}

// Languages has the languages by their codes.
var Languages = map[string]*Language{"en": &english, "ko": &korean}

var english = Language{
	titles: [4]string{"%s passes", "%s gives a wrong answer", "%s crashes", "%s is too slow"},
	marks:  [4]string{"passed", "wrong", "crashed", "too slow"},

	accuracy:   "Accuracy: %d of %d small problems are right.",
	efficiency: "Efficiency, on %[1]s × %[1]s with %[2]s skills and a limit of %[3]s s:",
	notTimed:   "Efficiency was not checked.",
	tooSlow: "It was stopped at the limit. If it visits every cell or row of every skill, make four marks a skill " +
		"in a difference array instead, and take its prefix sums once, at the end.",
	timeColumns:  [3]string{"skills", "seconds", "result"},
	randomSkills: "random",
	wideSkills:   "nearly whole",
	strongSkills: "strongest",

	problem:       "The smallest failing problem found",
	size:          "Board: %d × %d. Skills: %s.",
	finalBoard:    "The final board, with the destroyed buildings in square brackets:",
	gives:         "The answer is %d, but the solution gives %d.",
	givesNothing:  "The answer is %d, but the solution prints nothing.",
	givesNoNumber: "The answer is %d, but what the solution gives is no whole number:",
	crashes:       "The answer is %d, but the solution ends with an error:",
	neverEnds: "The answer is %d, but the solution was still running after %s s. " +
		"Look for a loop that does not end.",
	howToSave: "To save this problem, add `%s`.",
	saved:     "The problem is saved. To see it solved stage by stage:",

	mistake:   "The mistake: %s",
	noMistake: "No known mistake accounts for all the results.",
	countsZeros: "It counts the buildings that end at exactly 0, which are destroyed. " +
		"Count those that are `> 0`, not `>= 0`.",
	endsExcluded: "Each skill misses its last row or column. A skill includes both `r2` and `c2`, " +
		"so loop up to and including them, or put the closing marks at `r2+1` and `c2+1`.",
	clamps: "It stops a building's durability at 0. Durability goes below 0, and a heal starts from there: " +
		"-3 healed by 2 is still destroyed. Let the values be negative.",
	typesSwapped: "Attacks heal and heals attack. Type 1 subtracts its degree, and type 2 adds it. " +
		"Check that, and the signs of the marks.",
	fourthMark: "The mark at `(r2+1, c2+1)` is missing or has the wrong sign. The marks to the right and below " +
		"both take the change away from the cells past that corner, so it must be given back once, " +
		"with the sign of the mark at `(r1, c1)`.",
	overwrites: "A skill replaces what earlier skills left in the same place. " +
		"Add to the array with `+=` and `-=`, and never assign with `=`.",
	noSpareRow: "A skill that reaches the last row or column has marks just past it. " +
		"Make the difference array (N+1) × (M+1).",
	sidesSwapped: "It fails only on tall boards, or only on wide ones, so one side is used for the other somewhere. " +
		"N is the number of rows and M the length of a row: check the array's size and the bounds of each loop.",
}

var korean = Language{
	titles: [4]string{"%s: 통과", "%s: 오답", "%s: 런타임 에러", "%s: 시간 초과"},
	marks:  [4]string{"통과", "오답", "런타임 에러", "시간 초과"},

	accuracy:   "정확성: 작은 문제 %[2]d개 가운데 %[1]d개를 맞혔습니다.",
	efficiency: "효율성: %[1]s × %[1]s 보드, 스킬 %[2]s개, 제한 시간 %[3]s초",
	notTimed:   "효율성은 검사하지 않았습니다.",
	tooSlow: "제한 시간이 지나 중단했습니다. 스킬마다 모든 칸이나 행을 방문하고 있다면, " +
		"차분 배열의 네 곳에만 표시해 두었다가 마지막에 누적합을 한 번만 구하세요.",
	timeColumns:  [3]string{"스킬", "시간(초)", "결과"},
	randomSkills: "무작위",
	wideSkills:   "거의 전체 범위",
	strongSkills: "최대 강도",

	problem:       "찾아낸 가장 작은 반례",
	size:          "보드는 %d × %d이고 스킬은 %s개입니다.",
	finalBoard:    "최종 보드입니다. 파괴된 건물은 대괄호로 나타냈습니다.",
	gives:         "정답은 %d인데, 풀이의 결과는 %d입니다.",
	givesNothing:  "정답은 %d인데, 풀이가 아무것도 출력하지 않았습니다.",
	givesNoNumber: "정답은 %d인데, 풀이의 결과가 정수가 아닙니다.",
	crashes:       "정답은 %d인데, 풀이가 에러를 내고 끝났습니다.",
	neverEnds:     "정답은 %d인데, 풀이가 %s초가 지나도 끝나지 않았습니다. 끝나지 않는 반복문이 있는지 살펴보세요.",
	howToSave:     "이 문제를 저장하려면 `%s` 옵션을 붙이세요.",
	saved:         "문제를 저장했습니다. 다음 명령으로 풀이 과정을 단계별로 볼 수 있습니다.",

	mistake:   "원인: %s",
	noMistake: "알려진 실수 가운데 모든 결과를 설명하는 것은 없습니다.",
	countsZeros: "내구도가 정확히 0인 건물까지 세고 있습니다. 0이면 파괴된 것이므로 " +
		"`>= 0`이 아니라 `> 0`인 칸을 세세요.",
	endsExcluded: "스킬마다 마지막 행이나 열이 빠집니다. 범위는 `r2`와 `c2`를 포함하므로, " +
		"반복문이 그 값까지 돌게 하거나 끝나는 표시를 `r2+1`과 `c2+1`에 적으세요.",
	clamps: "내구도를 0에서 멈추고 있습니다. 내구도는 0 아래로도 내려가고 회복도 거기서 시작합니다. " +
		"-3에서 2만큼 회복해도 여전히 파괴된 상태이니 음수를 그대로 두세요.",
	typesSwapped: "공격과 회복이 뒤바뀌었습니다. type이 1이면 degree만큼 빼고, 2이면 더합니다. " +
		"이 조건과 표시의 부호를 확인하세요.",
	fourthMark: "`(r2+1, c2+1)`의 표시가 빠졌거나 부호가 틀렸습니다. 오른쪽 표시와 아래쪽 표시가 " +
		"그 모서리 너머의 칸에서 값을 두 번 빼므로, `(r1, c1)`과 같은 부호로 한 번 되돌려야 합니다.",
	overwrites: "앞선 스킬이 같은 자리에 남긴 값을 덮어쓰고 있습니다. " +
		"`=`로 대입하지 말고 `+=`와 `-=`로 누적하세요.",
	noSpareRow: "마지막 행이나 열에 닿는 스킬은 그 바로 바깥에 표시를 남깁니다. " +
		"차분 배열을 (N+1) × (M+1) 크기로 만드세요.",
	sidesSwapped: "세로로 긴 보드에서만, 또는 가로로 긴 보드에서만 틀립니다. 어딘가에서 행과 열의 수를 바꿔 쓴 것입니다. " +
		"N은 행의 수, M은 한 행의 길이이니 배열의 크기와 반복문의 범위를 확인하세요.",
}
