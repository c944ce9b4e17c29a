package check

import (
	"strconv"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/teach/textbook"
)

func TestAPictureInWords(t *testing.T) {
	inner, two := []int{1, 1, 1, 2, 2, 5}, []int{1, 0, 0, 1, 1, 5, 2, 1, 1, 2, 2, 2}
	for _, c := range []struct {
		skills    []int
		got, want string
	}{
		{inner, "0 0 0 0/0 -5 -5 0/0 0 0 0/0 0 0 0", "It acts as if it changed only the first row of the skill."},
		{inner, "0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "It acts as if the attack `skill[0]` changed nothing."},
		{inner, "-5 -5 0 0/-5 -5 0 0/0 0 0 0/0 0 0 0", "It acts as if the right amount landed in the wrong place: on the cells from (0,0) to (1,1)."},
		{inner, "0 0 0 0/0 -2 -2 0/0 -2 -2 0/0 0 0 0", "It acts as if it changed the skill's own cells by -2, and not by -5."},
		{inner, "0 0 0 0/0 -5 -5 -5/0 -5 -5 -5/0 0 0 0", "It acts as if it changed the cells to the right of the skill by -5, where nothing should change."},
		{
			inner, "0 0 0 0/0 -5 0 5/0 -5 0 5/0 0 0 0",
			"It acts as if it left the last column of the skill unchanged. It acts as if it changed the cells to the right of the skill by +5, where nothing should change.",
		},
		{inner, "0 0 0 0/0 -5 0 0/0 0 -5 0/0 0 0 0", "It acts as if it left the cells (1,2), (2,1) unchanged."},
		{inner, "0 0 0 0/0 -5 -6 -7/0 -7 -8 -9/0 0 0 0", "It gets 5 cells wrong. The first is (1,2), where it acts as if the change were -6, and not -5."},
		{
			inner, "1 1 1 1/1 -4 1 1/1 -4 1 1/1 1 1 1",
			"It acts as if every cell were off by +1. Apart from that: It acts as if it changed only the first column of the skill.",
		},
		{
			inner, "0 0 0 x/0 -5 -5 x/0 -5 -5 x/x x x x",
			"It acts as if it never counted the last row and column of the board, marked x, however high a building starts there.",
		},
		{inner, "0 0 0 0/0 x x 0/0 x x 0/0 0 0 0", "It acts as if it never counted the cells from (1,1) to (2,2), marked x, however high a building starts there."},
		{two, "-5 -5 0 0/-5 -5 0 0/0 0 0 0/0 0 0 0", "It acts as if the heal `skill[1]` changed nothing."},
		{two, "-5 -5 0 0/-5 2 2 0/0 2 2 0/0 0 0 0", "It acts as if it changed the cell (1,1) by +2, and not by -3."},
	} {
		t.Run(c.got, func(t *testing.T) {
			p := written(textbook.NewMatrix(4, 4), c.skills...)
			changes := Changes{Want: p.changes(), Got: p.changes(), problem: p}
			for i, text := range strings.Fields(strings.ReplaceAll(c.got, "/", " ")) {
				got, err := strconv.ParseInt(text, 10, 64)
				if err != nil {
					got = changes.Want[i/4][i%4] - largestError
				}
				changes.Got[i/4][i%4] = got
			}
			if got := changes.inWords(&englishPicture); got != c.want {
				t.Errorf("got %s", got)
			}
			if got := changes.inWords(&koreanPicture); strings.Contains(got, "%!") {
				t.Errorf("got %s", got)
			}
		})
	}
}
