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
	cannotRun = run.Phrase{
		English: "%s cannot be run",
		Korean:  "%s: 실행할 수 없음",
	}
	javaError = run.Phrase{
		English: "Line %d does not compile: %s.",
		Korean:  "%d번째 줄에서 컴파일 에러가 났습니다. %s",
	}
	cppError = run.Phrase{
		English: "It does not compile. Clang says:",
		Korean:  "컴파일 에러가 났습니다. Clang의 메시지는 다음과 같습니다.",
	}

	cannotJudge = run.Phrase{
		English: "This page cannot judge %s",
		Korean:  "%s: 이 페이지에서는 채점할 수 없음",
	}
	useCommand = run.Phrase{
		English: "That is a limit of the page, and no verdict on your code. The command `rectsum check` has no such limit.",
		Korean:  "코드가 틀렸다는 뜻이 아니라 이 페이지의 한계입니다. `rectsum check` 명령으로는 채점할 수 있습니다.",
	}
	noModule = run.Phrase{
		English: "It uses `%s`, which this page does not have.",
		Korean:  "이 페이지에 없는 것을 씁니다: `%s`",
	}
	smallStack = run.Phrase{
		English: "It ran out of room for calls. Either a recursion does not end, or it needs more than a browser's stack, which is smaller than the judge's.",
		Korean:  "호출 스택이 부족합니다. 무한 재귀이거나, 채점 서버보다 작은 브라우저의 스택에 다 들어가지 않는 것입니다.",
	}
	littleMemory = run.Phrase{
		English: "It gets the small problems right, but this browser ran out of memory on the largest.",
		Korean:  "정확성 테스트는 통과했지만, 효율성 테스트에서 브라우저의 메모리가 부족했습니다.",
	}
	outsideSubset = run.Phrase{
		English: "Line %d has %s, which is outside the part of Java that this page runs.",
		Korean:  "%d번째 줄에 이 페이지가 실행하지 못하는 Java 기능이 있습니다: %s",
	}
	noExceptions = run.Phrase{
		English: "C++ has no `try` or `throw` on this page.",
		Korean:  "이 페이지의 C++에서는 `try`와 `throw`를 쓸 수 없습니다.",
	}
	narrowLong = run.Phrase{
		English: "It needs a `long` of 64 bits, and on this page a `long` has 32. Write `long long` to have it judged here.",
		Korean:  "`long`이 64비트여야 하는데 이 페이지에서는 32비트입니다. `long long`으로 바꾸면 여기서도 채점할 수 있습니다.",
	}
	hugeArray = run.Phrase{
		English: "Its arrays are larger than the 2 GB that a program has here.",
		Korean:  "배열이 이 페이지에서 쓸 수 있는 2 GB보다 큽니다.",
	}
	clangFailed = run.Phrase{
		English: "Clang stopped before it had built the code. It needs about 1 GB of memory, which a phone may lack, and more for a huge global array.",
		Korean:  "Clang이 컴파일을 마치지 못했습니다. 메모리가 1 GB쯤 필요해서 휴대폰에서는 부족할 수 있고, 전역 배열이 아주 크면 더 필요합니다.",
	}

	ownLimit = run.Phrase{
		English: "The limit was set from the speed of this browser, so the times are not those of the judge.",
		Korean:  "제한 시간은 이 브라우저의 속도에 맞춘 것이어서 실제 채점의 시간과는 다릅니다.",
	}

	unreadProblem = run.Phrase{
		English: "That is not a problem that can be read. Paste a `board` and a `skill`, as JSON, as code, or as the judge shows them.",
		Korean:  "문제를 읽지 못했습니다. `board`와 `skill`을 JSON이나 코드, 또는 채점 결과에 나온 그대로 붙여 넣으세요.",
	}
	atPlace = run.Phrase{
		English: "At line %d, column %d: %s",
		Korean:  "%d번째 줄 %d번째 글자: %s",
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
