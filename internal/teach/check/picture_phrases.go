package check

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/grid/geom"
)

// pictureWords is the sentences on a picture. Each takes some cells as its object.
type pictureWords struct {
	uncounted, biased, besides             string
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
	uncounted:     "It acts as if it never counted %s, marked x, however high a building starts there.",
	biased:        "It acts as if every cell were off by %+d.",
	besides:       "Apart from that:",
	idleAttack:    "It acts as if the attack `skill[%d]` changed nothing.",
	idleHeal:      "It acts as if the heal `skill[%d]` changed nothing.",
	only:          "It acts as if it changed only %s.",
	misplaced:     "It acts as if the right amount landed in the wrong place: on %s.",
	unchanged:     "It acts as if it left %s unchanged.",
	needlessly:    "It acts as if it changed %s by %+d, where nothing should change.",
	byOtherAmount: "It acts as if it changed %s by %+d, and not by %+d.",
	variously:     "It gets %s wrong. The first is (%d,%d), where it acts as if the change were %d, and not %d.",
	oneCell:       "the cell (%d,%d)",
	block:         "the cells from (%d,%d) to (%d,%d)",
	listedCells:   "the cells %s",
	manyCells:     "%d cells",
	advise:        func(a advice) string { return a.english },
}

// Each name of some cells ends in a consonant, so that the same particles fit all.
var koreanPicture = pictureWords{
	uncounted:     "x로 표시한 %s은 내구도가 아무리 높아도 세지 않는 것처럼 동작합니다.",
	biased:        "모든 칸이 %+d만큼 어긋난 것처럼 동작합니다.",
	besides:       "그것을 빼고 보면 이렇습니다.",
	idleAttack:    "공격 스킬(`skill[%d]`)이 아무것도 바꾸지 않는 것처럼 동작합니다.",
	idleHeal:      "회복 스킬(`skill[%d]`)이 아무것도 바꾸지 않는 것처럼 동작합니다.",
	only:          "%s만 바뀌는 것처럼 동작합니다.",
	misplaced:     "변화량은 맞지만 엉뚱하게 %s이 바뀌는 것처럼 동작합니다.",
	unchanged:     "%s이 바뀌지 않는 것처럼 동작합니다.",
	needlessly:    "%s은 바뀌면 안 되는데 %+d만큼 바뀌는 것처럼 동작합니다.",
	byOtherAmount: "%[1]s은 %+[3]d만큼 바뀌어야 하는데 %+[2]d만큼 바뀌는 것처럼 동작합니다.",
	variously:     "%[1]s이 틀립니다. 그중 첫 칸인 (%[2]d,%[3]d) 칸은 %[5]d만큼 바뀌어야 하는데 %[4]d만큼 바뀌는 것처럼 동작합니다.",
	oneCell:       "(%d,%d) 칸",
	block:         "(%d,%d)부터 (%d,%d)까지의 칸",
	listedCells:   "%s 칸",
	manyCells:     "%d개의 칸",
	advise:        func(a advice) string { return a.korean },
}
