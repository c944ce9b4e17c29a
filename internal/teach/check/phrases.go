package check

import "slices"

// Language is every sentence of a report, as a format for package fmt. Code is between backquotes.
type Language struct {
	titles, marks [4]string // in the order of verdicts
	names         [5]string // on the line of one of several files

	accuracy, efficiency, notTimed                                     string
	tooSlow, slowAnyway, walksAndPasses, walksAndFails, useMarks, busy string
	growing, onBoard, inEachSkill                                      string
	timeColumns                                                        [3]string
	randomSkills, wideSkills, strongSkills                             string

	withChange, withChanges, tooLongToSearch, tooSlowToSearch string
	// named joins the title of a mistake and its name.
	named string

	problem, size, finalBoard                              string
	gives, givesNothing, givesNoNumber, crashes, neverEnds string
	howToSave, saved, toExplain                            string

	findings, mistake, oneOfTwo, noMistake, printsOnly, cutShort, allowLonger    string
	crashLine, exhausted, farEdges, negativeIndex, noCount, noNumber, notANumber string
	everyCell, atMostOne, atMostOneSide, miscount, dependsOnOrder                string
	advise                                                                       func(advice) string

	totals, countOfVerdict, unjudged, speedUntested string // of a class

	changes, changesLead, shouldChange, actsAsIf string
	picture                                      pictureWords
}

var verdicts = []Verdict{Passed, Wrong, Crashed, Slow, Unbuilt}

func (l *Language) title(v Verdict) string { return l.titles[slices.Index(verdicts, v)] }
func (l *Language) mark(v Verdict) string  { return l.marks[slices.Index(verdicts, v)] }
func (l *Language) name(v Verdict) string  { return l.names[slices.Index(verdicts, v)] }

// Languages has the languages by their codes.
var Languages = map[string]*Language{"en": &english, "ko": &korean}

var english = Language{
	titles: [4]string{"%s passes", "%s gives a wrong answer", "%s crashes", "%s is too slow"},
	marks:  [4]string{"passed", "wrong", "crashed", "too slow"},
	names:  [5]string{"passed", "wrong", "crashed", "slow", "unbuilt"},

	accuracy:    "Accuracy: %d of %d small problems are right.",
	efficiency:  "Efficiency, on %[1]s × %[1]s with %[2]s skills and a limit of %[3]s s:",
	notTimed:    "Efficiency was not checked.",
	tooSlow:     "It was stopped at the limit.",
	slowAnyway:  "It is too slow even if every skill is one cell, so the size of the skills is not the cause.",
	growing:     "Its time grows faster than the number of skills, even on a tiny board.",
	onBoard:     "As many skills are quick on a tiny board, so the time goes with the size of the board.",
	inEachSkill: "It is too slow on a tiny board as well, so each skill takes long by itself.",
	walksAndPasses: "It takes %.2f s if every skill is one cell, but %.2f s with large ones, so it walks the cells " +
		"or rows of each. The judge's own limit may be tighter than this one.",
	walksAndFails: "It takes only %.2f s if every skill is one cell, so it walks the cells or rows of each.",
	useMarks:      "Make four marks a skill in a difference array instead, and take its prefix sums once, at the end.",
	busy: "It had only %.0f%% of a CPU, so the machine was busy, unless the solution was waiting for something. " +
		"Try again when the machine is idle.",
	timeColumns:  [3]string{"skills", "seconds", "result"},
	randomSkills: "random",
	wideSkills:   "nearly whole",
	strongSkills: "strongest",

	withChange:      "With this change to line %s, it gets every small problem right:",
	withChanges:     "With these changes to lines %s, it gets every small problem right:",
	tooLongToSearch: "The solution is too long to search for a line to change.",
	tooSlowToSearch: "Time ran out in the search for a line to change, as even a tiny problem takes long.",

	problem:       "The smallest failing problem found",
	size:          "Board: %d × %d. Skills: %s.",
	finalBoard:    "The final board, with the destroyed buildings in square brackets:",
	gives:         "The answer is %d, but the solution gives %d.",
	givesNothing:  "The answer is %d, but the solution prints nothing.",
	givesNoNumber: "The answer is %d, but what the solution gives is no whole number:",
	crashes:       "The answer is %d, but the solution ends with an error:",
	neverEnds:     "The answer is %d, but the solution was still running after %s s.",
	howToSave:     "To save this problem, add `%s`.",
	saved:         "The problem is saved.",
	toExplain:     "To see it solved stage by stage:",

	mistake:     "The mistake: %s",
	named:       "%[2]s",
	oneOfTwo:    "Mistake %d of 2: %s",
	noMistake:   "No known mistake accounts for all the results. Follow your code on the failing problem, and compare it with the final board.",
	findings:    "The compiler and its checks say this of your own lines:",
	printsOnly:  "It prints the right answer, but returns nothing. The judge takes only what `solution` returns: end it with `return`.",
	cutShort:    "Time ran out in the search for the cause, so there may be more to say.",
	allowLonger: "A larger `%s` allows it longer.",

	crashLine: "The error is at line %d:",
	exhausted: "It ran out of memory, or of room for calls.",
	farEdges: "Skills on the last row or column crash there, and others get past. Their marks lie at `r2+1` and `c2+1`, " +
		"so a difference array needs (N+1) × (M+1). If it has that, an index on this line is too large.",
	negativeIndex: "An index there is below 0. A prefix sum adds the cell before each, so its loop starts at 1. " +
		"Elsewhere, look for 1 taken off a row or a column that can be 0.",
	noCount:        "On a board of %d × %d it gives %d, but a count of buildings lies between 0 and %d.",
	everyCell:      "It gave N × M for every problem, as if no building ever fell.",
	atMostOne:      "It never gives more than 1, however many buildings stand.",
	atMostOneSide:  "It never gives more than one row or column holds.",
	miscount:       "It is wrong even where no skill changes anything: for the board `%s` it gives %d, and not %d.",
	dependsOnOrder: "Its answer changes with the order of the skills, though the right answer cannot.",
	noNumber:       "Return the number of buildings that stand, as one whole number.",
	notANumber:     "`NaN` comes from arithmetic on something that is no number, such as `undefined`.",
	advise:         func(a advice) string { return a.english },

	totals:         "of %d judged: %s",
	countOfVerdict: "%d %s",
	unjudged:       "not judged, as they are archives or in other languages: %s",
	speedUntested:  "%s left speed untested, so a file that passed may still be too slow",

	changes: "What the solution does, cell by cell",
	changesLead: "This is worked out from its answers on other boards with these skills. " +
		"Cells that differ are in angle brackets.",
	shouldChange: "should change",
	actsAsIf:     "acts as if",
	picture:      englishPicture,
}

var korean = Language{
	titles: [4]string{"%s: 통과", "%s: 오답", "%s: 런타임 에러", "%s: 시간 초과"},
	marks:  [4]string{"통과", "오답", "런타임 에러", "시간 초과"},
	names:  [5]string{"통과", "오답", "런타임 에러", "시간 초과", "실행 불가"},

	accuracy:    "정확성 테스트: 테스트 케이스 %[2]d개 가운데 %[1]d개를 맞혔습니다.",
	efficiency:  "효율성 테스트: %[1]s × %[1]s 보드, 스킬 %[2]s개, 제한 시간 %[3]s초",
	notTimed:    "효율성 테스트는 하지 않았습니다.",
	tooSlow:     "제한 시간이 지나 중단했습니다.",
	slowAnyway:  "모든 스킬이 한 칸짜리여도 시간이 초과되므로 스킬의 크기가 원인은 아닙니다.",
	growing:     "아주 작은 보드에서도 스킬 수보다 시간이 더 빠르게 늘어납니다.",
	onBoard:     "아주 작은 보드에서는 스킬 수가 같아도 빠르므로, 보드의 크기에 따라 느려지는 것입니다.",
	inEachSkill: "아주 작은 보드에서도 시간이 초과되므로 스킬 하나하나에 시간이 오래 걸리는 것입니다.",
	walksAndPasses: "모든 스킬이 한 칸짜리이면 %.2f초인데 범위가 넓으면 %.2f초가 걸립니다. 스킬마다 칸이나 행을 " +
		"하나하나 방문하고 있어서, 제한 시간이 더 짧은 실제 효율성 테스트에서는 실패할 수 있습니다.",
	walksAndFails: "모든 스킬이 한 칸짜리이면 %.2f초밖에 걸리지 않으므로, 스킬마다 칸이나 행을 하나하나 방문하고 있습니다.",
	useMarks:      "차분 배열의 네 곳에만 표시해 두었다가 마지막에 누적합을 한 번만 구하세요.",
	busy: "CPU를 %.0f%%밖에 쓰지 못했습니다. 풀이가 무언가를 기다린 것이 아니라면 컴퓨터가 바빴던 것이니, " +
		"한가할 때 다시 채점해 보세요.",
	timeColumns:  [3]string{"스킬", "시간(초)", "결과"},
	randomSkills: "무작위",
	wideSkills:   "거의 전체 범위",
	strongSkills: "최대 강도",

	withChange:      "%s번째 줄을 이렇게 고치면 정확성 테스트를 모두 통과합니다.",
	withChanges:     "%s번째 줄을 이렇게 고치면 정확성 테스트를 모두 통과합니다.",
	tooLongToSearch: "풀이가 너무 길어서 고칠 줄은 찾아보지 않았습니다.",
	tooSlowToSearch: "아주 작은 입력도 실행이 오래 걸려서 고칠 줄을 찾다가 멈췄습니다.",

	problem:       "가장 작은 반례",
	size:          "보드는 %d × %d이고 스킬은 %s개입니다.",
	finalBoard:    "최종 보드입니다. 파괴된 건물은 [ ]로 표시했습니다.",
	gives:         "정답은 %d인데, 풀이의 결과는 %d입니다.",
	givesNothing:  "정답은 %d인데, 풀이가 아무것도 출력하지 않았습니다.",
	givesNoNumber: "정답은 %d인데, 풀이의 결과가 정수가 아닙니다.",
	crashes:       "정답은 %d인데, 풀이가 에러를 내고 끝났습니다.",
	neverEnds:     "정답은 %d인데, 풀이가 %s초가 지나도 끝나지 않았습니다.",
	howToSave:     "이 테스트 케이스를 저장하려면 `%s` 옵션을 붙이세요.",
	saved:         "테스트 케이스를 저장했습니다.",
	toExplain:     "다음 명령으로 풀이 과정을 단계별로 볼 수 있습니다.",

	mistake:     "원인: %s",
	named:       "%s (%s)",
	oneOfTwo:    "원인 %d: %s",
	noMistake:   "흔한 실수 유형에는 해당하지 않습니다. 반례로 코드를 따라가면서 최종 보드와 비교해 보세요.",
	findings:    "컴파일러가 풀이에서 찾은 문제입니다.",
	printsOnly:  "정답을 출력하기만 하고 반환하지 않습니다. 채점에는 `solution`이 반환한 값만 쓰이니 `return`으로 끝내세요.",
	cutShort:    "원인을 찾다가 시간이 다 되어 멈췄습니다.",
	allowLonger: "`%s` 값을 늘리면 더 오래 찾아봅니다.",

	crashLine: "에러가 난 곳은 %d번째 줄입니다.",
	exhausted: "메모리나 호출 스택이 부족합니다.",
	farEdges: "마지막 행이나 열에 닿는 스킬만 이 줄에서 에러가 납니다. `r2+1`과 `c2+1`에도 표시를 남겨야 하니 " +
		"차분 배열은 (N+1) × (M+1) 크기여야 합니다. 크기가 맞다면 이 줄의 인덱스가 너무 큽니다.",
	negativeIndex: "이 줄에서 인덱스가 음수가 됩니다. 누적합은 바로 앞 칸을 더하므로 반복문을 1부터 돌려야 합니다. " +
		"누적합이 아니라면 0일 수도 있는 행이나 열 번호에서 1을 빼고 있지 않은지 살펴보세요.",
	noCount:        "%d × %d 보드에서 결과가 %d인데, 건물 수는 0 이상 %d 이하여야 합니다.",
	everyCell:      "모든 테스트 케이스에서 N × M을 반환했습니다.",
	atMostOne:      "남은 건물이 아무리 많아도 결과가 1을 넘지 않습니다.",
	atMostOneSide:  "결과가 한 행이나 한 열의 칸 수를 넘지 않습니다.",
	miscount:       "스킬이 아무것도 바꾸지 않을 때도 틀립니다. `%s` 보드에서 결과가 %d인데 정답은 %d입니다.",
	dependsOnOrder: "정답은 스킬의 순서와 상관없는데, 풀이의 결과는 순서에 따라 달라집니다.",
	noNumber:       "파괴되지 않은 건물의 수를 정수 하나로 반환하세요.",
	notANumber:     "`NaN`은 `undefined`처럼 숫자가 아닌 값으로 계산할 때 나옵니다.",
	advise:         func(a advice) string { return a.korean },

	totals:         "채점한 파일 %d개: %s",
	countOfVerdict: "%[2]s %[1]d개",
	unjudged:       "압축 파일이거나 지원하지 않는 언어여서 채점하지 않은 파일: %s",
	speedUntested:  "%s 옵션으로 효율성 테스트를 건너뛰었으므로, 통과한 파일도 시간 초과일 수 있습니다",

	changes:      "내 코드의 칸별 변화량",
	changesLead:  "아래 스킬은 그대로 두고 보드만 바꿔 가며, 풀이의 결과로부터 알아냈습니다. 값이 다른 칸은 < >로 표시했습니다.",
	shouldChange: "올바른 변화량",
	actsAsIf:     "내 코드의 변화량",
	picture:      koreanPicture,
}
