package check

import (
	"slices"

	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// mistake is a row of the catalogue. Its name is promised to scripts.
type mistake struct {
	name   string
	title  advice
	ways   ways
	advice advice
}

// advice has code between backquotes.
type advice struct{ english, korean string }

const (
	// These two have no models, as they can do anything. The shapes that fail give one away, and a second build the other.
	sidesSwapped  = "sides-swapped"
	unsetVariable = "unset-variable"

	noSpareRow    = "no-spare-row"
	noReturn      = "no-return"
	skillsIgnored = "skills-ignored"
	alwaysZero    = "always-zero"
	overflows     = "overflows"
)

func mistakeCalled(name string) mistake {
	all := catalogue()
	return all[slices.IndexFunc(all, func(m mistake) bool { return m.name == name })]
}

func catalogue() []mistake {
	return []mistake{
		{"counts-zeros", advice{"zeros are counted", "내구도 0까지 셈"}, inCounting(isAtLeastZero), advice{
			"It counts the buildings that end at exactly 0, which are destroyed. " +
				"Count those that are `> 0`, not `>= 0`.",
			"내구도가 정확히 0인 건물까지 세고 있습니다. 0이면 파괴된 것이므로 " +
				"`>= 0`이 아니라 `> 0`인 칸을 세세요.",
		}},
		{"misses-ones", advice{"ones are left out", "내구도 1을 빠뜨림"}, inCounting(isAboveOne), advice{
			"It leaves out the buildings that end at exactly 1, which still stand. " +
				"Count those that are `> 0`, or `>= 1`.",
			"내구도가 정확히 1인 건물을 빠뜨리고 있습니다. 1이면 파괴되지 않은 것이므로 " +
				"`> 0`, 곧 `>= 1`인 칸을 세세요.",
		}},
		{"counts-destroyed", advice{"the destroyed are counted", "파괴된 건물을 셈"}, inCounting(isDestroyed, isNegative), advice{
			"It counts the destroyed buildings, but the problem asks for those that stand. Count the cells that are `> 0`.",
			"파괴된 건물을 세고 있습니다. 구할 것은 파괴되지 않은 건물의 수이니 `> 0`인 칸을 세세요.",
		}},
		{"counts-negatives", advice{"negative cells are counted", "음수 칸까지 셈"}, inCounting(isNotZero), advice{
			"It counts the buildings that end below 0 too. They are destroyed, like those at 0. " +
				"Count the cells that are `> 0`, and keep them in a type that can be negative.",
			"내구도가 음수인 건물까지 세고 있습니다. 0 이하면 파괴된 것이니 `> 0`인 칸만 세고, " +
				"음수를 담을 수 있는 자료형을 쓰세요.",
		}},
		{alwaysZero, advice{"the answer is always 0", "항상 0을 반환"}, otherwise(givingZero), advice{
			"It gives 0 for every problem. Add 1 to a count for each cell that ends `> 0`, " +
				"and check that this count is what `solution` returns.",
			"어떤 입력에도 0을 반환합니다. 최종 내구도가 `> 0`인 칸마다 1씩 더하는지, " +
				"그렇게 센 값을 `solution`이 반환하는지 확인하세요.",
		}},
		{noReturn, advice{"nothing is returned", "return 누락"}, otherwise(returningNothing), advice{
			"It reaches the end of a function without returning a value. " +
				"The judge takes only what `solution` returns: end it with `return` and the count.",
			"값을 반환하지 않은 채 함수가 끝납니다. 채점에는 `solution`이 반환한 값만 쓰이니 " +
				"마지막에 `return`으로 건물 수를 반환하세요.",
		}},
		{overflows, advice{"the numbers overflow", "정수 오버플로"}, otherwise(sixteenBits()...), advice{
			"It acts as if its numbers had 16 bits. A cell can change by 500 × 250,000, which is 125 million, " +
				"and a million buildings can stand. Use signed numbers of 32 bits or more.",
			"16비트 정수의 범위를 넘는 값에서 틀립니다. 한 칸의 변화량은 500 × 250,000 = 1억 2,500만까지, " +
				"정답은 100만까지 커지니 32비트 이상의 부호 있는 정수를 쓰세요.",
		}},
		{"sums-board", advice{"the board itself is summed", "보드에 바로 누적"}, inChanging(markingBoard), advice{
			"The marks are made on the board itself, so the prefix sums add up the buildings' own durability too. " +
				"Make them in a separate array of zeros, sum that, and only then add the board.",
			"표시를 보드에 바로 적어서, 누적합을 구할 때 원래 내구도까지 함께 더해집니다. " +
				"0으로 채운 배열을 따로 만들어 표시하고, 누적합을 구한 뒤에 보드와 더하세요.",
		}},
		{"board-ignored", advice{"the board is left out", "처음 내구도 누락"}, inCounting(hasGained), advice{
			"It counts as if every building started at 0. The summed marks are only the change: " +
				"add `board[r][c]` to each before you count.",
			"모든 건물의 내구도가 0에서 시작하는 것처럼 세고 있습니다. 누적합은 변화량일 뿐이니 " +
				"`board[r][c]`를 더한 뒤에 세세요.",
		}},
		{skillsIgnored, advice{"no skill has any effect", "스킬이 반영되지 않음"}, inChanging(scaling(0, 0)), advice{
			"No skill changes anything. Check that the marks are made, and that their sums reach the cells that you count.",
			"스킬이 아무것도 바꾸지 못합니다. 표시를 제대로 남기는지, 그 누적합을 더한 칸을 세고 있는지 확인하세요.",
		}},
		{"types-swapped", advice{"attack and heal are swapped", "공격·회복 뒤바뀜"}, inChanging(scaling(-1, -1)), advice{
			"Attacks heal and heals attack. Type 1 subtracts its degree, and type 2 adds it. " +
				"Check that, and the signs of the marks.",
			"공격과 회복이 뒤바뀌었습니다. type이 1이면 degree만큼 빼고, 2이면 더합니다. " +
				"이 조건과 표시의 부호를 확인하세요.",
		}},
		{"types-alike", advice{"attack and heal are alike", "공격·회복 구분 안 됨"}, inChanging(scaling(1, -1), scaling(-1, 1)), advice{
			"Both types of skill do the same. Type 1 subtracts its degree, and type 2 adds it: " +
				"check the condition that tells them apart.",
			"공격과 회복이 똑같이 처리됩니다. type이 1이면 degree만큼 빼고 2이면 더해야 하니, " +
				"둘을 가르는 조건을 확인하세요.",
		}},
		{"type-ignored", advice{"one type does nothing", "한쪽 type 누락"}, inChanging(scaling(0, 1), scaling(1, 0)), advice{
			"One type of skill does nothing. Type 1 subtracts its degree, and type 2 adds it: " +
				"check that each has a branch that is reached, and that it changes the array.",
			"공격과 회복 가운데 한쪽이 아무 일도 하지 않습니다. type이 1이면 degree만큼 빼고 2이면 더해야 하니, " +
				"두 경우 모두 실행되는지, 배열을 실제로 바꾸는지 확인하세요.",
		}},
		{"ends-excluded", advice{"the last row or column is missed", "끝 행·열 누락"}, inChanging(excluding(1, 1), excluding(1, 0), excluding(0, 1)), advice{
			"Each skill misses its last row or column. A skill includes both `r2` and `c2`, " +
				"so loop up to and including them, or put the closing marks at `r2+1` and `c2+1`.",
			"스킬마다 마지막 행이나 열이 빠집니다. 범위는 `r2`와 `c2`를 포함하므로, " +
				"반복문이 그 값까지 돌게 하거나 끝나는 표시를 `r2+1`과 `c2+1`에 적으세요.",
		}},
		{"clamps", advice{"durability stops at 0", "내구도를 0에서 멈춤"}, inChanging(clamping), advice{
			"It stops a building's durability at 0. Durability goes below 0, and a heal starts from there: " +
				"-3 healed by 2 is still destroyed. Let the values be negative.",
			"내구도를 0에서 멈추고 있습니다. 내구도는 0 아래로도 내려가고 회복도 거기서 시작합니다. " +
				"-3에서 2만큼 회복해도 여전히 파괴된 상태이니 음수를 그대로 두세요.",
		}},
		{"fourth-mark", advice{"the fourth mark is wrong", "네 번째 모서리 표시 오류"}, inChanging(marking(0, 0), marking(0, -1)), advice{
			"The mark at `(r2+1, c2+1)` is missing or has the wrong sign. The marks to the right and below " +
				"both take the change away from the cells past that corner, so it must be given back once, " +
				"with the sign of the mark at `(r1, c1)`.",
			"`(r2+1, c2+1)`의 표시가 빠졌거나 부호가 틀렸습니다. 오른쪽 표시와 아래쪽 표시가 " +
				"그 모서리 너머의 칸에서 값을 두 번 빼므로, `(r1, c1)`과 같은 부호로 한 번 되돌려야 합니다.",
		}},
		{"overwrites", advice{"marks overwrite each other", "누적 대신 덮어쓰기"}, inChanging(assigning()...), advice{
			"A skill replaces what was in its place before. " +
				"Add to the array with `+=` and `-=`, and never assign with `=`.",
			"그 자리에 있던 값을 덮어쓰고 있습니다. " +
				"`=`로 대입하지 말고 `+=`와 `-=`로 누적하세요.",
		}},
		{"no-sums", advice{"the marks are never summed", "누적합 누락"}, inChanging(summing()), advice{
			"The marks are never summed, so only the cells at the corners change. After the last skill, take the prefix sums " +
				"of each row and then of each column, and add those to the board.",
			"표시만 하고 누적합을 구하지 않아서 모서리 칸만 바뀝니다. 스킬을 모두 표시한 뒤에 " +
				"가로 누적합과 세로 누적합을 차례로 구하고, 그 값을 보드에 더하세요.",
		}},
		{"index-wraps", advice{"index -1 is read", "인덱스 -1 참조"}, inChanging(wrapping()...), advice{
			"A prefix sum starts at index 0, so it adds the entry at `[-1]`. In Python that is no error, but the far end. " +
				"Start the loop at 1, as in `range(1, m)`, or leave out the terms whose index would be -1.",
			"누적합을 인덱스 0부터 구해서 `[-1]`의 값을 더하고 있습니다. Python에서 `[-1]`은 에러가 아니라 맨 끝 칸입니다. " +
				"`range(1, m)`처럼 1부터 돌리거나, 인덱스가 -1이 되는 항은 빼세요.",
		}},
		{"one-direction", advice{"only one direction is summed", "한 방향만 누적"}, inChanging(summing(textbook.SumRows), summing(textbook.SumColumns)), advice{
			"The marks are summed along the rows only, or down the columns only. It takes both: " +
				"first the prefix sums of each row, and then those of each column.",
			"누적합을 가로나 세로 한 방향으로만 구하고 있습니다. 행마다 누적합을 구한 다음, 열마다 한 번 더 구하세요.",
		}},
		{"no-diagonal", advice{"the diagonal is added twice", "대각선 값 중복"}, inChanging(summingWithoutDiagonal), advice{
			"The sums above and to the left both hold the one above and left of both, so that is added twice. " +
				"Take it off once: `d[r][c] += d[r-1][c] + d[r][c-1] - d[r-1][c-1]`.",
			"위쪽 합과 왼쪽 합에는 왼쪽 위의 합이 모두 들어 있어서 두 번 더해집니다. 한 번 빼 주세요: " +
				"`d[r][c] += d[r-1][c] + d[r][c-1] - d[r-1][c-1]`",
		}},
		{noSpareRow, advice{"the array has no spare row", "배열 크기 부족"}, inChanging(lacking(true, true), lacking(true, false), lacking(false, true)), advice{
			"A skill that reaches the last row or column has marks just past it. " +
				"Make the difference array (N+1) × (M+1), or (N+2) × (M+2) if it counts its rows and columns from 1. " +
				"If its size is fixed, 1000 is one too few.",
			"마지막 행이나 열에 닿는 스킬은 그 바로 바깥에 표시를 남깁니다. " +
				"차분 배열을 (N+1) × (M+1) 크기로, 인덱스를 1부터 쓴다면 (N+2) × (M+2) 크기로 만드세요. " +
				"크기를 고정한다면 1000으로는 한 칸이 모자랍니다.",
		}},
		{unsetVariable, advice{"a variable is never set", "초기화 누락"}, ways{}, advice{
			"An array or a counter is used before it is set, and in C++ it then holds whatever was in its memory. " +
				"With all new variables at 0, the solution is right. Write `int count = 0`, and make the array a `vector`, which starts at 0.",
			"배열이나 변수를 초기화하지 않고 써서 쓰레기 값이 들어 있습니다. 새 변수를 모두 0으로 채우면 정답이 나옵니다. " +
				"`int count = 0`처럼 초기화하고, 배열은 0으로 시작하는 `vector`로 만드세요.",
		}},
		{sidesSwapped, advice{"rows and columns are mixed up", "행·열 혼동"}, ways{}, advice{
			"It passes square boards but fails tall or wide ones, so one side is used for the other somewhere. " +
				"N is the number of rows and M the length of a row: check the bounds of each loop, the order of each " +
				"pair of indices, and that the difference array is (N+1) × (M+1).",
			"정사각형 보드는 맞히지만 세로나 가로로 긴 보드에서 틀립니다. 어딘가에서 행과 열의 수를 바꿔 쓴 것입니다. " +
				"N은 행의 수, M은 한 행의 길이이니 반복문의 범위와 인덱스의 순서, " +
				"그리고 차분 배열이 (N+1) × (M+1) 크기인지 확인하세요.",
		}},
	}
}
