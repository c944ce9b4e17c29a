package place

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
)

// Tally accounts for the boxes read. Clipped ones are among the added.
type Tally struct {
	Added, Clipped, Outside, Empty, Invalid, Filtered int64

	// These are among the empty, and tell why.
	absent, sizeless int64
	// These are among the filtered, by their file's own word.
	ignored int64
}

func (t Tally) Read() int64 { return t.Added + t.Outside + t.Empty + t.Invalid + t.Filtered }

func (t *Tally) add(u Tally) {
	t.Added += u.Added
	t.Clipped += u.Clipped
	t.Outside += u.Outside
	t.Empty += u.Empty
	t.Invalid += u.Invalid
	t.Filtered += u.Filtered
	t.absent += u.absent
	t.ignored += u.ignored
	t.sizeless += u.sizeless
}

// invalidate counts as invalid every box that was placed, whatever became of it.
func (t *Tally) invalidate() {
	invalid := t.Read() - t.Filtered - t.absent
	*t = Tally{Invalid: invalid, Empty: t.absent, absent: t.absent, Filtered: t.Filtered, ignored: t.ignored}
}

func (t *Tally) countIfSizeless(box *boxes.Box) {
	width, height := box.Numbers[2], box.Numbers[3]
	if box.Shape == boxes.Corners {
		width, height = width-box.Numbers[0], height-box.Numbers[1]
	}
	if width == 0 || height == 0 {
		t.sizeless++
	}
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

// state is for the tally of one box.
func (t Tally) state() State {
	switch {
	case t.Clipped > 0:
		return Clipped
	case t.Outside > 0:
		return Outside
	case t.Empty > 0:
		return Empty
	case t.Invalid > 0:
		return Invalid
	}
	return Added
}

// statesOffGrid names those of the boxes that were neither added nor filtered.
func (t Tally) statesOffGrid() (names []string) {
	for state, n := range [...]int64{Outside: t.Outside, Empty: t.Empty, Invalid: t.Invalid} {
		if n > 0 {
			names = append(names, StateNames[state])
		}
	}
	return names
}

// note returns the totals, and how to learn more.
func (t Tally) note(scaled bool, o *Options) error {
	note := t.advise(scaled, o.Geometry)
	if states := t.statesOffGrid(); states != nil && o.Listing == nil {
		return remedy.ListBoxes.OneOf(states, note)
	}
	return note
}

// advise returns the totals and, if most boxes missed the grid, the likely remedy.
func (t Tally) advise(scaled bool, geometry Geometry) error {
	totals := errors.New(t.String())
	if t.ignored > 0 {
		totals = fmt.Errorf("%v; a score of 0 marks %d as rows to ignore, as in MOT's ground truth", t, t.ignored)
	}
	empty := t.Empty - t.absent
	mostAreOutside := t.Outside >= empty
	switch {
	case t.Outside+empty <= t.Added:
		return totals
	case mostAreOutside && (scaled || geometry.Extent != nil):
		return totals
	case mostAreOutside:
		return remedy.GiveExtent.For(totals)
	case 2*t.sizeless > empty && geometry.Touched:
		return totals
	case 2*t.sizeless > empty:
		return remedy.KeepPoints.For(totals)
	case scaled || geometry.Extent != nil:
		return remedy.KeepSmallBoxes.For(totals)
	}
	return remedy.GiveExtent.For(totals)
}
