package check

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// pictureWords is the sentences on a picture. Each takes some cells as its object.
type pictureWords struct {
	uncounted, replaced, biased, besides   string
	idleAttack, idleHeal, only, misplaced  string
	unchanged, needlessly, byOtherAmount   string
	variously                              string
	oneCell, block, listedCells, manyCells string
	advise                                 func(advice) string
}

func (w *pictureWords) rectangle(r geom.Rect) string {
	if r.Cells() == 1 {
		return fmt.Sprintf(w.oneCell, r.Top, r.Left)
	}
	return fmt.Sprintf(w.block, r.Top, r.Left, r.Bottom-1, r.Right-1)
}

var englishPicture = pictureWords{
	uncounted:     "It never counts %s, marked x, however high a building starts there. Check the bounds of the loop that counts.",
	replaced:      "It never counts the skill's own cells, marked x, however high they start. The skill may replace their durability.",
	biased:        "Every cell is off by %+d.",
	besides:       "Apart from that:",
	idleAttack:    "The attack `skill[%d]` changes nothing.",
	idleHeal:      "The heal `skill[%d]` changes nothing.",
	only:          "It changes only %s.",
	misplaced:     "The amount is right, but it lands in the wrong place: on %s.",
	unchanged:     "It leaves %s unchanged.",
	needlessly:    "It changes %s by %+d, where nothing should change.",
	byOtherAmount: "It changes %s by %+d, and not by %+d.",
	variously:     "It gets %s wrong. The first is (%d,%d), which it changes by %d, and not by %d.",
	oneCell:       "the cell (%d,%d)",
	block:         "the cells from (%d,%d) to (%d,%d)",
	listedCells:   "the cells %s",
	manyCells:     "%d cells",
	advise:        func(a advice) string { return a.english },
}

// Each name of some cells ends in a consonant, so that the same particles fit all.
var koreanPicture = pictureWords{
	uncounted:     "x로 나타낸 %s은 내구도가 아무리 높아도 세지 않습니다. 건물을 세는 반복문의 범위를 확인하세요.",
	replaced:      "x로 나타낸 스킬 범위의 칸은 내구도가 아무리 높아도 세지 않습니다. 스킬이 내구도를 덮어쓰는 것일 수 있습니다.",
	biased:        "모든 칸이 %+d만큼 어긋납니다.",
	besides:       "그것을 빼고 보면 이렇습니다.",
	idleAttack:    "공격 스킬(`skill[%d]`)이 아무것도 바꾸지 않습니다.",
	idleHeal:      "회복 스킬(`skill[%d]`)이 아무것도 바꾸지 않습니다.",
	only:          "%s만 바뀝니다.",
	misplaced:     "변화량은 맞지만 엉뚱하게 %s이 바뀝니다.",
	unchanged:     "%s이 바뀌지 않습니다.",
	needlessly:    "그대로여야 할 %s이 %+d만큼 바뀝니다.",
	byOtherAmount: "%[1]s이 %+[3]d만큼 바뀌어야 하는데 %+[2]d만큼 바뀝니다.",
	variously:     "%[1]s이 틀립니다. 그 가운데 첫 칸인 (%[2]d,%[3]d) 칸은 %[5]d만큼 바뀌어야 하는데 %[4]d만큼 바뀝니다.",
	oneCell:       "(%d,%d) 칸",
	block:         "(%d,%d)부터 (%d,%d)까지의 칸",
	listedCells:   "%s 칸",
	manyCells:     "%d개의 칸",
	advise:        func(a advice) string { return a.korean },
}
