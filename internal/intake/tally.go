package intake

import (
	"fmt"
)

// Tally accounts for the boxes read. Clipped ones are among the added.
type Tally struct{ Added, Clipped, Outside, Empty, Invalid, Filtered int64 }

func (t Tally) Read() int64 { return t.Added + t.Outside + t.Empty + t.Invalid + t.Filtered }

func (t *Tally) add(u Tally) {
	*t = Tally{t.Added + u.Added, t.Clipped + u.Clipped, t.Outside + u.Outside, t.Empty + u.Empty, t.Invalid + u.Invalid, t.Filtered + u.Filtered}
}

func (t Tally) String() string {
	text := fmt.Sprintf("%d read: %d added", t.Read(), t.Added)
	if t.Clipped > 0 {
		text += fmt.Sprintf(" (%d clipped)", t.Clipped)
	}
	for i, n := range []int64{t.Outside, t.Empty, t.Invalid, t.Filtered} {
		if n > 0 {
			text += fmt.Sprintf(", %d %s", n, [...]string{"outside", "empty", "invalid", "filtered"}[i])
		}
	}
	return text
}
