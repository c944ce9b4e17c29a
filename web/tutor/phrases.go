package tutor

import "github.com/rectsum/rectsum/internal/teach/run"

var (
	noCode = run.Phrase{
		English: "The box is empty. Paste your `solution(board, skill)`, or try the wrong example.",
		Korean:  "입력란이 비어 있습니다. `solution(board, skill)` 함수를 붙여 넣거나 틀린 예제를 채점해 보세요.",
	}
	tooLong = run.Phrase{
		English: "That text is past the limit of 1 MiB.",
		Korean:  "입력이 1 MiB를 넘습니다.",
	}
	otherChoice = run.Phrase{
		English: "This looks like %[1]s. Choose %[1]s above the box, and check again.",
		Korean:  "%[1]s 코드로 보입니다. 입력란 위에서 언어를 %[1]s로 바꾸고 다시 채점하세요.",
	}
	otherLanguage = run.Phrase{
		English: "This looks like %s, and the page runs only Python and JavaScript. “Other languages” finds your mistake from its answers.",
		Korean:  "%s 코드로 보입니다. 이 페이지는 Python과 JavaScript만 실행합니다. “다른 언어”에서는 실행 결과만으로 실수를 찾아 줍니다.",
	}
	noPackages = run.Phrase{
		English: "This page has only the standard library. For a solution that imports more, use the command `rectsum check`.",
		Korean:  "이 페이지에는 표준 라이브러리만 있습니다. 다른 패키지를 쓰는 풀이는 `rectsum check` 명령으로 채점하세요.",
	}
	ownLimit = run.Phrase{
		English: "The limit was set from the speed of this browser, so the times are not those of the judge.",
		Korean:  "제한 시간은 이 브라우저의 속도에 맞춘 것이어서 실제 채점의 시간과는 다릅니다.",
	}

	noAnswers = run.Phrase{
		English: "Type in at least one result.",
		Korean:  "결과를 하나 이상 입력하세요.",
	}
	noNumber = run.Phrase{
		English: "The result of problem %d is no whole number. If the judge showed an error, tick its box.",
		Korean:  "%d번의 결과가 정수가 아닙니다. 에러가 났다면 에러 칸에 표시하세요.",
	}

	unreadProblem = run.Phrase{
		English: "That is not a problem that can be read. Paste a `board` and a `skill`, as JSON, as code, or as the judge shows them.",
		Korean:  "문제를 읽지 못했습니다. `board`와 `skill`을 JSON이나 코드, 또는 채점 결과에 나온 그대로 붙여 넣으세요.",
	}
	undrawnProblem = run.Phrase{
		English: "Its answer is %d, but it is too large to draw: the most is %d × %d, with %d skills.",
		Korean:  "정답은 %d입니다. 다만 그리기에는 너무 큽니다(최대 %d × %d, 스킬 %d개).",
	}
	noRoomForSkill = run.Phrase{
		English: "At most %d skills can be drawn. Remove one first.",
		Korean:  "스킬은 %d개까지만 그릴 수 있습니다. 먼저 하나를 지우세요.",
	}
	firstProblem = run.Phrase{
		English: "The text holds %d problems, and this is the first.",
		Korean:  "붙여 넣은 문제 %d개 가운데 첫 번째입니다.",
	}
)
