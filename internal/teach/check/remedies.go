package check

import "github.com/rectsum/rectsum/internal/teach/run"

// inLanguage is a mistake as it is made in one language.
type inLanguage struct{ mistake, language string }

// usualCause returns what most often lies behind a mistake in the learner's own language, or no advice.
func usualCause(mistake, language string) advice {
	sharedRow := func(code string) advice {
		return advice{
			"If the array is made with `" + code + "`, its rows are all one row, in which the marks cancel: make each row anew.",
			"배열을 `" + code + "` 꼴로 만들면 모든 행이 같은 행이어서 표시가 서로 상쇄되니, 행마다 새로 만드세요.",
		}
	}
	wider := func(narrow, wide string) advice {
		return advice{"Write `" + wide + "` in place of `" + narrow + "`.", "`" + narrow + "` 대신 `" + wide + "` 자료형을 쓰세요."}
	}
	return map[inLanguage]advice{
		{skillsIgnored, run.Python}:     sharedRow("[[0]*m]*n"),
		{skillsIgnored, run.JavaScript}: sharedRow("fill(Array(m))"),
		{skillsIgnored, run.Java}:       sharedRow("Arrays.fill(d, new int[m])"),
		{skillsIgnored, run.Kotlin}:     sharedRow("Array(n) { row }"),
		{skillsIgnored, run.Go}:         sharedRow("d[r] = row"),
		{skillsIgnored, run.Cpp}: {
			"A `vector` is copied when it is passed or assigned, so changes to it are lost unless it is taken by reference, with `&`.",
			"`vector`는 함수에 넘기거나 대입할 때 복사되므로, `&`를 붙여 참조로 받지 않으면 바꾼 내용이 사라집니다.",
		},
		{alwaysZero, run.JavaScript}: {
			"A sum with `undefined` in it is `NaN`, which is never `> 0`. That comes from an array without `fill(0)`, " +
				"or from an index outside it.",
			"`undefined`를 더하면 `NaN`이 되고, `NaN`은 `> 0`을 만족하지 않습니다. " +
				"배열을 `fill(0)`으로 채웠는지, 범위를 벗어난 인덱스를 읽지 않는지 살펴보세요.",
		},
		{noReturn, run.Cpp}: {
			"In C++ a function that lacks its `return` can crash, loop or give any number. " +
				"If it is a helper with nothing to return, declare it `void`.",
			"C++에서는 `return`이 빠지면 런타임 에러가 나거나, 무한 루프에 빠지거나, 엉뚱한 값이 나옵니다. " +
				"반환할 값이 없는 보조 함수라면 `void`로 선언하세요.",
		},
		{overflows, run.Python}:     wider("int16", "int64"),
		{overflows, run.JavaScript}: wider("Int16Array", "Int32Array"),
		{overflows, run.Java}:       wider("short", "int"),
		{overflows, run.Kotlin}:     wider("Short", "Int"),
		{overflows, run.Cpp}:        wider("short", "int"),
		{overflows, run.Go}:         wider("int16", "int"),
	}[inLanguage{mistake, language}]
}
